package studio

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ductus/ductus/cmd/internal/browsertest"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/inkfile"
)

// letterInk downloads the letter as ink.
func (v visitor) letterInk() samples.Ink {
	v.t.Helper()
	v.Fill("#format", "jsonl")
	saved := v.Download("#download")
	return must(inkfile.Decode(saved.Data, saved.Name))[0]
}

// wordShape is what stays of a word's writing wherever it stands, but for the slight drift of its line.
type wordShape struct {
	points int
	length float64
}

func (v visitor) wordShapes() []wordShape {
	ink := v.letterInk()
	shapes := make([]wordShape, len(strings.Fields(ink.Text)))
	for _, stroke := range ink.Strokes {
		shape := &shapes[len(strings.Fields(string([]rune(ink.Text)[:slices.Max(stroke.Char)+1])))-1]
		shape.points += len(stroke.Points)
		shape.length += stroke.Points.Length()
	}
	return shapes
}

func (v visitor) wordPlaces() []string {
	return browsertest.Eval[[]string](v.Page, `[...document.querySelectorAll("#words button")].map(({style}) => style.left + style.top)`)
}

func (v visitor) savedLetter() (l struct {
	Text     string
	Earlier  wording
	Settings map[string]string
}) {
	must(0, json.Unmarshal(must(os.ReadFile(filepath.Join(v.dir, "drafts", "letter.json"))), &l))
	return l
}

func TestWordKeepsItsWriting(t *testing.T) {
	const text = "over the hill and the river and the road to the little town"
	v := visit(t, "write")
	v.redrawn(func() { v.Fill("#text", text) })
	first, places := v.wordShapes(), v.wordPlaces()
	v.redrawn(func() { v.Click("#words button:nth-child(5)") })
	rewritten, moved := v.wordShapes(), v.wordPlaces()
	for i := range first {
		if (first[i] != rewritten[i]) != (i == 4) || i != 4 && places[i] != moved[i] {
			t.Errorf("rewriting word 4 took word %d from %v at %s to %v at %s", i, first[i], places[i], rewritten[i], moved[i])
		}
	}
	v.redrawn(func() { v.Fill("#text", "the "+text) })
	if takes := v.savedLetter().Earlier.Takes; len(takes) != 1 {
		t.Errorf("the rewritten words are now %v", takes)
	}
	alike := func(a, b wordShape) bool {
		return math.Abs(float64(a.points)/float64(b.points)-1) < 0.04 && math.Abs(a.length/b.length-1) < 0.02
	}
	if got := v.wordShapes()[1:]; !slices.EqualFunc(got, rewritten, alike) {
		t.Errorf("adding a word took the others' shapes from %v to %v", rewritten, got)
	}
}

func TestOlderTabKeepsTheLetter(t *testing.T) {
	older := visit(t, "write")
	older.freeze()
	newer := older.inNewTab("write")
	newer.Fill("#text", "Dear Sam")
	newer.settle()
	older.do(`[name="colour"][value="red"]`)
	newer.reload()
	for _, v := range []visitor{older, newer} {
		v.expect(`#text, [name="colour"]:checked`, "Dear Sam", "red")
	}
}

func TestHandsSlidersAndWordsAreKept(t *testing.T) {
	v := visit(t, "write")
	pick := func(hand string) { v.do(`#hands .chip:has([value^="` + hand + `"])`) }
	v.do("#invent")
	v.Click("#style summary")
	v.Fill(`[name="slant"]`, "-31")
	pick("iris")
	v.reload()
	pick("random:")
	v.expect(`[name="slant"]`, "-31")

	v.redrawn(func() { v.Click("#words button") })
	chosen := v.wordShapes()
	v.redrawn(func() { v.Click("#retake") })
	if slices.Equal(v.wordShapes(), chosen) {
		t.Error("Rewrite all changed nothing")
	}
	v.redrawn(func() { v.Click("#undo") })
	if !slices.Equal(v.wordShapes(), chosen) {
		t.Error("Undo did not bring the words back")
	}
}

func TestCaptureMoreOpensTheLettersHand(t *testing.T) {
	v := arrive(t)
	v.add("Ann", onPad("quick")...)
	v.add("Bob", onPad("brown")...)
	v.open("write")
	v.do(`#hands .chip:has([value="` + v.own("Bob") + `"])`)
	v.Click("#borrowed a")
	v.WaitFor("#capture-view")
	v.expect("#owner option:checked", "Bob")
}

func TestCroppedPDFIsThePreview(t *testing.T) {
	v := visit(t, "write")
	v.redrawn(func() { v.Fill(`[name="page"]`, "") })
	shown := browsertest.Eval[[2]float64](v.Page, `["--width", "--height"].map((side) => Number(document.querySelector("#sheet").style.getPropertyValue(side)))`)
	box := regexp.MustCompile(`/MediaBox ?\[ ?0 0 ([\d.]+) ([\d.]+)`).FindSubmatch(v.Download("#download").Data)
	for i, side := range shown {
		if got := must(strconv.ParseFloat(string(box[i+1]), 64)) * 25.4 / 72; math.Abs(got-side) > 0.1 {
			t.Errorf("a side of the PDF is %.1f mm, and of the preview %.1f", got, side)
		}
	}
}

func TestWriteSaysWhatIsWrong(t *testing.T) {
	v := visit(t, "write")
	v.Drop("main", file{Name: "note.txt", Data: []byte("\ufeff漢 snow\r\n字 and 漢")})
	v.WaitText("#write-notice", "字 漢")
	v.expect("#marks mark", "漢", "字", "漢")
	v.Click("#style summary")
	if got := v.Text(`[name="slant"]`); got != fmt.Sprintf("%.0f", model.Bundled(model.DefaultName).Style.Slant) {
		t.Errorf("without a page, the slant shows as %s", got)
	}
	v.Fill("#text", strings.Repeat("word\n", 30))
	v.Fill(`[name="page"]`, "150x100")
	v.Fill(`[name="page-height"]`, "60")
	v.settle()
	if got := v.Text(".pager span"); !regexp.MustCompile(`^Page \d+ of \d+$`).MatchString(got) {
		t.Errorf("the pager says %q", got)
	}
	v.Fill(`[name="size"]`, "10 20")
	v.WaitText("#write-notice", "Letter height, mm:")
	v.WaitFor(".mistake")
}

func TestWatchingFollowsThePen(t *testing.T) {
	v := visit(t, "write")
	v.redrawn(func() { v.Fill("#text", "a"+strings.Repeat("\n", 18)+"b") })
	v.Click("#zoom-in")
	v.redrawn(func() { v.Click("#watch") })
	v.Wait("document.querySelector('#table').scrollTop > 200")
}
