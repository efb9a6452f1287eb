package dataset

import (
	"math"
	"math/rand/v2"

	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/render/scan"
)

// usualXHeight, in millimetres, is the size of writing that the named pens' widths suit.
const usualXHeight = 2.7

func parsePens(names []string) (pens []render.Pen, err error) {
	for _, name := range names {
		kind, err := render.ParsePen(name)
		if err != nil {
			return nil, err
		}
		pens = append(pens, render.Pen{Kind: kind})
	}
	return pens, nil
}

// choosePen returns a sample's pen, which is one of the recipe's, or else the hand's own, or else the plain one.
// Its width is the look's, which choosePen suits to it.
func (w *worker) choosePen(look *scan.Look, rng *rand.Rand) render.Pen {
	pen, own := render.Pen{Kind: render.Monoline}, 0.0
	if pens := w.set.pens; len(pens) > 0 {
		pen = pens[rng.IntN(len(pens))]
		own = pen.LineWidth() / usualXHeight
	} else {
		remembered := w.writer.Hand().Pen
		own = remembered.Width
		pen.Colour, _ = remembered.NRGBA()
	}
	setting, varies := w.set.recipe.Effects["pen"]
	switch {
	case own == 0 || varies && setting.Low == setting.High:
	case varies: // about its own width, and half as widely as the plain pen
		look.Pen = own * math.Sqrt(2*look.Pen/(setting.Low+setting.High))
	default:
		look.Pen = own
	}
	return pen
}
