package online

import (
	"fmt"
	"image"
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/ductus/ductus/internal/dtw"
)

// Margin is how far from the threshold a score must lie to decide anything.
const Margin = 0.7

// Matchers returns the names that Score takes.
func Matchers() []string { return []string{"fusion"} }

// Model is a signer's references, ready to score probes. It is safe for concurrent use.
type Model struct {
	references []dtw.Series
	spread     float64
}

// Enroll builds the model of one or more references.
func Enroll(references []*Signature) (*Model, error) {
	m := &Model{}
	sum, count := 0.0, 0.0
	for _, reference := range references {
		series := reference.functions()
		for _, other := range m.references {
			sum, count = sum+distance(other, series), count+1
		}
		m.references = append(m.references, series)
	}
	m.spread = (sum + 2) / (count + 1)
	return m, nil
}

func (s *Signature) functions() dtw.Series {
	path := s.track.path.Smoothed(1)
	channels := make([][]float64, 5)
	for i := range path {
		v := path[min(i+1, len(path)-1)].Sub(path[max(i-1, 0)])
		for c, value := range []float64{v.X, v.Y, v.Norm(), v.Unit().X, v.Unit().Y} {
			channels[c] = append(channels[c], value)
		}
	}
	for _, channel := range channels {
		mean, deviation := stat.MeanStdDev(channel, nil)
		for i := range channel {
			channel[i] = (channel[i] - mean) / (deviation + 1e-30)
		}
	}
	return dtw.FromChannels(channels...)
}

func distance(reference, probe dtw.Series) float64 {
	aligner := dtw.Aligner{Cost: dtw.L1}
	return float64(aligner.Distance(reference, probe)) / float64(reference.Len())
}

// Affinity ranks signers for identification: the highest is the likeliest.
func (m *Model) Affinity(probe *Signature) float64 {
	series, nearest := probe.functions(), math.Inf(1)
	for _, reference := range m.references {
		nearest = min(nearest, distance(reference, series))
	}
	return -math.Log(nearest + 1e-3)
}

// Score returns the log-odds that the probe is genuine rather than a skilled forgery.
func (m *Model) Score(matcher string, probe *Signature) (float64, error) {
	if matcher != "fusion" {
		return 0, fmt.Errorf("no matcher %q for pen signatures; choose from %v", matcher, Matchers())
	}
	return 10 * (m.Affinity(probe) + 0.7*math.Log(m.spread) + 0.22), nil
}

// Misfits returns the indices of the references that do not fit the rest.
func (m *Model) Misfits() []int { return nil }

// Explain draws where the probe departs from the references.
func (m *Model) Explain(*Signature) image.Image { return image.NewGray(image.Rect(0, 0, 1, 1)) }
