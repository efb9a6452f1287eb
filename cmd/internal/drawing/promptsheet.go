package drawing

import (
	"image/color"
	"strings"

	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/prompts"
)

// PromptSheet returns a page to print and copy onto, whose photograph needs no transcript.
// It is as narrow as A4 and as short as US Letter, so that it prints on either.
func PromptSheet(language prompts.Language) *render.Page {
	const width, height, margin = 210, 279, 12
	pale := render.Pen{Kind: render.Monoline, Width: 0.18, Colour: color.NRGBA{0xa8, 0xb8, 0xd0, 0xff}}
	dark := render.Pen{Kind: render.Monoline, Width: 0.25, Colour: color.NRGBA{0x70, 0x80, 0x98, 0xff}}
	page := &render.Page{Width: width, Height: height, Labels: []render.Label{{
		Text: "Copy each line onto the dark rule below it, in your everyday hand. Then photograph the page.",
		At:   samples.Point{X: margin, Y: prompts.SheetTop - 4}, Size: 3.3,
	}}}
	rule := func(y float64, pen render.Pen) {
		page.Draw(samples.Stroke{Points: samples.Path{{X: margin, Y: y}, {X: width - margin, Y: y}}}, pen)
	}
	y := float64(prompts.SheetTop)
	for line := range strings.Lines(language.Page()) {
		page.Labels = append(page.Labels, render.Label{Text: strings.TrimSpace(line), At: samples.Point{X: margin + 2, Y: y + 2.95}, Size: 3})
		rule(y, pale)
		rule(y+prompts.SheetBand, pale)
		rule(y+prompts.SheetBand+prompts.SheetAbove, dark)
		y += prompts.SheetBand + prompts.SheetAbove + prompts.SheetBelow
	}
	return page
}
