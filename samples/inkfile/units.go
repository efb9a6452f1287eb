package inkfile

import (
	"math"
	"slices"
)

// The rules here serve files that do not state their units.

func scale(values []float64, factor float64) {
	for i := range values {
		values[i] *= factor
	}
}

// toUnitPressure divides by the smallest range in use by tablets that holds every value. It never divides by
// the file's own peak, which would make a light hand and a heavy one alike.
func toUnitPressure(pressures []float64) {
	if len(pressures) == 0 {
		return
	}
	peak := slices.Max(pressures)
	if peak < 2 {
		return
	}
	for _, levels := range [...]float64{1024, 2048, 4096, 8192, 16384, 32768, 65536} {
		if peak <= levels {
			for i, pressure := range pressures {
				pressures[i] = min(1, pressure/(levels-1))
			}
			return
		}
	}
}

// millimetresIn returns the length of an InkML or CSS unit, or 0 for one without a fixed length.
func millimetresIn(unit string) float64 {
	return map[string]float64{"m": 1000, "cm": 10, "mm": 1, "himetric": 0.01, "in": 25.4, "pt": 25.4 / 72, "pc": 25.4 / 6}[unit]
}

// usualStep returns the median of the first steps forward in time, or 0 if there is none.
func usualStep(times []float64) float64 {
	steps := make([]float64, 0, 64)
	for i := 1; i < len(times) && len(steps) < cap(steps); i++ {
		if step := times[i] - times[i-1]; step > 0 {
			steps = append(steps, step)
		}
	}
	if len(steps) == 0 {
		return 0
	}
	slices.Sort(steps)
	return steps[(len(steps)-1)/2]
}

// toMilliseconds picks the unit of time that gives a pen's rate of reports.
func toMilliseconds(times []float64) {
	switch usual := usualStep(times); {
	case usual == 0:
	case usual < 0.2:
		scale(times, 1e3)
	case usual >= 1e6:
		scale(times, 1e-6)
	case usual >= 1e3:
		scale(times, 1e-3)
	}
}

// toDegrees converts from radians or tenths of a degree. A pen in use stands between 16 and 90 degrees,
// so its altitude shows the unit.
func toDegrees(azimuths, altitudes []float64) {
	if len(altitudes) == 0 {
		return
	}
	factor := 1.0
	switch peak := slices.Max(altitudes); {
	case peak > 90:
		factor = 0.1
	case peak > 0 && peak < 1.6:
		factor = 180 / math.Pi
	}
	scale(azimuths, factor)
	scale(altitudes, factor)
}
