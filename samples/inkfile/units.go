package inkfile

import (
	"cmp"
	"math"
	"slices"

	"github.com/ductus/ductus/samples"
)

// A unit comes from the file, or failing that from the options, or failing that from a guess. The functions that
// guess take all of a file's values, in runs such as strokes, so that one file never has two units.

// millimetresIn returns the length of an InkML or CSS unit, or 0 for one without a fixed length.
func millimetresIn(unit string) float64 {
	return map[string]float64{"m": 1000, "cm": 10, "mm": 1, "himetric": 0.01, "in": 25.4, "pt": 25.4 / 72, "pc": 25.4 / 6}[unit]
}

func millisecondsIn(unit string) float64 {
	return map[string]float64{"s": 1e3, "sec": 1e3, "seconds": 1e3, "ms": 1, "us": 1e-3, "µs": 1e-3, "ns": 1e-6}[unit]
}

func degreesIn(unit string) float64 {
	return map[string]float64{"deg": 1, "degrees": 1, "decideg": 0.1, "rad": 180 / math.Pi, "radians": 180 / math.Pi}[unit]
}

func scale(factor float64, runs ...[]float64) {
	for _, values := range runs {
		for i := range values {
			values[i] *= factor
		}
	}
}

// peak returns the greatest value, or 0 if that is more. It passes over NaN, which is an empty cell.
func peak(runs ...[]float64) (greatest float64) {
	for _, values := range runs {
		for _, value := range values {
			if value > greatest {
				greatest = value
			}
		}
	}
	return greatest
}

// tabletRanges are the full pressures of devices: a fraction, Apple Pencil's force, and counts of 10 to 16 bits.
var tabletRanges = []float64{1, 25.0 / 6, 1023, 2047, 4095, 8191, 16383, 32767, 65535}

// toUnitPressure divides by the smallest of the ranges that holds every value. It never divides by
// the file's own peak, which would make a light hand and a heavy one alike.
func (o Options) toUnitPressure(ranges []float64, runs ...[]float64) {
	full, greatest := o.FullPressure, peak(runs...)
	guessed := full == 0
	if guessed {
		// Devices overshoot a little, and some count from 1.
		i := slices.IndexFunc(ranges, func(full float64) bool { return greatest <= full+min(1, 0.05*full) })
		if i < 0 {
			return
		}
		full = ranges[i]
	}
	for _, pressures := range runs {
		for i := range pressures {
			if pressures[i] /= full; guessed {
				pressures[i] = min(1, pressures[i])
			}
		}
	}
}

// usualStep returns the median of the first steps forward in time, or 0 if there is none.
func usualStep(runs ...[]float64) float64 {
	steps := make([]float64, 0, 64)
	for _, times := range runs {
		for i := 1; i < len(times) && len(steps) < cap(steps); i++ {
			if step := times[i] - times[i-1]; step > 0 {
				steps = append(steps, step)
			}
		}
	}
	if len(steps) == 0 {
		return 0
	}
	slices.Sort(steps)
	return steps[(len(steps)-1)/2]
}

// guessTimeUnit returns the milliseconds in the unit that gives a pen's rate of reports.
func guessTimeUnit(runs ...[]float64) float64 {
	switch usual := usualStep(runs...); {
	case usual > 0 && usual < 0.2:
		return 1e3
	case usual >= 1e6:
		return 1e-6
	case usual >= 1e3:
		return 1e-3
	}
	return 1
}

func (o Options) toMilliseconds(runs ...[]float64) {
	scale(cmp.Or(millisecondsIn(o.TimeUnit), guessTimeUnit(runs...)), runs...)
}

// mendSeconds is toMilliseconds for a format whose times should be milliseconds, but which some programs fill with seconds.
func (o Options) mendSeconds(runs ...[]float64) {
	scale(cmp.Or(millisecondsIn(o.TimeUnit), max(1, guessTimeUnit(runs...))), runs...)
}

// retime is for ink JSON, whose times are milliseconds unless the options say otherwise.
func (o Options) retime(inks []samples.Ink) {
	if o.TimeUnit != "" {
		scale(millisecondsIn(o.TimeUnit), timesOf(inks)...)
	}
}

func timesOf(inks []samples.Ink) [][]float64 {
	return runsOf(inks, func(s samples.Stroke) []float64 { return s.T })
}

func pressuresOf(inks []samples.Ink) [][]float64 {
	return runsOf(inks, func(s samples.Stroke) []float64 { return s.P })
}

func runsOf(inks []samples.Ink, channel func(samples.Stroke) []float64) (runs [][]float64) {
	for _, ink := range inks {
		for _, s := range ink.Strokes {
			runs = append(runs, channel(s))
		}
	}
	return runs
}

// angleUnit returns the degrees in a unit. A pen in use stands between 16 and 90 degrees, so its altitude shows the unit.
func (o Options) angleUnit(altitudes []float64) float64 {
	switch greatest := peak(altitudes); {
	case o.AngleUnit != "":
		return degreesIn(o.AngleUnit)
	case greatest > 90:
		return degreesIn("decideg")
	case greatest > 0 && greatest < 1.6:
		return degreesIn("rad")
	}
	return 1
}

// fromTilts converts the pen's lean along x and along y, as Pointer Events define it. All four are in degrees.
func fromTilts(alongX, alongY []float64) (azimuths, altitudes []float64) {
	radian := degreesIn("rad")
	for i := range min(len(alongX), len(alongY)) {
		x, y := math.Tan(alongX[i]/radian), math.Tan(alongY[i]/radian)
		azimuths = append(azimuths, math.Mod(math.Atan2(y, x)*radian+360, 360))
		altitudes = append(altitudes, math.Atan2(1, math.Hypot(x, y))*radian)
	}
	return azimuths, altitudes
}
