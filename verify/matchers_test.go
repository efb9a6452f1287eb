package verify_test

import (
	"math"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth/signature"
	"github.com/ductus/ductus/verify"
)

var cast = sync.OnceValue(func() []signature.Person {
	all := make([]signature.Person, 6)
	for i := range all {
		all[i] = must(signature.Corpus{Signers: len(all), Genuine: 8, Forged: 3, Sittings: 1, Variation: 1, Seed: 1}.Person(i))
	}
	return all
})

// captured returns inks as pen signatures or as scans.
func captured(kind verify.Kind, inks ...samples.Ink) (signatures []*verify.Signature) {
	for _, ink := range inks {
		if kind == verify.Online {
			signatures = append(signatures, must(verify.FromInk(ink)))
		} else {
			signatures = append(signatures, scanOf(signature.Paper{}.Scan(ink, chance.New(1))))
		}
	}
	return signatures
}

// The weaker matchers err on some signers, as they do on real ones, so this sums over several.
func TestEveryMatcherPrefersTheSigner(t *testing.T) {
	for kind, signers := range map[verify.Kind]int{verify.Online: 6, verify.Offline: 2} {
		for _, count := range []int{1, 5} {
			var own, other = map[string]float64{}, map[string]float64{}
			for i, signer := range cast()[:signers] {
				template := must(verify.Enroll(captured(kind, signer.Genuine[:count]...)))
				add := func(sums map[string]float64, inks []samples.Ink) {
					for _, probe := range captured(kind, inks...) {
						for name, score := range must(template.Verify(probe, verify.Options{Details: true})).Matchers {
							sums[name] += score
						}
					}
				}
				add(own, signer.Genuine[6:])
				add(other, []samples.Ink{signer.Forged[0], cast()[(i+1)%signers].Genuine[0]})
			}
			for _, name := range kind.Matchers() {
				if !(own[name] > other[name]) || kind.MatcherTitle(name) == "" {
					t.Errorf("%s (%s) from %d: genuine %.1f, others %.1f", name, kind.MatcherTitle(name), count, own[name], other[name])
				}
			}
		}
	}
}

// scribble is odd but legal ink: straight lines, dots, missing channels, and clocks that stall, jump or restart.
func scribble(rng *rand.Rand) (ink samples.Ink) {
	height, pressed, timed := float64(rng.IntN(2)), rng.IntN(2) == 0, rng.IntN(3) > 0
	for range 1 + rng.IntN(4) {
		var s samples.Stroke
		now := 1000 * rng.Float64()
		for i := range []int{1, 2, 6, 40}[rng.IntN(4)] {
			s.Points = append(s.Points, samples.Point{X: float64(i), Y: height * rng.Float64()})
			if now += []float64{0, 10, 10, 10, 10, 10, 10, -3, 3000}[rng.IntN(9)]; timed {
				s.T = append(s.T, now)
			}
			if pressed {
				s.P, s.Azimuth, s.Altitude = append(s.P, rng.Float64()), append(s.Azimuth, float64(i)), append(s.Altitude, 45)
			}
		}
		ink.Strokes = append(ink.Strokes, s)
	}
	return ink
}

func TestScribblesScoreFinitelyAndNeverPass(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	signer, previous := must(verify.Enroll(pens(0, 0, 3))), pens(0, 0, 1)[0]
	for range 40 {
		probe, err := verify.FromInk(scribble(rng))
		if err != nil {
			continue
		}
		if got, err := signer.Verify(probe, verify.Options{}); err == nil && got.Decision == verify.Genuine {
			t.Errorf("a scribble gives %v", got)
		}
		own := must(verify.Enroll([]*verify.Signature{probe}))
		for _, other := range []*verify.Signature{previous, probe} {
			for name, score := range must(own.Verify(other, verify.Options{Details: true})).Matchers {
				if math.IsNaN(score) || math.IsInf(score, 0) {
					t.Errorf("%s scores %g", name, score)
				}
			}
		}
		must(own.Explain(previous))
		previous = probe
	}
}

func TestExplanationMarksAForgery(t *testing.T) {
	marked := func(template *verify.Template, ink samples.Ink) (pixels int) {
		picture := must(template.Panels(must(verify.FromInk(ink))))[0].Image
		for y := range picture.Bounds().Dy() {
			for x := range picture.Bounds().Dx() {
				if r, _, b, _ := picture.At(x, y).RGBA(); r > b {
					pixels++
				}
			}
		}
		return pixels
	}
	var genuine, forged int
	for _, signer := range cast() {
		template := must(verify.Enroll(captured(verify.Online, signer.Genuine[:5]...)))
		genuine += marked(template, signer.Genuine[6])
		forged += marked(template, signer.Forged[0])
	}
	if forged <= 3*genuine {
		t.Errorf("%d marked pixels for genuine signatures, and %d for forgeries", genuine, forged)
	}
}
