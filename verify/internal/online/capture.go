package online

import (
	"fmt"
	"math"
	"slices"

	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/verify/internal/matcher"
)

// capture is how finely a device recorded a signature.
type capture struct {
	period float64 // the median ms between points on the paper, or 0 without times
	steps  float64 // of the device's grid across the signature's size
}

// Beyond these, genuine signatures begin to fail against references from a better device.
const (
	longestPeriod = 24  // ms
	fewestSteps   = 130 // along the diagonal
	absurdPeriod  = 400 // no device is so slow: its times are in a smaller unit
)

func captureOf(ink samples.Ink) capture {
	var periods []float64
	grid := math.Inf(1)
	for _, stroke := range ink.Strokes {
		for i := 1; i < len(stroke.Points); i++ {
			step := stroke.Points[i].Sub(stroke.Points[i-1])
			for _, along := range [2]float64{math.Abs(step.X), math.Abs(step.Y)} {
				if along > 0 {
					grid = min(grid, along)
				}
			}
			if stroke.T != nil {
				periods = append(periods, stroke.T[i]-stroke.T[i-1])
			}
		}
	}
	box := ink.Bounds()
	c := capture{steps: math.Hypot(box.Width(), box.Height()) / grid}
	if len(periods) > 0 {
		slices.Sort(periods)
		c.period = periods[len(periods)/2]
	}
	return c
}

// Coarseness says how the signature was captured too coarsely to be judged well, or returns "".
func (s *Signature) Coarseness() string {
	switch c := captureOf(s.ink); {
	case c.period > absurdPeriod:
		return fmt.Sprintf("its points are %.0f ms apart, so its times cannot be milliseconds; state their unit", c.period)
	case c.period > longestPeriod:
		return fmt.Sprintf("it was captured too coarsely, at %.0f points a second; use a device that gives 50 or more", 1000/c.period)
	case c.steps < fewestSteps:
		return fmt.Sprintf("it was captured too coarsely, at %.0f steps across; sign larger, or keep the fractions of positions", c.steps)
	}
	return ""
}

// Doubt returns what, other than forgery, could make a probe score low.
func (m *Model) Doubt(probe *Signature) matcher.Doubt {
	const coarseAllowance = 10
	reference := m.styles[0].references[0]
	own, enrolled := captureOf(probe.ink), captureOf(reference.ink)
	switch coarseness := probe.Coarseness(); {
	case own.period == 0 && enrolled.period > 0:
		return matcher.Doubt{Allowance: math.Inf(1), Reason: "it has no times, and the references do; give ink with times, or enrol from images to judge by shape"}
	case own.period > 0 && enrolled.period == 0:
		return matcher.Doubt{Allowance: math.Inf(1), Reason: "it has times, and the references do not; enrol from ink with times"}
	case own.period > absurdPeriod && enrolled.period <= absurdPeriod:
		return matcher.Doubt{Allowance: math.Inf(1), Reason: coarseness}
	case slices.ContainsFunc(m.styles, probe.mirrors):
		return matcher.Doubt{Allowance: math.Inf(1), Reason: "it fits the references far better upside down, so its y axis points the other way; state which way y grows"}
	case coarseness != "" && reference.Coarseness() == "":
		return matcher.Doubt{Allowance: coarseAllowance, Reason: coarseness}
	}
	return matcher.Doubt{}
}

// mirrors reports whether the signature is of a style once its y axis is reversed, and not before.
func (s *Signature) mirrors(style *Style) bool {
	const muchBetter = 0.8
	reference := style.references[0]
	mirrored := compare(reference, s.transformed(samples.Scaling(1, -1))).movement
	return mirrored < unrelated && mirrored < muchBetter*compare(reference, style.Upright(s)).movement
}

// WithoutTaps returns the signature as it would be without a dot that begins or ends it, which may be a stray touch
// of the pen. There is one for each such dot.
func (s *Signature) WithoutTaps() (readings []*Signature) {
	const largestTap = 0.02 // of the signature's size
	strokes, box := s.ink.Strokes, s.ink.Bounds()
	if len(strokes) < 2 {
		return nil
	}
	for i, rest := range [2][]samples.Stroke{strokes[1:], strokes[:len(strokes)-1]} {
		if strokes[i*(len(strokes)-1)].Points.Length() > largestTap*math.Hypot(box.Width(), box.Height()) {
			continue
		}
		if reading, err := New(samples.Ink{Strokes: rest}); err == nil {
			readings = append(readings, reading)
		}
	}
	return readings
}
