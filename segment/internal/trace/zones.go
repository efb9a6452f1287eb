package trace

import (
	"cmp"
	"math"
	"slices"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples"
)

// zone is where a line's small letters lie, in its picture's pixels.
type zone struct {
	xHeight  float64
	baseline []float64 // y at each knot
	swell    []float64 // the x-height at each knot, over the line's
	spacing  float64   // between knots
}

func (z *zone) clone() zone {
	return zone{z.xHeight, slices.Clone(z.baseline), slices.Clone(z.swell), z.spacing}
}

// at interpolates between knots.
func (z *zone) at(knots []float64, x float64) float64 {
	index := number.Clamp(x/z.spacing, 0, float64(len(knots)-1))
	i := min(int(index), len(knots)-2)
	return knots[i] + (index-float64(i))*(knots[i+1]-knots[i])
}

func (z *zone) lower(pixels float64) {
	for i := range z.baseline {
		z.baseline[i] += pixels
	}
}

// upright returns a point in x-heights from the baseline, with the slant removed.
func (z *zone) upright(p samples.Point, slant float64) samples.Point {
	y := p.Y - z.at(z.baseline, p.X)
	return samples.Point{X: (p.X + slant*y) / z.xHeight, Y: y / (z.xHeight * z.at(z.swell, p.X))}
}

// trend gathers weighted values along a line, to smooth them.
type trend struct {
	zone        *zone
	sum, weight []float64
}

func (z *zone) newTrend() trend {
	return trend{z, make([]float64, len(z.baseline)), make([]float64, len(z.baseline))}
}

func (t trend) add(x, value, weight float64) {
	knot := min(max(0, int(x/t.zone.spacing+0.5)), len(t.sum)-1)
	t.sum[knot] += weight * value
	t.weight[knot] += weight
}

// smoothed returns the mean around each knot, under a Gaussian of sigma x-heights, shrunk towards 0 by the prior's weight.
func (t trend) smoothed(sigma, prior float64) []float64 {
	sigma *= t.zone.xHeight / t.zone.spacing
	bell := make([]float64, min(int(3*sigma)+1, len(t.sum)))
	for d := range bell {
		bell[d] = math.Exp(-square(float64(d)/sigma) / 2)
	}
	means := make([]float64, len(t.sum))
	for i := range means {
		sum, weight := 0.0, prior
		for j := max(0, i-len(bell)+1); j < min(len(means), i+len(bell)); j++ {
			k := bell[max(i-j, j-i)]
			sum += k * t.sum[j]
			weight += k * t.weight[j]
		}
		means[i] = sum / weight
	}
	return means
}

// dab is a short piece of the skeleton. Its weight is mostly its height, since joins and bars say little of zones.
type dab struct {
	at     samples.Point
	weight float64
}

func weightOf(step samples.Point) float64 { return math.Abs(step.Y) + 0.2*math.Abs(step.X) }

func (s *skeleton) dabs() []dab {
	const stride = 3
	var dabs []dab
	for _, b := range s.branches {
		for i := 0; i < len(b.path)-1; i += stride {
			end := b.path[min(i+stride, len(b.path)-1)]
			dabs = append(dabs, dab{b.path[i].Lerp(end, 0.5), weightOf(end.Sub(b.path[i])) + 1e-6})
		}
	}
	return dabs
}

// guessZone finds a line's zone before any letter is placed, by giving it as much ink above and below as its text has.
func (l *line) guessZone(a *alphabet) {
	const (
		fewestForSlope = 6  // letters
		fewestForCurve = 11 // letters
		upper, lower   = 0.2, 0.85
	)
	dabs := l.dabs()
	z := &l.zone
	*z = zone{spacing: l.letterWidth / 2}
	knots := int(float64(l.Depth.Rect.Dx())/z.spacing) + 2
	z.baseline, z.swell = make([]float64, knots), slices.Repeat([]float64{1}, knots)
	if len(l.letters) >= fewestForSlope {
		slope := slopeOf(dabs, l.letterWidth/16)
		for i := range z.baseline {
			z.baseline[i] = slope * z.spacing * float64(i)
		}
	}
	var profile [3]float64 // ink above, in and below the zone
	for _, c := range l.letters {
		for i, ink := range a.of(c.char).profile {
			profile[i] += ink
		}
	}
	total := profile[0] + profile[1] + profile[2]
	l.inkScale = 0
	for _, d := range dabs {
		l.inkScale += d.weight / total
	}
	match := func() {
		levelled := make([]dab, len(dabs))
		for i, d := range dabs {
			levelled[i] = dab{samples.Point{Y: d.at.Y - z.at(z.baseline, d.at.X)}, d.weight}
		}
		slices.SortFunc(levelled, func(a, b dab) int { return cmp.Compare(a.at.Y, b.at.Y) })
		top := heightAt(levelled, (profile[0]+upper*profile[1])/total)
		bottom := heightAt(levelled, (profile[0]+lower*profile[1])/total)
		z.xHeight = number.Clamp((bottom-top)/(lower-upper), l.letterWidth/4, l.letterWidth*3)
		z.lower(bottom + (1-lower)*z.xHeight)
	}
	match()
	for round := 0; round < 3 && len(l.letters) >= fewestForCurve; round++ {
		drift := z.newTrend()
		for _, d := range dabs {
			offset := d.at.Y - z.at(z.baseline, d.at.X) + z.xHeight/2
			drift.add(d.at.X, offset, d.weight*math.Exp(-square(offset/(0.55*z.xHeight))/2))
		}
		for i, offset := range drift.smoothed(3, 0.3*z.xHeight) {
			z.baseline[i] += 1.3 * offset
		}
		match()
	}
}

// heightAt returns the y above which a share of the sorted dabs' weight lies.
func heightAt(sorted []dab, share float64) float64 {
	left := 0.0
	for _, d := range sorted {
		left += share * d.weight
	}
	for _, d := range sorted {
		if left -= d.weight; left < 0 {
			return d.at.Y
		}
	}
	return sorted[len(sorted)-1].at.Y
}

// slopeOf returns the slope along which the ink gathers most tightly in rows of the given height.
func slopeOf(dabs []dab, row float64) (slope float64) {
	const steepest, step = 0.1, 0.005
	box := samples.EmptyBox()
	for _, d := range dabs {
		box = box.With(d.at)
	}
	rise := steepest * box.Width()
	rows := make([]float64, int((box.Height()+2*rise)/row)+4)
	best := 0.0
	for trial := -steepest; trial < steepest; trial += step {
		clear(rows)
		for _, d := range dabs {
			rows[int((d.at.Y-box.Min.Y+rise-trial*(d.at.X-box.Min.X))/row)+1] += d.weight
		}
		tightness := 0.0
		for i := 2; i < len(rows); i++ {
			tightness += square(rows[i] + rows[i-1] + rows[i-2])
		}
		if tightness *= 1 - 8*trial*trial; tightness > best {
			best, slope = tightness, trial
		}
	}
	return slope
}

// poolXHeights moves each line's x-height towards the others', as far as its few letters leave it in doubt.
// noise is the variance of the log of an x-height from one letter. Pictures that were each scaled apart
// are compared by their x-heights over the length of their ink.
func poolXHeights(lines []*line, noise float64) {
	const leastSpread = 0.003
	deviations := func(unit func(*line) float64) (logs []float64, spread float64) {
		for _, l := range lines {
			logs = append(logs, math.Log(l.zone.xHeight/unit(l)))
		}
		usual := number.Median(slices.Clone(logs), 0)
		for i, l := range lines {
			logs[i] -= usual
			spread += (min(square(logs[i]), 0.15) - noise/float64(len(l.letters))) / float64(len(lines))
		}
		return logs, spread
	}
	logs, spread := deviations(func(*line) float64 { return 1 })
	if scaled, scaledSpread := deviations(func(l *line) float64 { return l.inkScale }); scaledSpread < spread {
		logs, spread = scaled, scaledSpread
	}
	spread = max(spread, leastSpread)
	for i, l := range lines {
		doubt := noise / float64(len(l.letters))
		xHeight := l.zone.xHeight * math.Exp(-logs[i]*doubt/(spread+doubt))
		l.zone.lower((xHeight - l.zone.xHeight) / 2)
		l.zone.xHeight = xHeight
	}
}

func square(x float64) float64 { return x * x }
