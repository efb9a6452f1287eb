package paper

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ductus/ductus/internal/corpora"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
)

func save(path string, data []byte) {
	must(0, os.MkdirAll(filepath.Dir(path), 0o700))
	must(0, os.WriteFile(path, data, 0o600))
}

func listed(paths ...string) []Source {
	sources, _, err := List(paths)
	return must(sources, err)
}

func TestALineCutFromARuledPageLosesTheRuleAndItsNeighbours(t *testing.T) {
	t.Chdir(t.TempDir())
	options := pen(render.Ballpoint, render.Ruled)
	options.LineSpacing = 7.5
	whole := scene{hand: "peter", options: options}.shoot()
	box := whole.lines[1].Bounds()
	crop := image.Rect(int(box.Min.X)-10, int(box.Min.Y)-16, int(box.Max.X)+10, int(box.Max.Y)+16)
	var file bytes.Buffer
	must(0, png.Encode(&file, whole.image.(*image.Gray).SubImage(crop)))
	save("a.png", file.Bytes())
	save("a.gt.txt", []byte(strings.Split(letter, "\n")[1]))
	whole.lines[1].Transform(samples.Translation(samples.Point{X: -float64(crop.Min.X), Y: -float64(crop.Min.Y)}))
	photo{lines: whole.lines[1:2]}.checkInk(t, Read(listed("."), "")[0], 0.97)
}

func TestALayoutInAnotherUnitMarksItsLines(t *testing.T) {
	t.Chdir(t.TempDir())
	photo := scene{options: pen(render.Ballpoint, render.Ruled)}.shoot()
	size := photo.image.Bounds().Size()
	alto := fmt.Sprintf(`<alto><Page WIDTH="%d" HEIGHT="%d">`, 2*size.X, 2*size.Y)
	for i, text := range strings.Split(letter, "\n") {
		box := photo.lines[i].Bounds()
		alto += fmt.Sprintf(`<TextLine HPOS="%g" VPOS="%g" WIDTH="%g" HEIGHT="%g"><String CONTENT="%s"/></TextLine>`,
			2*box.Min.X, 2*box.Centre().Y-40, 2*box.Width(), 80.0, text)
	}
	save("a.jpg", photo.file().Data)
	save("a.xml", []byte(alto+"</Page></alto>"))
	found := Read(listed("a.xml"), "")[0]
	if photo.checkInk(t, found, 0.97); texts(found) != letter {
		t.Errorf("error %v, text:\n%s", found.Err, texts(found))
	}
}

func TestWritersOfTheSameNameStayApart(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"ann/lines/1", "ann/lines/2", "bob/lines/1"} {
		save(name+".png", nil)
		save(name+".gt.txt", []byte("a line"))
	}
	save("bob/letter.jpg", nil)
	var got []string
	for _, group := range ByWriter(listed("ann", "bob")) {
		got = append(got, fmt.Sprint(group[0].Writer, " ", len(group)))
	}
	if want := "ann-lines 2, bob-letter 1, bob-lines 1"; strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}

// TestRealPages counts the typed lines that some written line gets exactly.
func TestRealPages(t *testing.T) {
	paths := must(filepath.Glob(filepath.Join(corpora.Path(t, "pages"), "*.jpg")))
	var lines, lineForLine, running int
	for _, path := range paths {
		text := string(must(os.ReadFile(strings.TrimSuffix(path, ".jpg") + ".txt")))
		pages := must(Decode([]File{{path, must(os.ReadFile(path))}}, text))
		exact := func() (count int) {
			for line := range strings.Lines(text) {
				if strings.Contains("\n"+texts(pages[0])+"\n", "\n"+strings.Join(strings.Fields(line), " ")+"\n") {
					count++
				}
			}
			return count
		}
		lines, lineForLine = lines+strings.Count(text, "\n"), lineForLine+exact()
		Transcribe(pages, strings.ReplaceAll(text, "\n", " "))
		running += exact()
		if Transcribe(pages, letter+"\n"+strings.ToLower(letter)); failure(pages[0]) == nil {
			t.Errorf("%s takes the text of something else", path)
		}
	}
	if t.Logf("of %d lines, %d are right when typed line for line, and %d as running text", lines, lineForLine, running); running < lines*95/100 {
		t.Error("too few")
	}
}
