package verify_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"
	"sync"

	"github.com/fogleman/gg"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/verify"
)

var (
	black = color.RGBA{20, 20, 20, 255}
	blue  = color.RGBA{30, 45, 160, 255}
	red   = color.RGBA{210, 50, 60, 255}
)

// form is a sheet to print and write on.
type form struct{ *gg.Context }

func newForm(width, height int, paper color.Color) form {
	f := form{gg.NewContext(width, height)}
	f.SetColor(paper)
	f.Clear()
	return f
}

func (f form) print(text string, x, y, size float64, colour color.Color) {
	f.SetFontFace(must(opentype.NewFace(must(opentype.Parse(goregular.TTF)), &opentype.FaceOptions{Size: size, DPI: 72})))
	f.SetColor(colour)
	f.DrawString(text, x, y)
}

func (f form) stroke(width float64, colour color.Color) {
	f.SetLineWidth(width)
	f.SetColor(colour)
	f.Stroke()
}

// write fits ink into a box, and returns the box that it fills.
func (f form) write(ink samples.Ink, box image.Rectangle, pen float64, colour color.Color) image.Rectangle {
	bounds := ink.Bounds()
	scale := min(float64(box.Dx())/bounds.Width(), float64(box.Dy())/bounds.Height())
	top := float64(box.Max.Y) - scale*bounds.Height()
	for _, stroke := range ink.Strokes {
		f.NewSubPath()
		for _, p := range stroke.Points {
			f.LineTo(float64(box.Min.X)+scale*(p.X-bounds.Min.X), top+scale*(p.Y-bounds.Min.Y))
		}
	}
	f.stroke(pen, colour)
	return image.Rect(box.Min.X, int(top), box.Min.X+int(scale*bounds.Width()), box.Max.Y)
}

func (f form) stamp(colour color.Color) {
	f.DrawCircle(330, 270, 105)
	f.stroke(5, colour)
	f.print("RECEIVED", 250, 282, 33, colour)
}

func pngOf(picture image.Image) []byte {
	var file bytes.Buffer
	return must(&file, (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, picture)).Bytes()
}

// stored returns one of the first release's pen signatures, which stay the same whatever becomes of invented signers.
func stored(i int) samples.Ink {
	signatures := slices.Concat(must(verify.ReadAll([]string{"testdata/ada.jsonl"})), []*verify.Signature{must(verify.Read("testdata/v1/genuine.jsonl"))})
	ink, _ := signatures[i].Ink()
	return ink
}

// The indices of stored signatures: those before own are the same signer's.
const own, stranger = 5, 6

var signingBox = image.Rect(130, 130, 650, 330)

func signedSheet(ink samples.Ink, pen float64, colour color.Color) form {
	f := newForm(800, 460, color.White)
	f.write(ink, signingBox, pen, colour)
	return f
}

var chequeBox = image.Rect(1280, 480, 1720, 680)

// cheque returns a printed cheque, filled in with a line of scribbled words that differs with the number.
func cheque(number int) form {
	f := newForm(1900, 860, color.RGBA{222, 238, 232, 255})
	for y := 0.0; y < 860; y += 14 {
		f.NewSubPath()
		for x := 0.0; x <= 1900; x += 20 {
			f.LineTo(x, y+8*math.Sin(x/45))
		}
	}
	f.stroke(1.5, color.RGBA{175, 220, 200, 255})
	for i, text := range []string{"THE BANK OF NOWHERE", "Pay to the order of", "The sum of"} {
		f.print(text, 70, 110+130*float64(i), 38, black)
	}
	f.print("AUTHORISED SIGNATURE", 1310, 725, 30, black)
	f.print("0012345 6789 000456", 200, 810, 48, black)
	f.DrawRectangle(1480, 290, 340, 90)
	f.DrawLine(420, 245, 1820, 245)
	f.DrawLine(280, 375, 1420, 375)
	f.DrawLine(1230, 675, 1820, 675)
	f.stroke(3, black)
	rng := chance.New(uint64(number))
	for x := 320.0; x < 1250; x += 45 {
		f.NewSubPath()
		for letters := 3 + rng.IntN(4); letters > 0; letters-- {
			height := 18 + 30*math.Pow(rng.Float64(), 3)
			f.LineTo(x, 362)
			f.CubicTo(x+34, 362-1.5*height, x-8, 362-1.5*height, x+26, 360+4*rng.Float64())
			x += 26
		}
	}
	f.stroke(2.5, blue)
	return f
}

func signedCheque(i int) form {
	f := cheque(i)
	f.write(stored(i), chequeBox, 2.5, blue)
	return f
}

func enrolFrom(sheet func(i int) form) *verify.Template {
	var references []*verify.Signature
	for i := range own {
		references = append(references, scanOf(sheet(i).Image()))
	}
	return must(verify.Enroll(references))
}

var (
	fromPlain = sync.OnceValue(func() *verify.Template {
		return enrolFrom(func(i int) form { return signedSheet(stored(i), 4, black) })
	})
	fromCheques = sync.OnceValue(func() *verify.Template { return enrolFrom(signedCheque) })
)
