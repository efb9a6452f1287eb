package signature

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/ductus/ductus/internal/dtw"
	"github.com/ductus/ductus/model/lognormal"
	"github.com/ductus/ductus/samples"
)

const (
	maxStrokes   = 300
	maxPoints    = 2000 // denser ink is thinned to about this, which bounds the cost of aligning it
	usualPeriod  = 10.0 // ms between a tablet's points
	stoppedClock = 2e-3 // ms between points whose times were all the same, once repaired
)

// reference is a signature prepared for varying.
type reference struct {
	ink       samples.Ink
	period    float64              // ms between points
	size      float64              // the height of its small letters
	strokes   [][]lognormal.Stroke // for each of the ink's strokes
	features  dtw.Series
	recovered bool   // from a picture
	modes     *modes // nil when no other reference is like it
}

func newReference(ink samples.Ink) (*reference, error) {
	if err := Check(ink); err != nil {
		return nil, err
	}
	fromPicture := recovered(ink)
	if slices.ContainsFunc(ink.Strokes, func(s samples.Stroke) bool { return s.T == nil }) || samplingPeriod(ink) < stoppedClock {
		ink = paced(ink, 1)
	}
	analysis, err := lognormal.Analyse(ink)
	if err != nil {
		return nil, err
	}
	r := &reference{ink: ink.Clone(), period: samplingPeriod(ink), size: letterHeight(ink), recovered: fromPicture}
	if least := penDownTime(ink) / maxPoints; r.period < least || ink.PointCount() > 2*maxPoints {
		r.period = least
		for i, stroke := range r.ink.Strokes {
			r.ink.Strokes[i] = stroke.ResampledInTime(least)
		}
	}
	for _, trace := range analysis.Traces {
		r.strokes = append(r.strokes, trace.Strokes)
	}
	r.features = alignmentFeatures(r.ink)
	return r, nil
}

// recovered reports whether ink comes from a picture, which shows a pen but no times. The order of such strokes is a
// guess, and they may end where the pen never left the paper.
func recovered(ink samples.Ink) bool { return ink.Pen.Width > 0 && ink.Strokes[0].T == nil }

// Check returns an error if ink cannot be a signature to vary or forge.
func Check(ink samples.Ink) error {
	if len(ink.Strokes) > maxStrokes {
		return fmt.Errorf("%d strokes are too many for a signature; give one signature of at most %d", len(ink.Strokes), maxStrokes)
	}
	var length float64
	for _, stroke := range ink.Strokes {
		if len(stroke.Points) == 0 {
			return errors.New("a stroke has no points; remove it")
		}
		length += stroke.Points.Length()
	}
	box := ink.Bounds()
	if !(length > 1e-100 && length+box.Max.Norm()+box.Min.Norm() < 1e100) {
		return errors.New("the pen never moves, or moves without limit; give a signature that is more than dots")
	}
	return nil
}

func penDownTime(ink samples.Ink) (total float64) {
	for _, stroke := range ink.Strokes {
		total += stroke.T[len(stroke.T)-1] - stroke.T[0]
	}
	return total
}

// samplingPeriod returns the median time between points, or the usual one for ink without times.
func samplingPeriod(ink samples.Ink) float64 {
	var steps []float64
	for _, stroke := range ink.Strokes {
		for i := 1; i < len(stroke.T); i++ {
			steps = append(steps, stroke.T[i]-stroke.T[i-1])
		}
	}
	if len(steps) == 0 {
		return usualPeriod
	}
	slices.Sort(steps)
	return steps[len(steps)/2]
}

// letterHeight stands in for the x-height, which a signature seldom shows: it is the median extent of the runs that
// the pen makes up or down, leaving out jitter.
func letterHeight(ink samples.Ink) float64 {
	box := ink.Bounds()
	least := math.Hypot(box.Width(), box.Height()) / 50
	var runs []float64
	for _, stroke := range ink.Strokes {
		path, from := stroke.Points, 0
		for i := 1; i < len(path); i++ {
			if i+1 == len(path) || (path[i+1].Y-path[i].Y)*(path[i].Y-path[from].Y) < 0 {
				if run := math.Abs(path[i].Y - path[from].Y); run > least {
					runs = append(runs, run)
				}
				from = i
			}
		}
	}
	if len(runs) == 0 {
		return 5 * least
	}
	slices.Sort(runs)
	return runs[len(runs)/2]
}
