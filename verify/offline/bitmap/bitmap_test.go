package bitmap

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ductus/ductus/samples"
)

// blobs draws overlapping rectangles inside a border of paper.
func blobs(t *rapid.T) *Bitmap {
	b := New(32, 32)
	for range rapid.IntRange(1, 12).Draw(t, "count") {
		corner, side := rapid.IntRange(1, 22), rapid.IntRange(1, 8)
		x, y, width := corner.Draw(t, "x"), corner.Draw(t, "y"), side.Draw(t, "width")
		for dy := range side.Draw(t, "height") {
			b.Paint(Run{y + dy, x, x + width}, 1)
		}
	}
	return b
}

func within(inner, outer *Bitmap) bool {
	for x, y := range inner.Pixels() {
		if !outer.Ink(x, y) {
			return false
		}
	}
	return true
}

func TestThinningKeepsConnections(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := blobs(t)
		skeleton := b.Thinned()
		if !within(skeleton, b) || len(skeleton.Components()) != len(b.Components()) || skeleton.Eroded(2).Area() > 0 {
			t.Fatal("the skeleton is thick, leaves the ink or changes its pieces")
		}
	})
}

func TestOpeningAndClosingBracketTheInk(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b, reach := blobs(t), rapid.IntRange(1, 4).Draw(t, "reach")
		closed := b.Closed(reach)
		if !within(b.Opened(reach), b) || !within(b, closed) || !slices.Equal(closed.Closed(reach).Pix, closed.Pix) {
			t.Fatal("opening added ink, or closing lost ink or is not settled")
		}
	})
}

func TestContourGoesRoundItsComponent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := blobs(t)
		for _, c := range b.Components() {
			traced := New(b.Width, b.Height)
			for _, p := range b.Contour(c) {
				traced.Pix[p.Y*b.Width+p.X] = 1
			}
			if !within(traced, b) || traced.Box() != c.Box || len(traced.Components()) != 1 {
				t.Fatalf("the contour spans %v and the component %v", traced.Box(), c.Box)
			}
		}
	})
}

func TestMappedScalesAreaAndStrokeWidth(t *testing.T) {
	ring := New(200, 200)
	for i := range ring.Pix {
		if math.Abs(math.Hypot(float64(i%200-100), float64(i/200-100))-80) < 5 {
			ring.Pix[i] = 1
		}
	}
	for _, scale := range []float64{0.5, 1, 3} {
		mapped := ring.Mapped(samples.Rotation(0.3).Then(samples.Scaling(scale, scale)).Apply, scale, 0.5, 1)
		area, width := float64(mapped.Area())/float64(ring.Area())/scale/scale, mapped.StrokeWidth()/scale
		if math.Abs(area-1) > 0.03 || math.Abs(width-10) > 0.5 {
			t.Errorf("at scale %v: relative area %.2f and width %.1f, want 1 and 10", scale, area, width)
		}
	}
}
