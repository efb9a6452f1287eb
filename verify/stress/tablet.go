package stress

import (
	"math"
	"math/rand/v2"
	"slices"
	"sort"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples"
)

// tablet is what a signer's recordings show of the device: the values that each channel can take, and the beat of its
// clock. Made ink that it records cannot be told from real ink by its digits.
type tablet struct {
	x, y, time, pressure, azimuth, altitude grid
	ticks                                   []float64 // ms from each point to the next; none if it keeps no time
}

func newTablet(inks []samples.Ink) *tablet {
	var t tablet
	var xs, ys, times, pressures, azimuths, altitudes []float64
	for _, ink := range inks {
		for _, stroke := range blindInk(ink).Strokes {
			for _, point := range stroke.Points {
				xs, ys = append(xs, point.X), append(ys, point.Y)
			}
			for i := 1; i < len(stroke.T); i++ {
				t.ticks = append(t.ticks, stroke.T[i]-stroke.T[i-1])
			}
			times, pressures = append(times, stroke.T...), append(pressures, stroke.P...)
			azimuths, altitudes = append(azimuths, stroke.Azimuth...), append(altitudes, stroke.Altitude...)
		}
	}
	const longestTick = 3 // times the usual; a longer one is the signer's pause
	usual := number.Median(slices.Clone(t.ticks), 0)
	t.ticks = slices.DeleteFunc(t.ticks, func(tick float64) bool { return tick > longestTick*usual || tick < usual/longestTick || tick <= 0 })
	t.x, t.y, t.time = gridOf(xs), gridOf(ys), gridOf(times)
	t.pressure, t.azimuth, t.altitude = gridOf(pressures), gridOf(azimuths), gridOf(altitudes)
	return &t
}

// record returns timed ink as the tablet would have saved it.
func (t *tablet) record(ink samples.Ink, rng *rand.Rand) samples.Ink {
	ink = ink.Clone()
	tick, now := rng.IntN(max(1, len(t.ticks))), math.Inf(-1)
	for k, stroke := range ink.Strokes {
		if len(t.ticks) == 0 {
			stroke.T = nil
		} else {
			var times, indices []float64
			now = max(now, t.time.nearest(stroke.T[0]))
			for end := stroke.T[len(stroke.T)-1]; times == nil || now <= end+t.ticks[tick]/2; {
				times, indices = append(times, now), append(indices, indexAt(stroke.T, now))
				now += t.ticks[tick]
				tick = (tick + 1) % len(t.ticks)
			}
			stroke = stroke.Pick(indices)
			stroke.T = times
		}
		for i, point := range stroke.Points {
			stroke.Points[i] = samples.Point{X: t.x.nearest(point.X), Y: t.y.nearest(point.Y)}
		}
		t.time.snap(stroke.T)
		t.pressure.snap(stroke.P)
		t.azimuth.snap(stroke.Azimuth)
		t.altitude.snap(stroke.Altitude)
		for i, pressure := range stroke.P {
			stroke.P[i] = number.Clamp(pressure, 0, 1)
		}
		ink.Strokes[k] = stroke
	}
	ink.RepairTimes()
	return ink
}

// indexAt returns the fractional index at which increasing times pass t.
func indexAt(times []float64, t float64) float64 {
	i := sort.SearchFloat64s(times, t)
	if i == 0 || i == len(times) {
		return float64(min(i, len(times)-1))
	}
	return float64(i) - (times[i]-t)/(times[i]-times[i-1])
}

// grid is the values that a channel can take: equal steps, or a number of decimals, or both.
type grid struct {
	seen    []float64 // sorted, and distinct
	step    float64   // 0 if they lie at no equal steps
	perUnit float64   // 10 to the number of decimals; 0 if there are too many to count
}

// mostOffGrid is the share of values that may lie between a grid's steps, as repaired times do.
const mostOffGrid = 0.05

func gridOf(values []float64) grid {
	slices.Sort(values)
	g := grid{seen: slices.Compact(values)}
	fits := func(off func(i int) bool) bool {
		count := 0
		for i := range g.seen {
			if off(i) {
				count++
			}
		}
		return float64(count) <= mostOffGrid*float64(len(g.seen))
	}
	for perUnit := 1.0; perUnit <= 1e8 && g.perUnit == 0; perUnit *= 10 {
		if fits(func(i int) bool { return math.Abs(math.Remainder(g.seen[i]*perUnit, 1)) > 1e-4 }) {
			g.perUnit = perUnit
		}
	}
	if len(g.seen) < 2 {
		return g
	}
	gaps := make([]float64, len(g.seen)-1)
	for i := range gaps {
		gaps[i] = g.seen[i+1] - g.seen[i]
	}
	step := number.Quantile(slices.Clone(gaps), mostOffGrid)
	if fits(func(i int) bool { return i > 0 && math.Abs(math.Remainder(gaps[i-1]/step, 1)) > 0.1 }) {
		g.step = step
	}
	return g
}

func (g grid) nearest(value float64) float64 {
	if len(g.seen) == 1 {
		return g.seen[0]
	}
	if g.step > 0 {
		anchor := g.seen[int(math.Round(indexAt(g.seen, value)))]
		value = anchor + g.step*math.Round((value-anchor)/g.step)
	}
	if g.perUnit > 0 {
		value = math.Round(value*g.perUnit) / g.perUnit
	}
	return value
}

func (g grid) snap(values []float64) {
	for i, value := range values {
		values[i] = g.nearest(value)
	}
}
