package picture

import (
	"image"
	"testing"
)

// The layouts are those of the EXIF standard's table of orientations, for the upright rows "abc" and "def".
func TestEveryOrientationIsUndone(t *testing.T) {
	for code, stored := range map[orientation]string{
		0: "abcdef", 1: "abcdef", 2: "cbafed", 3: "fedcba", 4: "defabc", 5: "adbecf", 6: "cfbead", 7: "fcebda", 8: "daebfc",
	} {
		img := image.NewGray(image.Rect(0, 0, 3, 2))
		if code >= 5 {
			img = image.NewGray(image.Rect(0, 0, 2, 3))
		}
		copy(img.Pix, stored)
		p := Picture{stored: img, orientation: code}
		grey, colour := p.Grey(6), p.Colour()
		if string(grey.Pix) != "abcdef" || grey.Stride != 3 || colour.NRGBAAt(2, 0).R != 'c' || colour.NRGBAAt(0, 1).B != 'd' {
			t.Errorf("orientation %d: got %q and %q", code, grey.Pix, colour.Pix)
		}
	}
}
