package synth

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/lapack/lapack64"

	"github.com/ductus/ductus/model"
)

// Standard deviations of the three energies. Each energy is a sum of (value/σ)².
const (
	// Concatenation: what may remain at a join.
	gapSigma  = 0.015 // x-heights
	kinkSigma = 0.12  // radians
	// Deformation, beside the arcs: how far a letter may slide along the line.
	slideSigma = 0.12
	// Sampling: how far a mode's weight may leave its draw.
	weightSigma = 0.5
)

// A join has three residuals: the gap in x and y, and the angle between the tangents.
const residuals = 3

// effect is what one standard deviation of one unknown does to a join's residuals.
type effect [residuals]float64

func (e effect) dot(multipliers []float64) float64 {
	return e[0]*multipliers[0] + e[1]*multipliers[1] + e[2]*multipliers[2]
}

// join holds the linearised problem between glyph left and the next.
type join struct {
	left                 int
	tail, head           arc
	tailModes, headModes [model.MostModes]effect
}

// solver minimises concatenation + deformation + sampling energy over a word.
// With the unknowns v in standard deviations and the residuals r + Jv, the least energy is at v = −Jᵀ(JJᵀ + R)⁻¹r.
// Only a letter's modes tie one join to the next, so JJᵀ is banded.
type solver struct {
	joins       []join
	band        []float64
	multipliers []float64
}

const bandWidth = 2 * residuals

// concatenate bends and moves the glyphs so that their ligatures close, and returns how far the last one moved.
func (s *solver) concatenate(glyphs []glyph) float64 {
	s.joins, s.multipliers = s.joins[:0], s.multipliers[:0]
	for i := range len(glyphs) - 1 {
		if glyphs[i].tail == ligature {
			s.addJoin(glyphs, i)
		}
	}
	size := len(s.multipliers)
	if size == 0 {
		return 0
	}
	s.fillBand()
	factor, ok := lapack64.Pbtrf(blas64.SymmetricBand{Uplo: blas.Upper, N: size, K: bandWidth - 1, Stride: bandWidth, Data: s.band})
	if !ok {
		return 0 // R makes the matrix positive definite; were it not, the ligatures would still span the gaps
	}
	lapack64.Pbtrs(factor, blas64.General{Rows: size, Cols: 1, Stride: 1, Data: s.multipliers})
	return s.apply(glyphs)
}

func (s *solver) addJoin(glyphs []glyph, i int) {
	const cusp = 1.9 // radians; the pen really reverses here, and the tangents need not agree
	left, right := &glyphs[i], &glyphs[i+1]
	tail := left.tailArm()
	head := right.headArm()
	leaving, arriving := tail.Chord(0), head.Chord(0)
	kink := math.Atan2(leaving.Cross(arriving), leaving.Dot(arriving))
	turnWeight := 1.0
	if math.Abs(kink) > cusp {
		turnWeight = 0
	}
	gap := head.At(0).Add(right.offset).Sub(tail.At(0).Add(left.offset))
	s.multipliers = append(s.multipliers, -gap.X, -gap.Y, -kink*turnWeight)
	s.joins = append(s.joins, join{
		left: i,
		tail: newArc(tail, left.example.Tail.Piece-left.tailTrim, turnWeight),
		head: newArc(head, right.example.Head.Piece-right.headTrim, turnWeight),
	})
	j := &s.joins[len(s.joins)-1]
	modeEffects(&j.tailModes, left, tail, turnWeight)
	modeEffects(&j.headModes, right, head, turnWeight)
}

func modeEffects(effects *[model.MostModes]effect, g *glyph, arm model.Arm, turnWeight float64) {
	chord := arm.Chord(0)
	perTurn := turnWeight / max(chord.Dot(chord), model.Step*model.Step)
	scale := weightSigma * float64(arm.Inward)                                             // a head adds to the gap and a tail takes from it
	tip, within := g.shape.ModesAt(arm.Tip), g.shape.ModesAt(arm.Index(min(2, arm.Len-1))) // the chord's ends
	for m, move := range tip {
		effects[m] = effect{scale * move.X, scale * move.Y, weightSigma * perTurn * chord.Cross(within[m].Sub(move))}
	}
}

// fillBand sets the upper band of JJᵀ + R.
func (s *solver) fillBand() {
	s.band = slices.Grow(s.band[:0], len(s.multipliers)*bandWidth)[:len(s.multipliers)*bandWidth]
	clear(s.band)
	for n := range s.joins {
		j := &s.joins[n]
		rows := s.band[n*residuals*bandWidth:]
		addProducts(rows, 0, j.tail.effects[:], j.tail.effects[:])
		addProducts(rows, 0, j.head.effects[:], j.head.effects[:])
		addProducts(rows, 0, j.tailModes[:], j.tailModes[:])
		addProducts(rows, 0, j.headModes[:], j.headModes[:])
		if n+1 < len(s.joins) && s.joins[n+1].left == j.left+1 {
			addProducts(rows, residuals, j.headModes[:], s.joins[n+1].tailModes[:])
		}
		rows[0] += slideSigma*slideSigma + gapSigma*gapSigma
		rows[bandWidth] += gapSigma * gapSigma
		rows[2*bandWidth] += kinkSigma * kinkSigma
	}
}

// addProducts adds Σ aᵢbᵢᵀ to the block that starts shift columns right of the diagonal.
func addProducts(rows []float64, shift int, a, b []effect) {
	for row := range residuals {
		for column := max(0, row-shift); column < residuals; column++ {
			sum := 0.0
			for i := range a {
				sum += a[i][row] * b[i][column]
			}
			rows[row*bandWidth+shift+column-row] += sum
		}
	}
}

func (s *solver) apply(glyphs []glyph) (slid float64) {
	next := 0
	var arriving []float64 // the multipliers of the join into this glyph
	for i := range glyphs {
		g := &glyphs[i]
		g.offset.X += slid
		var changes model.Weights
		if g.head == ligature {
			j := &s.joins[next-1]
			j.head.bend(arriving)
			for m := range changes {
				changes[m] = j.headModes[m].dot(arriving)
			}
		}
		if g.tail == ligature {
			j := &s.joins[next]
			arriving = s.multipliers[next*residuals:]
			next++
			j.tail.bend(arriving)
			for m := range changes {
				changes[m] += j.tailModes[m].dot(arriving)
			}
			slid += slideSigma * slideSigma * arriving[0]
		}
		if g.head == ligature || g.tail == ligature {
			for m := range changes {
				changes[m] *= weightSigma
			}
			g.addModes(changes)
		}
	}
	return slid
}
