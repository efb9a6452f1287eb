package published

import (
	"testing"

	"github.com/ductus/ductus/verify/internal/offline"
)

func TestChenSrihariRule(t *testing.T) {
	for _, c := range []struct {
		contour, wordShape float64
		genuine, forgery   bool
	}{{3, 3, true, false}, {2.1, 0.1, true, false}, {2.5, -1.4, true, false}, {1, -2.5, false, true}, {-3, -3, false, true}, {9, -3, false, false}, {0.5, -0.2, false, false}} {
		if got := combine(c.contour, c.wordShape); got >= offline.Accept != c.genuine || got <= offline.Reject != c.forgery {
			t.Errorf("%+v gives %.1f", c, got)
		}
	}
}
