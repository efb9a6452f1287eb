package render

import (
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/fogleman/gg"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/samples"
)

func pageOf(pen Pen, strokes ...samples.Stroke) *Page {
	return &Page{Width: 20, Height: 20, DPI: 508, Pen: pen, Ink: samples.Ink{Strokes: strokes}} // 20 pixels a millimetre
}

func paint(t *testing.T, page *Page) image.Image {
	t.Helper()
	img, err := page.Image()
	if err != nil {
		t.Fatal(err)
	}
	return img
}

func darkness(img image.Image, x, y int) float64 {
	return 1 - float64(color.GrayModel.Convert(img.At(x, y)).(color.Gray).Y)/255
}

// inkAcross sums the darkness down one column of pixels.
func inkAcross(img image.Image, x int) (sum float64) {
	for y := range img.Bounds().Dy() {
		sum += darkness(img, x, y)
	}
	return sum
}

func TestSparseCircleIsRoundAndCuspsStaySharp(t *testing.T) {
	var circle samples.Path
	for i := range 13 {
		circle = append(circle, samples.Rotation(float64(i)*math.Pi/6).Apply(samples.Point{X: 10}))
	}
	var tr tracer
	dabs := tr.smooth(circle, 0.005)
	for i := 1; i < len(dabs); i++ {
		if radius := dabs[i].at.Lerp(dabs[i-1].at, 0.5).Norm(); math.Abs(radius-10) > 0.03 { // chords miss by 0.34
			t.Fatalf("radius %.3f at dab %d", radius, i)
		}
	}
	for _, d := range tr.smooth(samples.Path{{X: -2, Y: -4}, {X: -1, Y: -2}, {}, {}, {X: 1, Y: -2}, {X: 2, Y: -4}}, 0.005) {
		if math.Abs(d.at.Y+2*math.Abs(d.at.X)) > 1e-9 {
			t.Fatalf("%v is off the V", d.at)
		}
	}
}

func TestEveryPenLeavesARoundDotAndFeelsPressure(t *testing.T) {
	for kind := range PenKind(len(PenNames())) {
		if kind == BroadNib {
			continue // its dot is a lozenge
		}
		pen := Pen{Kind: kind, Width: 1}
		dot := paint(t, pageOf(pen, samples.Stroke{Points: samples.Path{{X: 10, Y: 10}}}))
		box, area := samples.EmptyBox(), 0.0
		for i := range 400 * 400 {
			if darkness(dot, i%400, i/400) > 0.15 {
				box, area = box.With(samples.Point{X: float64(i % 400), Y: float64(i / 400)}), area+1
			}
		}
		if fill := area / (box.Width() + 1) / (box.Height() + 1); math.Abs(box.Width()-box.Height()) > 1 || !(math.Abs(fill-math.Pi/4) < 0.07) {
			t.Errorf("%v: the dot is %v by %v and fills %.2f of that", kind, box.Width(), box.Height(), fill)
		}

		line := samples.Path{{X: 1, Y: 10}, {X: 19, Y: 10}}
		ink := func(pressure float64) float64 {
			return inkAcross(paint(t, pageOf(pen, samples.Stroke{Points: line, P: []float64{pressure, pressure}}.Resampled(0.2))), 200)
		}
		if light, heavy := ink(0.1), ink(0.9); (heavy < 1.1*light) != (kind == Monoline) {
			t.Errorf("%v lays %.1f lightly and %.1f heavily", kind, light, heavy)
		}
	}
}

// Scribbles with loops tighter than the pen are where an outline folds over and leaves holes.
func TestOutlinesCoverWhatThePenTouches(t *testing.T) {
	for seed := range uint64(60) {
		pen := Pen{Kind: [...]PenKind{Fineliner, Pointed, BroadNib}[seed%3], Width: 0.8}
		rng := chance.New(seed)
		stroke := samples.Stroke{Points: samples.Path{{X: 10, Y: 10}}, P: []float64{0.5}}
		var angle, turn float64
		for i := range 60 {
			turn = 0.8*turn + 0.35*rng.NormFloat64()
			angle += turn
			stroke.Points = append(stroke.Points, stroke.Points[i].Add(samples.Rotation(angle).Apply(samples.Point{X: 0.2})))
			stroke.P = append(stroke.P, 0.5+0.2*math.Sin(float64(i)/6))
		}
		want := paint(t, pageOf(pen, stroke))
		canvas := gg.NewContext(400, 400)
		canvas.SetColor(color.White)
		canvas.Clear()
		canvas.Scale(20, 20)
		var shapes outliner
		shapes.outline(ggPath{canvas}, shapes.lay(stroke, pen))
		canvas.SetColor(pen.colour())
		canvas.Fill()
		wrong := 0
		for i := range 400 * 400 {
			if math.Abs(darkness(want, i%400, i/400)-darkness(canvas.Image(), i%400, i/400)) > 0.75 {
				wrong++
			}
		}
		if wrong > 8 { // of about 3,500
			t.Errorf("seed %d: the outline and the pixels disagree at %d pixels", seed, wrong)
		}
	}
}

// widthTowards returns how wide the pen draws a straight line in a direction, in pen widths.
func widthTowards(t *testing.T, kind PenKind, direction samples.Point) float64 {
	t.Helper()
	centre := samples.Point{X: 10, Y: 10}
	line := samples.Stroke{Points: samples.Path{centre.Sub(direction.Scale(8)), centre.Add(direction.Scale(8))}}
	img := paint(t, pageOf(Pen{Kind: kind, Width: 1, Colour: color.NRGBA{A: 255}}, line.Resampled(0.2)))
	area := 0.0
	for i := range 400 * 400 {
		area += darkness(img, i%400, i/400)
	}
	return area / 400 / 16
}

func TestCalligraphyPensHaveThickAndThinStrokes(t *testing.T) {
	for _, c := range []struct {
		kind        PenKind
		direction   samples.Point
		least, most float64
	}{
		{Pointed, downstroke, 0.85, 1.1},
		{Pointed, downstroke.Scale(-1), 0.15, 0.25},
		{Pointed, samples.Point{X: 1}, 0.15, 0.25},
		{BroadNib, samples.Point{X: 0.643, Y: 0.766}, 0.85, 1.1},
		{BroadNib, samples.Point{X: -0.643, Y: -0.766}, 0.85, 1.1},
		{BroadNib, broadEdge, 0.1, 0.2},
	} {
		if width := widthTowards(t, c.kind, c.direction); width < c.least || width > c.most {
			t.Errorf("%v towards %v is %.2f wide, want %v to %v", c.kind, c.direction, width, c.least, c.most)
		}
	}
}

func TestEachStrokeMayHaveItsOwnPen(t *testing.T) {
	across := func(y float64) samples.Stroke {
		return samples.Stroke{Points: samples.Path{{X: 2, Y: y}, {X: 18, Y: y}}}
	}
	page := pageOf(Pen{}, across(5), across(15))
	red := color.NRGBA{200, 0, 0, 255}
	page.Pens = []Pen{{Kind: Monoline, Width: 0.2}, {Kind: Monoline, Width: 2, Colour: red}}
	img := paint(t, page)
	if darkness(img, 200, 115) > 0 || color.NRGBAModel.Convert(img.At(200, 315)) != red {
		t.Errorf("beside the lines are %v and %v", img.At(200, 115), img.At(200, 315))
	}
	if layers := strings.Count(string(encode(t, page, PlotterSVG)), `groupmode="layer"`); layers != 2 {
		t.Errorf("two pens plot on %d layers", layers)
	}
}

func TestCaptionsShowTheirText(t *testing.T) {
	for _, text := range []string{"Nguyễn ₹ chợ Ľ ẞ", "Ґанок ђ ў Ωμέγα ΐ", "♥ ☺ ★ ✓ → ≤ √ ∑ ᵉ ₂", "שלום"} {
		if got := printable(text); got != text {
			t.Errorf("%q is printed as %q", text, got)
		}
	}
	if got := printable("aक"); got != "a‹U+0915›" {
		t.Errorf("a letter outside the typeface is printed as %q", got)
	}
	if got := inVisualOrder("אב 12 גד"); got != "דג 12 בא" {
		t.Errorf("Hebrew runs %+q", got)
	}
	if label := (Label{Text: "a very\nlong caption", Size: 2}).Shortened(10); label.Width() > 10 || !strings.HasPrefix(label.Text, "a very l") {
		t.Errorf("shortened to %q", label.Text)
	}
}
