package scan

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/samples"
)

func loops() samples.Ink {
	var path samples.Path
	for t := 0.0; t < 30; t += 0.2 {
		path = append(path, samples.Point{X: 0.3*t + 0.5*math.Cos(t), Y: math.Sin(t)})
	}
	return samples.Ink{Strokes: []samples.Stroke{{Points: path}, {Points: samples.Path{{X: 2, Y: -2}}}}}
}

func picture(s *Scanner, effects Effects) []uint8 {
	rng := chance.New(3)
	look, ink := effects.Draw(rng), loops()
	look.Restyle(ink, rng)
	return slices.Clone(s.Picture(ink, 1, 64, look, rng).Pix)
}

func TestEachEffectShowsAndRepeats(t *testing.T) {
	var used Scanner
	clean := picture(&used, nil)
	if slices.Min(clean) != 0 || clean[0] != 255 {
		t.Error("a clean picture is not black on white")
	}
	for _, effect := range Table {
		if effect.Name == "crossing-out" {
			continue // it needs a writer
		}
		effects := Effects{}
		if err := effects.Set(fmt.Sprint(effect.Name, "=", (effect.min+3*effect.max)/4)); err != nil {
			t.Fatal(err)
		}
		got := picture(&used, effects)
		if bytes.Equal(got, clean) {
			t.Errorf("%s changes nothing", effect.Name)
		}
		if !bytes.Equal(got, picture(&Scanner{}, effects)) {
			t.Errorf("%s depends on the scanner's earlier pictures", effect.Name)
		}
	}
}

func TestBlurHasItsDeviation(t *testing.T) {
	for _, sigma := range []float64{0.5, 1, 2} {
		var s Scanner
		s.coverage.Reset(41, 41)
		for y := range 41 {
			s.coverage.Pix[y*41+20] = 255
		}
		s.blur(&plane{s.coverage.Pix, 41, 41}, sigma)
		variance := 0.0
		for x, v := range s.coverage.Pix[20*41:][:41] {
			variance += float64(v) / 255 * float64((x-20)*(x-20))
		}
		if got := math.Sqrt(variance); math.Abs(got/sigma-1) > 0.1 {
			t.Errorf("deviation %.2f, want %v", got, sigma)
		}
	}
}

func TestBadSettingsAreRefused(t *testing.T) {
	for _, bad := range []string{"", "smudge=1", "blur", "blur=x", "blur=2..1", "blur=99", "blur=NaN", "blur=1@150%", "blur=1@0.5", "pen=0"} {
		if (Effects{}).Set(bad) == nil {
			t.Errorf("accepted %q", bad)
		}
	}
}

func FuzzSet(f *testing.F) {
	for _, seed := range []string{"blur=0.3..1@25%", "skew=-2..2", "jpeg=off", "pen=1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, assignment string) {
		effects := Effects{}
		if effects.Set(assignment) != nil {
			return
		}
		for name, setting := range effects {
			if err := effects.Set(name + "=" + setting.String()); err != nil {
				t.Fatal(err)
			}
		}
		picture(&Scanner{}, effects)
	})
}

// spotted returns a white page with a red spot at each place.
func spotted(places []image.Point) image.Image {
	page := image.NewRGBA(image.Rect(0, 0, 421, 595))
	fill(page.Pix, 255)
	for _, place := range places {
		for i := range 36 {
			page.Set(place.X-3+i%6, place.Y-3+i/6, color.RGBA{120, 0, 0, 255})
		}
	}
	return page
}

func TestPlaceFollowsThePixelsOfAPhotograph(t *testing.T) {
	places := []image.Point{{30, 30}, {390, 34}, {210, 300}, {36, 560}, {388, 562}}
	page := spotted(places)
	var s Scanner
	for seed := range uint64(20) {
		shot := s.Capture(page, &Look{Perspective: 35, Curl: 1, Skew: 5, Colour: 1}, chance.New(seed))
		for _, place := range places {
			want := shot.Place(samples.Point{X: float64(place.X), Y: float64(place.Y)})
			var sum samples.Point
			weight := 0.0
			for i := range 13 * 13 {
				x, y := int(want.X)-6+i%13, int(want.Y)-6+i/13
				dark := max(0, 200-float64(shot.Grey.GrayAt(x, y).Y))
				sum = sum.Add(samples.Point{X: float64(x) + 0.5, Y: float64(y) + 0.5}.Scale(dark))
				weight += dark
			}
			if miss := sum.Scale(1 / weight).Distance(want); !(miss < 0.4) {
				t.Errorf("seed %d: the spot at %v is %.2f pixels from its place", seed, place, miss)
			}
			if red := shot.Colour.YCbCrAt(int(want.X), int(want.Y)).Cr; red < 150 {
				t.Errorf("seed %d: the spot at %v has lost its colour: Cr is %d", seed, place, red)
			}
		}
	}
}

func TestEveryPresetCapturesAnyPicture(t *testing.T) {
	var s Scanner
	for _, name := range Presets() {
		effects, _ := Preset(name)
		for seed, size := range []image.Point{{1, 1}, {2, 3}, {700, 1}, {5, 333}, {201, 283}} {
			rng := chance.New(uint64(seed))
			look := effects.Draw(rng)
			look.Stamp, look.Print = 0.5, 0.5
			shot := s.Capture(image.NewNRGBA(image.Rectangle{Max: size}), look, rng)
			if shot.Image().Bounds().Size() != size || (shot.Colour != nil) != (name == "photo") {
				t.Errorf("%s makes a %T of %v from %v", name, shot.Image(), shot.Grey.Rect, size)
			}
			if name == "fax" && slices.ContainsFunc(shot.Grey.Pix, func(level uint8) bool { return level%255 != 0 }) {
				t.Error("a fax has grey in it")
			}
		}
	}
}
