package page

import (
	"cmp"
	"fmt"
	"math"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
)

const (
	usualXHeight    = 2.7 // millimetres; the pens' usual widths suit it
	smallestXHeight = 0.5
	accentRoom      = 0.6 // x-heights above the ascenders of a sheet's first line
)

// frame is the geometry of a document's sheets, in millimetres, with every default settled.
type frame struct {
	size             Size
	area             samples.Box // where ink may lie
	cropped          bool        // a lone page is cut down to its writing
	card             bool        // the text is meant to take one sheet: a card, an envelope or a small box
	overhangs        bool        // descenders may leave the area, as they cross a form's printed line
	xHeight, spacing float64
	ascent, descent  float64 // the room that any line is given above and below its baseline
	pen              render.Pen
	paper            render.Paper
}

// extentOf returns how far a hand's letters reach above and below the baseline, in x-heights.
// More flourish than its own enlarges its capitals, and J and G descend too.
func extentOf(hand *model.Hand) (ascent, descent float64) {
	enlargement := 1 + 0.4*max(0, hand.Style.Flourish-hand.Natural.Flourish)
	return hand.Style.Ascender * enlargement, hand.Style.Descender * enlargement
}

// formality is 0 for everyday writing, and rises to 1 for calligraphy, which follows guide lines.
func formality(style model.Style) float64 {
	const neatestEveryday = 0.9
	return max(0, style.Neatness-neatestEveryday) / (1 - neatestEveryday)
}

// naturalSpacing returns the line spacing, in x-heights, at which a hand's lines just clear each other. Calligraphy has more air,
// and so has a hand whose stems vary in length.
func naturalSpacing(hand *model.Hand) float64 {
	ascent, descent := extentOf(hand)
	return ascent + descent + 0.35 + 0.5*formality(hand.Style) + 2.5*hand.Rhythm.Stems*(ascent-1+descent)
}

// writingSize returns the x-height and line spacing that the options call for.
func writingSize(hand *model.Hand, o Options) (xHeight, spacing float64) {
	const usualSpacing, collegeRule, twoSquares = 9.3, 8, 10
	natural := naturalSpacing(hand)
	if o.Paper.Lined() && o.XHeight == 0 {
		spacing = cmp.Or(o.LineSpacing, twoSquares)
		if o.Paper.Kind == render.Ruled {
			spacing = cmp.Or(o.LineSpacing, collegeRule)
		}
		return min(spacing/(natural-0.25), spacing/3), spacing
	}
	usual := min(max(usualSpacing/(hand.Style.Ascender+hand.Style.Descender+0.35), 1.9), 3)
	if o.addressesEnvelope() {
		usual *= addressEnlargement
	}
	xHeight = cmp.Or(o.XHeight, usual)
	return xHeight, cmp.Or(o.LineSpacing, natural*xHeight)
}

func newFrame(hand *model.Hand, o Options) (frame, error) {
	if err := o.check(); err != nil {
		return frame{}, err
	}
	f := frame{size: o.Size, paper: o.Paper}
	f.xHeight, f.spacing = writingSize(hand, o)
	ascent, descent := extentOf(hand)
	f.ascent = (ascent + accentRoom) * f.xHeight
	f.descent = descent * f.xHeight
	if f.xHeight < smallestXHeight {
		return frame{}, fmt.Errorf("letters %.2g mm high are too small to write; choose a size of at least %g mm, or wider rules", f.xHeight, smallestXHeight)
	}
	f.pen = o.PenFor(hand, f.xHeight)
	if f.size == (Size{}) {
		f.size, f.cropped = unstatedSize(o, f.xHeight)
	}
	if o.Landscape && f.size.Height > f.size.Width {
		f.size = Size{f.size.Height, f.size.Width}
	}

	f.area = writingArea(f.size, o)
	switch {
	case !f.size.holds(f.area):
		return frame{}, fmt.Errorf("the box runs off the %.4g by %.4g mm page; move it, or choose a larger page", f.size.Width, f.size.Height)
	case !(f.area.Max.X > f.area.Min.X && f.area.Max.Y > f.area.Min.Y):
		return frame{}, fmt.Errorf("the margins leave no room on the %.4g by %.4g mm page; narrow them, or choose a larger page", f.size.Width, f.size.Height)
	}

	const a5Area = 148 * 210
	f.card = o.Envelope || f.size.Width*f.size.Height < a5Area || f.holdsFewLines()
	if rules := o.field.rules; rules > 0 {
		f.spacing = f.area.Height() / float64(rules)
		f.ascent = f.spacing
		f.overhangs = true
	}
	f.paper.Spacing = f.spacing
	f.paper.Origin = samples.Point{X: f.area.Min.X, Y: f.area.Min.Y + f.ascent}
	if f.paper.Kind == render.Ruled {
		const clearOfMarginLine, narrowestMargin = 2.0, 10
		f.paper.Origin.X -= clearOfMarginLine
		if f.area.Min.X < narrowestMargin || o.Box != (samples.Box{}) {
			f.paper.Origin.X = 0
		}
	}
	// Ink is laid out by its centre line, so the area shrinks by the pen's widest reach.
	reach := samples.Point{X: f.pen.Width, Y: f.pen.Width}
	f.area = samples.Box{Min: f.area.Min.Add(reach), Max: f.area.Max.Sub(reach)}
	sheet := render.Page{Width: f.size.Width, Height: f.size.Height, Pen: f.pen, Paper: f.paper, DPI: o.DPI}
	return f, sheet.Check()
}

// PenFor completes the options' pen for letters of an x-height. Unless they name a kind, it is the hand's own pen.
func (o Options) PenFor(hand *model.Hand, xHeight float64) render.Pen {
	pen := o.Pen
	if !o.penChosen && pen.Kind == render.Ballpoint {
		if kind, err := render.ParsePen(cmp.Or(hand.PenName(), "ballpoint")); err == nil {
			pen.Kind = kind
		}
		if colour, known := hand.Pen.NRGBA(); known {
			pen.Colour = cmp.Or(pen.Colour, colour)
		}
		if hand.Pen.Width > 0 {
			pen.Width = cmp.Or(pen.Width, number.Clamp(hand.Pen.Width*xHeight, 0.1, 50))
		}
	}
	if pen.Width == 0 { // people take a broader pen for larger writing, though not in proportion
		pen.Width = pen.LineWidth() * math.Pow(xHeight/usualXHeight, 0.7)
	}
	return pen
}

// writingArea returns the part of a sheet that the options leave for writing.
func writingArea(size Size, o Options) samples.Box {
	switch {
	case o.Box != (samples.Box{}):
		return o.Box
	case o.addressesEnvelope():
		return addressBox(size)
	}
	usual := min(20, 0.1*min(size.Width, size.Height))
	m := *cmp.Or(o.Margins, &Margins{usual, usual, usual, usual})
	return samples.Box{Min: samples.Point{X: m.Left, Y: m.Top}, Max: samples.Point{X: size.Width - m.Right, Y: size.Height - m.Bottom}}
}

// holds reports whether a box lies on the sheet.
func (s Size) holds(box samples.Box) bool {
	const slack = 1e-6 // for lengths given in inches
	return box.Min.X >= -slack && box.Min.Y >= -slack && box.Max.X <= s.Width+slack && box.Max.Y <= s.Height+slack
}

func (f frame) holdsFewLines() bool { return f.area.Height() < 3*f.spacing }

// inkLimits returns the box that no centre line may leave.
func (f frame) inkLimits() samples.Box {
	limits := f.area
	if f.overhangs {
		limits.Max.Y = f.size.Height - f.pen.Width
	}
	return limits
}

// unstatedSize returns the sheet for options that name none, and whether it may be cropped.
func unstatedSize(o Options, xHeight float64) (size Size, cropped bool) {
	switch {
	case o.Paper.Picture != nil:
		return naturalSize(o.Paper.Picture), false
	case o.Fit || o.Landscape || o.Box != (samples.Box{}):
		return A4, false
	}
	scale := min(max(1, xHeight/4), render.MaxSide/A4.Height) // large writing still gets several words to the line
	return Size{A4.Width * scale, A4.Height * scale}, true
}

// naturalSize returns the size of a PDF's page, or the usual size of a picture's shape.
func naturalSize(background *render.Backdrop) Size {
	const pictureSide = 210 // millimetres, of its longer side
	if size := background.Millimetres(); size.X > 0 {
		return Size{size.X, size.Y}
	}
	aspect := background.Aspect()
	return Size{pictureSide * min(aspect, 1), pictureSide / max(aspect, 1)}
}

func (o Options) check() error {
	lengths := []float64{o.XHeight, o.LineSpacing, o.Indent, o.Tab}
	if m := o.Margins; m != nil {
		lengths = append(lengths, m.Top, m.Right, m.Bottom, m.Left)
	}
	for _, length := range lengths {
		if !isLength(length) {
			return fmt.Errorf("a length of %g mm is out of range; keep sizes, spacings and margins from 0 to %d mm", length, render.MaxSide)
		}
	}
	if !(o.Steadiness >= -2 && o.Steadiness <= 1) {
		return fmt.Errorf("a steadiness of %g is out of range; choose from -2 to 1", o.Steadiness)
	}
	return nil
}
