package page

import (
	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/noise"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
)

// drift is how a hand changes slowly over a page. Each part is a function of place alone,
// so writing more, or rewriting a word, disturbs nothing before it. Lengths are in x-heights.
type drift struct {
	amount float64
	guided bool // rules hold the baseline
	seed   uint64
}

// The parts of a drift, each with its own curve.
const (
	sizeCurve = iota
	slantCurve
	marginCurve
	slopeCurve
	waveCurve
	lineCurves
)

func newDrift(o Options, style model.Style, seed uint64) drift {
	ofHand := (1.8 - style.Neatness) * (1 - 0.8*formality(style))
	return drift{(1 - o.Steadiness) * ofHand, o.ruled(), chance.Derive(seed, 1<<63)}
}

func (d drift) at(curve int, x float64) float64 {
	return d.amount * noise.Smooth(d.seed+uint64(curve)<<32, x)
}

// shape returns the change of size and slant at a word.
func (d drift) shape(word int) samples.Affine {
	word = max(word, 0)
	const size, sizePeriod, slant, slantPeriod = 0.055, 27, 0.05, 41 // periods in words
	scale := 1 + size*d.at(sizeCurve, float64(word)/sizePeriod)
	return samples.Scaling(scale, scale).Then(samples.Shear(slant * d.at(slantCurve, float64(word)/slantPeriod)))
}

// inset returns how far from the left margin a line starts.
func (d drift) inset(line int) float64 {
	return 0.3*(d.amount+d.at(marginCurve, float64(line)/5)) + 0.12*(d.amount+d.at(marginCurve, float64(1000+line)))
}

// lateStart returns how far along a form's printed line the writing starts, when that much of it is spare.
func (d drift) lateStart(line int, spare float64) float64 {
	const furthest = 1.2
	return min(0.1*spare, furthest) * min(d.amount+d.at(marginCurve, float64(2000+line)), 2)
}

// baseline returns how far below its ideal a line lies at distance x from the left margin. Neighbouring lines share
// most of their slope and wave, as a writer follows the line above.
func (d drift) baseline(line int, x float64) float64 {
	const lineLength = 60
	own := d.at(lineCurves+line, 0.5+x/14)
	if d.guided {
		return 0.05 * own
	}
	slope := 0.55 * d.at(slopeCurve, float64(line)/6) * min(x/lineLength, 1.5)
	wave := 0.16 * d.at(waveCurve, x/25+float64(line)/9)
	return slope + wave + 0.13*own
}
