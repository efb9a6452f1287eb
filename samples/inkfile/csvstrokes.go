package inkfile

import (
	"math"
	"slices"

	"github.com/ductus/ductus/samples"
)

// endSample divides the rows gathered so far into the last sample's strokes.
func (t *table) endSample() {
	columns, breaks := t.columns, t.breaks
	t.columns, t.breaks = [colStroke][]float64{}, nil
	count := len(columns[colX])
	if count == 0 {
		return
	}
	all := samples.Stroke{Points: make(samples.Path, count), T: columns[colTime], P: columns[colPressure],
		Azimuth: columns[colAzimuth], Altitude: columns[colAltitude]}
	for i := range all.Points {
		all.Points[i] = samples.Point{X: columns[colX][i], Y: columns[colY][i]}
	}
	toUnitPressure(all.P)
	if t.timeUnit != "ms" || t.at[colLocked] < 0 { // WriteCSV's angles are in degrees whatever their size
		toDegrees(all.Azimuth, all.Altitude)
	}
	restarts := t.convertTimes(all.T)
	named := t.at[colStroke] >= 0 && (len(breaks) < count-1 || count < 10 || t.at[colLocked] >= 0) // not a row number
	starts, inAir := penLifts(all, columns[colDown], columns[colUp], named)
	if named {
		for _, row := range breaks {
			starts[row] = true
		}
	}
	ink := &t.inks[len(t.inks)-1]
	for from, to := 0, 1; from < count && len(ink.Strokes) <= samples.MaxStrokes; from, to = to, to+1 {
		if inAir[from] {
			continue
		}
		for to < count && !starts[to] && !inAir[to] {
			to++
		}
		s := all.Slice(from, to)
		for i := 1; restarts && i < len(s.T); i++ {
			s.T[i] = s.T[0] + 1000*(s.T[i]-s.T[0])
		}
		for _, values := range []*[]float64{&s.T, &s.P, &s.Azimuth, &s.Altitude} {
			if !slices.ContainsFunc(*values, isFilled) {
				*values = nil
			}
		}
		if chars := columns[colChar]; chars != nil && !slices.ContainsFunc(chars[from:to], math.IsNaN) {
			for _, char := range chars[from:to] {
				s.Char = append(s.Char, int(char))
			}
		}
		ink.Strokes = append(ink.Strokes, s)
	}
	_ = t.tally.Add(0, len(ink.Strokes), 0) // the next row, or the caller, reports the limit
}

func isFilled(value float64) bool { return !math.IsNaN(value) }

// convertTimes reports whether times are as Wacom's tools export them, which it leaves to the caller:
// each stroke starts in milliseconds since 1970, and goes on in seconds.
func (t *table) convertTimes(times []float64) (secondsInStroke bool) {
	switch t.timeUnit {
	case "ms":
	case "s", "sec", "seconds":
		scale(times, 1e3)
	case "us":
		scale(times, 1e-3)
	case "ns":
		scale(times, 1e-6)
	default:
		if step := usualStep(times); step > 0 && step < 0.2 && times[0] > 1e11 {
			return true
		}
		toMilliseconds(times)
	}
	return false
}

// penLifts marks the rows that start a stroke and those in the air. Without a column that says, and unless
// strokes are named, no pressure means in the air, and failing that a pause means a lift.
func penLifts(all samples.Stroke, down, up []float64, named bool) (starts, inAir []bool) {
	starts, inAir = make([]bool, len(all.Points)+1), make([]bool, len(all.Points))
	switch {
	case down != nil && slices.Contains(down, 1):
		hovers := recordsHover(down, all.P) || down[0] != 0
		for i, value := range down {
			starts[i], inAir[i] = value == 0, value == 0 && hovers
		}
	case up != nil:
		flipped := make([]float64, len(up))
		for i, value := range up {
			flipped[i] = 1 - value
		}
		hovers := recordsHover(flipped, all.P)
		for i, value := range up {
			starts[i+1], inAir[i] = value == 1, value == 1 && hovers
		}
	case named:
	case slices.Contains(all.P, 0) && slices.Max(all.P) > 0:
		for i, pressure := range all.P {
			inAir[i] = pressure == 0
		}
	default:
		pause := max(60, 5*usualStep(all.T))
		for i := 1; i < len(all.T); i++ {
			starts[i] = all.T[i]-all.T[i-1] > pause
		}
	}
	return starts, inAir
}
