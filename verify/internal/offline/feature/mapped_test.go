package feature

import (
	"math"
	"testing"

	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/samples"
)

func TestMappedScalesAreaAndStrokeWidth(t *testing.T) {
	ring := picture.NewBitmap(200, 200)
	for i := range ring.Pix {
		if math.Abs(math.Hypot(float64(i%200-100), float64(i/200-100))-80) < 5 {
			ring.Pix[i] = 1
		}
	}
	for _, scale := range []float64{0.5, 1, 3} {
		moved, _ := mapped(ring, samples.Rotation(0.3).Then(samples.Scaling(scale, scale)).Apply, scale, 1, 0.5)
		area, width := float64(moved.Area())/float64(ring.Area())/scale/scale, moved.StrokeWidth()/scale
		if math.Abs(area-1) > 0.03 || math.Abs(width-10) > 0.5 {
			t.Errorf("at scale %v: relative area %.2f and width %.1f, want 1 and 10", scale, area, width)
		}
	}
}
