package drawing

import (
	"fmt"
	"image"
	"image/color"
	"strings"

	"golang.org/x/image/draw"

	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/segment/paper"
)

// The pictures are laid one under another on a canvas. Lengths are its pixels.
const (
	pixelsPerMM   = 10
	widestPicture = 2400
	lowestPicture = 130 // a smaller picture of a line is enlarged
	captionRoom   = 50
	mostPixels    = 60_000_000
)

// Traces returns the pages' pictures, faded, under the strokes that were recovered from them, which are in each
// picture's own pixels. Each letter has a colour, and each stroke starts at a dot.
func Traces(pages []*paper.Page, inks []samples.Ink) (*render.Page, error) {
	boxes, canvas := make([]image.Rectangle, len(pages)), image.Rect(0, 0, 800, 0)
	for i, page := range pages {
		zoom := min(max(1, lowestPicture/float64(page.Size.Y)), widestPicture/float64(page.Size.X), 4)
		boxes[i] = image.Rect(0, canvas.Max.Y, int(zoom*float64(page.Size.X)), canvas.Max.Y+int(zoom*float64(page.Size.Y)))
		canvas.Max = image.Pt(max(canvas.Max.X, boxes[i].Max.X), boxes[i].Max.Y+captionRoom)
	}
	if canvas.Dx()*canvas.Dy() > mostPixels || canvas.Dy() > render.MaxSide*pixelsPerMM {
		return nil, fmt.Errorf("%d pictures are too many to show at once; give fewer, or write .jsonl", len(pages))
	}
	ground := image.NewRGBA(canvas)
	draw.Draw(ground, canvas, image.White, image.Point{}, draw.Src)
	sheet := &render.Page{
		Width: float64(canvas.Dx()) / pixelsPerMM, Height: float64(canvas.Dy()) / pixelsPerMM, DPI: 25.4 * pixelsPerMM,
		Pen: render.Pen{Kind: render.Fineliner, Width: 0.25},
	}
	for i, page := range pages {
		if preview := page.Preview(); preview != nil {
			draw.ApproxBiLinear.Scale(ground, boxes[i], preview, preview.Bounds(), draw.Src, nil)
			draw.Draw(ground, boxes[i], image.NewUniform(color.NRGBA{255, 255, 255, 150}), image.Point{}, draw.Over)
		}
		ink, scale := inks[i].Clone(), float64(boxes[i].Dx())/float64(max(page.Size.X, 1))/pixelsPerMM
		ink.Transform(samples.Affine{XX: scale, YY: scale, X0: scale / 2, Y0: scale/2 + float64(boxes[i].Min.Y)/pixelsPerMM})
		addLetters(sheet, ink)
		caption := page.Name
		if !strings.Contains(ink.Text, "\n") {
			caption += ": " + ink.Text
		}
		sheet.Labels = append(sheet.Labels, render.Label{Text: caption, At: samples.Point{X: 1, Y: float64(boxes[i].Max.Y)/pixelsPerMM + 2.8}, Size: 2.4})
	}
	sheet.Paper.Picture = render.NewBackdrop(ground)
	return sheet, nil
}

func addLetters(sheet *render.Page, ink samples.Ink) {
	add := func(stroke samples.Stroke, char int, width float64) {
		pen := render.Pen{Kind: sheet.Pen.Kind, Width: width, Colour: color.NRGBA{0x80, 0x80, 0x80, 0xff}}
		if char != samples.NoChar {
			pen.Colour = render.Palette(char)
		}
		sheet.Ink.Strokes, sheet.Pens = append(sheet.Ink.Strokes, samples.Stroke{Points: stroke.Points}), append(sheet.Pens, pen)
	}
	for _, stroke := range ink.Strokes {
		charAt := func(i int) int {
			if stroke.Char == nil {
				return samples.NoChar
			}
			return stroke.Char[i]
		}
		for from, to := 0, 0; from < len(stroke.Points); from = to {
			for to < len(stroke.Points) && charAt(to) == charAt(from) {
				to++
			}
			add(stroke.Slice(from, min(to+1, len(stroke.Points))), charAt(from), sheet.Pen.Width)
			if from == 0 {
				add(stroke.Slice(0, 1), charAt(0), 2.4*sheet.Pen.Width)
			}
		}
	}
}
