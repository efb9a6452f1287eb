package offline

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/ductus/ductus/verify/internal/document"

	"github.com/fogleman/gg"
	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/samples"
)

func encoded(picture image.Image, encode func(io.Writer, image.Image) error) []byte {
	var file bytes.Buffer
	return must(&file, encode(&file, picture)).Bytes()
}

func asJPEG(w io.Writer, picture image.Image) error { return jpeg.Encode(w, picture, nil) }

func TestEveryKindOfPictureGivesTheSameSignature(t *testing.T) {
	path, rng := scrawl(1, 0), chance.New(1)
	plain := scan(path, 1, 0).Image()
	shade := func(f func(x, y int, level float64) float64) []byte { return encoded(shaded(plain, f), bmp.Encode) }
	transparent := image.NewNRGBA(plain.Bounds())
	sideways := image.NewGray(image.Rect(0, 0, 300, 560))
	for i, level := range shaded(plain, func(_, _ int, level float64) float64 { return level }).Pix {
		transparent.SetNRGBA(i%560, i/560, color.NRGBA{B: 120, A: ^level})
		sideways.SetGray(i/560, 559-i%560, color.Gray{level})
	}
	const turnedRight = "\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00"
	form := scan(path, 1, 0)
	form.SetLineWidth(2)
	form.DrawRectangle(8, 8, 544, 284)
	form.DrawLine(8, 170, 552, 176)
	form.Stroke()

	want := signed(1, 0)
	for name, file := range map[string][]byte{
		"jpeg":        encoded(plain, asJPEG),
		"tiff":        encoded(plain, func(w io.Writer, p image.Image) error { return tiff.Encode(w, p, nil) }),
		"transparent": encoded(transparent, png.Encode),
		"exif":        slices.Insert(encoded(sideways, asJPEG), 2, []byte(turnedRight)...),
		"small":       encoded(scan(path, 0.4, 0).Image(), bmp.Encode),
		"large":       encoded(scan(path, 2.5, 0).Image(), bmp.Encode),
		"ruled":       encoded(form.Image(), bmp.Encode),
		"two-level":   shade(func(_, _ int, level float64) float64 { return 255 * math.Round(level/255) }),
		"faint":       shade(func(_, _ int, level float64) float64 { return 170 + level/5 }),
		"negative":    shade(func(_, _ int, level float64) float64 { return 220 - 0.8*level }),
		"shadow": shade(func(x, y int, level float64) float64 {
			return (60+0.7*level)*(0.5+float64(y)/900+0.15*float64(x/280)) + 3*rng.NormFloat64()
		}),
		"pattern": shade(func(x, y int, level float64) float64 {
			return min(level+30, 240-70*math.Round(max(math.Sin(float64(y)/2+2*math.Sin(float64(x)/15))-0.2, 0)))
		}),
		"dots":   shade(func(x, y int, level float64) float64 { return level * float64(min(x%6+y%6, 1)) }),
		"specks": shade(func(_, _ int, level float64) float64 { return level * float64(min(rng.IntN(500), 1)) }),
	} {
		got, err := decode(file)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if cost := mutualCost(got, want); cost > 22 {
			t.Errorf("%s: differs from the plain scan by %.0f bits a patch", name, cost)
		}
	}
}

func TestBrokenStrokesAreRepaired(t *testing.T) {
	streaked := shaded(scan(scrawl(1, 0), 1, 0).Image(), func(x, _ int, level float64) float64 {
		if x%40 == 0 || level > 127 {
			return 255
		}
		return 0
	})
	if pieces := must(fromImage(streaked)).ink.Components(); len(pieces) != 1 {
		t.Errorf("%d pieces, want 1", len(pieces))
	}
}

func TestPicturesWithoutASignatureAreRefused(t *testing.T) {
	rng := chance.New(1)
	drawn := func(draw func(*gg.Context)) image.Image {
		page := gg.NewContext(300, 200)
		page.SetLineWidth(4)
		page.SetColor(color.Black)
		draw(page)
		return page.Image()
	}
	blank := drawn(func(*gg.Context) {})
	for name, picture := range map[string]image.Image{
		"empty": image.NewGray(image.Rectangle{}),
		"blank": blank,
		"black": image.NewGray(blank.Bounds()),
		"grain": shaded(blank, func(int, int, float64) float64 { return 200 + 8*rng.NormFloat64() }),
		"noise": shaded(blank, func(int, int, float64) float64 { return 255 * rng.Float64() }),
		"dot":   drawn(func(page *gg.Context) { page.DrawCircle(90, 90, 3); page.Fill() }),
		"dash":  drawn(func(page *gg.Context) { page.DrawLine(50, 50, 150, 120); page.Stroke() }),
		"box":   drawn(func(page *gg.Context) { page.DrawRectangle(20, 20, 260, 160); page.Stroke() }),
	} {
		if _, err := fromImage(picture); !errors.Is(err, document.ErrNoSignature) {
			t.Errorf("%s: got error %v", name, err)
		}
	}
	for _, path := range []samples.Path{nil, {{X: 1, Y: 1}}, {{}, {X: 9}}, {{}, {X: math.NaN(), Y: 2}}, {{}, {X: math.Inf(1), Y: 2}}} {
		if _, err := FromInk(samples.Ink{Strokes: []samples.Stroke{{Points: path}}}); err == nil {
			t.Errorf("ink %v was accepted", path)
		}
	}
}

func TestBadFilesNameTheirFault(t *testing.T) {
	small := encoded(image.NewGray(image.Rect(0, 0, 40, 40)), bmp.Encode)
	huge := slices.Clone(small)
	huge[19], huge[23] = 40, 40 // the second bytes of the width and the height
	for want, file := range map[string][]byte{"not a PNG": []byte("hello"), "damaged": small[:len(small)-99], "over the limit": huge} {
		if _, err := decode(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// FuzzScore checks that whatever is accepted as a signature can be scored.
func FuzzScore(f *testing.F) {
	model := Enroll(attempts(1, 2))
	f.Add([]byte{10, 10, 200, 40, 30, 90, 120, 5}, uint8(3))
	f.Add([]byte{0, 0, 255, 6, 0, 9}, uint8(1))
	f.Fuzz(func(t *testing.T, corners []byte, pen uint8) {
		page := gg.NewContext(256, 256)
		page.SetColor(color.Black)
		page.SetLineWidth(float64(pen%32) / 2)
		for i := 1; i < min(len(corners), 200); i += 2 {
			page.LineTo(float64(corners[i-1]), float64(corners[i]))
		}
		page.Stroke()
		probe, err := fromImage(page.Image())
		if err != nil {
			return
		}
		own := Enroll([]*Signature{probe})
		for _, score := range []float64{fused(model, probe), fused(own, model.kept[0])} {
			if math.IsNaN(score) || math.IsInf(score, 0) {
				t.Errorf("score %v", score)
			}
		}
	})
}

func TestOversizedFileIsRefused(t *testing.T) {
	if _, err := decode(make([]byte, picture.MaxBytes+1)); err == nil || !strings.Contains(err.Error(), "over 200 MB") {
		t.Errorf("got %v", err)
	}
}
