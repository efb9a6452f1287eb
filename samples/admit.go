package samples

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// Limits on the ink that is read at once, from one file or from several. A dense A4 page has about 100,000 points.
const (
	MaxPoints     = 5_000_000
	MaxStrokes    = 500_000
	MaxSamples    = 100_000
	MaxTextLength = 100_000 // code points in one sample's text
)

const (
	maxCoordinate = 1e12
	maxTime       = 1e14 // ms; any calendar's clock fits
	maxAngle      = 720  // degrees
	pressureSlack = 0.05 // drivers overshoot their own range a little
)

// Tally counts ink against the limits as it is read, so that a reader stops before memory runs out.
type Tally struct{ points, strokes, samples int }

// Add counts more ink, and fails once a limit is passed.
func (t *Tally) Add(points, strokes, samples int) error {
	t.points += points
	t.strokes += strokes
	t.samples += samples
	const tooMany = "more than %d %s, which is the limit; split the ink into smaller parts"
	switch {
	case t.points > MaxPoints:
		return fmt.Errorf(tooMany, MaxPoints, "points")
	case t.strokes > MaxStrokes:
		return fmt.Errorf(tooMany, MaxStrokes, "strokes")
	case t.samples > MaxSamples:
		return fmt.Errorf(tooMany, MaxSamples, "samples")
	}
	return nil
}

// Admit is the gate for ink from outside, in any format. It refuses what cannot be meant, and mends in place what
// devices really give: empty strokes, times that repeat or step back, and pressure just outside its range.
func (ink *Ink) Admit() error {
	length := utf8.RuneCountInString(ink.Text)
	if length > MaxTextLength || len(ink.Writer) > MaxTextLength {
		return fmt.Errorf("the text is longer than %d characters, which is the limit; split it into several samples", MaxTextLength)
	}
	if strings.ContainsRune(ink.Text, utf8.RuneError) {
		return fmt.Errorf("the text %.40q is not UTF-8; save the file again as UTF-8", ink.Text)
	}
	if err := ink.Pen.Check(); err != nil {
		return err
	}
	for i := range ink.Strokes {
		if err := ink.Strokes[i].admit(length); err != nil {
			return fmt.Errorf("stroke %d: %w", i+1, err)
		}
	}
	ink.Strokes = slices.DeleteFunc(ink.Strokes, func(s Stroke) bool { return len(s.Points) == 0 })
	ink.RepairTimes()
	return nil
}

func (s *Stroke) admit(textLength int) error {
	for k, channel := range s.channels() {
		if len(*channel) == 0 {
			*channel = nil
		} else if len(*channel) != len(s.Points) {
			return unevenError(len(s.Points), channelNames[k], len(*channel))
		}
	}
	if len(s.Char) == 0 {
		s.Char = nil
	} else if len(s.Char) != len(s.Points) {
		return unevenError(len(s.Points), "char", len(s.Char))
	}
	for i, p := range s.Points {
		if !within(p.X, maxCoordinate) || !within(p.Y, maxCoordinate) {
			return fmt.Errorf("point %d is at (%g, %g); give x and y between -%g and %[4]g", i+1, p.X, p.Y, maxCoordinate)
		}
	}
	for i, pressure := range s.P {
		if !within(pressure-0.5, 0.5+pressureSlack) {
			return fmt.Errorf("point %d has pressure %g; give pressure from 0 to 1, dividing by the device's greatest", i+1, pressure)
		}
		s.P[i] = max(0, min(1, pressure))
	}
	for i, char := range s.Char {
		if char < NoChar || char >= textLength {
			return fmt.Errorf("point %d has char %d, but the text has %d characters; count them from 0, and give -1 for none", i+1, char, textLength)
		}
	}
	return errors.Join(checkRange(s.T, maxTime, "time", "milliseconds"),
		checkRange(s.Azimuth, maxAngle, "azimuth", "degrees"), checkRange(s.Altitude, maxAngle, "altitude", "degrees"))
}

// within is false for NaN.
func within(value, limit float64) bool { return math.Abs(value) <= limit }

func checkRange(values []float64, limit float64, name, unit string) error {
	for i, value := range values {
		if !within(value, limit) {
			return fmt.Errorf("point %d has %s %g; give it in %s", i+1, name, value, unit)
		}
	}
	return nil
}

func unevenError(points int, name string, values int) error {
	return fmt.Errorf("x has %d values but %s has %d; give every array one value a point", points, name, values)
}
