package paper

import (
	"image"

	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/segment/internal/trace"
)

// Recover returns the strokes of a clean picture, black on white, whose writing spells no known text: a signature,
// say. The ink and the pen's width are in pixels. Pressure follows the swell of the line, and is 0.5 where that is
// usual. The order and sense of the strokes are a guess, and there are no times.
func Recover(img image.Image) (ink samples.Ink, penWidth float64, err error) {
	grey := picture.Upright(img).Grey(picture.MaxPixels)
	ink.Strokes, penWidth, err = trace.Strokes(picture.Softened(picture.Negative(grey)))
	if err == nil {
		ink.Pen.Width = min(1, 3*penWidth/ink.Bounds().Height()) // a third of the height serves for an x-height
	}
	return ink, penWidth, err
}
