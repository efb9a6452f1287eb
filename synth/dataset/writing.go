package dataset

import (
	"math"
	"math/rand/v2"

	"github.com/ductus/ductus/render/scan"
	"github.com/ductus/ductus/samples"
)

// writing is a sample's ink on its way from x-heights to pixels, with the lines that move along with it.
type writing struct {
	scan.Sheet
	baselines []samples.Path
	paper     samples.Point // a page's size; a word or line is cropped instead
}

func (w *writing) distort(look *scan.Look, rng *rand.Rand) {
	if look.Skew == 0 && look.Warp == 0 {
		return
	}
	distortion := look.Distortion(w.Ink.Bounds().Centre(), rng)
	for i := range w.Ink.Strokes {
		distortion.Apply(w.Ink.Strokes[i].Points)
	}
	for _, baseline := range w.baselines {
		distortion.Apply(baseline)
	}
	for _, rule := range w.Rules {
		rule.Transform(distortion.Turn)
	}
}

// frame moves the writing into the pixels of a picture of the given height, and cuts off none of its ink.
func (w *writing) frame(height int, look *scan.Look) {
	// Room above and below the baseline keeps "on" and "." about as large as they are beside other words.
	const above, below, margin, sideMargin = 1.7, 0.6, 0.12, 0.3
	const mostPixels = 64 << 20
	box := w.Ink.Bounds()
	room := samples.Point{X: sideMargin + look.Reach(), Y: margin + look.Reach()}
	middle := w.baselines[0].Bounds().Centre()
	box = box.With(middle.Add(samples.Point{Y: -above})).With(middle.Add(samples.Point{Y: below}))
	box = samples.Box{Min: box.Min.Sub(room), Max: box.Max.Add(room)}
	w.Height = height
	if w.paper.Y > 0 {
		box = box.Union(samples.Box{Max: w.paper})
		w.Width = int(math.Round(float64(height) * w.paper.X / w.paper.Y))
		w.XHeight = min(float64(height)/box.Height(), float64(w.Width)/box.Width())
	} else {
		w.XHeight = min(float64(height)/box.Height(), mostPixels/float64(height)/box.Width())
		w.Width = int(math.Ceil(box.Width() * w.XHeight))
	}
	w.transform(samples.Translation(box.Centre().Scale(-1)).Then(samples.Scaling(w.XHeight, w.XHeight)).
		Then(samples.Translation(samples.Point{X: float64(w.Width) / 2, Y: float64(height) / 2})))
}

func (w *writing) transform(move samples.Affine) {
	w.Ink.Transform(move)
	for _, paths := range [...][]samples.Path{w.baselines, w.Rules} {
		for _, path := range paths {
			path.Transform(move)
		}
	}
}
