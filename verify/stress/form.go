package stress

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth"
	"github.com/ductus/ductus/synth/signature"
)

// form is a printed sheet with a place to sign. Lengths are in millimetres.
type form struct {
	render.Page
	colour color.NRGBA   // of what is printed next
	foot   samples.Point // where the middle of a signature's lower edge goes
}

// newForm returns a blank sheet with a margin all round a signature of the given size.
func newForm(width, height, margin float64) *form {
	return &form{
		Page:   render.Page{Width: width + 2*margin, Height: height + 2*margin},
		colour: color.NRGBA{20, 20, 20, 255}, foot: samples.Point{X: margin + width/2, Y: margin + height},
	}
}

func (f *form) print(text string, x, y, size float64, bold bool) {
	f.Labels = append(f.Labels, render.Label{Text: text, At: samples.Point{X: x, Y: y}, Size: size, Colour: f.colour, Bold: bold})
}

func (f *form) trace(path samples.Path, width float64) {
	f.Draw(samples.Stroke{Points: path}, render.Pen{Kind: render.Monoline, Colour: f.colour, Width: width})
}

func (f *form) rule(left, right, y float64) {
	f.trace(samples.Path{{X: left, Y: y}, {X: right, Y: y}}, 0.25)
}

func (f *form) frame(left, top, right, bottom float64) {
	f.rule(left, right, top)
	f.rule(left, right, bottom)
	for _, x := range []float64{left, right} {
		f.trace(samples.Path{{X: x, Y: top}, {X: x, Y: bottom}}, 0.25)
	}
}

// write fills in a field by hand, from a point of its baseline.
func (f *form) write(writer *synth.Writer, text string, x, y float64, rng *rand.Rand) {
	const xHeight = 2.3
	word, err := writer.Word(text, rng)
	if err != nil {
		return // a virtual writer has every character that the forms use
	}
	ink := word.Ink.Clone()
	ink.Transform(samples.Scaling(xHeight, xHeight).Then(samples.Translation(samples.Point{X: x, Y: y})))
	for _, stroke := range ink.Strokes {
		f.Draw(samples.Stroke{Points: stroke.Points, P: stroke.P}, render.Pen{Colour: f.colour, Width: 0.35})
	}
}

func (f *form) printed(perMillimetre float64) *image.RGBA {
	f.DPI = 25.4 * perMillimetre
	img, err := f.Image()
	if err != nil { // only a sheet of several metres cannot be drawn, and it is left blank
		blank := image.NewRGBA(image.Rect(0, 0, int(f.Width*perMillimetre), int(f.Height*perMillimetre)))
		draw.Draw(blank, blank.Rect, image.White, image.Point{}, draw.Src)
		return blank
	}
	return colourOf(img)
}

// signed returns the form with a signature on it, moved as little as will keep it on the sheet.
func (f *form) signed(c *cutting, perMillimetre float64) *image.RGBA {
	const halo = 3 // pixels around the marks that are still ink
	sheet := f.printed(perMillimetre)
	size, foot := c.extent.Size(), f.foot.Scale(perMillimetre)
	corner := image.Pt(min(int(foot.X)-size.X/2, sheet.Rect.Dx()-size.X-2*halo), max(int(foot.Y)-size.Y, halo))
	area := c.extent.Inset(-halo).Intersect(c.grey.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			at := image.Pt(x, y).Sub(c.extent.Min).Add(corner)
			clearness := min(1, float64(c.grey.GrayAt(x, y).Y)/float64(c.paper))
			dim := func(level uint8) uint8 { return uint8(clearness * float64(level)) }
			under := sheet.RGBAAt(at.X, at.Y)
			sheet.SetRGBA(at.X, at.Y, color.RGBA{dim(under.R), dim(under.G), dim(under.B), 255})
		}
	}
	return sheet
}

func pick[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }

func box(width, height float64, rng *rand.Rand) *form {
	f := newForm(width, height, 11)
	f.frame(3, 3, f.Width-3, f.Height-4-6*rng.Float64())
	f.print(pick(rng, "Sign inside the box", "Holder's signature", "Signature of applicant"), 4.5, 6.8, 2.6, false)
	return f
}

func caption(width, height float64, rng *rand.Rand) *form {
	f := newForm(width, height, 10)
	line := f.foot.Y - 0.2*height*rng.Float64()
	f.rule(4, f.Width-4, line)
	f.print(pick(rng, "Authorised signatory", "Signed for the tenant", "Signature and date"), 8, line+4, 3, false)
	return f
}

func dottedLine(width, height float64, rng *rand.Rand) *form {
	f := newForm(width, height, 8)
	line := f.foot.Y - height*(0.15+0.2*rng.Float64())
	for x := 2.0; x < f.Width-2; x += 1.2 {
		f.trace(samples.Path{{X: x, Y: line}}, 0.45)
	}
	return f
}

func stamp(width, height float64, rng *rand.Rand) *form {
	const radius, corners = 14, 48
	f := newForm(width, height, radius)
	f.colour = color.NRGBA{125, 85, 190, 255}
	centre := samples.Point{X: f.Width/2 + pick(rng, -0.35, 0.35)*width, Y: f.Height/2 + 2*rng.NormFloat64()}
	for _, r := range []float64{radius, radius - 1.6} {
		ring := make(samples.Path, corners+1)
		for i := range ring {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / corners)
			ring[i] = centre.Add(samples.Point{X: cos, Y: sin}.Scale(r))
		}
		f.trace(ring, 0.5)
	}
	for i, text := range []string{"ACCOUNTS", pick(rng, "RECEIVED", "APPROVED", "CHECKED"), fmt.Sprintf("No. %04d", rng.IntN(10_000))} {
		label := render.Label{Text: text, Size: 3.1, Bold: true}
		f.print(text, centre.X-label.Width()/2, centre.Y+4.6*float64(i)-3.4, label.Size, true)
	}
	return f
}

// cover returns the first page of a fax, which nobody signs.
func cover() *form {
	f := newForm(70, 30, 5)
	f.print("FAX", 6, 13, 7, true)
	f.print("To: Accounts department", 6, 23, 3.5, false)
	f.print("Pages: 2, including this one", 6, 30, 3.5, false)
	return f
}

// cheque returns a filled-in cheque of an invented bank. The book decides its print and the hand that fills it in.
func cheque(book uint64, rng *rand.Rand) *form {
	own := chance.New(book)
	f := newForm(170, 80, 0)
	f.foot = samples.Point{X: 130 + 3*rng.NormFloat64(), Y: 66 + rng.NormFloat64()}
	f.frame(2, 2, 168, 78)
	f.print(pick(own, "Specimen Savings Bank", "Example Mutual", "Bank of Nowhere"), 8, 12, 5.5, true)
	f.print(fmt.Sprintf("%d Sample Street, Testville", 1+own.IntN(90)), 8, 17, 2.6, false)
	f.print("Date", 118, 14, 3, false)
	f.rule(127, 162, 14.5)
	f.print("Pay", 8, 28, 3, false)
	f.rule(16, 120, 28.5)
	f.frame(126, 21, 162, 31)
	f.print("The sum of", 8, 39, 3, false)
	f.rule(27, 120, 39.5)
	f.print("Not negotiable. For tests only.", 8, 58, 2.6, false)
	f.rule(98, 162, 65)
	f.print("Account holder", 118, 69, 2.6, false)
	f.print(fmt.Sprintf("%06d   00-00-00   %08d", rng.IntN(1e6), own.IntN(1e8)), 14, 74, 4, true)

	writer := synth.NewWriter(model.Bundled(pick(own, model.BundledNames()...)))
	tens := 2 + rng.IntN(4)
	f.write(writer, fmt.Sprintf("%d/%d/25", 1+rng.IntN(28), 1+rng.IntN(12)), 130, 13.5, rng)
	f.write(writer, signature.RandomName(rng), 20, 27.5, rng)
	f.write(writer, fmt.Sprintf("%d0.00", tens), 131, 28.5, rng)
	f.write(writer, []string{"Twenty", "Thirty", "Forty", "Fifty"}[tens-2]+" only", 31, 38.5, rng)
	return f
}
