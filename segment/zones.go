package segment

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples"
)

// knot gives the baseline and x-height at one place along a line, in level units.
type knot struct{ x, base, xHeight float64 }

// guide is a line's baseline and x-height, straight between knots in order of x and constant beyond them.
type guide []knot

func (g guide) at(x float64) knot {
	i, end := 0, len(g)
	for i < end {
		if middle := (i + end) / 2; g[middle].x <= x {
			i = middle + 1
		} else {
			end = middle
		}
	}
	if i == 0 || i == len(g) {
		return g[max(0, i-1)]
	}
	a, b := g[i-1], g[i]
	t := (x - a.x) / (b.x - a.x)
	return knot{x, a.base + t*(b.base-a.base), a.xHeight + t*(b.xHeight-a.xHeight)}
}

// height returns a level point's y in x-heights from the baseline.
func (g guide) height(p samples.Point) float64 {
	k := g.at(p.X)
	return (p.Y - k.base) / k.xHeight
}

// zone is one word's straight baseline, through its centre, and its x-height, in level units.
type zone struct {
	centre         samples.Point
	slope, xHeight float64
}

func (z zone) knot(x float64) knot {
	return knot{x, z.centre.Y + z.slope*(x-z.centre.X), z.xHeight}
}

// A letter's ends are its highest and lowest points, ligatures aside.
const (
	top = iota
	foot
)

// ends returns the top and the foot of a letter that has ink.
func (l *line) ends(c *letter) [2]samples.Point {
	ends := [2]samples.Point{{Y: math.Inf(1)}, {Y: math.Inf(-1)}}
	for _, r := range l.trace.runs(float64(c.bodyStart), float64(c.bodyEnd)) {
		for _, p := range l.points(r) {
			if p.Y < ends[top].Y {
				ends[top] = p
			}
			if p.Y > ends[foot].Y {
				ends[foot] = p
			}
		}
	}
	return ends
}

const (
	sizeSigma  = 0.12 // of a word's x-height, as a share of the usual
	slopeSigma = 0.04 // of a word's baseline
	baseSigma  = 0.3  // of a word's baseline about its line's, in x-heights
	endsWeight = 3    // examples that the copybook's heights count for
)

// learnEnds finds how high each form's top and foot lie in this hand. The short letters define the scale:
// their median foot is the baseline and their median top the x-line. It returns the x-height so defined,
// over the one that the lines have now.
func learnEnds(lines []*line, known *alphabet) float64 {
	seen := map[*form]*[2][]float64{}
	var short [2][]float64
	var tall, deep []float64
	eachTrusted(lines, func(l *line, c *letter) {
		if seen[c.form] == nil {
			seen[c.form] = new([2][]float64)
		}
		drawn := c.form.drawnEnds
		for end, p := range c.ends {
			height := l.guide.height(p)
			seen[c.form][end] = append(seen[c.form][end], height)
			switch {
			case c.character.punctuation: // a colon is as short as an x in the copybook, but not in every hand
			case c.form.short():
				short[end] = append(short[end], height)
			case end == top && drawn[top].mean < -1.4:
				tall = append(tall, height/drawn[top].mean)
			case end == foot && drawn[foot].mean > 0.5:
				deep = append(deep, height/drawn[foot].mean)
			}
		}
	})
	base := number.Median(short[foot], 0)
	scale := number.Clamp(base-number.Median(short[top], -1), 0.5, 2)
	rise, drop := 1.0, 1.0
	if len(short[top]) > 2 { // without short letters, nothing says that the tall ones differ from the copybook's
		rise = normal{mean: scale}.updated(tall, endsWeight).mean / scale
		drop = normal{mean: scale}.updated(deep, endsWeight).mean / scale
	}
	for _, f := range known.forms {
		for end, prior := range f.drawnEnds {
			if prior.mean < -1.4 {
				prior.mean *= rise
			} else if prior.mean > 0.5 {
				prior.mean *= drop
			}
			var values []float64
			if seen[f] != nil {
				values = seen[f][end]
			}
			for i := range values {
				values[i] = (values[i] - base) / scale
			}
			f.ends[end] = prior.updated(values, endsWeight)
			f.ends[end].sigma = max(f.ends[end].sigma, 0.6*prior.sigma)
		}
	}
	return scale
}

// fitZones fits every word's baseline, skew and size to the feet and tops of its letters, and renews the guides.
func fitZones(lines []*line, known *alphabet) {
	scale := learnEnds(lines, known)
	var slopes []float64
	for _, l := range lines {
		if len(l.words) == 1 && len(l.letters) > 3 {
			slopes = append(slopes, l.words[0].zone.slope+l.turn)
		}
	}
	habit := normal{}.updated(slopes, 5).mean
	sizes, sure := make([]float64, len(lines)), make([]bool, len(lines))
	for i, l := range lines {
		l.fitZones(scale, habit)
		sizes[i] = l.xHeight * l.unit
		sure[i] = slices.ContainsFunc(l.letters, func(c letter) bool { return c.character.downstrokes.sum > 0.5 })
	}
	for i, usual := range usualSizes(sizes, sure) {
		lines[i].usual = number.Clamp(usual/lines[i].unit, 1.0/3, 3)
	}
}

// fitZones fits one line's words. Habit is the slope at which the writer tends to write single words.
func (l *line) fitZones(scale, habit float64) {
	priors := zonePriors{base: normal{0, baseSigma}, slope: normal{0, slopeSigma}, size: normal{l.xHeight * scale, sizeSigma * l.usual}}
	if len(l.words) == 1 {
		priors.base.sigma = 3
		priors.size.mean = l.usual * scale
		if l.turn == 0 {
			priors.slope.mean = habit
		}
	}
	var knots guide
	var sizes []float64
	for i := range l.words {
		w := &l.words[i]
		box := samples.EmptyBox()
		for _, c := range w.letters {
			for _, r := range c.body {
				box = box.Union(l.points(r).Bounds())
			}
		}
		if box.Empty() {
			w.zone = zone{samples.Point{Y: l.rough[0].base}, 0, l.xHeight}
			continue
		}
		x := box.Centre().X
		priors.base.mean = l.rough.at(x).base
		w.zone = priors.fit(w.letters, x)
		knots = append(knots, w.zone.knot(box.Min.X), w.zone.knot(box.Max.X))
		sizes = append(sizes, w.zone.xHeight)
	}
	if len(knots) > 0 {
		slices.SortStableFunc(knots, func(a, b knot) int { return cmp.Compare(a.x, b.x) })
		l.guide = knots
		l.xHeight = number.Median(sizes, l.xHeight)
	}
}

// zonePriors say where a word's zone is likely to be before its letters are looked at.
type zonePriors struct{ base, slope, size normal }

// fit solves y = base + slope·(x − centre) + size·height for the letters' ends, by reweighted least squares.
func (p zonePriors) fit(letters []letter, centre float64) zone {
	const rounds = 4
	priors := [3]normal{p.base, p.slope, p.size}
	answer := mat.NewVecDense(3, nil)
	var solver mat.Cholesky
	for round := range rounds {
		var lhs [9]float64
		var rhs [3]float64
		for i, prior := range priors {
			lhs[4*i] = 1 / (prior.sigma * prior.sigma)
			rhs[i] = lhs[4*i] * prior.mean
		}
		for _, c := range letters {
			if c.form == nil {
				continue
			}
			for end, at := range c.ends {
				row := [3]float64{1, at.X - centre, c.form.ends[end].mean}
				sigma := c.form.ends[end].sigma * p.size.mean
				weight := 1 / (sigma * sigma)
				if round > 0 {
					weight *= cauchy((at.Y - answer.AtVec(0) - answer.AtVec(1)*row[1] - answer.AtVec(2)*row[2]) / sigma)
				}
				for i := range row {
					rhs[i] += weight * row[i] * at.Y
					for j := range row {
						lhs[3*i+j] += weight * row[i] * row[j]
					}
				}
			}
		}
		if !solver.Factorize(mat.NewSymDense(3, lhs[:])) || solver.SolveVecTo(answer, mat.NewVecDense(3, rhs[:])) != nil {
			return zone{samples.Point{X: centre, Y: p.base.mean}, p.slope.mean, p.size.mean}
		}
	}
	size := number.Clamp(answer.AtVec(2), max(0.5*p.size.mean, 0.25), min(2*p.size.mean, 4))
	return zone{samples.Point{X: centre, Y: answer.AtVec(0)}, answer.AtVec(1), size}
}
