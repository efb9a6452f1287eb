package lognormal

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/lapack/lapack64"

	"github.com/ductus/ductus/samples"
)

// Weak priors keep the strokes meaningful: without them, pairs of huge strokes cancel each other.
const (
	skewPrior   = 2e-3
	turnPrior   = 1e-5
	energyPrior = 1e-4
)

// fitter moves pulses towards one trace's velocity by Levenberg-Marquardt. A pulse overlaps only its neighbours in
// time, so the normal equations are banded and a step costs time in proportion to the trace's length.
type fitter struct {
	start, step, topSpeed float64 // the time of sample 0, the time between samples, and the unit of speed
	target, residual      []samples.Point
	pulses                []pulse

	spans                    []pulseSpan
	jacobian                 []slopes
	normal, factor, gradient []float64
}

// pulseSpan locates a pulse's samples, and their slopes in the Jacobian.
type pulseSpan struct{ from, to, offset int }

func newFitter(trace Trace, topSpeed float64) *fitter {
	f := &fitter{topSpeed: topSpeed, residual: make([]samples.Point, len(trace.Velocity))}
	for _, velocity := range trace.Velocity {
		f.target = append(f.target, velocity.Scale(1/topSpeed))
	}
	if len(f.target) > 0 {
		f.start = trace.Midtime(0)
		f.step = trace.Times[1] - trace.Times[0]
	}
	return f
}

// refine takes up to the given number of steps, and leaves the residual up to date.
func (f *fitter) refine(steps int) {
	slices.SortFunc(f.pulses, byMiddle)
	cost := f.evaluate(f.pulses)
	if len(f.pulses) == 0 {
		return
	}
	trial := make([]pulse, len(f.pulses))
	damping := 0.02
	for range steps {
		band := f.buildNormal()
		trialCost := math.Inf(1)
		for attempt := 0; attempt < 5 && !(trialCost < cost); attempt++ {
			if f.propose(trial, band, damping) {
				trialCost = f.evaluate(trial)
			}
			damping *= 5
		}
		if !(trialCost < cost) {
			f.evaluate(f.pulses)
			return
		}
		copy(f.pulses, trial)
		if trialCost > 0.99*cost {
			return
		}
		cost = trialCost
		damping /= 20
	}
}

func byMiddle(a, b pulse) int { return cmp.Compare(a[middle], b[middle]) }

// priors returns the penalties that pull on single parameters: each one's residual, and its derivative.
func (p pulse) priors() (residual, slope pulse) {
	slope[skew], slope[turn] = math.Sqrt(skewPrior), math.Sqrt(turnPrior)
	slope[logLength] = math.Sqrt(energyPrior) * math.Exp(p[logLength]) / 4
	residual[skew] = slope[skew] * (usualSigma - p[skew])
	residual[turn] = -slope[turn] * p[turn]
	residual[logLength] = -slope[logLength]
	return residual, slope
}

// evaluate sets the residual and the Jacobian for the pulses, and returns their cost.
func (f *fitter) evaluate(pulses []pulse) (cost float64) {
	copy(f.residual, f.target)
	f.spans, f.jacobian = f.spans[:0], f.jacobian[:0]
	for _, p := range pulses {
		from, to := p.span(len(f.target))
		f.spans = append(f.spans, pulseSpan{from, to, len(f.jacobian)})
		f.jacobian = p.subtract(f.residual[from:to], from, f.jacobian)
		penalties, _ := p.priors()
		for _, r := range penalties {
			cost += r * r
		}
	}
	return cost + squares(f.residual)
}

// buildNormal sets JᵀJ, as rows of the returned width that start on the diagonal, and Jᵀr.
func (f *fitter) buildNormal() (band int) {
	reach := 0
	for j, a := range f.spans {
		for k := j + reach + 1; k < min(len(f.spans), j+mostNeighbours+1); k++ {
			if f.spans[k].from < a.to {
				reach = k - j
			}
		}
	}
	band = (reach + 1) * pulseSize
	size := len(f.pulses) * pulseSize
	f.normal, f.gradient = zeroed(f.normal, size*band), zeroed(f.gradient, size)
	for j, a := range f.spans {
		penalties, pulls := f.pulses[j].priors()
		for m := range pulseSize {
			row := j*pulseSize + m
			f.normal[row*band], f.gradient[row] = pulls[m]*pulls[m], pulls[m]*penalties[m]
			for i, r := range f.residual[a.from:a.to] {
				f.gradient[row] += f.jacobian[a.offset+i][m].Dot(r)
			}
		}
		for k := j; k <= min(j+reach, len(f.spans)-1); k++ {
			b := f.spans[k]
			from, to := max(a.from, b.from), min(a.to, b.to)
			if from >= to {
				continue
			}
			left := f.jacobian[a.offset+from-a.from:][:to-from]
			right := f.jacobian[b.offset+from-b.from:][:to-from]
			for m := range pulseSize {
				for n, sum := range products(left, right, m) {
					if column := (k-j)*pulseSize + n - m; column >= 0 {
						f.normal[(j*pulseSize+m)*band+column] += sum
					}
				}
			}
		}
	}
	return band
}

// mostNeighbours bounds the band on ink that is all jitter. Damping makes up for the products that it leaves out.
const mostNeighbours = 8

// products sums the scalar products of the left slopes for parameter m with the right slopes for each parameter.
func products(left, right []slopes, m int) pulse {
	var a, b, c, d, e, g float64
	for i := range right {
		l, r := left[i][m], &right[i]
		a += l.Dot(r[0])
		b += l.Dot(r[1])
		c += l.Dot(r[2])
		d += l.Dot(r[3])
		e += l.Dot(r[4])
		g += l.Dot(r[5])
	}
	return pulse{a, b, c, d, e, g}
}

// propose sets trial to the pulses after one damped step, and reports whether the equations could be solved.
func (f *fitter) propose(trial []pulse, band int, damping float64) bool {
	size := len(f.gradient)
	f.factor = append(append(f.factor[:0], f.normal...), f.gradient...)
	matrix, step := f.factor[:size*band], f.factor[size*band:]
	for row := range size {
		matrix[row*band] += damping * (matrix[row*band] + 2e-3)
	}
	triangle, ok := lapack64.Pbtrf(blas64.SymmetricBand{Uplo: blas.Upper, N: size, K: band - 1, Data: matrix, Stride: band})
	if !ok {
		return false
	}
	lapack64.Pbtrs(triangle, blas64.General{Rows: size, Cols: 1, Data: step, Stride: 1})
	for j, p := range f.pulses {
		for m := range p {
			p[m] += step[j*pulseSize+m]
		}
		trial[j] = p.bounded()
	}
	return true
}

// strokes returns the pulses in the ink's units.
func (f *fitter) strokes() []Stroke {
	var strokes []Stroke
	for _, p := range slices.SortedFunc(slices.Values(f.pulses), byMiddle) {
		delay := math.Exp(p[logWidth]) / p[skew] * f.step
		length := math.Exp(p[logLength]) * f.step * f.topSpeed
		strokes = append(strokes, Stroke{
			Profile{T0: f.start + p[middle]*f.step - delay, Mu: math.Log(delay), Sigma: p[skew]},
			Arc{Theta: p[direction] - p[turn]/2, Curvature: p[turn] / length, Length: length},
		})
	}
	return strokes
}

func zeroed(buffer []float64, size int) []float64 {
	return append(buffer[:0], make([]float64, size)...)
}
