package render

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/ductus/ductus/samples"
)

var tick = samples.Stroke{Points: samples.Path{{X: 4, Y: 10}, {X: 8, Y: 15}, {X: 16, Y: 4}}, Char: []int{0, 1, 1}}

func encode(t *testing.T, page *Page, format Format) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := page.Write(&file, format); err != nil {
		t.Fatalf("%v: %v", format, err)
	}
	return file.Bytes()
}

func TestOnlySyntheticInkIsMarked(t *testing.T) {
	for format := range Format(len(formats)) {
		for _, synthetic := range []bool{false, true} {
			page := pageOf(Pen{}, tick)
			page.Ink.Text, page.Ink.Synthetic = "ab", synthetic
			if marked := bytes.Contains(bytes.ToLower(encode(t, page, format)), []byte("synthetic")); marked != synthetic {
				t.Errorf("%v: synthetic is %v, and marked is %v", format, synthetic, marked)
			}
		}
	}
}

func TestPNGStatesItsDPIAndCanBeTransparent(t *testing.T) {
	page := pageOf(Pen{Kind: Fineliner, Colour: color.NRGBA{200, 0, 0, 255}}, tick)
	page.Paper.Kind = Transparent
	file := encode(t, page, PNG)
	if perMetre := binary.BigEndian.Uint32(file[bytes.Index(file, []byte("pHYs"))+4:]); perMetre != 20_000 {
		t.Errorf("%d pixels a metre", perMetre)
	}
	img, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	if paper, ink := color.NRGBAModel.Convert(img.At(5, 5)).(color.NRGBA), color.NRGBAModel.Convert(img.At(120, 250)); paper.A != 0 || ink != page.Pen.Colour {
		t.Errorf("paper %v, ink %v", paper, ink)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestFaultsAreReported(t *testing.T) {
	for format := range Format(len(formats)) {
		if pageOf(Pen{}, tick).Write(fullDisk{}, format) == nil {
			t.Errorf("%v hides a failed write", format)
		}
	}
	for want, spoil := range map[string]func(*Page){
		"cannot be drawn": func(p *Page) { p.Width = math.NaN() },
		"lower the DPI":   func(p *Page) { p.Width, p.Height = 5000, 5000 },
		"no pen":          func(p *Page) { p.Pen.Kind = 99 },
		"line spacing":    func(p *Page) { p.Paper = Paper{Kind: Dotted, Spacing: 1e-9} },
	} {
		page := pageOf(Pen{}, tick)
		spoil(page)
		if err := page.Write(io.Discard, PNG); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestPlotterSettings(t *testing.T) {
	var file bytes.Buffer
	page, encoder := pageOf(Pen{}, tick), Encoder{Format: GCode, Plotter: Plotter{PenUp: "M5; G4 P0.2", PenDown: "M3 S90", Feed: 750}}
	if err := encoder.Encode(&file, page); err != nil {
		t.Fatal(err)
	}
	if want := "M5\nG4 P0.2\nG0 X4 Y10\nM3 S90\nG1 X8 Y5 F750\nG1 X16 Y16\nM5\nG4 P0.2\nG0 X0 Y0\n"; !strings.HasSuffix(file.String(), want) {
		t.Errorf("got\n%s", &file)
	}
	for _, bad := range []Plotter{{PenUp: "M5!"}, {PenDown: " ; "}, {PenUp: strings.Repeat("G4 P0 ", 20)}, {Feed: -1}} {
		if (&Encoder{Format: GCode, Plotter: bad}).Encode(io.Discard, page) == nil {
			t.Errorf("%+v was accepted", bad)
		}
	}
	if page.Width = 10; page.Write(io.Discard, GCode) == nil {
		t.Error("ink off the page was accepted")
	}
}

func TestSheetHoldsInkOfAnyUnit(t *testing.T) {
	huge := samples.Ink{Strokes: []samples.Stroke{tick.Clone()}}
	huge.Transform(samples.Scaling(1e6, 1e6))
	cells := []Cell{
		{Ink: huge, Label: `<b>"中"</b> and a label too long for its cell`},
		{Ink: samples.Ink{Strokes: []samples.Stroke{{Points: samples.Path{{X: 3, Y: 3}}}}}},
		{Ink: samples.Ink{Strokes: []samples.Stroke{{Points: samples.Path{{}, {X: 1e-3}}}}}},
		{},
	}
	for _, sameScale := range []bool{false, true} {
		page := Sheet(cells, SheetOptions{Tint: ByChar, SameScale: sameScale})
		if box := page.Ink.Bounds(); !(box.Min.X > 0 && box.Min.Y > 0 && box.Max.X < page.Width && box.Max.Y < page.Height) {
			t.Errorf("ink %v on a page of %v by %v", box, page.Width, page.Height)
		}
		if !slices.Equal(page.Colours[:2], []color.NRGBA{Palette(0), Palette(1)}) {
			t.Errorf("colours %v", page.Colours)
		}
		encode(t, page, PNG)
		encode(t, page, PDF)
		if bytes.Contains(encode(t, page, SVG), []byte("<b>")) {
			t.Error("a label became markup")
		}
	}
	if huge.Strokes[0].Points[0].X != 4e6 {
		t.Error("the cell's ink was changed")
	}
}

func TestBackdropIsUprightAndLosesItsMetadata(t *testing.T) {
	var photo bytes.Buffer
	if err := jpeg.Encode(&photo, image.NewGray(image.Rect(0, 0, 40, 20)), nil); err != nil {
		t.Fatal(err)
	}
	const exif = "Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00my address"
	turned := slices.Concat(photo.Bytes()[:2], []byte{0xff, 0xe1, 0, byte(len(exif) + 2)}, []byte(exif), photo.Bytes()[2:])
	picture, err := DecodeBackdrop(bytes.NewReader(turned), "photo.jpg")
	if err != nil || picture.Aspect() != 0.5 {
		t.Fatalf("%v, %v", picture, err)
	}
	page := pageOf(Pen{}, tick)
	page.Paper.Picture = picture
	if darkness(paint(t, page), 2, 2) < 0.95 || bytes.Contains(encode(t, page, PDF), []byte("my address")) {
		t.Error("the picture is missing, or its metadata is not")
	}
}

func TestBadBackdropsAreRefused(t *testing.T) {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, 1, 1))); err != nil {
		t.Fatal(err)
	}
	vast := file.Bytes()
	copy(vast[16:], "\x00\x00\xff\xff\x00\x00\xff\xff")
	binary.BigEndian.PutUint32(vast[29:], crc32.ChecksumIEEE(vast[12:29]))
	for want, data := range map[string][]byte{"smaller copy": vast, "not a PNG": []byte("hello"), "damaged": vast[:20]} {
		if _, err := DecodeBackdrop(bytes.NewReader(data), "x.png"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzParseColour(f *testing.F) {
	for _, seed := range []string{"#1a2b80", "f00", "Blue-Black", "teal", `red" onload="x`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if c, err := ParseColour(text); err == nil {
			if again, _ := ParseColour(hexColour(c)); again != c {
				t.Errorf("%q is %v, which reads back as %v", text, c, again)
			}
		}
	})
}
