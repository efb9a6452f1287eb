package picture

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// blobs draws overlapping rectangles inside a border of paper.
func blobs(t *rapid.T) *Bitmap {
	b := NewBitmap(32, 32)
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
			traced := NewBitmap(b.Width, b.Height)
			for _, p := range b.Contour(c) {
				traced.Pix[p.Y*b.Width+p.X] = 1
			}
			if !within(traced, b) || traced.Box() != c.Box || len(traced.Components()) != 1 {
				t.Fatalf("the contour spans %v and the component %v", traced.Box(), c.Box)
			}
		}
	})
}
