package verify_test

import (
	"math"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/verify"
)

func storedTemplate(indices ...int) *verify.Template {
	var references []*verify.Signature
	for _, i := range indices {
		references = append(references, must(verify.FromInk(stored(i))))
	}
	return must(verify.Enroll(references))
}

func TestAFaultOfCaptureIsNoForgery(t *testing.T) {
	template := storedTemplate(0, 1, 2, 3, 4)
	width := stored(own).Bounds().Width()
	for want, change := range map[string]func(*samples.Stroke){
		"no times":      func(s *samples.Stroke) { s.T = nil },
		"y axis":        func(s *samples.Stroke) { s.Points.Transform(samples.Scaling(1, -1)) },
		"their unit":    func(s *samples.Stroke) { floats.Scale(1000, s.T) },
		"points a seco": func(s *samples.Stroke) { *s = s.ResampledInTime(50) },
		"steps across": func(s *samples.Stroke) {
			for i, p := range s.Points {
				s.Points[i] = samples.Point{X: math.Round(70 * p.X / width), Y: math.Round(70 * p.Y / width)}
			}
		},
	} {
		ink := stored(own).Clone()
		for i := range ink.Strokes {
			change(&ink.Strokes[i])
		}
		got := must(template.Verify(must(verify.FromInk(ink)), verify.Options{}))
		if got.Decision != verify.Genuine && (got.Decision != verify.Unknown || !strings.Contains(got.Reason, want)) {
			t.Errorf("%s: %+v", want, got)
		}
	}
	if got := must(template.Verify(must(verify.FromInk(stored(stranger))), verify.Options{})); got.Decision != verify.Forgery {
		t.Errorf("a stranger's gives %+v", got)
	}
}

func TestAStrayTapChangesNothing(t *testing.T) {
	template, ink := storedTemplate(0, 1, 2, 3, 4), stored(own).Clone()
	want := must(template.Verify(must(verify.FromInk(ink)), verify.Options{}))
	times, box := ink.Strokes[len(ink.Strokes)-1].T, ink.Bounds()
	ink.Strokes = append(ink.Strokes, samples.Stroke{Points: samples.Path{box.Max.Add(box.Max.Sub(box.Min))}, T: []float64{times[len(times)-1] + 600}})
	if got := must(template.Verify(must(verify.FromInk(ink)), verify.Options{})); got.Score < want.Score {
		t.Errorf("%v became %v", want, got)
	}
}

func TestTwoPeopleAreReported(t *testing.T) {
	one := storedTemplate(0, 1, 2)
	others := must(verify.Open("testdata/v1/online.template")).References()[:2]
	for _, kind := range []verify.Kind{verify.Online, verify.Offline} {
		references := slices.Concat(one.References(), others)
		for i, reference := range references {
			if ink, _ := reference.Ink(); kind == verify.Offline {
				references[i] = scanOf(signedSheet(ink, 4, black).Image())
			}
		}
		two := must(verify.Enroll(references))
		if !two.TwoStyles() || !slices.Equal(slices.Sorted(slices.Values(two.Styles()[1])), []int{3, 4}) || !strings.Contains(two.Warnings()[0], "two styles") {
			t.Errorf("%s: styles %v, warnings %q", kind, two.Styles(), two.Warnings())
		}
	}
	if one.TwoStyles() || one.Warnings() != nil {
		t.Errorf("one person's give %q", one.Warnings())
	}
}

func TestConcurrentAdaptingLosesNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "ada.template")
	check(t, storedTemplate(0, 1).Save(path))
	var group sync.WaitGroup
	for i := 2; i <= own; i++ {
		probe := must(verify.FromInk(stored(i)))
		group.Go(func() {
			if err := verify.AdaptFile(path, []*verify.Signature{probe}); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if got := len(must(verify.Open(path)).References()); got != own+1 {
		t.Errorf("%d references, want %d", got, own+1)
	}
}
