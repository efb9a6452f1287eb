package pdf

import (
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"
)

// fileWith returns a page of 72 points square. Objects are numbered from 5.
func fileWith(entries, content string, objects ...string) []byte {
	objects = append([]string{
		"<</Type/Catalog/Pages 2 0 R>>", "<</Type/Pages/Count 1/Kids[3 0 R]>>",
		"<</Type/Page/Parent 2 0 R/MediaBox[0 0 72 72]/Contents 4 0 R" + entries + ">>", streamOf("", content),
	}, objects...)
	var file, table strings.Builder
	file.WriteString("%PDF-1.4\n")
	for i, object := range objects {
		fmt.Fprintf(&table, "%010d 00000 n \n", file.Len())
		fmt.Fprintf(&file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	const end = "%sxref\n0 %d\n0000000000 65535 f \n%strailer\n<</Size %[2]d/Root 1 0 R>>\nstartxref\n%[4]d\n%%%%EOF\n"
	return fmt.Appendf(nil, end, &file, len(objects)+1, &table, file.Len())
}

func streamOf(entries, content string) string {
	return fmt.Sprintf("<<%s/Length %d>>\nstream\n%s\nendstream", entries, len(content), content)
}

func firstPage(data []byte) (image.Image, error) {
	file, err := Open(data, 1_000_000)
	if err != nil {
		return nil, err
	}
	return file.Page(0)
}

func TestEachKindOfMarkLandsInTheTopLeftQuarter(t *testing.T) {
	const resources = "/Resources<</XObject<</X 5 0 R>>>>"
	for name, data := range map[string][]byte{
		"path":    fileWith("", `BT (a \) 0 0 72 72 re f) Tj ET 0 36 36 36 re f`),
		"stroke":  fileWith("", "20 w 10 54 m 26 54 l S"),
		"turned":  fileWith("/Rotate 270", "36 36 36 36 re f"),
		"form":    fileWith(resources, "q 1 0 0 1 0 36 cm /X Do Q", streamOf("/Subtype/Form/Matrix[36 0 0 36 0 0]", "0 0 1 1 re f")),
		"stencil": fileWith(resources, "72 0 0 72 0 0 cm /X Do", streamOf("/Subtype/Image/ImageMask true/Width 2/Height 2", "\x7f\xff")),
		"annotation": fileWith("/Annots[<</Rect[0 36 36 72]/AP<</N 5 0 R>>>>]", "",
			streamOf("/Subtype/Form/BBox[100 100 110 110]", "100 100 10 10 re f")),
	} {
		page, err := firstPage(data)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		side := page.Bounds().Dx()
		for _, quarter := range []image.Point{{1, 1}, {3, 1}, {1, 3}, {3, 3}} {
			dark := color.GrayModel.Convert(page.At(quarter.X*side/4, quarter.Y*side/4)).(color.Gray).Y < 128
			if dark != (quarter == image.Pt(1, 1)) {
				t.Errorf("%s: dark at %v is %v", name, quarter, dark)
			}
		}
	}
}

func TestAFormThatDrawsItselfIsRefused(t *testing.T) {
	if _, err := firstPage(fileWith("/Resources<</XObject<</X 5 0 R>>>>", "/X Do", streamOf("/Subtype/Form", "/X Do"))); err == nil {
		t.Error("no error")
	}
}

func FuzzContent(f *testing.F) {
	f.Add("q 2 0 0 2 0 0 cm 1 0 0 rg 0 0 m 9 9 9 0 5 5 c h B* Q /G gs <</A(b)>> BDC BI /W 1 ID x EI % end")
	f.Fuzz(func(t *testing.T, content string) {
		if _, err := firstPage(fileWith("", content)); err != nil && strings.Contains(err.Error(), "runtime error") {
			t.Error(err)
		}
	})
}
