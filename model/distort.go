package model

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"unicode"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/copybook"
)

// distortion is one hand's lasting way with one form: the hand's leanings, and a draw of the letter's own.
type distortion struct {
	habits *formHabits
	rng    *rand.Rand
	amount float64 // of the letter's own departures, in their usual standard deviations

	middle              float64 // of the form's body, in x
	width, height, lean float64
	tilt, bow, raise    float64
	taper, swell        float64 // growth of width with height, and of height with x
	garland, angularity float64
	drift               float64
	own, hand           Zones
}

func (h *Hand) newDistortion(form *copybook.Form, rng *rand.Rand) distortion {
	habits := &h.habits
	d := distortion{habits: habits, rng: rng, amount: habits.Distortion, middle: form.Bounds().Centre().X}
	small := unicode.IsLower(form.Char)
	if !small {
		d.amount *= 0.7 // tall forms magnify every departure
	}
	d.width, d.height, d.lean = h.Natural.Width*math.Exp(d.vary(0.2)), math.Exp(d.vary(0.11)), d.vary(0.09)
	d.tilt, d.bow, d.raise = 0.22*habits.Tilt+d.vary(0.09), 0.09*habits.Bow+d.vary(0.04), d.vary(0.035)
	d.taper, d.swell = d.vary(0.13), d.vary(0.12)
	d.garland, d.angularity = 0.1*habits.Garland+d.vary(0.035), 0.4*habits.Angularity+d.vary(0.12)
	if small {
		d.drift = 0.085*habits.Drift + d.vary(0.03)
	}
	d.own = Zones{math.Exp(d.vary(0.16)), math.Exp(d.vary(0.18))}
	d.hand = ZonesBetween(copybookStyle, h.Natural)
	if unicode.IsUpper(form.Char) || unicode.IsDigit(form.Char) {
		// These have no x-line, so they grow evenly to the height that the zones give them.
		size := d.hand.Apply(-copybook.CapHeight) / -copybook.CapHeight * (1 + 0.18*habits.Capitals)
		if unicode.IsDigit(form.Char) && size > 1 {
			size = math.Sqrt(size)
		}
		d.height *= size
		d.width = math.Pow(d.width, 0.7) * math.Sqrt(size)
		d.own, d.hand = Zones{1, 1}, Zones{1, d.hand.Lower / size}
		d.tilt, d.garland, d.angularity = d.tilt/2, d.garland/2, d.angularity/2
	} else if !small {
		d.tilt, d.bow, d.taper, d.garland, d.angularity = d.tilt/2, 0, 0, 0, 0
		d.lean += d.vary(0.12)
	}
	return d
}

// vary draws one of the letter's own departures.
func (d *distortion) vary(sigma float64) float64 {
	return sigma * d.amount * number.Clamp(d.rng.NormFloat64(), -2, 2)
}

// stroke distorts one stroke of the body in place.
func (d *distortion) stroke(path samples.Path) {
	sharpen(path, d.angularity)
	shiftPhase(path, d.garland)
	carry(path, d.drift)
	d.wave(path)
	d.warp(path)
}

// mark distorts a dot or a bar in place. Haste sends it on ahead of its letter.
func (d *distortion) mark(path samples.Path) {
	box := path.Bounds()
	centre, stray := box.Centre(), samples.Point{X: 0.08*d.habits.Haste + d.vary(0.07), Y: d.vary(0.13)}
	length, turn := math.Exp(0.35*d.habits.Bars+d.vary(0.25)), d.vary(0.14)
	if box.Height() > box.Width()/2 {
		length = 1
	}
	if box.Width() < 0.3 {
		stray = samples.Point{X: 2 * stray.X, Y: min(1.5*stray.Y, 0.08)}
	}
	to := centre.Add(stray)
	path.Transform(samples.Translation(centre.Scale(-1)).Then(samples.Affine{XX: length, X0: to.X, YX: turn, YY: 1, Y0: to.Y}))
	d.warp(path)
}

// warp moves points by where they lie, so strokes that met still meet.
func (d *distortion) warp(path samples.Path) {
	const reach = 0.6 // a lead or a tail beyond it stays on the line
	for k, p := range path {
		x, up := p.X-d.middle, -0.5-p.Y
		within := x / math.Sqrt(1+x*x/(reach*reach))
		y := p.Y*(1+d.swell*within) - d.tilt*within
		path[k] = samples.Point{
			X: d.width*(x+d.taper*within*number.Clamp(up, -1, 1)) + d.lean*up + d.bow*up*up,
			Y: d.hand.Apply(d.own.Apply(y)*d.height) - d.raise,
		}
	}
}

// wave moves points by how far along the stroke they lie, which opens ovals and parts retraced stems.
func (d *distortion) wave(path samples.Path) {
	const slowLength, quickLength = 4.5, 2.2 // x-heights
	sigma := 0.033 + 0.02*d.habits.Haste
	draw := func(sigma float64) complex128 { return complex(d.vary(sigma), d.vary(sigma)) }
	slowX, slowY, quickX, quickY := draw(sigma), draw(sigma), draw(sigma/2), draw(sigma/2)
	slowTurn, quickTurn := cmplx.Rect(1, 2*math.Pi*Step/slowLength), cmplx.Rect(1, 2*math.Pi*Step/quickLength)
	for k := range path {
		path[k].X += real(slowX + quickX)
		path[k].Y += real(slowY + quickY)
		slowX, slowY, quickX, quickY = slowX*slowTurn, slowY*slowTurn, quickX*quickTurn, quickY*quickTurn
	}
}

// shiftPhase moves upstrokes right and downstrokes left. Writing is an oscillation in x and y, and this shifts one
// against the other: anticlockwise turns swell into cups and loops, and clockwise ones narrow to points.
func shiftPhase(path samples.Path, shift float64) {
	const lag = 0.3 // of a low-pass filter that runs both ways
	if len(path) < 4 {
		return
	}
	var store [192]float64
	rise := store[:0]
	level := path[0].Y - path[1].Y
	for k := range path {
		if k > 0 {
			level += lag * (path[k-1].Y - path[k].Y - level)
		}
		rise = append(rise, level)
	}
	for k := len(path) - 1; k >= 0; k-- {
		level += lag * (rise[k] - level)
		path[k].X += shift * level / Step
	}
}

// carry adds the arm's steady travel along the line to the fingers' oscillation, by rate for each x-height that the pen
// covers in the middle zone. Long stems take no more time than short ones, so they add no more.
func carry(path samples.Path, rate float64) {
	travel := 0.0
	for k, p := range path {
		travel += rate * Step * number.Clamp(2.2-2*math.Abs(p.Y+0.5), 0.25, 1)
		path[k].X += travel
	}
	path.Transform(samples.Translation(samples.Point{X: -travel / 2}))
}

// sharpen moves each upstroke and downstroke a share of the way to its chord. A negative share fills it out.
func sharpen(path samples.Path, share float64) {
	const shortest = 0.35 // x-heights; flatter runs are bars and hooks
	start := 0
	for k := 1; k < len(path); k++ {
		if k < len(path)-1 && (path[k+1].Y > path[k].Y) == (path[k].Y > path[k-1].Y) {
			continue
		}
		if from, to := path[start], path[k]; math.Abs(to.Y-from.Y) > shortest {
			for i := start + 1; i < k; i++ {
				u := float64(i-start) / float64(k-start)
				path[i] = path[i].Lerp(from.Lerp(to, u), share)
			}
		}
		start = k
	}
}
