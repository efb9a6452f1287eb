package scan

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"strings"
	"time"

	"golang.org/x/image/vector"

	"github.com/ductus/ductus/internal/raster"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
)

var (
	printedPhrases = []string{
		"Name", "Address", "Date of birth", "Signature", "Remarks", "Please write clearly", "For office use only", "Reference no.",
		"Page 1 of 2", "Continue overleaf", "Amount", "Nom et prénom", "Fait à", "Ort, Datum", "Unterschrift", "Bemerkungen",
	}
	stampedWords = []string{"RECEIVED", "PAID", "COPY", "APPROVED", "FILED", "URGENT", "ENTERED", "REÇU LE", "PAYÉ", "EINGANG", "GEPRÜFT"}
	stampInks    = []color.NRGBA{{0xc0, 0x22, 0x2c, 0xff}, {0x24, 0x3c, 0xa8, 0xff}, {0x62, 0x2c, 0x9c, 0xff}, {0x20, 0x20, 0x28, 0xff}}
)

func anyOf[T any](choices []T, rng *rand.Rand) T { return choices[rng.IntN(len(choices))] }

// print adds a line of type along the top or the bottom, clear of the writing. On a cropped strip, the edge cuts through it.
func (s *Scanner) print(sheet *Sheet, look *Look, rng *rand.Rand) {
	const ascent, descent = 0.78, 0.24 // ems
	width, height := float64(sheet.Width), float64(sheet.Height)
	label := render.Label{Size: sheet.XHeight * (0.9 + 0.5*rng.Float64()), Bold: rng.IntN(4) == 0}
	phrases := []string{anyOf(printedPhrases, rng), anyOf(printedPhrases, rng), fmt.Sprintf("%06d", rng.IntN(1e6))}
	label.Text = strings.Join(phrases[:1+rng.IntN(len(phrases))], "    ")
	label.At.X = (width - label.Width()) * rng.Float64()
	above, below := (1+ascent)*label.Size, height-label.Size
	if writing := sheet.Ink.Bounds(); !writing.Empty() {
		above = min(above, writing.Min.Y+0.1*label.Size)
		below = max(below, writing.Max.Y+(ascent-descent)*label.Size)
	}
	label.At.Y = anyOf([]float64{above, below}, rng)
	s.fillContours(label.Outline(), samples.Scaling(1, 1))
	s.deposit(pigment{colour: color.NRGBA{0x18, 0x18, 0x1c, 0xff}, strength: look.Print}, rng)
}

// stamp adds a word and a date in a frame or a ring, anywhere and askew, in patchy ink.
func (s *Scanner) stamp(sheet *Sheet, look *Look, rng *rand.Rand) {
	size := sheet.XHeight * (1.6 + rng.Float64())
	day := time.Date(1975, time.January, 1+rng.IntN(55*365), 0, 0, 0, 0, time.UTC)
	word := render.Label{Text: anyOf(stampedWords, rng), Size: size, Bold: true}
	date := render.Label{Text: strings.ToUpper(day.Format(anyOf([]string{"02 Jan 2006", "02.01.2006"}, rng))), Size: 0.6 * size}
	word.At = samples.Point{X: -word.Width() / 2}
	date.At = samples.Point{X: -date.Width() / 2, Y: 0.8 * size}
	centre := samples.Point{X: float64(sheet.Width) * (0.1 + 0.8*rng.Float64()), Y: float64(sheet.Height) * (0.1 + 0.8*rng.Float64())}
	place := samples.Rotation(0.25 * rng.NormFloat64()).Then(samples.Translation(centre))
	s.fillContours(append(word.Outline(), date.Outline()...), place)

	x, y := max(word.Width(), date.Width())/2+0.4*size, 1.15*size
	border := samples.Path{{X: -x, Y: -y}, {X: x, Y: -y}, {X: x, Y: y}, {X: -x, Y: y}, {X: -x, Y: -y}}
	if rng.IntN(3) == 0 {
		border = nil
		for step := range 49 {
			sin, cos := math.Sincos(float64(step) * math.Pi / 24)
			border = append(border, samples.Point{X: 1.2 * x * cos, Y: 1.7 * y * sin})
		}
	}
	s.copied = s.copied[:0]
	for _, point := range border {
		s.copied = append(s.copied, raster.Nib{At: place.Apply(point), Radius: 0.05 * size, Density: 1})
	}
	s.coverage.Polyline(s.copied)
	s.deposit(pigment{colour: anyOf(stampInks, rng), strength: look.Stamp, grain: 1}, rng)
}

// fillContours adds shapes to the coverage.
func (s *Scanner) fillContours(contours []render.Contour, place samples.Affine) {
	box := samples.EmptyBox()
	for _, contour := range contours {
		samples.Path(contour).Transform(place)
		box = box.Union(samples.Path(contour).Bounds())
	}
	canvas := s.coverage.Alpha()
	patch := image.Rect(int(box.Min.X), int(box.Min.Y), int(box.Max.X)+1, int(box.Max.Y)+1).Intersect(canvas.Rect)
	if patch.Empty() {
		return
	}
	shapes := vector.NewRasterizer(patch.Dx(), patch.Dy())
	local := func(p samples.Point) (x, y float32) {
		return float32(p.X) - float32(patch.Min.X), float32(p.Y) - float32(patch.Min.Y)
	}
	for _, contour := range contours {
		shapes.MoveTo(local(contour[0]))
		for curve := contour[1:]; len(curve) > 0; curve = curve[3:] {
			x1, y1 := local(curve[0])
			x2, y2 := local(curve[1])
			x3, y3 := local(curve[2])
			shapes.CubeTo(x1, y1, x2, y2, x3, y3)
		}
	}
	shapes.Draw(canvas, patch, image.Opaque, image.Point{})
}
