package offline

import (
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/fogleman/gg"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/verify/internal/document"
)

// pen gives a line's width in pixels, and its darkness from 0 to 1, under a pressure from -1 to 1.
type pen func(pressure float64) (width, darkness float64)

func ballpoint(pressure float64) (width, darkness float64) {
	return 4 + 1.2*pressure, 0.7 + 0.2*pressure
}

// pressed draws one attempt at signer 1's scrawl, with the pressures that are a person's habit.
func pressed(attempt, person uint64, with pen) image.Image {
	path, habit := scrawl(1, attempt), chance.New(person, 99)
	cycles, phase := 9+9*habit.Float64(), 7*habit.Float64()
	page := gg.NewContext(560, 300)
	page.SetColor(color.White)
	page.Clear()
	for i, p := range path[1:] {
		width, darkness := with(math.Sin(2*math.Pi*cycles*float64(i)/float64(len(path)) + phase))
		page.SetLineWidth(width)
		page.SetRGB(1-darkness, 1-darkness, 1-darkness)
		page.DrawLine(path[i].X, path[i].Y+30, p.X, p.Y+30)
		page.Stroke()
	}
	return page.Image()
}

func pressedReferences() []*Signature {
	return each([]uint64{0, 1, 2, 3, 4}, func(attempt uint64) *Signature { return must(fromImage(pressed(attempt, 1, ballpoint))) })
}

func TestTheSameShapeUnderAnotherPressureScoresLower(t *testing.T) {
	m := Enroll(pressedReferences())
	own := fused(m, must(fromImage(pressed(9, 1, ballpoint))))
	for person := uint64(2); person < 6; person++ {
		if copied := fused(m, must(fromImage(pressed(9, person, ballpoint)))); copied > own-4 {
			t.Errorf("the signer scores %.1f, and person %d with the very same shape %.1f", own, person, copied)
		}
	}
}

func TestAnotherPenNeverMakesAForgery(t *testing.T) {
	m := Enroll(pressedReferences())
	for name, c := range map[string]struct {
		pen      pen
		mostLost float64 // from the score of shape alone
	}{
		"broader":  {func(p float64) (float64, float64) { return 5.5 + 1.2*p, 0.7 + 0.2*p }, 0},
		"paler":    {func(p float64) (float64, float64) { return 4 + 1.2*p, 0.35 + 0.1*p }, 0},
		"black":    {func(p float64) (float64, float64) { return 4 + 1.2*p, 1 }, 0},
		"even":     {func(float64) (float64, float64) { return 4, 1 }, 1.5},
		"contrary": {func(p float64) (float64, float64) { return ballpoint(-p) }, 4},
	} {
		for attempt := uint64(7); attempt < 10; attempt++ {
			probe := must(fromImage(pressed(attempt, 1, c.pen)))
			if got, shape := fused(m, probe), byShape(m, probe); got <= Reject || got < shape-c.mostLost-1e-9 {
				t.Errorf("%s, attempt %d: %.1f, and %.1f by shape", name, attempt, got, shape)
			}
		}
	}
}

func TestPressureNeverOverrulesShape(t *testing.T) {
	rng := chance.New(1)
	for range 1000 {
		shape, pressure := 5*rng.NormFloat64(), 10*rng.NormFloat64()
		if got := fuse(shape, pressure); shape < Reject && got >= Accept || shape > Reject && got <= Reject || got > fuse(shape, pressure+0.1) {
			t.Fatalf("shape %.2f and pressure %.2f give %.2f", shape, pressure, got)
		}
	}
}

func TestTheShadeOfPaperAndInkDoesNotMoveTheScore(t *testing.T) {
	m, page := Enroll(pressedReferences()), pressed(9, 1, ballpoint)
	want := fused(m, must(fromImage(page)))
	for _, c := range []struct{ paper, contrast float64 }{{255, 0.5}, {200, 1}, {225, 0.7}} {
		dull := shaded(page, func(_, _ int, level float64) float64 { return c.paper * (1 - c.contrast*(1-level/255)) })
		if got := fused(m, must(fromImage(dull))); math.Abs(got-want) > 0.5 {
			t.Errorf("%+v: %.2f, want %.2f", c, got, want)
		}
	}
}

func TestShadesAreStoredAndTurned(t *testing.T) {
	m, probe := Enroll(pressedReferences()), must(fromImage(pressed(9, 1, ballpoint)))
	want := fused(m, probe)
	for name, same := range map[string]*Signature{
		"stored": must(Restore(must(probe.MarshalBinary()), true)).Best().Signature,
		"sent":   must(Restore(must(probe.MarshalBinary()), false)).Best().Signature,
		"turned": probe.turned(1).turned(3),
	} {
		if got := fused(m, same); same.shades == nil || got != want {
			t.Errorf("%s: %v, want %v", name, got, want)
		}
	}
}

func TestAnotherPenIsNamedAsADoubt(t *testing.T) {
	m := Enroll(pressedReferences())
	for want, with := range map[string]pen{
		"":         ballpoint,
		"broader":  func(p float64) (float64, float64) { return 7 + 1.2*p, 0.7 + 0.2*p },
		"too even": func(float64) (float64, float64) { return 4, 1 },
	} {
		scan := NewScan(must(document.FromImage(pressed(9, 1, with))))
		if got := m.Locate(scan).Best().Doubt().Reason; !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("want a doubt with %q, got %q", want, got)
		}
	}
}
