package stress

import (
	"errors"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/segment/paper"
	"github.com/ductus/ductus/synth/signature"
	"github.com/ductus/ductus/verify"
)

// mould is a real scan with its signature lifted off. A forgery that is cast in it has that scan's paper, dust, ink,
// scale, margins and encoding, so a verifier can tell the two apart only by the signature.
type mould struct {
	encoding
	blank     *image.NRGBA
	box       image.Rectangle // where the signature was
	shades    []color.NRGBA   // of the middle of its line, from dark to light
	paper     signature.Paper
	fixedSize bool // the signer's pictures are all of one size, however large the signature
}

// newMould returns the strokes of the signature in a picture file, and what is left without them.
func newMould(file []byte) (samples.Ink, *mould, error) {
	source, err := decodeScan(file)
	if err != nil {
		return samples.Ink{}, nil, err
	}
	found, err := verify.DecodeImage(file)
	if err != nil {
		return samples.Ink{}, nil, err
	}
	cleaned, err := found.Image()
	if err != nil {
		return samples.Ink{}, nil, err
	}
	ink, penWidth, err := paper.Recover(cleaned)
	if err == nil {
		err = signature.Check(ink)
	}
	if err != nil {
		return samples.Ink{}, nil, err
	}
	grey := greyOf(source.pixels)
	marks := marksOf(grey)
	m := &mould{encoding: source.encoding, blank: source.pixels, box: marks.Box()}
	if place, ok := found.Place(); ok && place.Page == 1 && place.Turn == 0 {
		m.box = image.Rect(place.Left, place.Top, place.Left+place.Width, place.Top+place.Height).Intersect(m.blank.Rect)
	}
	if m.lift(marks); len(m.shades) == 0 {
		return samples.Ink{}, nil, errors.New("the picture shows no ink")
	}
	scale := diagonal(m.box) / diagonal(inkOf(cleaned).Box())
	ink.Transform(samples.Scaling(scale, scale))
	m.paper = signature.Paper{Scale: 1, Pen: scale * penWidth, WidthFromPressure: true}
	m.matchWeight(ink, grey)
	return ink, m, nil
}

// matchWeight sets the pen so that the strokes, cast again, darken the paper as much as the original did.
func (m *mould) matchWeight(ink samples.Ink, original *image.Gray) {
	var lifted, drawn float64
	for i, level := range greyOf(m.blank).Pix {
		lifted += float64(level) - float64(original.Pix[i])
	}
	for _, level := range m.paper.Scan(ink, nil).Pix {
		drawn += 1 - float64(level)/255
	}
	contrast := float64(levelAbove(original, 0.5)) - float64(m.shades[len(m.shades)/2].G)
	if ratio := lifted / (contrast * drawn); ratio > 0 {
		m.paper.Pen *= number.Clamp(ratio, 0.5, 1.5)
	}
}

func diagonal(box image.Rectangle) float64 { return math.Hypot(float64(box.Dx()), float64(box.Dy())) }

// marksOf returns the pixels that are clearly darker than the paper, without dust.
func marksOf(grey *image.Gray) *picture.Bitmap {
	const darkestShare, inkFrom, faintest = 0.002, 0.35, 12 // of the pixels; of the way from paper to ink; levels
	ground, ink := levelAbove(grey, 0.5), levelAbove(grey, darkestShare)
	marks := picture.Above(picture.Negative(grey), 255-ground+max(faintest, int(inkFrom*float64(ground-ink))))
	picture.RemoveSpecks(marks, marks.StrokeWidth())
	return marks
}

// levelAbove returns the level that a share of the pixels do not pass.
func levelAbove(grey *image.Gray, share float64) int {
	left := share * float64(len(grey.Pix))
	for level, count := range picture.LevelsOf(grey.Pix) {
		if left -= float64(count); left <= 0 {
			return level
		}
	}
	return 255
}

// lift notes the shades of the marks within the box, and covers them with paper from further along the row.
func (m *mould) lift(marks *picture.Bitmap) {
	const halo, stride = 3, 37 // pixels
	mask := greyOf(marks.Image())
	core, near := picture.Brightest(mask, 1), picture.Darkest(mask, halo)
	var rims []color.NRGBA
	area := m.box.Inset(-halo).Intersect(m.blank.Rect)
	width := m.blank.Rect.Dx()
	bare := color.NRGBA{255, 255, 255, 255}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if near.GrayAt(x, y).Y != 0 {
				continue
			}
			if core.GrayAt(x, y).Y == 0 {
				m.shades = append(m.shades, m.blank.NRGBAAt(x, y))
			} else if marks.Ink(x, y) {
				rims = append(rims, m.blank.NRGBAAt(x, y))
			}
			for step := 1; step < 20; step++ {
				if from := (x + step*stride) % width; near.GrayAt(from, y).Y != 0 {
					bare = m.blank.NRGBAAt(from, y)
					break
				}
			}
			m.blank.SetNRGBA(x, y, bare)
		}
	}
	if 10*len(m.shades) < len(rims) { // a line too thin to have a middle
		m.shades = append(m.shades, rims...)
	}
	slices.SortFunc(m.shades, func(a, b color.NRGBA) int { return int(a.G) - int(b.G) })
}

// cast returns a picture file of ink that is in the scan's pixels.
func (m *mould) cast(ink samples.Ink, rng *rand.Rand) []byte {
	margins := m.blank.Rect.Size().Sub(m.box.Size())
	sheet := m.paper
	size := m.blank.Rect.Size()
	if box := ink.Bounds(); m.fixedSize {
		sheet.Scale = min(sheet.Scale, (float64(size.X)-2*sheet.Pen)/box.Width(), (float64(size.Y)-2*sheet.Pen)/box.Height())
	}
	drawn := sheet.Scan(ink, rng)
	extent := inkOf(drawn).Box()
	corner := m.box.Min
	if m.fixedSize {
		corner = corner.Add(m.box.Size().Sub(extent.Size()).Div(2))
		corner = image.Pt(max(0, min(corner.X, size.X-extent.Dx())), max(0, min(corner.Y, size.Y-extent.Dy())))
	} else {
		size = extent.Size().Add(margins)
	}
	size = image.Pt(max(size.X, 1), max(size.Y, 1))
	if m.depth != twoLevels {
		drawn = picture.Softened(drawn)
	}
	grain := grainOf(drawn.Rect.Size(), rng)
	out := image.NewNRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			pixel := m.blank.NRGBAAt(x*m.blank.Rect.Dx()/size.X, y*m.blank.Rect.Dy()/size.Y)
			if at := image.Pt(x, y).Sub(corner).Add(extent.Min); at.In(drawn.Rect) && drawn.GrayAt(at.X, at.Y).Y < 255 {
				pixel = m.inked(pixel, 1-float64(drawn.GrayAt(at.X, at.Y).Y)/255, float64(grain.GrayAt(at.X, at.Y).Y)/256)
			}
			out.SetNRGBA(x, y, pixel)
		}
	}
	return m.encode(out)
}

// inked returns paper under a cover of ink. grain, from 0 to 1, picks the shade and roughens the edge.
func (m *mould) inked(bare color.NRGBA, cover, grain float64) color.NRGBA {
	const roughness = 1.2
	shade := m.shades[int(grain*float64(len(m.shades)))]
	cover += roughness * (0.5 - grain) * cover * (1 - cover)
	mix := func(from, to uint8) uint8 { return uint8(float64(from) + cover*(float64(min(from, to))-float64(from))) }
	return color.NRGBA{mix(bare.R, shade.R), mix(bare.G, shade.G), mix(bare.B, shade.B), 255}
}

// grainOf returns noise in clumps of a few pixels, spread over all levels.
func grainOf(size image.Point, rng *rand.Rand) *image.Gray {
	const gain = 3 // undoes the contrast that softening takes
	noise := picture.NewGrey(size.X, size.Y)
	for i := range noise.Pix {
		noise.Pix[i] = uint8(rng.Uint32())
	}
	noise = picture.Softened(picture.Softened(noise))
	for i, level := range noise.Pix {
		noise.Pix[i] = uint8(min(max(128+gain*(int(level)-128), 0), 255))
	}
	return noise
}
