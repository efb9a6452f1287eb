package published

import (
	"math"

	"github.com/ductus/ductus/verify/internal/offline/feature"

	"github.com/ductus/ductus/internal/dtw"
	"github.com/ductus/ductus/samples"
)

// pseudoPath is Chen and Srihari's stand-in for the order of writing: the exterior contours of the pieces of
// ink, joined from left to right.
type pseudoPath struct {
	points samples.Path
	series dtw.Series // the slope as a unit vector, the curvature, and the place
}

// contourSegments are the Zernike moments of 20 consecutive stretches of a pseudo path.
type contourSegments [20]zernike

// newPseudoPath traces a form.
func newPseudoPath(f *feature.Form) *pseudoPath {
	const step, longest = 3.0, 1500
	var outlines []samples.Path
	length := 0.0
	for _, contour := range feature.Contours(f.Ink) {
		outline := make(samples.Path, len(contour))
		for i, p := range contour {
			outline[i] = samples.Point{X: float64(p.X), Y: float64(p.Y)}
		}
		outlines = append(outlines, outline.Smoothed(2))
		length += float64(len(outline))
	}
	path := new(pseudoPath)
	channels := make([][]float64, 5)
	for _, outline := range outlines {
		outline = outline.Resampled(max(step, length/longest))
		for i, p := range outline {
			slope := outline.Tangent(i)
			curvature := outline.Tangent(max(i-1, 0)).Cross(outline.Tangent(min(i+1, len(outline)-1)))
			// The place keeps the warp from sliding a whole letter along where two pieces touch in one signature only.
			across, down := f.Place(p.X, p.Y)
			for c, value := range [...]float64{slope.X, slope.Y, curvature / 2, 4 * across, 2 * down} {
				channels[c] = append(channels[c], value)
			}
		}
		path.points = append(path.points, outline...)
	}
	path.series = dtw.FromChannels(channels...)
	return path
}

// Cut warps p onto a guide that is divided into equal stretches, and describes the part of p that meets each.
func (p *pseudoPath) Cut(guide *pseudoPath) *contourSegments {
	var segments contourSegments
	var parts [len(segments)]samples.Path
	aligner := dtw.Aligner{Cost: dtw.Euclidean, Penalty: 0.1}
	pairs, _ := aligner.Path(p.series, guide.series)
	for i, pair := range pairs {
		part := &parts[pair.B*len(parts)/len(guide.points)]
		if len(*part) == 0 || pair.A != pairs[i-1].A {
			*part = append(*part, p.points[pair.A])
		}
	}
	for i, part := range parts {
		if len(part) > 0 {
			box := part.Bounds()
			segments[i] = newZernike(part, box.Centre(), max(box.Min.Distance(box.Max)/2, 1))
		}
	}
	return &segments
}

// HarmonicDistance is the harmonic mean of the distances between corresponding segments, in which the
// segments that agree best count most.
func (s *contourSegments) HarmonicDistance(other *contourSegments) float64 {
	sum := 0.0
	for i := range s {
		sum += 1 / math.Max(s[i].Distance(&other[i]), 0.05)
	}
	return float64(len(s)) / sum
}
