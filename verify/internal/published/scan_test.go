package published

import (
	"testing"

	"github.com/ductus/ductus/verify/internal/offline"
)

func TestChenSrihariRule(t *testing.T) {
	for _, c := range []struct {
		contour, wordShape float64
		decision           int
	}{{3, 3, 1}, {1.6, 0.1, 1}, {2, -1.4, 1}, {1, -2, -1}, {-3, -3, -1}, {9, -2, 0}, {0.5, -0.2, 0}} {
		if got := combine(c.contour, c.wordShape); int(min(max(got/offline.Margin, -1), 1)) != c.decision {
			t.Errorf("%+v gives %.1f", c, got)
		}
	}
}
