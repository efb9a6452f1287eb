package render

import (
	"image"
	"image/color"
	"math"
	"slices"

	"golang.org/x/image/draw"

	"github.com/ductus/ductus/samples"
)

// Inset is a page that is shown on a larger sheet.
type Inset struct {
	Page  *Page
	At    samples.Point // its top left corner
	Scale float64
}

// Impose returns a sheet that shows the ink and the paper of several pages. It takes over their ink.
func Impose(width, height float64, insets []Inset) *Page {
	sheet := &Page{Width: width, Height: height}
	papers := &montage{width: width}
	for _, inset := range insets {
		page := inset.Page
		page.Ink.Transform(samples.Scaling(inset.Scale, inset.Scale).Then(samples.Translation(inset.At)))
		for i, stroke := range page.Ink.Strokes {
			pen := page.pen(i)
			pen.Colour = page.colour(i)
			pen.Width = max(pen.LineWidth()*inset.Scale, 0.01)
			sheet.Draw(stroke, pen)
		}
		if sheet.Ink.Text != "" {
			sheet.Ink.Text += "\n\n"
		}
		sheet.Ink.Text += page.Ink.Text
		sheet.Ink.Synthetic = sheet.Ink.Synthetic || page.Ink.Synthetic
		if paper := page.Paper; paper.Picture != nil || paper.Lined() || paper.colour() != (color.NRGBA{0xff, 0xff, 0xff, 0xff}) {
			inset.Page = &Page{Width: page.Width, Height: page.Height, Paper: paper}
			papers.blanks = append(papers.blanks, inset)
		}
	}
	if papers.blanks != nil {
		sheet.Paper.Picture = drawnBackdrop(papers, width, height)
	}
	return sheet
}

// Draw adds a stroke that belongs to no character, in a pen of its own.
func (p *Page) Draw(stroke samples.Stroke, pen Pen) {
	if len(p.Ink.Strokes) == 0 {
		p.Pen = pen
	}
	if p.Pens == nil && pen != p.Pen {
		p.Pens = slices.Repeat([]Pen{p.Pen}, len(p.Ink.Strokes))
	}
	if p.Pens != nil {
		p.Pens = append(p.Pens, pen)
	}
	stroke.Char = nil
	p.Ink.Strokes = append(p.Ink.Strokes, stroke)
}

// montage is the papers of the pages on an imposed sheet.
type montage struct {
	width  float64
	blanks []Inset
}

func (m *montage) paint(canvas *image.RGBA, over image.Rectangle) error {
	pixelsPerMM := float64(over.Dx()) / m.width
	var painter painter
	for _, inset := range m.blanks {
		blank := *inset.Page
		blank.DPI = pixelsPerMM * inset.Scale * mmPerInch
		img, err := painter.paint(&blank)
		if err != nil {
			return err
		}
		corner := over.Min.Add(image.Pt(int(math.Round(inset.At.X*pixelsPerMM)), int(math.Round(inset.At.Y*pixelsPerMM))))
		draw.Draw(canvas, img.Bounds().Add(corner), img, image.Point{}, draw.Over)
	}
	return nil
}

func (m *montage) drawPDF(w *pdfWriter, over samples.Box) error {
	scale := over.Width() / m.width
	for _, inset := range m.blanks {
		corner := over.Min.Add(inset.At.Scale(scale))
		w.content.printf("q %[1]f 0 0 %[1]f %[2]d %[3]d cm 0 0 %[4]d %[5]d re W n\n",
			inset.Scale*scale, units(corner.X), units(corner.Y), units(inset.Page.Width), units(inset.Page.Height))
		if err := w.drawPaper(inset.Page); err != nil {
			return err
		}
		w.content.printf("Q\n")
	}
	return nil
}
