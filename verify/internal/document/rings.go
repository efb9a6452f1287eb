package document

import (
	"image"
	"math"
	"math/cmplx"
	"slices"

	"github.com/ductus/ductus/internal/picture"
)

const (
	leastRing   = 35 // pixels of radius
	thickestRim = 14
	ringProbes  = 72
)

// ring is the outer edge of a printed circle, such as the rim of a stamp.
type ring struct {
	centre complex128
	radius float64
}

func (r ring) at(angle, inwards float64) (x, y int) {
	p := r.centre + cmplx.Rect(r.radius-inwards, angle)
	return int(math.Round(real(p))), int(math.Round(imag(p)))
}

// eraseRings erases circles that are rounder than a hand draws, keeps the strokes that cross them, and returns their boxes.
func eraseRings(ink *picture.Bitmap, components []picture.Component) (boxes []image.Rectangle) {
	const mostTried = 12
	tried := 0
	for _, c := range components {
		if min(c.Box.Dx(), c.Box.Dy()) < 2*leastRing || tried == mostTried {
			continue
		}
		tried++
		if r, ok := findRing(ink, ink.Contour(c), c.Box); ok {
			r.erase(ink)
			centre := image.Pt(int(real(r.centre)), int(imag(r.centre)))
			boxes = append(boxes, image.Rectangle{centre, centre}.Inset(-int(r.radius)))
		}
	}
	return boxes
}

// findRing tries the circles through three points of an outline, at several spacings.
func findRing(ink *picture.Bitmap, outline []image.Point, box image.Rectangle) (best ring, found bool) {
	const starts = 40
	point := func(i int) complex128 {
		p := outline[i%len(outline)]
		return complex(float64(p.X), float64(p.Y))
	}
	most := ringProbes * 7 / 10
	for spacing := leastRing; spacing < len(outline)/3; spacing *= 2 {
		for k := range starts {
			first := k * len(outline) / starts
			a := point(first)
			b, c := point(first+spacing)-a, point(first+2*spacing)-a
			offset := (b*cmplx.Conj(b)*c - c*cmplx.Conj(c)*b) / (cmplx.Conj(b)*c - b*cmplx.Conj(c))
			r := ring{a + offset, cmplx.Abs(offset)}
			if !(r.radius >= leastRing && 2*r.radius < float64(min(box.Dx(), box.Dy())+4)) {
				continue
			}
			if count := r.edgeCount(ink); count > most {
				best, most, found = r, count, true
			}
		}
	}
	return best, found
}

// edgeCount returns at how many of the probes there is ink just inside the ring, and paper just outside.
func (r ring) edgeCount(ink *picture.Bitmap) (count int) {
	for k := range ringProbes {
		angle := 2 * math.Pi * float64(k) / ringProbes
		if ink.Ink(r.at(angle, 1)) && !ink.Ink(r.at(angle, -2)) {
			count++
		}
	}
	return count
}

func (r ring) erase(ink *picture.Bitmap) {
	steps := int(4 * math.Pi * r.radius)
	angle := func(k int) float64 { return 2 * math.Pi * float64(k) / float64(steps) }
	depths := make([]int, steps)
	for k := range depths {
		for depths[k] = 1; depths[k] < thickestRim && ink.Ink(r.at(angle(k), float64(depths[k]+1))); {
			depths[k]++
		}
	}
	rim := slices.Sorted(slices.Values(depths))[steps/2] + 1
	var bare []image.Point
	for k, depth := range depths {
		if depth > rim && ink.Ink(r.at(angle(k), -3)) {
			continue // a stroke crosses here
		}
		for inwards := -2.0; inwards <= float64(rim); inwards += 0.5 {
			bare = append(bare, image.Pt(r.at(angle(k), inwards)))
		}
	}
	for _, p := range bare {
		ink.Paint(picture.Run{Y: p.Y, From: p.X, To: p.X + 1}, 0)
	}
}
