package elastic

import (
	"cmp"
	"math"
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/verify/internal/offline/feature"
	"github.com/ductus/ductus/verify/internal/offline/stroke"
)

// pressure is where the line is heavier and lighter than in the rest of its signature, which shows where the signer
// pressed or slowed. A forger copies the shape, and seldom this. The pen's own width and darkness cancel.
type pressure struct {
	marks []penMark // one for each point
	// grip is how the rank of the line's darkness follows its direction, its bend and its place in the signature.
	grip []float64
	// bluntness is the mean rank of the line at its strokes' free ends. A fluent pen lands and lifts on the move, and tapers.
	bluntness float64
	// shown grows from 0, for a line too even or too fine to tell of pressure, to 1.
	shown float64
	// amplitude is the mean size of the swells.
	amplitude float64
	twoLevel  bool
}

const swellNoise = 0.03

type penMark struct {
	tangent Vector
	swell   float64 // the width less the usual width, in a form's pixels
	shade   float64 // the rank of the darkness, from −½ to ½; of the width, where the darkness is even
	trust   float64 // low where strokes cross or run together
}

func newPressure(form *feature.Form, line stroke.Line, strokes []samples.Path, centres []centre, places []int32) pressure {
	const (
		smoothing, broadSmoothing = 1.5, 4.0  // points
		thinnest, thickest        = -3.0, 1.5 // a greater swell is a gap or a blot
		mostCrowded               = 1.3
		widthShare                = 0.15 // of the darkness; enough to order equal shades
	)
	pen := line.Ink.StrokeWidth()
	var widths, broadWidths, darknesses []float64
	for _, path := range strokes {
		scanned := make(samples.Path, len(path))
		for i, p := range path {
			scanned[i] = form.Back(p)
		}
		width, shade := line.Across(scanned, pen)
		broadWidths = append(broadWidths, samples.Smooth(width, broadSmoothing)...)
		width = samples.Smooth(width, smoothing)
		widths = append(widths, width...)
		for i, level := range samples.Smooth(shade, smoothing) {
			darknesses = append(darknesses, math.Log(level+0.5)+widthShare*math.Log(width[i]+0.1))
		}
	}
	usualWidth := number.Median(pick(widths, places), 0)
	shades := ranksOf(darknesses)
	crowding := crowdingOf(positionsOf(centres), float32(pen*form.Scale))
	p := pressure{marks: make([]penMark, len(places)), twoLevel: line.Shades == nil}
	var loneWidths []float64
	for k, i := range places {
		p.marks[k] = penMark{centres[i].tangent, number.Clamp((widths[i]-usualWidth)*form.Scale, thinnest, thickest), shades[i], 0.15}
		if crowding(centres[i].at) < mostCrowded {
			p.marks[k].trust = 1
			p.amplitude += math.Abs(p.marks[k].swell)
			loneWidths = append(loneWidths, broadWidths[i])
		}
	}
	p.amplitude /= float64(max(len(loneWidths), 1))
	p.grip = gripOf(form, pick(centres, places), p.marks)
	heaviness := floats.AddTo(make([]float64, len(shades)), shades, ranksOf(widths))
	p.bluntness = meanAtEnds(strokes, heaviness, crowding) / 2
	p.shown = shownBy(loneWidths, pen)
	return p
}

// meanAtEnds averages the values of the points, listed stroke by stroke, near each end that meets no other stroke.
// It shrinks towards 0 where there are few.
func meanAtEnds(strokes []samples.Path, values []float64, crowding func(Vector) float32) float64 {
	const shortest, inset = 16, 2 // points
	sum, count := 0.0, 1.0
	for _, path := range strokes {
		for _, i := range [2]int{inset, len(path) - 1 - inset} {
			if len(path) >= shortest && crowding(vectorOf(path[i])) < 1 {
				sum, count = sum+values[i], count+1
			}
		}
		values = values[len(path):]
	}
	return sum / count
}

// crowdingOf returns a measure of how much line lies within a pen of a point. A lone stroke that passes through gives 1.
func crowdingOf(points []Vector, pen float32) func(Vector) float32 {
	reach := pen + 2.5
	slices.SortFunc(points, func(a, b Vector) int { return cmp.Compare(a.X, b.X) })
	return func(p Vector) float32 {
		i, _ := slices.BinarySearchFunc(points, p.X-reach, func(q Vector, x float32) int { return cmp.Compare(q.X, x) })
		near := 0
		for ; i < len(points) && points[i].X < p.X+reach; i++ {
			if points[i].sub(p).square() < reach*reach {
				near++
			}
		}
		return float32(near) / (2 * reach)
	}
}

// ranksOf returns each value's place among them all, from −½ to ½. Equal values share one.
func ranksOf(values []float64) []float64 {
	sorted := slices.Sorted(slices.Values(values))
	ranks := make([]float64, len(values))
	for i, value := range values {
		first, _ := slices.BinarySearch(sorted, value)
		next, _ := slices.BinarySearch(sorted, math.Nextafter(value, math.Inf(1)))
		ranks[i] = float64(first+next)/float64(2*len(values)) - 0.5
	}
	return ranks
}

// gripOf fits the shades by ridge regression.
func gripOf(form *feature.Form, points []centre, marks []penMark) []float64 {
	const terms, ridge = 12, 7
	normal, moments := mat.NewSymDense(terms, nil), mat.NewVecDense(terms, nil)
	for k := 1; k < terms; k++ {
		normal.SetSym(k, k, ridge)
	}
	for i, c := range points {
		tangent := complex128(complex(c.tangent.X, c.tangent.Y))
		course := tangent * tangent // the same in either sense
		bend := complex128(complex(c.bend.X, c.bend.Y)) / complex(c.bend.length()+0.2, 0)
		across, down := form.Place(float64(c.at.X), float64(c.at.Y))
		row := mat.NewVecDense(terms, []float64{
			1, real(course), imag(course), real(course * course), imag(course * course),
			cmplx.Abs(bend), real(bend), imag(bend), real(bend * bend), imag(bend * bend),
			2*across - 1, 2*down - 1,
		})
		normal.SymRankOne(normal, marks[i].trust, row)
		moments.AddScaledVec(moments, marks[i].trust*marks[i].shade, row)
	}
	var grip mat.VecDense
	if grip.SolveVec(normal, moments) != nil {
		return make([]float64, terms-1)
	}
	return grip.RawVector().Data[1:]
}

// shownBy judges widths, in the scan's pixels, by the shortest range that holds half of them. An even line's vary a
// little too: with how it lies on the pixels, and by a share of a broad pen. TestAnotherPenNeverMakesAForgery holds these limits.
func shownBy(widths []float64, pen float64) float64 {
	const fewest = 5
	even, swelling := max(0.45, 0.09*pen), max(0.7, 0.135*pen)
	if len(widths) < fewest {
		return 0
	}
	slices.Sort(widths)
	shortest := math.Inf(1)
	for i, upper := range widths[len(widths)/2:] {
		shortest = min(shortest, upper-widths[i])
	}
	return number.Clamp((shortest-even)/(swelling-even), 0, 1)
}

// ShowsPressure reports whether the line tells much of where the pen pressed.
func (s *Shape) ShowsPressure() bool { return s.detail().shown > 0.5 }

// Pressure is how far the heavy and light parts of a line lie from those of some references.
type Pressure struct {
	Swell float64 // the share of the changes of width that the references do not explain
	Shade float64 // the mean difference in the rank of the darkness
	Grip  float64
	Blunt float64 // how much heavier the ends of the strokes are
	Shown float64 // from 0 to 1: how far both sides' lines tell of pressure at all
}

// gainOn returns the factor that makes another line's swells comparable. A threshold thins the pale parts of a line, so
// a two-level picture swells more than a grey one of the same signature.
func (p *pressure) gainOn(other *pressure) float64 {
	if p.twoLevel == other.twoLevel {
		return 1
	}
	return (p.amplitude + swellNoise) / (other.amplitude + swellNoise)
}

// comparePressure counts a partner for little unless its stroke runs the same way, since it may be another stroke.
func comparePressure(alignments []*Alignment) Pressure {
	from := alignments[0].from
	own := from.detail()
	var unexplained, swell, shade, total float64
	for i, anchor := range from.anchors {
		mark := own.marks[anchor]
		var sum penMark
		for _, a := range alignments {
			partner := a.to.detail().marks[a.partner[i]]
			weight := partner.trust * (math.Pow(float64(mark.tangent.dot(partner.tangent)), 8) + 0.02)
			sum.swell += weight * partner.swell * own.gainOn(&a.to.detail().pressure)
			sum.shade += weight * partner.shade
			sum.trust += weight
		}
		weight := mark.trust * sum.trust
		unexplained += weight * math.Abs(mark.swell-sum.swell/sum.trust)
		swell += weight * math.Abs(mark.swell)
		shade += weight * math.Abs(mark.shade-sum.shade/sum.trust)
		total += weight
	}
	grip := make([]float64, len(own.grip))
	var bluntness, shown float64
	for _, a := range alignments {
		floats.AddScaled(grip, 1/float64(len(alignments)), a.to.detail().grip)
		bluntness += a.to.detail().bluntness / float64(len(alignments))
		shown = max(shown, a.to.detail().shown)
	}
	return Pressure{
		Swell: (unexplained/total + swellNoise) / (swell/total + swellNoise),
		Shade: shade / total,
		Grip:  floats.Distance(own.grip, grip, 2),
		Blunt: own.bluntness - bluntness,
		Shown: min(own.shown, shown),
	}
}
