package raster

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"testing"

	"github.com/ductus/ductus/internal/chance"
)

func nib(x, y, radius float64) Nib { return Nib{At: Point{X: x, Y: y}, Radius: radius, Density: 1} }

func inkArea(c *Coverage) (area float64) {
	for _, v := range c.Pix {
		area += float64(v) / 255
	}
	return area
}

func TestInkAreaMatchesGeometry(t *testing.T) {
	var c Coverage
	for _, radius := range []float64{0.2, 0.8, 2, 7} {
		c.Reset(120, 90)
		c.Stroke([]Nib{nib(10.3, 12, radius), nib(90.3, 72, radius)})
		if got, want := inkArea(&c), 200*radius+math.Pi*radius*radius; math.Abs(got/want-1) > 0.03 {
			t.Errorf("radius %v: area %.1f, want %.1f", radius, got, want)
		}
	}
	c.Reset(20, 20)
	c.Stroke([]Nib{nib(10, 10, 4)})
	if got := inkArea(&c); math.Abs(got-16*math.Pi) > 1 {
		t.Errorf("dot area %.1f", got)
	}
}

func TestSparsePointsGiveACurve(t *testing.T) {
	var c Coverage
	c.Reset(400, 400)
	var circle []Nib
	for i := range 17 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 8)
		circle = append(circle, nib(200+180*cos, 200+180*sin, 1.5))
	}
	c.Stroke(circle)
	for angle := 0.5; angle < 5.8; angle += 0.01 { // chords would miss by 3.5 pixels
		if sin, cos := math.Sincos(angle); c.Pix[int(200+180*sin)*400+int(200+180*cos)] < 128 {
			t.Fatalf("no ink on the circle at %.2f radians", angle)
		}
	}
}

func TestWildPointsAreLeftOut(t *testing.T) {
	var c Coverage
	c.Reset(9, 9)
	for _, wild := range []float64{math.NaN(), math.Inf(1), -1e300, 1e12} {
		c.Stroke([]Nib{nib(wild, 50, 1), nib(40, wild, 1), nib(60, 60, 1), nib(wild, wild, wild)})
	}
	if area := inkArea(&c); area != 0 {
		t.Errorf("drew %v pixels", area)
	}
}

func TestPNGRoundTrip(t *testing.T) {
	box, rng := image.Rect(0, 0, 301, 97), chance.New(1)
	gray, translucent, opaque := image.NewGray(box), image.NewNRGBA(box), image.NewRGBA(box)
	paletted := image.NewPaletted(box, color.Palette{color.White, color.NRGBA{9, 8, 7, 100}})
	for i := range opaque.Pix {
		v := uint8(rng.Uint32())
		gray.Pix[i/4], paletted.Pix[i/4], translucent.Pix[i], opaque.Pix[i] = v, v%2, v, v
		if i%4 == 3 {
			opaque.Pix[i] = 255
		}
	}
	encoder := PNG{DPI: 300, Text: []Text{SyntheticMark}}
	for _, want := range []image.Image{gray, gray.SubImage(image.Rect(5, 6, 50, 60)), paletted, translucent, opaque, (*image.Alpha)(gray)} {
		encoder.Noisy = !encoder.Noisy
		file := encoder.Bytes(want)
		got, err := png.Decode(bytes.NewReader(file))
		if err != nil || got.Bounds().Size() != want.Bounds().Size() || !bytes.Contains(file, []byte(SyntheticMark.Value)) {
			t.Fatalf("%T: %v", want, err)
		}
		origin, straight := want.Bounds().Min, color.NRGBAModel.Convert
		for y := range got.Bounds().Dy() {
			for x := range got.Bounds().Dx() {
				if straight(got.At(x, y)) != straight(want.At(x+origin.X, y+origin.Y)) {
					t.Fatalf("%T differs at %d, %d", want, x, y)
				}
			}
		}
	}
}

func TestVectorKernelMatchesPlain(t *testing.T) {
	rng := chance.New(2)
	var c Coverage
	for range 500 {
		c.Reset(1+rng.IntN(70), 1+rng.IntN(40))
		nibs := make([]Nib, 1+rng.IntN(6))
		for i := range nibs {
			nibs[i] = nib(80*rng.Float64()-5, 50*rng.Float64()-5, 6*rng.Float64())
			nibs[i].Density = 1.2 * rng.Float64()
		}
		c.Stroke(nibs)
		plain := make([]uint8, len(c.Pix))
		fillPlain(plain, c.Width, c.capsules)
		if !bytes.Equal(plain, c.Pix) {
			t.Fatalf("pixels differ for %v", nibs)
		}
	}
}

func TestPhotographKeepsItsColours(t *testing.T) {
	rng := chance.New(4)
	var encoder PNG
	for _, size := range []image.Point{{1, 1}, {33, 7}, {64, 10}} {
		want := image.NewYCbCr(image.Rectangle{Max: size}, image.YCbCrSubsampleRatio420)
		for _, plane := range [][]uint8{want.Y, want.Cb, want.Cr} {
			for i := range plane {
				plane[i] = uint8(rng.Uint32())
			}
		}
		got, err := png.Decode(bytes.NewReader(encoder.Bytes(want)))
		if err != nil {
			t.Fatal(err)
		}
		for i := range size.X * size.Y {
			a, b := got.At(i%size.X, i/size.X).(color.RGBA), color.RGBAModel.Convert(want.At(i%size.X, i/size.X)).(color.RGBA)
			for _, miss := range []int{int(a.R) - int(b.R), int(a.G) - int(b.G), int(a.B) - int(b.B)} {
				if miss < -1 || miss > 1 {
					t.Fatalf("pixel %d of %v is %v, want %v", i, size, a, b)
				}
			}
		}
	}
}

func TestRunsOfEveryLengthRoundTrip(t *testing.T) {
	rng := chance.New(5)
	encoder := PNG{Clean: true}
	for _, width := range []int{1, 7, 8, 300, 70_000} {
		want := image.NewGray(image.Rect(0, 0, width, 1+200_000/width))
		for at, run := 0, 1; at < len(want.Pix); at, run = at+run, run%600+1 {
			copy(want.Pix[at:], bytes.Repeat([]byte{uint8(rng.Uint32())}, run))
		}
		got, err := png.Decode(bytes.NewReader(encoder.Bytes(want)))
		if err != nil || !bytes.Equal(got.(*image.Gray).Pix, want.Pix) {
			t.Fatalf("%d pixels wide: %v", width, err)
		}
	}
}
