package segment

import (
	"math"
	"slices"

	"github.com/ductus/ductus/samples"
)

// piece is a stroke made upright and resampled into frames, in x-heights from the baseline.
type piece struct {
	stroke      int
	path        samples.Path
	indices     []float64 // of each point, in the smooth stroke
	box         samples.Box
	left, right float64 // its extent among the short letters, where overhangs and loops do not count
	inBand      bool    // some of it lies among the short letters
}

func newPiece(stroke int, upright samples.Path) piece {
	distances := upright.Distances()
	p := piece{stroke: stroke, box: upright.Bounds(), left: math.Inf(1), right: math.Inf(-1)}
	// Each frame stands for the ink within half a step of it.
	length := distances[len(distances)-1]
	count := max(1, int(math.Round(length/frameStep)))
	p.indices = samples.EvenIndices(distances, 2*count+1)
	p.path = upright.Pick(p.indices)
	for _, point := range p.path {
		if inBand(point) {
			p.left = min(p.left, point.X)
			p.right = max(p.right, point.X)
			p.inBand = true
		}
	}
	if !p.inBand {
		p.left, p.right = p.box.Min.X, p.box.Max.X
	}
	return p
}

const (
	bandTop  = -1.2 // the heights between which short letters lie
	bandFoot = 0.3
	lateBy   = 0.9  // x-heights behind the ink before it, at which a stroke is late
	dotSize  = 0.35 // x-heights
	barSlope = 0.6  // a bar's greatest height over its width
)

func inBand(p samples.Point) bool { return p.Y > bandTop && p.Y < bandFoot }

func (p *piece) size() float64 { return max(p.box.Width(), p.box.Height()) }

// floats reports whether the piece looks like a dot or an accent over a letter.
func (p *piece) floats() bool { return p.size() < 1.2 && p.box.Max.Y < -0.95 }

// slight reports whether the piece is too small or too high to be a letter.
func (p *piece) slight() bool { return p.size() < dotSize || p.floats() }

// flat reports whether the piece is a fairly straight, level stroke.
func (p *piece) flat() bool {
	return p.box.Width() >= dotSize && p.box.Height() < barSlope*p.box.Width() && p.box.Height() < 1 &&
		p.path.Length() < 1.35*p.box.Width()+0.2
}

// crosses reports whether the flat piece p passes over or just by a stem of q.
func (p *piece) crosses(q *piece) bool {
	const near = 0.25
	if q.box.Min.X > p.box.Max.X+near || q.box.Max.X < p.box.Min.X-near {
		return false
	}
	for _, point := range q.path {
		if point.X > p.box.Min.X-near/2 && point.X < p.box.Max.X && point.Y > p.box.Min.Y-near && point.Y < p.box.Max.Y+2*near {
			return true
		}
	}
	return false
}

// setAside parts the pieces into those that spell the text from left to right, and bars and delayed strokes.
// A late stroke that falls in a space of its own, such as a forgotten comma, is put in its place.
func setAside(pieces []piece) (kept, aside []piece) {
	const neighbours = 4 // strokes either side in time that a bar may cross
	frontier := math.Inf(-1)
	for i := range pieces {
		p := &pieces[i]
		bar := false
		if p.flat() {
			for j := max(0, i-neighbours); j < min(len(pieces), i+2) && !bar; j++ {
				bar = !pieces[j].flat() && !pieces[j].slight() && p.crosses(&pieces[j])
			}
		}
		switch {
		case bar:
			aside = append(aside, *p)
		case p.right > frontier-lateBy:
			kept = append(kept, *p)
			if p.inBand && !p.slight() {
				frontier = max(frontier, p.right)
			}
		default:
			if at, free := placeAmong(kept, p); free {
				kept = slices.Insert(kept, at, *p)
			} else {
				aside = append(aside, *p)
			}
		}
	}
	return kept, aside
}

// placeAmong returns where a late piece belongs among those kept, and whether that place is free of other ink.
func placeAmong(kept []piece, p *piece) (at int, free bool) {
	if p.floats() || !p.inBand || p.flat() && p.box.Centre().Y < -0.8 {
		return 0, false
	}
	margin := min(0.3, (p.right-p.left)/3)
	for at = len(kept); at > 0; at-- {
		q := &kept[at-1]
		if q.slight() && q.left > p.left || q.left > p.right-margin {
			continue
		}
		return at, q.slight() || q.right < p.left+margin
	}
	return 0, true
}
