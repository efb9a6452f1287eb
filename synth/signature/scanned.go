package signature

import (
	"image"

	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/segment/paper"
)

// FromScan recovers a signature from a clean picture of it, black on white, such as verify.Signature.Image returns.
// The ink is in pixels, without times, and serves Learn, Trace and Imitate. On the paper it draws the same picture.
func FromScan(img image.Image) (samples.Ink, Paper, error) {
	ink, penWidth, err := paper.Recover(img)
	if err == nil {
		err = Check(ink)
	}
	if err != nil {
		return samples.Ink{}, Paper{}, err
	}
	ink.Pen.Width = min(1, penWidth/letterHeight(ink))
	return ink, Paper{Scale: 1, Pen: penWidth, WidthFromPressure: true}, nil
}

// recovered reports whether ink comes from a picture, which shows a pen but no times. The order of such strokes is a
// guess, and they may end where the pen never left the paper.
func recovered(ink samples.Ink) bool { return ink.Pen.Width > 0 && ink.Strokes[0].T == nil }
