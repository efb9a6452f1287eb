package picture

import (
	"encoding/base64"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/image/draw"
)

func fixture(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func greyPages(t *testing.T, data []byte) (pages []*image.Gray) {
	t.Helper()
	if !Is(data[:HeadBytes]) {
		t.Error("not known as a picture")
	}
	err := DecodePages(data, func(p Picture, _, _ int) error {
		pages = append(pages, p.Grey(WorkingPixels))
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return pages
}

// inkOf returns the proportions of the box around the ink, and a thumbnail of that box.
func inkOf(grey *image.Gray) (aspect float64, thumbnail []uint8) {
	ink := Above(Negative(grey), 110)
	box, small := ink.Box(), NewGrey(40, 12)
	draw.BiLinear.Scale(small, small.Rect, ink.Image(), box, draw.Src, nil)
	return float64(box.Dx()) / float64(box.Dy()), small.Pix
}

// Every file shows the signature of control.png on its last page.
func TestEveryWayOfSavingShowsTheSameSignature(t *testing.T) {
	control := fixture(t, "control.png")
	wantAspect, want := inkOf(greyPages(t, control)[0])
	files := map[string][]byte{"data URL": []byte("\ufeff\"data:image/png;base64," + base64.StdEncoding.EncodeToString(control) + "\"\r\n")}
	entries, _ := os.ReadDir("testdata")
	for _, entry := range entries {
		if Named(entry.Name()) {
			files[entry.Name()] = fixture(t, entry.Name())
		}
	}
	for name, data := range files {
		t.Run(name, func(t *testing.T) {
			pages := greyPages(t, data)
			if several := strings.HasPrefix(name, "two-pages"); several != (len(pages) == 2) {
				t.Fatalf("%d pages", len(pages))
			}
			last := pages[len(pages)-1]
			if last.Pix[0] < 200 {
				t.Error("the paper is dark")
			}
			aspect, got := inkOf(last)
			difference := 0
			for i := range got {
				difference += int(max(got[i], want[i]) - min(got[i], want[i]))
			}
			if ratio := aspect / wantAspect; ratio < 0.94 || ratio > 1.06 || difference > 8*len(got) {
				t.Errorf("proportions %.2f, want %.2f; levels differ by %d", aspect, wantAspect, difference/len(got))
			}
		})
	}
}

func TestWhatCannotBeReadSaysHowToSaveIt(t *testing.T) {
	for data, want := range map[string]string{
		"\x00\x00\x00\x18ftypheic\x00\x00\x00\x00": "save it as JPEG",
		"%PDF-1.4\n":                 "save its pages as JPEG or PNG",
		"data:image/png;base64,@@@@": "copy the whole",
		"II*\x00\x08\x00\x00\x00":    "damaged",
	} {
		if err := Decode([]byte(data), nil); !Is([]byte(data)) || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", data, err, want)
		}
	}
	for _, ink := range []string{"", `{"strokes": []}`, "data:image/svg+xml;base64,AAAA", "BM,x,y\n1,2,3\n4,5,6\n"} {
		if Is([]byte(ink)) {
			t.Errorf("%q is taken for a picture", ink)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, name := range []string{"group3-2d.tif", "group4-tiles.tif", "jpeg-strips.tif", "fax.pdf", "two-pages-turned.pdf", "exif-orientation6.webp"} {
		f.Add(fixture(f, name))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		_ = DecodePages(data, func(p Picture, _, _ int) error {
			if size := p.Size(); size.X*size.Y > MaxPixels {
				t.Errorf("%v pixels", size)
			}
			return nil
		})
	})
}
