package feature

import (
	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/samples"
)

// NewNarrowedForm is NewForm with the gaps between the words narrowed to about the ink's height. How far apart a
// person sets them varies more than anything else.
func NewNarrowedForm(ink *picture.Bitmap, turn float64) *Form {
	narrowed, widen := withNarrowGaps(ink)
	form := NewForm(narrowed, turn)
	back := form.Back
	form.Back = func(p samples.Point) samples.Point { return widen(back(p)) }
	return form
}

// withNarrowGaps also returns the map from the narrowed ink to the given one.
func withNarrowGaps(ink *picture.Bitmap) (*picture.Bitmap, func(samples.Point) samples.Point) {
	if ink.Height > ink.Width {
		narrowed, widen := withNarrowGaps(ink.Transposed())
		return narrowed.Transposed(), func(p samples.Point) samples.Point {
			p = widen(samples.Point{X: p.Y, Y: p.X})
			return samples.Point{X: p.Y, Y: p.X}
		}
	}
	inked := picture.NewBitmap(ink.Width, 1)
	for run := range ink.Runs() {
		inked.Paint(picture.Run{From: run.From, To: run.To}, 1)
	}
	_, short := ink.Spread().Axes()
	shifts := make([]int, ink.Width)
	var kept []int // the columns
	gap := 0
	for x, on := range inked.Pix {
		if gap++; on == 1 {
			gap = 0
		}
		if shifts[x] = x - len(kept); float64(gap) <= 2*short {
			kept = append(kept, x)
		}
	}
	widen := func(p samples.Point) samples.Point {
		p.X += float64(shifts[kept[int(number.Clamp(p.X+0.5, 0, float64(len(kept)-1)))]])
		return p
	}
	if len(kept) == ink.Width {
		return ink, widen
	}
	narrowed := picture.NewBitmap(len(kept), ink.Height)
	for run := range ink.Runs() {
		narrowed.Paint(picture.Run{Y: run.Y, From: run.From - shifts[run.From], To: run.To - shifts[run.From]}, 1)
	}
	return narrowed, widen
}
