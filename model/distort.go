package model

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"strings"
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
	waist, bend         float64 // a figure's middle moves up, and its upper half against its lower
	slip                float64 // how far a stroke may miss those before it, in standard deviations
	own, hand           Zones
	threading           float64 // how far its strokes fall short: about 1 in a hasty joined hand
}

func (h *Hand) newDistortion(form *copybook.Form, rng *rand.Rand) distortion {
	habits := &h.habits
	d := distortion{habits: habits, rng: rng, amount: habits.Distortion, middle: form.Bounds().Centre().X, slip: 0.6}
	small := unicode.IsLower(form.Char)
	switch {
	case unicode.IsDigit(form.Char):
		d.amount = min(d.amount*1.1, 0.68)
	case !small || form.SmallCapital:
		d.amount *= 0.7 // tall or angular forms magnify every departure
	case len(h.learned) > 0:
		d.amount *= 0.4 // among the writer's own small letters, a departure that is not theirs shows
	}
	d.width = h.Natural.Width * math.Exp(d.vary(0.2))
	d.height = math.Exp(d.vary(0.11))
	d.lean = d.vary(0.06)
	d.tilt = 0.22*habits.Tilt + d.vary(0.09)
	d.bow = 0.09*habits.Bow + d.vary(0.025)
	d.raise = d.vary(0.035)
	d.taper, d.swell = d.vary(0.13), d.vary(0.12)
	d.garland = 0.1*habits.Garland + d.vary(0.035)
	d.angularity = 0.4*habits.Angularity + d.vary(0.12)
	d.own = Zones{math.Exp(d.vary(0.16)), math.Exp(d.vary(0.18))}
	d.hand = ZonesBetween(copybookStyle, h.Natural)
	switch {
	case form.SmallCapital:
		d.garland /= 3
		d.angularity /= 2
	case small:
		d.threading = math.Sqrt(habits.Wear) * habits.Haste * (0.4 + h.Natural.Joining)
		d.drift = 0.085*habits.Drift + d.vary(0.03)
	case isFigure(form.Char):
		d.fitFigure(form, h.Natural)
	default:
		d.tilt /= 2
		d.bow, d.taper, d.garland, d.angularity = 0, 0, 0, 0
		d.lean += d.vary(0.12)
	}
	return d
}

// isFigure reports the characters that have no x-line: capitals, digits, and the signs that stand among them.
func isFigure(char rune) bool {
	return unicode.In(char, unicode.Upper, unicode.Number, unicode.Sc, unicode.So, unicode.Sm) || strings.ContainsRune("&%#@", char)
}

// capitalGrowth is the share by which figures grow when the Capitals habit is 1.
const capitalGrowth = 0.18

// fitFigure grows a figure evenly to the height that the hand's zones give it, and varies its proportions.
func (d *distortion) fitFigure(form *copybook.Form, natural Style) {
	size := d.hand.Apply(-copybook.CapHeight) / -copybook.CapHeight * (1 + capitalGrowth*d.habits.Capitals)
	if !unicode.IsUpper(form.Char) && size > 1 {
		size = math.Sqrt(size)
	}
	d.height *= size
	d.own, d.hand = Zones{1, 1}, Zones{1, d.hand.Lower / size}
	d.garland /= 2
	switch {
	case unicode.In(form.Char, unicode.So, unicode.Sm):
		// A heart or an arrow is drawn, not written: it keeps its proportions, and leans less than the letters.
		d.width = d.height * math.Pow(d.width, 0.3)
		d.lean -= 0.6 * math.Tan(natural.Slant*math.Pi/180) * d.height
		d.tilt, d.bow, d.garland, d.angularity = d.tilt/3, 0, 0, 0
		d.slip = 0
	case form.Name == d.habits.School:
		d.width = math.Sqrt(d.width) * math.Pow(size, 0.8)
		d.tilt, d.garland, d.angularity = 0, 0, 0
	default:
		d.width = math.Pow(d.width, 0.7) * math.Sqrt(size)
		d.tilt = 0.7*d.tilt + d.vary(0.08)
		d.angularity *= 0.6
		d.taper += d.vary(0.16)
		d.waist, d.bend = d.vary(0.13), d.vary(0.06)
		d.slip = 1.3
		if form.Char == '2' || form.Char == '7' {
			d.width, d.taper = max(d.width, 1.05*d.height), max(d.taper, 0) // a short top reads as the flag of a 1
		}
		if unicode.Is(unicode.Sc, form.Char) {
			d.slip = 0.3 // or the two bars of € would merge
		}
	}
}

// vary draws one of the letter's own departures.
func (d *distortion) vary(sigma float64) float64 {
	return sigma * d.amount * number.Clamp(d.rng.NormFloat64(), -2, 2)
}

// stroke distorts the body's stroke of that index in place.
func (d *distortion) stroke(path samples.Path, index int) {
	if index > 0 {
		d.misplace(path)
	}
	if d.threading > 0 {
		d.undershoot(path)
	}
	sharpen(path, d.angularity)
	shiftPhase(path, d.garland)
	carry(path, d.drift)
	d.wave(path)
	d.warp(path)
}

// misplace lets a stroke that follows a lift overshoot or fall short of those that it should meet.
func (d *distortion) misplace(path samples.Path) {
	centre := path.Bounds().Centre()
	across, up := 1+d.slip*d.vary(0.12), 1+d.slip*d.vary(0.04)
	to := centre.Add(samples.Point{X: d.vary(0.035), Y: d.vary(0.035)}.Scale(d.slip))
	turn := d.slip * d.vary(0.06)
	path.Transform(samples.Translation(centre.Scale(-1)).Then(samples.Affine{XX: across, X0: to.X, YX: turn, YY: up, Y0: to.Y}))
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
		if d.waist != 0 {
			v := number.Clamp(-p.Y/copybook.CapHeight, 0, 1)
			arch := 4 * v * (1 - v)
			p = samples.Point{X: p.X + d.bend*arch*(5*v-2.5), Y: p.Y - d.waist*arch}
		}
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
	for start, k := range verticalRuns(path) {
		if from, to := path[start], path[k]; math.Abs(to.Y-from.Y) > shortest {
			for i := start + 1; i < k; i++ {
				u := float64(i-start) / float64(k-start)
				path[i] = path[i].Lerp(from.Lerp(to, u), share)
			}
		}
	}
}

// mostWobble is the standard deviation, in x-heights, of the roughest hand's fine wobble.
const mostWobble = 0.03

// roughened returns the example as it is, or for a rough hand several writings of it that each wobble in their own way.
func (h formHabits) roughened(e *Example, rng *rand.Rand) []*Example {
	const writings, gain = 3, 1.88 // the gain makes up for smoothing over one point
	if h.Roughness == 0 {
		return []*Example{e}
	}
	rough := make([]*Example, writings)
	for i := range rough {
		moves := make(samples.Path, len(e.Points)+2) // smoothing leaves the two ends as they are
		for k := range moves {
			moves[k] = samples.Point{X: rng.NormFloat64(), Y: rng.NormFloat64()}.Scale(gain * mostWobble * h.Roughness)
		}
		rough[i] = e.moved(moves.Smoothed(1)[1 : len(moves)-1])
	}
	return rough
}
