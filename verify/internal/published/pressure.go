package published

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/ductus/ductus/verify/internal/matcher"
	"github.com/ductus/ductus/verify/internal/online"
	"github.com/ductus/ductus/verify/internal/signal"

	"gonum.org/v1/gonum/floats"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/verify/internal/published/neural"
)

const (
	segmentDrop   = 0.035 // fall between two frames, as a share of the range, that ends a segment
	leastSegment  = 8     // frames
	burgOrder     = 4
	spectrumSlots = 8 // parts of the signature into which the segments' spectra are pooled, for an input of fixed size
	segmentRatio  = 2 // a probe with this many times more or fewer segments than the references is refused
	hiddenUnits   = 12
	distortions   = 120 // training examples of each class
)

// spectrumHertz are the frequencies at which each segment's spectrum is read.
var spectrumHertz = [...]float64{1, 4, 8, 14, 24}

// pressureNetwork is a multilayer perceptron on the autoregressive spectra of the pressure curve's segments.
type pressureNetwork struct {
	network  *neural.Network
	scaler   neural.Scaler
	segments float64 // the references' mean
}

// effort returns the pressure curve, or the speed where there is no pressure to use.
func effort(s *online.Signature, pressure bool) []float64 {
	if pressure {
		return s.Track().Contact()
	}
	return floats.MulTo(make([]float64, len(s.Track().Down)), signal.NewMotion(s.Track().Path, 1).Speed, s.Track().Down)
}

// segmentCurve low-passes a curve with a moving sum, scales it from 0 to 1, and cuts it where each drop begins.
func segmentCurve(raw []float64) (segments [][]float64) {
	last := len(raw) - 1
	curve := signal.Tabulate(len(raw), func(i int) float64 { return raw[max(i-1, 0)] + raw[i] + raw[min(i+1, last)] })
	floats.AddConst(-slices.Min(curve), curve)
	floats.Scale(1/(slices.Max(curve)+signal.Tiny), curve)
	drops := func(i int) bool { return curve[i-1]-curve[i] >= segmentDrop }
	start := 0
	for i := leastSegment; i <= len(curve)-leastSegment; i++ {
		if i-start >= leastSegment && drops(i) && !drops(i-1) {
			segments, start = append(segments, curve[start:i]), i
		}
	}
	return append(segments, curve[start:])
}

// spectra returns, for each slot, the level and the log spectrum of the segments in it, weighted by their overlap.
func spectra(segments [][]float64) []float64 {
	const width = 1 + len(spectrumHertz)
	input := make([]float64, spectrumSlots*width)
	frames := floats.Sum(signal.Tabulate(len(segments), func(i int) float64 { return float64(len(segments[i])) }))
	from := 0.0
	for _, segment := range segments {
		level, centred := signal.Mean(segment), slices.Clone(segment)
		floats.AddConst(-level, centred)
		a, variance := burg(centred, burgOrder)
		values := []float64{level}
		for _, hertz := range spectrumHertz {
			values = append(values, math.Log(spectralDensity(a, variance, hertz*online.FramePeriod/1000)+1e-6))
		}
		to := from + spectrumSlots*float64(len(segment))/frames
		for slot := int(from); float64(slot) < min(to, spectrumSlots); slot++ {
			floats.AddScaled(input[slot*width:][:width], min(to, float64(slot+1))-max(from, float64(slot)), values)
		}
		from = to
	}
	return input
}

// distort retimes a curve unevenly and changes its height unevenly. A strength of 1 is a forger's, who is also slower.
func distort(curve []float64, strength float64, rng *rand.Rand) []float64 {
	wander := func(count int, sigma float64) []float64 {
		noise := samples.Smooth(signal.Tabulate(count, func(int) float64 { return rng.NormFloat64() }), sigma)
		floats.Scale(strength/signal.Deviation(noise), noise)
		return noise
	}
	pace := wander(len(curve), 10)
	clock := floats.CumSum(pace, signal.Tabulate(len(pace), func(i int) float64 { return math.Exp(0.5 * pace[i]) }))
	count := int(float64(len(curve)) * math.Exp(strength*(0.25+0.2*rng.NormFloat64())))
	distorted := samples.Interpolate(curve, samples.EvenIndices(clock, max(count, online.LeastFrames)))
	for i, gain := range wander(len(distorted), 6) {
		distorted[i] *= math.Exp(0.25 * gain)
	}
	return distorted
}

// trainPressureNetwork teaches the network to tell slightly distorted references from badly distorted ones.
func trainPressureNetwork(references []*online.Signature, pressure bool) *pressureNetwork {
	rng := chance.New(chance.DefaultSeed)
	var p pressureNetwork
	var curves [][]float64
	for _, reference := range references {
		curves = append(curves, effort(reference, pressure))
	}
	p.segments = signal.Mean(signal.Tabulate(len(curves), func(i int) float64 { return float64(len(segmentCurve(curves[i]))) }))
	var examples []neural.Example
	for k := range distortions {
		for class, strength := range [...]float64{1, 0.2} {
			examples = append(examples, neural.Example{Input: spectra(segmentCurve(distort(curves[k%len(curves)], strength, rng))), Class: class})
		}
	}
	p.scaler = neural.Standardise(examples)
	p.network = neural.New(rng, len(examples[0].Input), hiddenUnits, 2)
	p.network.Decay = 0.02
	p.network.Train(examples, 10, rng)
	return &p
}

// preparePressure checks the number of segments, and then asks the network.
func preparePressure(style *online.Style) matcher.Matcher[*online.Signature] {
	const refused = -8
	references := style.References()
	lacksPressure := func(s *online.Signature) bool { return s.Track().Pressure == nil }
	networks := map[bool]func() *pressureNetwork{} // by whether pressure is used, or else speed
	for _, pressure := range []bool{false, true} {
		networks[pressure] = sync.OnceValue(func() *pressureNetwork { return trainPressureNetwork(references, pressure) })
	}
	return penFunc(func(probe *online.Signature, _ *matcher.Calibration) matcher.Evidence {
		pressure := !lacksPressure(probe) && !slices.ContainsFunc(references, lacksPressure)
		p := networks[pressure]()
		segments := segmentCurve(effort(probe, pressure))
		countRatio := math.Abs(math.Log((float64(len(segments)) + 1) / (p.segments + 1)))
		logOdds := float64(refused)
		if countRatio < math.Log(segmentRatio) {
			odds := p.network.Predict(p.scaler.Apply(spectra(segments)))
			logOdds = odds[1] - odds[0]
		}
		e := matcher.NewEvidence(len(references))
		e.Add("network", logOdds)
		e.Add("segments", countRatio)
		return e
	})
}
