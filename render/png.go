package render

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"io"
	"math"
	"slices"

	"github.com/fogleman/gg"

	"github.com/ductus/ductus/internal/raster"
	"github.com/ductus/ductus/samples"
)

// One pen on any printed paper fits a palette, which is a quarter of the work to fill and to compress.
// Its first half is ink on bare paper; its second is ink on each tone of each of two rulings.
const (
	bareLevels  = 128
	ruleTones   = 4
	ruledLevels = 16
)

// painter turns pages into pixels, reusing its memory from one to the next.
type painter struct {
	tracer
	nibs     []raster.Nib
	patch    raster.Coverage
	indexed  image.Paletted
	backdrop scaledBackdrop
	encoder  raster.PNG
}

// Image returns the page in pixels, at its DPI.
func (p *Page) Image() (image.Image, error) {
	if err := p.Check(); err != nil {
		return nil, err
	}
	return new(painter).paint(p)
}

func (p *painter) writePNG(w io.Writer, page *Page) error {
	img, err := p.paint(page)
	if err != nil {
		return err
	}
	p.encoder.DPI = page.dpi()
	p.encoder.Text = nil
	if page.Ink.Synthetic {
		p.encoder.Text = []raster.Text{raster.SyntheticMark}
	}
	return p.encoder.Encode(w, img)
}

// paint returns an image that is valid until the next call.
func (p *painter) paint(page *Page) (image.Image, error) {
	width, height := page.Pixels()
	if width*height > maxPixels {
		return nil, fmt.Errorf("a picture of %d by %d pixels is over the limit of %d million; lower the DPI, or write SVG or PDF", width, height, maxPixels/1_000_000)
	}
	p.indexed = image.Paletted{Pix: slices.Grow(p.indexed.Pix[:0], width*height)[:width*height], Stride: width, Rect: image.Rect(0, 0, width, height)}
	clear(p.indexed.Pix)
	rulings := page.rulings()
	p.indexed.Palette = pagePalette(page, rulings)
	for i, r := range rulings {
		p.rule(page, r, i)
	}
	if page.oneInk() {
		for _, stroke := range page.Ink.Strokes {
			p.stroke(page, stroke, page.Pen, func(at int, ink uint8) { p.indexed.Pix[at] = addInk(p.indexed.Pix[at], ink) })
		}
		if page.Paper.Picture == nil && page.Labels == nil {
			return &p.indexed, nil
		}
	}
	return p.fullColour(page)
}

// fullColour lays the indexed image over the page's picture, and adds what the palette could not hold.
func (p *painter) fullColour(page *Page) (image.Image, error) {
	canvas := image.NewRGBA(p.indexed.Rect)
	if page.Paper.Picture != nil {
		backdrop, err := p.backdrop.of(page)
		if err != nil {
			return nil, err
		}
		copy(canvas.Pix, backdrop.Pix)
	}
	for at, index := range p.indexed.Pix {
		if index > 0 || page.Paper.Picture == nil {
			blend(canvas.Pix[4*at:], p.indexed.Palette[index].(color.NRGBA))
		}
	}
	if !page.oneInk() {
		for i, stroke := range page.Ink.Strokes {
			pen, colour := page.pen(i), page.colour(i)
			p.stroke(page, stroke, pen, func(at int, ink uint8) { blend(canvas.Pix[4*at:], pen.shade(colour, float64(ink)/255)) })
		}
	}
	labels := gg.NewContextForRGBA(canvas)
	labels.Scale(page.pixelsPerMM(), page.pixelsPerMM())
	for i, label := range page.Labels {
		label.outline(ggPath{labels})
		if i == len(page.Labels)-1 || page.Labels[i+1].colour() != label.colour() { // each fill visits every row
			labels.SetColor(label.colour())
			labels.Fill()
		}
	}
	return canvas, nil
}

type ggPath struct{ *gg.Context }

func (g ggPath) moveTo(p samples.Point) { g.MoveTo(p.X, p.Y) }

func (g ggPath) curveTo(c1, c2, end samples.Point) { g.CubicTo(c1.X, c1.Y, c2.X, c2.Y, end.X, end.Y) }

// stroke calls put for each pixel that the stroke inks.
func (p *painter) stroke(page *Page, stroke samples.Stroke, pen Pen, put func(at int, ink uint8)) {
	scale := page.pixelsPerMM()
	p.nibs = p.nibs[:0]
	for _, d := range p.trace(stroke, pen, raster.Flatness/scale) {
		p.nibs = append(p.nibs, raster.Nib{At: d.at.Scale(scale), Edge: d.edge.Scale(scale), Radius: d.radius * scale, Density: d.density})
	}
	// Pixels larger than the grain average it away.
	p.stamp(float32(penModels[pen.Kind].tooth*min(1, scale*grainCell)), scale, put)
}

// rule prints ruling number i.
func (p *painter) rule(page *Page, r ruling, i int) {
	scale := page.pixelsPerMM()
	put := func(at int, ink uint8) {
		if tone := (int(ink)*ruleTones + 127) / 255; tone > 0 {
			p.indexed.Pix[at] = max(p.indexed.Pix[at], uint8(bareLevels+(i*ruleTones+tone-1)*ruledLevels))
		}
	}
	mark := func(points ...samples.Point) {
		p.nibs = p.nibs[:0]
		for _, point := range points {
			p.nibs = append(p.nibs, raster.Nib{At: point.Scale(scale), Radius: r.width * scale / 2, Density: 1})
		}
		p.stamp(0, scale, put)
	}
	for _, line := range r.lines {
		if r.pitch == 0 {
			mark(line[0], line[1])
			continue
		}
		for dot := line[0]; dot.X < line[1].X; dot.X += r.pitch {
			mark(dot)
		}
	}
}

// stamp draws p.nibs on a patch of their own, so that ink builds up where strokes cross, and hands over its pixels.
func (p *painter) stamp(tooth float32, pixelsPerMM float64, put func(at int, ink uint8)) {
	box := samples.EmptyBox()
	reach := 0.0
	for _, nib := range p.nibs {
		box = box.With(nib.At)
		reach = max(reach, nib.Radius+math.Abs(nib.Edge.X)+math.Abs(nib.Edge.Y)+2)
	}
	size := p.indexed.Rect.Max
	left, top := math.Floor(max(box.Min.X-reach, 0)), math.Floor(max(box.Min.Y-reach, 0))
	right, bottom := min(box.Max.X+reach, float64(size.X)), min(box.Max.Y+reach, float64(size.Y))
	if !(right-left >= 1 && bottom-top >= 1) {
		return
	}
	for i := range p.nibs {
		p.nibs[i].At.X -= left
		p.nibs[i].At.Y -= top
	}
	p.patch.Reset(int(right-left), int(bottom-top))
	p.patch.Polyline(p.nibs)

	cellsPerPixel := min(1, 1/(pixelsPerMM*grainCell))
	heights := grain()
	for y := range p.patch.Height {
		row := p.patch.Pix[y*p.patch.Width:][:p.patch.Width]
		start := (int(top)+y)*size.X + int(left)
		for x := 0; x < len(row); x++ {
			for x+8 < len(row) && binary.LittleEndian.Uint64(row[x:]) == 0 {
				x += 8
			}
			ink := row[x]
			if ink == 0 {
				continue
			}
			if tooth > 0 {
				height := heights.at((left+float64(x))*cellsPerPixel, (top+float64(y))*cellsPerPixel)
				ink = uint8(255 * onGrain(float32(ink)/255, height, tooth))
			}
			put(start+x, ink)
		}
	}
}

// addInk returns the palette index after more ink is laid on a pixel.
func addInk(index, ink uint8) uint8 {
	full := uint8(bareLevels - 1)
	if index >= bareLevels {
		full = ruledLevels - 1
	}
	return index + uint8((uint(full-index&full)*uint(ink)+127)/255)
}

// pagePalette returns the colours that the indices stand for. Over a picture, bare paper is clear.
func pagePalette(page *Page, rulings []ruling) color.Palette {
	paper := page.Paper.colour()
	if page.Paper.Picture != nil {
		paper = color.NRGBA{}
	}
	var palette color.Palette
	ramp := func(under color.NRGBA, levels int) {
		for level := range levels {
			palette = append(palette, over(page.Pen.shade(page.Pen.colour(), float64(level)/float64(levels-1)), under))
		}
	}
	ramp(paper, bareLevels)
	for _, r := range rulings {
		for tone := range ruleTones {
			r.colour.A = uint8(255 * (tone + 1) / ruleTones)
			ramp(over(r.colour, paper), ruledLevels)
		}
	}
	return palette
}

func over(top, under color.NRGBA) color.NRGBA {
	if under.A == 0 {
		return top
	}
	var pixel [4]uint8
	blend(pixel[:], under)
	blend(pixel[:], top)
	return color.NRGBAModel.Convert(color.RGBA{pixel[0], pixel[1], pixel[2], pixel[3]}).(color.NRGBA)
}

// blend lays c over the premultiplied pixel at the start of pix.
func blend(pix []uint8, c color.NRGBA) {
	for i, v := range [4]uint8{c.R, c.G, c.B, 255} {
		pix[i] = uint8((uint(v)*uint(c.A) + uint(pix[i])*uint(255-c.A) + 127) / 255)
	}
}
