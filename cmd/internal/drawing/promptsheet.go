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
func PromptSheet() *render.Page { return PromptSheetIn(0) }

// PromptSheetIn is PromptSheet with the sentences of a language.
func PromptSheetIn(language prompts.Language) *render.Page {
	const width, height, margin = 210, 279, 12
	page := &render.Page{
		Width: width, Height: height,
		Pen: render.Pen{Kind: render.Fineliner, Width: 0.2, Colour: color.NRGBA{0x98, 0xa8, 0xc0, 0xff}},
		Labels: []render.Label{{
			Text: "Copy each line onto the rule beneath it, in your everyday hand. Then photograph the whole page, and give it to Ductus.",
			At:   samples.Point{X: margin, Y: prompts.SheetTop - 3}, Size: 3.2,
		}},
	}
	y := float64(prompts.SheetTop)
	for line := range strings.Lines(language.Page()) {
		page.Labels = append(page.Labels, render.Label{Text: strings.TrimSpace(line), At: samples.Point{X: margin + 2, Y: y + 2.85}, Size: 3})
		for _, gap := range []float64{prompts.SheetBand, prompts.SheetAbove, prompts.SheetBelow} {
			page.Ink.Strokes = append(page.Ink.Strokes, samples.Stroke{Points: samples.Path{{X: margin, Y: y}, {X: width - margin, Y: y}}})
			y += gap
		}
	}
	return page
}
