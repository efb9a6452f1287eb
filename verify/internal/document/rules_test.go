package document

import (
	"testing"

	"github.com/ductus/ductus/internal/picture"
)

func TestAFaxKeepsShortLevelStrokesAndLosesItsRules(t *testing.T) {
	for _, c := range []struct {
		length        int
		faxed, erased bool
	}{{180, false, true}, {180, true, false}, {500, true, true}} {
		ink := picture.NewBitmap(600, 40)
		for y := 18; y < 22; y++ {
			ink.Paint(picture.Run{Y: y, From: 20, To: 20 + c.length}, 1)
		}
		eraseRules(ink, c.faxed)
		if left := ink.Area(); (left < c.length) != c.erased {
			t.Errorf("%+v: %d pixels are left", c, left)
		}
	}
}
