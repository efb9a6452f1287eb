package document

import (
	"image"
	"math"
	"slices"

	"github.com/ductus/ductus/internal/picture"
)

// piece is connected ink, and what is known of it.
type piece struct {
	picture.Component
	printed  bool    // surely
	doubtful bool    // perhaps, if the page has other print
	width    float64 // of its line, once measured
	symbol   *bool   // once judged
	tone     float64 // the darkness of the middle of its line, from 0 to 1
}

func (p *piece) extent() int { return max(p.Box.Dx(), p.Box.Dy()) }

// pen returns the width of the piece's line.
func (p *piece) pen() float64 {
	if p.width == 0 {
		p.width = p.bitmap().StrokeWidth()
	}
	return p.width
}

// bitmap returns the piece alone.
func (p *piece) bitmap() *picture.Bitmap {
	ink := picture.NewBitmap(p.Box.Dx(), p.Box.Dy())
	paint(ink, p.Box.Min, p)
	return ink
}

// paint draws pieces into a bitmap whose corner lies at origin.
func paint(ink *picture.Bitmap, origin image.Point, pieces ...*piece) {
	for _, p := range pieces {
		for _, run := range p.Runs {
			ink.Paint(picture.Run{Y: run.Y - origin.Y, From: run.From - origin.X, To: run.To - origin.X}, 1)
		}
	}
}

// symmetry returns the greatest share of a piece that is its own image in a mirror or under a half turn.
// Symbols, logos and the rims of stamps are, and handwriting is not, unless it is a plain stroke.
func symmetry(p *piece) float64 {
	width, height := p.Box.Dx(), p.Box.Dy()
	ink := p.bitmap()
	grown := ink.Dilated(2) // so its pixels lie one to the right and one down
	var same [3]int
	for x, y := range ink.Pixels() {
		for k, image := range [3][2]int{{width - x, y + 1}, {x + 1, height - y}, {width - x, height - y}} {
			same[k] += int(grown.Pix[image[1]*grown.Width+image[0]])
		}
	}
	return float64(slices.Max(same[:])) / float64(p.Area)
}

// isSymbol reports whether a piece is too solid or too symmetric for handwriting.
func (p *piece) isSymbol() bool {
	const leastSide, symmetric = 12, 0.93
	if p.symbol == nil {
		p.symbol = new(min(p.Box.Dx(), p.Box.Dy()) >= leastSide && (2*p.Area > area(p.Box) || symmetry(p) > symmetric))
	}
	return *p.symbol
}

// isLike reports whether two pieces could be of one pen.
func (p *piece) isLike(other *piece) bool {
	return p.pen() < 1.3*other.pen()+0.3 && math.Abs(p.tone-other.tone) < 0.2
}
