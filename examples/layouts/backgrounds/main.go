// Backgrounds redraws the stationery that the example layouts are written on. Run it in examples/layouts.
// The boxes and lines of the cheque and the claim form are taken from their layouts.
package main

import (
	"errors"
	"image/color"
	"log"
	"os"

	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth/page"
)

func main() {
	err := errors.Join(
		invitation().Save("invitation.pdf"),
		placeCard().Save("place-card.pdf"),
		drawForm("cheque.toml", cheque),
		drawForm("claim-form.toml", claimForm),
	)
	if err != nil {
		log.Fatal(err)
	}
}

// drawForm saves the background that a layout names.
func drawForm(path string, draw func(fields []page.Field) *printer) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	layout, err := page.ParseLayout(data, path)
	if err != nil {
		return err
	}
	return draw(layout.Fields).Save(layout.Background)
}

// printer draws with an even line. Lengths are millimetres.
type printer struct {
	render.Page
	pen render.Pen
}

func newPrinter(width, height float64, paper color.NRGBA) *printer {
	return &printer{Page: render.Page{Width: width, Height: height, Paper: render.Paper{Colour: paper}}}
}

func (p *printer) use(colour color.NRGBA, width float64) {
	p.pen = render.Pen{Kind: render.Monoline, Colour: colour, Width: width}
}

// curve draws at(t) for t from 0 to 1.
func (p *printer) curve(steps int, at func(t float64) samples.Point) {
	var points samples.Path
	for i := range steps + 1 {
		points = append(points, at(float64(i)/float64(steps)))
	}
	p.Draw(samples.Stroke{Points: points}, p.pen)
}

func (p *printer) line(x0, y0, x1, y1 float64) {
	p.Draw(samples.Stroke{Points: samples.Path{{X: x0, Y: y0}, {X: x1, Y: y1}}}, p.pen)
}

func (p *printer) rectangle(left, top, width, height float64) {
	right, bottom := left+width, top+height
	p.line(left, top, right, top)
	p.line(right, top, right, bottom)
	p.line(right, bottom, left, bottom)
	p.line(left, bottom, left, top)
}

func (p *printer) print(x, y, size float64, bold bool, text string) {
	p.Labels = append(p.Labels, render.Label{Text: text, At: samples.Point{X: x, Y: y}, Size: size, Colour: p.pen.Colour, Bold: bold})
}
