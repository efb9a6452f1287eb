package render

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"github.com/ductus/ductus/samples"
)

// Tint is a way of colouring ink to show its parts.
type Tint int

// The tints.
const (
	OneColour Tint = iota
	ByStroke
	ByChar // points of no character are grey
)

// Cell is one sample on a sheet. Its ink may be in any unit.
type Cell struct {
	Ink    samples.Ink
	Label  string
	Colour color.NRGBA // the zero value means the pen's
}

// SheetOptions arrange a sheet. The zero value is usable.
type SheetOptions struct {
	Columns   int     // 0 makes the sheet roughly square
	Height    float64 // of the ink in a cell, in millimetres; 0 means 14
	SameScale bool    // the inks share a unit and a baseline: keep their sizes and their heights above y = 0
	Tint      Tint
	Pen       Pen // with a Tint, the zero value means a fineliner
}

// Picture returns a page that shows one ink of any unit, cropped with a margin.
func Picture(ink samples.Ink, tint Tint) *Page {
	height := 20.0
	if box := ink.Bounds(); box.Height() > 0 { // a page of writing needs more room than a word
		height = max(height, 3*lengthOf(ink)/max(box.Width(), box.Height()))
		if size := usualStrokeSize(ink); size > 0 { // and so do a few words far apart
			height = max(height, 3*box.Height()/size)
		}
		height = min(height, 280)
	}
	return Sheet([]Cell{{Ink: ink}}, SheetOptions{Height: height, Tint: tint})
}

// usualStrokeSize returns the median of the strokes' longer sides, dots apart.
func usualStrokeSize(ink samples.Ink) float64 {
	var sizes []float64
	for _, stroke := range ink.Strokes {
		if box := stroke.Points.Bounds(); max(box.Width(), box.Height()) > 0 {
			sizes = append(sizes, max(box.Width(), box.Height()))
		}
	}
	if sizes == nil {
		return 0
	}
	slices.Sort(sizes)
	return sizes[len(sizes)/2]
}

// Sheet returns a page that shows the cells in rows, each with its label beneath it. The inks are not changed.
// A large sheet gets a lower DPI, so that it can always be drawn.
func Sheet(cells []Cell, options SheetOptions) *Page {
	const gap, labelSize, mostPixels = 4.0, 2.4, 24e6
	if options.Tint != OneColour && options.Pen == (Pen{}) {
		options.Pen.Kind = Fineliner
	}
	height := cmp.Or(options.Height, 14)
	frames, width := frameCells(cells, height, options.SameScale)
	pitch := samples.Point{X: width + gap, Y: height + gap}
	if slices.ContainsFunc(cells, func(c Cell) bool { return c.Label != "" }) {
		pitch = samples.Point{X: max(pitch.X, 4*labelSize), Y: pitch.Y + 1.5*labelSize}
		if len(cells) == 1 {
			pitch.X = max(pitch.X, gap+min(Label{Text: cells[0].Label, Size: labelSize}.Width(), 48*labelSize))
		}
	}
	columns := options.Columns
	if columns <= 0 {
		columns = int(math.Round(math.Sqrt(float64(len(cells)) * pitch.Y / pitch.X)))
	}
	columns = max(1, min(columns, len(cells)))
	rows := max(1, (len(cells)+columns-1)/columns)

	page := &Page{Width: gap + float64(columns)*pitch.X, Height: gap + float64(rows)*pitch.Y, Pen: options.Pen}
	page.DPI = min(defaultDPI, math.Floor(mmPerInch*math.Sqrt(mostPixels/(page.Width*page.Height))))
	for i, cell := range cells {
		corner := samples.Point{X: gap + float64(i%columns)*pitch.X, Y: gap + float64(i/columns)*pitch.Y}
		ink := cell.Ink.Clone()
		ink.Transform(frames[i].Then(samples.Translation(corner)))
		page.addTinted(ink, options.Tint, cmp.Or(cell.Colour, options.Pen.colour()))
		page.Ink.Synthetic = page.Ink.Synthetic || ink.Synthetic
		if cell.Label != "" {
			label := Label{Text: cell.Label, At: corner.Add(samples.Point{Y: height + 1.5*labelSize}), Size: labelSize}
			page.Labels = append(page.Labels, label.Shortened(pitch.X-gap/4))
		}
	}
	if len(cells) == 1 {
		page.Ink.Text = cells[0].Ink.Text
	}
	if !slices.ContainsFunc(page.Colours, func(c color.NRGBA) bool { return c != options.Pen.colour() }) {
		page.Colours = nil
	}
	return page
}

// frameCells returns the map from each cell's ink to a frame of the given height at the origin, and the widest frame's width.
func frameCells(cells []Cell, height float64, sameScale bool) (frames []samples.Affine, width float64) {
	const widest = 16 // heights; a flat line must not be blown up to fill its frame
	boxes := make([]samples.Box, len(cells))
	all := samples.EmptyBox()
	for i, cell := range cells {
		boxes[i] = cell.Ink.Bounds()
		if box := boxes[i]; !box.Empty() {
			all = all.With(samples.Point{Y: box.Min.Y}).With(samples.Point{X: box.Width(), Y: box.Max.Y})
		}
	}
	frames = make([]samples.Affine, len(cells))
	for i, box := range boxes {
		if box.Empty() {
			continue
		}
		frame, scale := box, 1.0
		if sameScale {
			frame = all
		}
		if extent := max(frame.Height(), frame.Width()/widest); extent > 0 {
			scale = height / extent
		}
		frames[i] = samples.Translation(samples.Point{X: -box.Min.X, Y: -frame.Centre().Y}).
			Then(samples.Scaling(scale, scale)).Then(samples.Translation(samples.Point{Y: height / 2}))
		width = max(width, box.Width()*scale)
	}
	return frames, width
}

// addTinted appends the strokes of ink with their colours, cutting them where the tint changes.
func (p *Page) addTinted(ink samples.Ink, tint Tint, plain color.NRGBA) {
	add := func(stroke samples.Stroke, c color.NRGBA) {
		stroke.Char = nil // it indexes the cell's text, not the page's
		p.Ink.Strokes, p.Colours = append(p.Ink.Strokes, stroke), append(p.Colours, c)
	}
	for i, stroke := range ink.Strokes {
		switch {
		case tint == ByStroke:
			add(stroke, Palette(i))
		case tint == ByChar && stroke.Char != nil:
			for from, to := 0, 0; from < len(stroke.Char); from = to {
				for to < len(stroke.Char) && stroke.Char[to] == stroke.Char[from] {
					to++
				}
				c := Palette(stroke.Char[from])
				if stroke.Char[from] == samples.NoChar {
					c = color.NRGBA{0xb0, 0xb0, 0xb0, 0xff}
				}
				add(stroke.Slice(from, min(to+1, len(stroke.Char))), c)
			}
		default:
			add(stroke, plain)
		}
	}
}
