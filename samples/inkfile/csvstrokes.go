package inkfile

import (
	"cmp"
	"math"
	"slices"

	"github.com/ductus/ductus/samples"
)

// isOurs recognises a table from WriteCSV, in which nothing is left to guess.
func (t *table) isOurs() bool { return t.unit[colTime] == "ms" && t.at[colLocked] >= 0 }

// divide shares the rows out among the samples' strokes.
func (t *table) divide(o Options) {
	count := len(t.columns[colX])
	if count == 0 {
		return
	}
	all, secondsInStroke := t.measure(o)
	starts, inAir := t.penLifts(all)
	strokes := 0
	for k, first := range t.firstRows {
		end := count
		if k+1 < len(t.firstRows) {
			end = t.firstRows[k+1]
		}
		for from, to := first, first+1; from < end && strokes <= samples.MaxStrokes; from, to = to, to+1 {
			if inAir[from] {
				continue
			}
			for to < end && !starts[to] && !inAir[to] {
				to++
			}
			s := t.stroke(all, from, to)
			for i := 1; secondsInStroke && i < len(s.T); i++ {
				s.T[i] = s.T[0] + 1000*(s.T[i]-s.T[0])
			}
			t.inks[k].Strokes = append(t.inks[k].Strokes, s)
			strokes++
		}
	}
}

// stroke leaves out the channels whose cells are empty.
func (t *table) stroke(all samples.Stroke, from, to int) samples.Stroke {
	s := all.Slice(from, to)
	for _, values := range []*[]float64{&s.T, &s.P, &s.Azimuth, &s.Altitude} {
		if !slices.ContainsFunc(*values, func(value float64) bool { return !math.IsNaN(value) }) {
			*values = nil
		}
	}
	if chars := t.columns[colChar]; chars != nil && !slices.ContainsFunc(chars[from:to], math.IsNaN) {
		for _, char := range chars[from:to] {
			s.Char = append(s.Char, int(char))
		}
	}
	return s
}

// measure returns every row as one stroke, in ink's units. It leaves times alone if they are as Wacom's tools export
// them: each stroke starts in milliseconds since 1970, and goes on in seconds.
func (t *table) measure(o Options) (all samples.Stroke, secondsInStroke bool) {
	c := &t.columns
	all = samples.Stroke{Points: pathOf(c[colX], c[colY]), T: c[colTime], P: c[colPressure], Azimuth: c[colAzimuth], Altitude: c[colAltitude]}
	if t.isOurs() {
		return all, false
	}
	o.FullPressure = cmp.Or(t.fullPressure, o.FullPressure)
	o.toUnitPressure(tabletRanges, all.P)
	altitudeUnit := cmp.Or(degreesIn(t.unit[colAltitude]), o.angleUnit(all.Altitude))
	scale(altitudeUnit, all.Altitude)
	scale(cmp.Or(degreesIn(t.unit[colAzimuth]), altitudeUnit), all.Azimuth)
	if all.Altitude == nil && c[colTiltX] != nil && c[colTiltY] != nil {
		scale(cmp.Or(degreesIn(t.unit[colTiltX]), degreesIn(o.AngleUnit), 1), c[colTiltX], c[colTiltY])
		all.Azimuth, all.Altitude = fromTilts(c[colTiltX], c[colTiltY])
	}
	if millisecondsIn(t.unit[colTime]) > 0 {
		o.TimeUnit = t.unit[colTime]
	}
	if o.TimeUnit == "" && guessTimeUnit(all.T) > 1 && all.T[0] > 1e11 {
		return all, true
	}
	o.toMilliseconds(all.T)
	return all, false
}

// penLifts marks the rows that start a stroke and those in the air. Without a column that says, and unless
// strokes are named, no pressure means in the air, and failing that a pause means a lift.
func (t *table) penLifts(all samples.Stroke) (starts, inAir []bool) {
	count, down, up := len(all.Points), t.columns[colDown], t.columns[colUp]
	starts, inAir = make([]bool, count+1), make([]bool, count)
	named := t.at[colStroke] >= 0 && (len(t.breaks) < count-len(t.inks) || count < 10 || t.isOurs()) // not a row number
	switch {
	case slices.Contains(down, 1):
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
	case slices.Contains(all.P, 0) && peak(all.P) > 0:
		for i, pressure := range all.P {
			inAir[i] = pressure == 0
		}
	default:
		pause := max(60, 5*usualStep(all.T))
		for i := 1; i < len(all.T); i++ {
			starts[i] = all.T[i]-all.T[i-1] > pause
		}
	}
	if named {
		for _, row := range t.breaks {
			starts[row] = true
		}
	}
	return starts, inAir
}
