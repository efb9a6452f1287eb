// Package online verifies pen signatures by how they were written: their course in time, speed and pressure.
package online

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/ductus/ductus/verify/internal/signal"

	"github.com/ductus/ductus/samples"
)

const (
	maxPoints      = 200_000
	leastPlaces    = 5  // distinct positions
	leastDuration  = 30 // ms with the pen down
	maxCoordinate  = 1e15
	leastPeriod    = 1e-3 // ms
	nominalPeriod  = 10.0 // ms between points that have no times
	nominalLiftGap = 100.0
)

// Signature is ink that is fit to compare. It caches its features, and is safe for concurrent use.
type Signature struct {
	ink   samples.Ink
	track Track

	kinematics func() kinematics
}

// New checks the ink and keeps a copy. Ink without times is taken to be sampled at 100 Hz.
func New(ink samples.Ink) (*Signature, error) {
	if count := ink.PointCount(); count > maxPoints {
		return nil, fmt.Errorf("%d points are more than a signature's limit of %d; give the signature alone", count, maxPoints)
	}
	ink = ink.Clone()
	ink.Strokes = slices.DeleteFunc(ink.Strokes, func(s samples.Stroke) bool { return len(s.Points) == 0 })
	if err := check(ink); err != nil {
		return nil, err
	}
	ink.RepairTimes()
	raw := join(ink)
	if raw.PenDownTime() < leastDuration {
		return nil, fmt.Errorf("the pen is down for only %.2g ms; give a whole signature, with t in milliseconds", raw.PenDownTime())
	}
	return newSignature(ink, raw.framed()), nil
}

func newSignature(ink samples.Ink, tr Track) *Signature {
	return &Signature{ink, tr, sync.OnceValue(tr.kinematics)}
}

// Track returns the signature in frames, which must not be changed.
func (s *Signature) Track() Track { return s.track }

// Ink returns the ink as it was given. It must not be changed.
func (s *Signature) Ink() samples.Ink { return s.ink }

func check(ink samples.Ink) error {
	wild := func(value float64) bool { return !(math.Abs(value) <= maxCoordinate) }
	places, length := map[samples.Point]bool{}, 0.0
	for i, stroke := range ink.Strokes {
		broken := slices.ContainsFunc(stroke.Points, func(p samples.Point) bool { return wild(p.X) || wild(p.Y) })
		for _, channel := range [][]float64{stroke.T, stroke.P, stroke.Azimuth, stroke.Altitude} {
			if channel != nil && len(channel) != len(stroke.Points) {
				return fmt.Errorf("stroke %d has %d points but a channel of %d values; give one value a point", i+1, len(stroke.Points), len(channel))
			}
			broken = broken || slices.ContainsFunc(channel, wild)
		}
		if broken {
			return fmt.Errorf("stroke %d holds a value that is not finite, or beyond 1e15; capture the signature again", i+1)
		}
		for k := 0; k < len(stroke.Points) && len(places) < leastPlaces; k++ {
			places[stroke.Points[k]] = true
		}
		length += stroke.Points.Length()
	}
	switch {
	case len(places) == 0:
		return errors.New("the signature is blank; sign again")
	case len(places) < leastPlaces || length < signal.Tiny:
		return errors.New("the pen hardly moves: this is a dot or a few points, not a signature; sign again")
	}
	return nil
}
