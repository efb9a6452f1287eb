// Package plot draws what the verifier measured: why a probe scored as it did, and error trade-offs.
package plot

import (
	"github.com/fogleman/gg"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
)

// setTypeface chooses the captions' type. Should it fail to load, gg's own stays.
func setTypeface(dc *gg.Context) {
	typeface, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return
	}
	if face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: 15, DPI: 72}); err == nil {
		dc.SetFontFace(face)
	}
}
