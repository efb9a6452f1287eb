package studio

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ductus/ductus/cmd/internal/studio/workspace"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/segment"
	"github.com/ductus/ductus/verify"
)

func (c client) review(hand string) review {
	return call[review](c, "GET", c.hand(hand)+"/cuts?count=100", nil)
}

func letterIn(hand, text string) letter {
	return letter{styledHand: styledHand{Hand: hand}, Text: text}
}

func TestRejectedLetterIsNotLearned(t *testing.T) {
	c := newClient(t)
	c.add("Ann", onPad("quick", "brown", "back")...)
	all := c.review("Ann").Samples
	quick := all[slices.IndexFunc(all, func(s cutSample) bool { return s.Ink.Text == "quick" })]
	var labels [][]int
	for _, stroke := range quick.Ink.Strokes {
		for i, char := range stroke.Char {
			if char == 0 {
				stroke.Char[i] = samples.NoChar
			}
		}
		labels = append(labels, stroke.Char)
	}
	path := c.hand("Ann") + "/samples/" + quick.ID
	c.refuses("PUT", path, correction{Text: "quick", Labels: [][]int{{0}}}, "do not fit")
	c.refuses("PUT", path, correction{Text: "q", Labels: labels}, "the text has 1")
	c.refuses("PUT", path, correction{Text: " "}, "empty")
	call[any](c, "PUT", path, correction{Text: "quick", Labels: labels})
	if chars := call[progress](c, "GET", c.hand("Ann"), nil).Chars; chars["q"] != 0 || chars["u"] != 1 {
		t.Errorf("the coverage is %v", chars)
	}
	fromFile, _, err := model.Learn(c.saved("Ann"), segment.Options{})
	for _, hand := range []*model.Hand{must(fromFile, err), must(model.Load(filepath.Join(c.dir, "hands", "Ann.hand")))} {
		if got := string(hand.Borrowed("quick")); got != "q" {
			t.Errorf("the hand borrows %q, want the rejected q", got)
		}
	}
	call[any](c, "PUT", path, correction{Text: "quick"})
	if got := call[preview](c, "POST", "preview", letterIn(c.own("Ann"), "quick")).Borrowed; len(got) > 0 {
		t.Errorf("after a fresh cut the hand borrows %q", got)
	}
}

func TestImport(t *testing.T) {
	c, words := newClient(t), promptedWords(3)
	if first, again := c.add("Ann", words...), c.add("Ann", words...); first.Added != 3 || again.Added != 0 {
		t.Errorf("added %d samples and then %d, want 3 and 0", first.Added, again.Added)
	}
	path := c.hand("Ann") + "/files"
	c.refuses("POST", path, files{inkFile("good.jsonl", written("new")), {Name: "bad.bin", Data: []byte{0, 1}}}, "bad.bin")
	c.refuses("POST", path, files{{Name: "huge.csv", Data: make([]byte, maxUploadBytes)}}, "64 MB")

	second := written("lazy dog")
	second.Transform(samples.Translation(samples.Point{Y: 4}))
	page := inkFile("page.jsonl", samples.Ink{Strokes: append(written("brown fox").Strokes, second.Strokes...)})
	call[any](c, "POST", path, files{page, {Name: "page.txt", Data: []byte("brown fox\r\nlazy dog\r\n")}})
	var iam strings.Builder
	for _, stroke := range onPad("over")[0].Strokes {
		iam.WriteString("<Stroke>")
		for _, point := range stroke.Points {
			fmt.Fprintf(&iam, `<Point x="%g" y="%g"/>`, point.X, point.Y)
		}
		iam.WriteString("</Stroke>")
	}
	call[any](c, "POST", path, files{
		{Name: "a01-000u-02.xml", Data: []byte("<WhiteboardCaptureSession><StrokeSet>" + iam.String() + "</StrokeSet></WhiteboardCaptureSession>")},
		{Name: "a01-000u.txt", Data: []byte("OCR:\n\njumps over\n\nCSR:\n\njumps\nover\n")},
	})
	c.expectSaved("Ann", append(textsOf(words), "brown fox", "lazy dog", "over")...)
}

func TestOnlyLearnedWordsCount(t *testing.T) {
	c := newClient(t)
	dot := samples.Ink{Text: "marvellous", Strokes: []samples.Stroke{{Points: samples.Path{{X: 1, Y: 1}}}}}
	c.refuses("POST", c.hand("Ann")+"/samples", dot, "only a dot")
	c.refuses("POST", c.hand("Ann")+"/files", files{inkFile("dot.jsonl", dot)}, "nothing was added")
	c.expectSaved("Ann")
	if got := c.add("Ann", append(onPad("quick", "brown"), dot)...); got.Doubtful != 1 {
		t.Errorf("%d of the samples are called doubtful, want the dot", got.Doubtful)
	}
	if got := call[progress](c, "GET", c.hand("Ann"), nil); got.Words != 2 || got.LeftOut != 1 || got.Chars["m"] != 0 {
		t.Errorf("two words and a dot count as %+v", got)
	}
}

func TestLargerHandCopiedOverIsKept(t *testing.T) {
	c := newClient(t)
	c.add("Ann", onPad("quick")...)
	path, later := filepath.Join(c.dir, "hands", "Ann.hand"), time.Now().Add(time.Minute)
	must(0, errors.Join(os.WriteFile(path, learnedHand(), 0o600), os.Chtimes(path, later, later)))
	copied := examplesIn(must(model.Load(path)))
	c.add("Ann", onPad("brown")...)
	if got := examplesIn(must(model.Load(path))); got != copied+10 {
		t.Errorf("a hand of %d examples and two words became one of %d", copied, got)
	}
}

func TestUndoLeavesOtherChanges(t *testing.T) {
	c := newClient(t)
	first := c.add("Ann", onPad("one", "two")...)
	second := c.add("Ann", onPad("three")...)
	path := c.hand("Ann")
	call[any](c, "PUT", path+"/name", "Anna")
	call[any](c, "POST", "undo/"+first.Undo, nil)
	c.expectSaved("Anna", "three")
	call[any](c, "PUT", path+"/samples/"+c.review("Anna").Samples[0].ID, correction{Text: "there"})
	c.refuses("POST", "undo/"+second.Undo, nil, "changed since")

	deleted := call[changed](c, "DELETE", path, nil)
	c.add("Anna", onPad("four")...)
	c.refuses("POST", path+"/samples", onPad("stale")[0], "has been deleted")
	call[any](c, "POST", "undo/"+deleted.Undo, nil)
	c.expectSaved("Anna", "four")
	c.expectSaved("Anna 2", "there")
}

func TestDamagedFilesAreNotOverwritten(t *testing.T) {
	for name, damaged := range map[string][]byte{
		"samples/Ann.jsonl": append(inkFile("", written("one")).Data, "{oops\n"...), "hands/Ann.hand": learnedHand()[:99],
	} {
		c := newClient(t)
		must(0, os.WriteFile(filepath.Join(c.dir, name), damaged, 0o600))
		c.refuses("POST", c.hand("Ann")+"/samples", onPad("three")[0], filepath.Base(name))
		if !bytes.Equal(must(os.ReadFile(filepath.Join(c.dir, name))), damaged) {
			t.Errorf("%s was changed", name)
		}
	}
}

func TestConcurrentWritersLoseNothing(t *testing.T) {
	c := newClient(t)
	path, hand := c.hand("Ann"), c.own("Ann")
	var group sync.WaitGroup
	for _, ink := range promptedWords(8) {
		group.Go(func() {
			c.send("POST", path+"/samples", ink)
			c.send("POST", "preview", letterIn(hand, "a"))
		})
	}
	group.Wait()
	if got := c.review("Ann").Total; got != 8 {
		t.Errorf("%d of 8 samples were kept", got)
	}
}

func TestRequestsNameNoPath(t *testing.T) {
	c := newClient(t)
	outside := filepath.Join(filepath.Dir(c.dir), "outside.hand")
	must(0, model.Random(1).Save(outside))
	for _, name := range []string{outside, "clara+" + outside, "my:../../outside", "my:" + strings.TrimSuffix(outside, ".hand")} {
		c.refuses("POST", "preview", letterIn(name, "a"), "")
	}
	for _, name := range []string{"../../outside", `..\x`, ".lock", "a\x00", strings.Repeat("a", 51)} {
		c.refuses("POST", "hands", name, "cannot be a name")
		c.refuses("PUT", c.signer("Dan")+"/name", name, "cannot be a name")
		c.refuses("PUT", "notes/"+url.PathEscape(name), workspace.Note{}, "no note")
		c.refuses("GET", "notes/word/"+url.PathEscape(name), nil, "has been deleted")
	}
	c.refuses("POST", "preview", letter{Text: "a", Settings: map[string]string{"background": outside}}, "no page setting")
}

func TestFilesArePrivateAndDeletedWhole(t *testing.T) {
	c := newClient(t)
	call[any](c, "POST", "hand-files", files{{Name: "Ann.hand", Data: learnedHand()}})
	c.add("Ann", onPad("one")...)
	call[any](c, "PUT", "notes/word/"+c.owner(workspace.Hands, "Ann"), workspace.Note{Value: inkFile("", written("two")).Data})
	c.enrol("Ann", dan()[0])
	count := func() (files int) {
		must(0, filepath.WalkDir(c.dir, func(path string, entry fs.DirEntry, err error) error {
			if mode := must(entry.Info()).Mode(); mode.Perm()&0o077 != 0 && runtime.GOOS != "windows" {
				t.Errorf("%s has mode %v", path, mode)
			}
			if strings.HasPrefix(entry.Name(), "Ann.") {
				files++
			}
			return err
		}))
		return files
	}
	before := count()
	call[any](c, "DELETE", c.hand("Ann"), nil)
	call[any](c, "DELETE", c.signer("Ann"), nil)
	if after := count(); before != 5 || after != 0 {
		t.Errorf("%d files before deleting and %d after, want 5 and 0", before, after)
	}
	if _, err := workspace.Open(c.dir); err == nil {
		t.Error("a second studio opened the folder")
	}
}

func TestPagesAndFormats(t *testing.T) {
	c := newClient(t)
	c.add("Ann", promptedWords(3)...)
	l := letterIn(c.own("Ann")+"+iris@0.3", strings.Repeat("word\n", 7))
	l.Settings = map[string]string{"page": "place-card", "dpi": "50", "line-spacing": "10"}
	first, pages := call[preview](c, "POST", "preview", l), call[int](c, "POST", "page-count", l)
	l.Caret = new(len(l.Text))
	if last := call[preview](c, "POST", "preview", l); first.Page != 0 || !first.More || last.Page != pages-1 || last.More {
		t.Errorf("previewed page %d of %d, and at the end of the text page %d", first.Page, pages, last.Page)
	}
	names := map[string]bool{}
	for _, name := range render.FormatNames() {
		response := c.send("POST", "download/"+name, l)
		data, format := response.Body.Bytes(), must(render.ParseFormat(name))
		if format.ManyPages() {
			if got := response.Header().Get("Content-Type"); got != format.MediaType() {
				t.Errorf("%s came as %s: %.100s", name, got, data)
			}
		} else if files := must(zip.NewReader(bytes.NewReader(data), int64(len(data)))).File; len(files) != pages || names[files[0].Name] {
			t.Errorf("%d pages of %s came as %d files, from %s", pages, name, len(files), files[0].Name)
		} else {
			names[files[0].Name] = true
		}
	}
	c.refuses("POST", "preview", letter{Text: strings.Repeat("a ", maxTextBytes)}, "ductus write")
}

func TestScannedSignatures(t *testing.T) {
	c := newClient(t)
	path, first := c.signer("Dan"), scanFile("1.png", dan()[0])
	c.refuses("POST", path+"/verify", files{first}, "enrol a signature first")
	got := call[enrolled](c, "POST", path+"/references", files{first, scanFile("2.png", dan()[1]), first})
	if len(got.Added) != 2 || got.Added[1].ID != c.references("Dan")[1] {
		t.Errorf("two scans and a copy gave the references %v", got.Added)
	}
	c.refuses("POST", path+"/references", files{inkFile("pen.jsonl", dan()[2])}, "pen.jsonl is pen ink, and the other references are pictures")
	if got := call[verdict](c, "POST", path+"/verify", files{scanFile("eve.png", eve()[0])}); got.Decision != verify.Forgery {
		t.Errorf("a stranger's signature is %s", got.Decision)
	}
	if testing.Short() {
		return
	}
	trials := call[map[string][]trial](c, "POST", path+"/attacks", 1)
	if variant, stranger := trials["variants"][0], trials["forgeries"][0]; variant.Ink == nil || variant.Score <= stranger.Score {
		t.Errorf("a variant of the scans scores %g (%s), and a stranger %g", variant.Score, variant.Problem, stranger.Score)
	}
}
