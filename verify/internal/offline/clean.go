package offline

import (
	"errors"
	"slices"

	"github.com/ductus/ductus/internal/picture"
)

// Why a picture holds no signature.
var (
	ErrBlank = errors.New("the picture is blank: no ink stands out from the paper; scan the signature again, darker or in better light")
	ErrDot   = errors.New("the ink is only dots, a blot or a straight line; give a whole signature, at least 24 pixels long")
	ErrBusy  = errors.New("the picture is too full of marks to be one signature; crop it to the signature")
)

// clean returns the signature's ink, cropped. It thresholds first, so no grey level reaches a matcher;
// then it removes patterns and ruling, repairs broken strokes and removes specks.
func clean(scan picture.Picture) (*picture.Bitmap, error) {
	grey := scan.Grey(picture.WorkingPixels)
	if grey.Rect.Empty() {
		return nil, ErrBlank
	}
	ink := picture.Threshold(grey)
	if ink.Area() == 0 {
		return nil, ErrBlank
	}
	if float64(ink.Area()) > picture.MostInk*float64(len(ink.Pix)) && picture.Everywhere(ink) {
		ink = picture.RemovePattern(ink)
	}
	ink = picture.RemovePattern(picture.RemoveRuling(ink))
	if picture.Everywhere(ink) {
		return nil, ErrBusy
	}
	pen := ink.StrokeWidth()
	ink = ink.Closed(min(max(1, int(pen/4)), 8))
	picture.RemoveSpecks(ink, pen)
	ink = ink.Cropped(0)
	return ink, checkShape(ink)
}

// checkShape returns an error unless cropped ink has enough shape to be a signature.
func checkShape(ink *picture.Bitmap) error {
	if ink.Area() == 0 {
		return ErrDot
	}
	pen := ink.StrokeWidth()
	long, short := ink.Spread().Axes()
	if max(ink.Width, ink.Height) < 24 || float64(ink.Area()) < 12*pen*pen || short < 0.6*pen || short < long/100 {
		return ErrDot
	}
	pieces := ink.Components()
	if len(pieces) > 400 {
		return ErrBusy
	}
	stroke := max(int(4*pen), 8, min(ink.Width, ink.Height)/10)
	if !slices.ContainsFunc(pieces, func(c picture.Component) bool { return max(c.Box.Dx(), c.Box.Dy()) > stroke }) {
		return ErrDot
	}
	return nil
}
