package feature

import (
	"math"
	"testing"

	"github.com/ductus/ductus/internal/picture"
)

func TestBaselineIsLevelled(t *testing.T) {
	ink := picture.NewBitmap(400, 200)
	for x := range 390 {
		y := 20 + x/4 + int(15*math.Sin(float64(x)/6))
		for dy := range 4 {
			ink.Paint(picture.Run{Y: y + dy, From: x, To: x + 4}, 1)
		}
	}
	angle := BaselineAngle(ink)
	if left := BaselineAngle(NewForm(ink, -angle).Ink); math.Abs(angle-math.Atan(0.25)) > 0.02 || math.Abs(left) > 0.01 {
		t.Errorf("found %.3f radians and left %.3f, want 0.245 and 0", angle, left)
	}
}
