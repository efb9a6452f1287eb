package offline

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/ductus/ductus/verify/internal/document"

	"github.com/ductus/ductus/verify/internal/matcher"

	"github.com/fogleman/gg"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/samples"
)

// scrawl is one attempt at an invented signer's signature: loops along a line, within 560 by 240 pixels.
func scrawl(signer, attempt uint64) samples.Path {
	habit, accident := chance.New(signer), chance.New(signer, attempt+1)
	path := make(samples.Path, 600)
	for range 4 {
		cycles, phase := 3+17*habit.Float64(), 7*habit.Float64()+0.12*accident.NormFloat64()
		size := (10 + 10*habit.Float64()) * (1 + 0.08*accident.NormFloat64())
		for i := range path {
			sin, cos := math.Sincos(2*math.Pi*cycles*float64(i)/600 + phase)
			path[i] = path[i].Add(samples.Point{X: 20 + float64(i)/6 + 0.7*size*cos, Y: 30 + size*sin})
		}
	}
	return path
}

// scan draws a path with heavier downstrokes, at a scale and an angle.
func scan(path samples.Path, scale, angle float64) *gg.Context {
	page := gg.NewContext(int(560*scale), int(300*scale))
	page.SetColor(color.White)
	page.Clear()
	page.SetColor(color.Black)
	page.Scale(scale, scale)
	page.RotateAbout(angle, 280, 150)
	for i, p := range path[1:] {
		page.SetLineWidth(scale * (4 + path.Tangent(i).Y))
		page.DrawLine(path[i].X, path[i].Y+30, p.X, p.Y+30)
		page.Stroke()
	}
	page.Identity()
	return page
}

// shaded returns a picture with each pixel's brightness, from 0 to 255, changed by a function.
func shaded(picture image.Image, shade func(x, y int, level float64) float64) *image.Gray {
	out := image.NewGray(picture.Bounds())
	for i := range out.Pix {
		x, y := i%out.Stride, i/out.Stride
		out.Pix[i] = uint8(min(max(shade(x, y, float64(color.GrayModel.Convert(picture.At(x, y)).(color.Gray).Y)), 0), 255))
	}
	return out
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func signed(signer, attempt uint64) *Signature {
	return must(fromImage(scan(scrawl(signer, attempt), 1, 0).Image()))
}

func attempts(signer uint64, count int) (signatures []*Signature) {
	for attempt := range uint64(count) {
		signatures = append(signatures, signed(signer, attempt))
	}
	return signatures
}

func wantDecision(t *testing.T, m *Model, probe *Signature, isGenuine bool) {
	t.Helper()
	// All these signers share a nib, so pressure speaks for a stranger too.
	if score := fused(m, probe); isGenuine && !(score > Accept) || !isGenuine && !(score < 0 && byShape(m, probe) < Reject) {
		t.Errorf("score %.1f, want genuine: %v", score, isGenuine)
	}
}

// fused returns the default matcher's log-odds, in the style that suits the probe best.
func fused(m *Model, probe *Signature) float64 {
	c := matcher.Bundled()
	return slices.Max(each(m.styles, func(s *Style) float64 { return c.Scan[matcher.Default].Score(prepareFusion(s).Measure(probe, c)) }))
}

// byShape is fused without pressure.
func byShape(m *Model, probe *Signature) float64 {
	c := matcher.Bundled()
	return slices.Max(each(m.styles, func(s *Style) float64 { return c.Scan[shapeOnly].Score(prepareElastic(s).Measure(probe, c)) }))
}

func best(d *document.Document, err error) (*Signature, error) {
	if err != nil {
		return nil, err
	}
	return NewScan(d).Best().Signature, nil
}

func fromImage(img image.Image) (*Signature, error) { return best(document.FromImage(img)) }
func decode(data []byte) (*Signature, error)        { return best(document.Decode(data, document.Scope{})) }
