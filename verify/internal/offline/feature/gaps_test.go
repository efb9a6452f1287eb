package feature

import (
	"math"
	"testing"

	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/samples"
)

func TestNarrowedFormLeadsBackToItsInk(t *testing.T) {
	words := picture.NewBitmap(700, 60)
	for x := range 150 {
		y := 28 + int(20*math.Sin(float64(x)/14))
		for dy := range 5 {
			words.Paint(picture.Run{Y: y + dy - 2, From: x, To: x + 5}, 1)
			words.Paint(picture.Run{Y: y + dy - 2, From: x + 540, To: x + 545}, 1)
		}
	}
	for _, ink := range []*picture.Bitmap{words, words.Transposed()} {
		form := NewNarrowedForm(ink, 0.2)
		if length := float64(max(form.Ink.Width, form.Ink.Height)) / form.Scale; length > 400 {
			t.Errorf("the form spans %.0f pixels of the ink", length)
		}
		for x, y := range form.Skeleton.Pixels() {
			if p := form.Back(samples.Point{X: float64(x), Y: float64(y)}); !ink.Ink(int(math.Round(p.X)), int(math.Round(p.Y))) {
				t.Fatalf("the skeleton's %d, %d leads to paper at %v", x, y, p)
			}
		}
	}
}
