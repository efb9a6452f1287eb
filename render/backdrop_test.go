package render

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"math"
	"os/exec"
	"strings"
	"testing"
)

// formPDF returns two pages. The first is cropped to 200 by 100 points and turned a quarter. Before turning, it has a black
// square at the bottom left, drawn in two streams, a printed red annotation at the top right, and a hidden one at the top left.
func formPDF() []byte {
	var data bytes.Buffer
	f := newPDFFile(&data)
	tree := f.Reserve()
	red := f.stream("/BBox[0 0 1 1]", []byte("1 0 0 rg 0 0 1 1 re f"))
	first := f.put(f.Reserve(), "/Type/Page/Parent %d 0 R/CropBox[50 50 250 150]/Rotate 90/Contents[%d 0 R %d 0 R]"+
		"/Annots[<</Subtype/Stamp/F 4/Rect[210 110 250 150]/AP<</N %d 0 R>>/Contents(secret)>><</Subtype/Stamp/F 6/Rect[50 110 90 150]/AP<</N %[4]d 0 R>>>>]",
		tree, f.Deflated("", []byte("50 50 40 40 re")), f.Deflated("", []byte("f")), red)
	second := f.put(f.Reserve(), "/Type/Page/Parent %d 0 R", tree)
	f.put(tree, "/Type/Pages/Count 2/Kids[%d 0 R %d 0 R]/MediaBox[0 0 300 300]/Resources<<>>", first, second)
	_ = f.close(f.put(f.Reserve(), "/Type/Catalog/Pages %d 0 R", tree), f.put(f.Reserve(), "/Author(secret)"))
	return data.Bytes()
}

func checkCorners(t *testing.T, img image.Image) {
	t.Helper()
	size, got := img.Bounds().Size(), ""
	for _, at := range []image.Point{{1, 1}, {9, 1}, {1, 9}, {9, 9}} {
		c := color.NRGBAModel.Convert(img.At(at.X*size.X/10, at.Y*size.Y/10)).(color.NRGBA)
		got += fmt.Sprintf("%x%x%x ", c.R>>4, c.G>>4, c.B>>4)
	}
	if got != "000 eec eec f00 " {
		t.Errorf("the corners are %s", got)
	}
}

func TestAPDFBackgroundLooksTheSameAsVectorsAndAsPixels(t *testing.T) {
	backdrops, err := DecodeBackdrops(bytes.NewReader(formPDF()), "form.pdf")
	if err != nil || len(backdrops) != 2 {
		t.Fatalf("%d pages: %v", len(backdrops), err)
	}
	size := backdrops[0].Millimetres()
	if math.Abs(size.X-100/pointsPerMM) > 1e-6 || math.Abs(size.Y-200/pointsPerMM) > 1e-6 {
		t.Errorf("the page is %v mm", size)
	}
	page := &Page{Width: size.X, Height: size.Y, DPI: 72, Paper: Paper{Picture: backdrops[0], Colour: color.NRGBA{0xe8, 0xe8, 0xc8, 0xff}}}
	img, err := page.Image()
	if err != nil {
		t.Fatal(err)
	}
	checkCorners(t, img)

	var pdf bytes.Buffer
	err = (&Encoder{Format: PDF}).EncodeAll(&pdf, func(yield func(*Page, error) bool) {
		if yield(page, nil) {
			yield(page, nil)
		}
	})
	if text := pdf.String(); err != nil || strings.Contains(text, "/Image") || strings.Contains(text, "secret") || strings.Count(text, "/Matrix") != 1 {
		t.Fatalf("the background is a picture, brings its notes, or is there twice: %v", err)
	}
	if _, err := exec.LookPath("pdftoppm"); err != nil {
		t.Skip("pdftoppm is not installed")
	}
	viewer := exec.Command("pdftoppm", "-r", "72", "-png", "-f", "2", "-")
	viewer.Stdin = &pdf
	shown, _ := viewer.CombinedOutput() // a complaint spoils the picture
	if img, err = png.Decode(bytes.NewReader(shown)); err != nil {
		t.Fatalf("pdftoppm says %.200q", shown)
	}
	checkCorners(t, img)
}

func TestAJPEGIsEmbeddedAsItIsButForItsMetadata(t *testing.T) {
	var plain, pdf bytes.Buffer
	img := image.NewGray(image.Rect(0, 0, 40, 30))
	for i := range img.Pix {
		img.Pix[i] = uint8(i * i)
	}
	if err := jpeg.Encode(&plain, img, nil); err != nil {
		t.Fatal(err)
	}
	tagged := "\xff\xd8\xff\xe1\x00\x08secret\xff\xfe\x00\x08secret" + plain.String()[2:] + "secret"
	backdrop, err := DecodeBackdrop(strings.NewReader(tagged), "photo.jpg")
	if err == nil {
		err = (&Page{Width: 40, Height: 30, Paper: Paper{Picture: backdrop}}).Write(&pdf, PDF)
	}
	if err != nil || !bytes.Contains(pdf.Bytes(), plain.Bytes()) || strings.Contains(pdf.String(), "secret") {
		t.Errorf("the picture has changed, or keeps its metadata: %v", err)
	}
}

func FuzzBackdropToPDF(f *testing.F) {
	f.Add(formPDF())
	f.Add([]byte("\xff\xd8\xff\xe1\x00\x04ab\xff\xda\x00\x02\xff\x00\xff\xd9"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if bare := withoutMetadata(data); len(bare) > len(data) {
			t.Error("the file has grown")
		}
		if backdrop, err := DecodeBackdrop(bytes.NewReader(data), "fuzz"); err == nil {
			_ = (&Page{Width: 40, Height: 30, Paper: Paper{Picture: backdrop}}).Write(new(bytes.Buffer), PDF)
		}
	})
}
