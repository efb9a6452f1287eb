package scan

import (
	"encoding/binary"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"

	"golang.org/x/image/draw"

	"github.com/ductus/ductus/samples"
)

// neutral is the chroma of grey.
const neutral = 128

// plane is one channel of a picture, row after row with no padding.
type plane struct {
	pix           []uint8
	width, height int
}

// resize gives p a size, reusing its memory. Its pixels are left undefined.
func (p *plane) resize(width, height int) {
	p.pix = slices.Grow(p.pix[:0], width*height)[:width*height]
	p.width, p.height = width, height
}

func (p *plane) row(y int) []uint8 { return p.pix[y*p.width:][:p.width] }

func fill(pix []uint8, value uint8) {
	if value == 0 || len(pix) == 0 {
		clear(pix)
		return
	}
	pix[0] = value
	for done := 1; done < len(pix); done *= 2 {
		copy(pix[done:], pix[:done])
	}
}

// Surface is a picture prepared for the scanner, such as a blank form or a photograph of paper. Scanners may share one.
type Surface struct {
	dark plane // 0 is white
	// chroma is Cb and Cr at half the resolution, as cameras keep them, or nothing in a grey picture.
	chroma []plane
	store  [2]plane
}

// NewSurface prepares a picture, which must not be empty. What is transparent in it becomes white.
func NewSurface(picture image.Image) *Surface {
	surface := &Surface{}
	surface.read(picture, true)
	return surface
}

// Lighten fades a surface, if need be, until dark ink would show on nearly all of it.
func (s *Surface) Lighten() {
	const darkest, share = 130, 0.95
	if level := int(quantile(s.dark.pix, share)); level > darkest {
		for i, dark := range s.dark.pix {
			s.dark.pix[i] = uint8(int(dark) * darkest / level)
		}
	}
}

// quantile returns the level that a share of the pixels do not exceed.
func quantile(pix []uint8, share float64) uint8 {
	var counts [256]int
	for _, level := range pix {
		counts[level]++
	}
	left := int(share * float64(len(pix)))
	for level, count := range counts {
		if left -= count; left < 0 {
			return uint8(level)
		}
	}
	return 255
}

func (s *Surface) resize(width, height int, colour bool) {
	s.dark.resize(width, height)
	s.chroma = nil
	if colour {
		s.chroma = s.store[:]
	}
	for i := range s.chroma {
		s.chroma[i].resize((width+1)/2, (height+1)/2)
	}
}

// reset makes s white.
func (s *Surface) reset(width, height int, colour bool) {
	s.resize(width, height, colour)
	clear(s.dark.pix)
	for _, chroma := range s.chroma {
		fill(chroma.pix, neutral)
	}
}

func (s *Surface) copyFrom(other *Surface, colour bool) {
	s.resize(other.dark.width, other.dark.height, colour)
	copy(s.dark.pix, other.dark.pix)
	for i, chroma := range s.chroma {
		copy(chroma.pix, other.chroma[i].pix)
	}
}

func (s *Surface) read(picture image.Image, colour bool) {
	bounds := picture.Bounds()
	s.reset(bounds.Dx(), bounds.Dy(), colour)
	if grey, ok := picture.(*image.Gray); ok {
		for y := range s.dark.height {
			copy(s.dark.row(y), grey.Pix[y*grey.Stride:])
		}
		invert(s.dark.pix)
		return
	}
	pair := image.NewRGBA(image.Rect(0, 0, s.dark.width, 2))
	for y := 0; y < s.dark.height; y += 2 {
		fill(pair.Pix, 255)
		draw.Draw(pair, pair.Rect, picture, bounds.Min.Add(image.Pt(0, y)), draw.Over)
		for x := 0; x < s.dark.width; x += 2 {
			s.readBlock(pair, x, y)
		}
	}
}

// readBlock takes the four pixels that share a chroma sample from a pair of rows.
func (s *Surface) readBlock(pair *image.RGBA, left, top int) {
	var cbSum, crSum, count int
	for y := top; y < min(top+2, s.dark.height); y++ {
		for x := left; x < min(left+2, s.dark.width); x++ {
			rgb := pair.Pix[pair.PixOffset(x, y-top):]
			luma, cb, cr := color.RGBToYCbCr(rgb[0], rgb[1], rgb[2])
			s.dark.row(y)[x] = 255 - luma
			cbSum += int(cb)
			crSum += int(cr)
			count++
		}
	}
	if s.chroma != nil {
		s.chroma[0].row(top / 2)[left/2] = uint8((cbSum + count/2) / count)
		s.chroma[1].row(top / 2)[left/2] = uint8((crSum + count/2) / count)
	}
}

func invert(pix []uint8) {
	for ; len(pix) >= 8; pix = pix[8:] {
		binary.LittleEndian.PutUint64(pix, ^binary.LittleEndian.Uint64(pix))
	}
	for i := range pix {
		pix[i] = ^pix[i]
	}
}

// darken returns how dark two films are together.
func darken(under, over uint8) uint8 {
	return under + uint8((uint(255-under)*uint(over)+127)/255)
}

func clampByte(level int) uint8 { return uint8(min(255, max(0, level))) }

// multiply lays another surface of the same size over s, as a film.
func (s *Surface) multiply(film *Surface) {
	for k, chroma := range s.chroma {
		for y := range chroma.height {
			row, dark := chroma.row(y), s.dark.row(2*y)
			for x, level := range film.chroma[k].row(y) { // dark ink hides the paper's colour
				row[x] = clampByte(int(row[x]) + (int(level)-neutral)*int(255-dark[2*x])/255)
			}
		}
	}
	for i, dark := range film.dark.pix {
		s.dark.pix[i] = darken(s.dark.pix[i], dark)
	}
}

// cutFrom fills s with a random part of a texture, enlarged if it has to be, and perhaps mirrored.
func (s *Surface) cutFrom(texture *Surface, rng *rand.Rand) {
	size := samples.Point{X: float64(s.dark.width), Y: float64(s.dark.height)}
	room := samples.Point{X: float64(texture.dark.width), Y: float64(texture.dark.height)}
	scale := min(1, room.X/size.X, room.Y/size.Y) * (0.6 + 0.4*rng.Float64())
	spare := room.Sub(size.Scale(scale))
	cut := samples.Affine{XX: scale, X0: spare.X * rng.Float64(), YY: scale, Y0: spare.Y * rng.Float64()}
	if rng.IntN(2) == 0 {
		cut = cut.Then(samples.Affine{XX: -1, X0: room.X, YY: 1})
	}
	s.resample(texture, cut.Apply, false)
}

// pigment is what a layer of coverage is made of.
type pigment struct {
	colour   color.NRGBA
	strength float64 // 0 to 1
	grain    float64 // 0 to 1
}

// deposit moves the coverage onto the surface, and leaves it blank.
func (s *Scanner) deposit(p pigment, rng *rand.Rand) {
	luma, cb, cr := color.RGBToYCbCr(p.colour.R, p.colour.G, p.colour.B)
	darkness := int(256 * p.strength * float64(255-luma) / 255)
	// Each pixel is a quarter of a chroma sample, and makes up for what the three after it hide.
	const quarter = 1.3 * 64
	tints := [2]int{int(quarter * p.strength * float64(int(cb)-neutral)), int(quarter * p.strength * float64(int(cr)-neutral))}
	tooth := int(256 * p.grain)
	var fibres fibres
	if tooth > 0 {
		fibres = newFibres(rng)
	}
	width := s.coverage.Width
	for y := range s.coverage.Height {
		row, dark := s.coverage.Pix[y*width:][:width], s.surface.dark.row(y)
		for x := nextInked(row, 0); x < width; x = nextInked(row, x+1) {
			ink := int(row[x])
			row[x] = 0
			if tooth > 0 {
				ink = fibres.breakUp(ink, x, y, tooth)
			}
			dark[x] = darken(dark[x], uint8(ink*darkness>>8))
			for i := range s.surface.chroma {
				chroma := &s.surface.chroma[i].row(y / 2)[x/2]
				hidden := (int(*chroma) - neutral) * darkness / 4 // of the colour beneath
				*chroma = clampByte(int(*chroma) + (ink*(tints[i]-hidden)+1<<15)>>16)
			}
		}
	}
	s.bare = false
}

// nextInked returns the first pixel from x on that is not blank, or the row's length.
func nextInked(row []uint8, x int) int {
	for x < len(row) && row[x] == 0 {
		x++
		for x+8 <= len(row) && binary.LittleEndian.Uint64(row[x:]) == 0 {
			x += 8
		}
	}
	return x
}
