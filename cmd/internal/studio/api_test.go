package studio

import (
	"archive/zip"
	"bytes"
	"image/png"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/ductus/ductus/cmd/internal/studio/workspace"
	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/inkfile"
	"github.com/ductus/ductus/segment"
	"github.com/ductus/ductus/synth/signature"
	"github.com/ductus/ductus/verify"
)

type reviewed struct {
	Total, Doubtful int
	Samples         []cutSample
}

func (c client) review() reviewed { return call[reviewed](c, "GET", "hands/Ann/cuts?count=100", nil) }

func (c client) add(inks ...samples.Ink) int {
	return call[int](c, "POST", "hands/Ann/files", []upload{{"words.jsonl", jsonLines(inks...)}})
}

func TestRejectedLetterIsNotLearned(t *testing.T) {
	c := newClient(t)
	c.add(written("quick"), written("brown"), written("back"))
	all := c.review().Samples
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
	path := "hands/Ann/samples/" + quick.ID
	c.refuses("PUT", path, map[string]any{"text": "quick", "labels": [][]int{{0}}}, "do not fit")
	c.refuses("PUT", path, map[string]any{"text": "q", "labels": labels}, "the text has 1")
	c.refuses("PUT", path, map[string]any{"text": " "}, "empty")
	call[any](c, "PUT", path, map[string]any{"text": "quick", "labels": labels})

	fromFile, _, err := model.Learn(must(inkfile.Read(filepath.Join(c.dir, "samples", "Ann.jsonl"))), segment.Options{})
	for _, hand := range []*model.Hand{must(fromFile, err), must(model.Load(filepath.Join(c.dir, "hands", "Ann.hand")))} {
		if got := string(hand.Borrowed("quick")); got != "q" {
			t.Errorf("the hand borrows %q, want the rejected q", got)
		}
	}
	if chars := call[progress](c, "GET", "hands/Ann", nil).Chars; chars["q"] != 0 || chars["u"] != 1 {
		t.Errorf("the coverage is %v", chars)
	}
	call[any](c, "PUT", path, map[string]any{"text": "quick"})
	if got := call[preview](c, "POST", "preview", letter{Text: "quick", Hand: "my:Ann"}).Borrowed; got != "" {
		t.Errorf("after a fresh cut the hand borrows %q", got)
	}
}

func TestImport(t *testing.T) {
	c, words := newClient(t), promptedWords(3)
	if first, again := c.add(words...), c.add(words...); first != 3 || again != 0 {
		t.Errorf("added %d samples and then %d, want 3 and 0", first, again)
	}
	const files = "hands/Ann/files"
	c.refuses("POST", files, []upload{{"good.jsonl", jsonLines(written("new"))}, {"photo.jpg", []byte("\xff\xd8\xff")}}, "photo.jpg")
	c.refuses("POST", files, []upload{{"huge.csv", make([]byte, maxUploadBytes)}}, "64 MB")

	second := written("lazy dog")
	second.Transform(samples.Translation(samples.Point{Y: 4}))
	page := upload{"page.jsonl", jsonLines(samples.Ink{Strokes: append(written("brown fox").Strokes, second.Strokes...)})}
	c.refuses("POST", files, []upload{page}, "no transcript")
	if added := call[int](c, "POST", files, []upload{page, {"page.txt", []byte("brown fox\r\nlazy dog\r\n")}}); added != 2 {
		t.Errorf("a page of two lines gave %d samples", added)
	}
	if got := c.review(); got.Total != 5 {
		t.Errorf("the hand has %d samples, want 5", got.Total)
	}
}

func TestUnusableSampleCanBeDeleted(t *testing.T) {
	c := newClient(t)
	dot := samples.Ink{Text: "marvellous", Strokes: []samples.Stroke{{Points: samples.Path{{X: 1, Y: 1}}}}}
	id := call[string](c, "POST", "hands/Ann/samples", dot)
	if got := c.review(); got.Doubtful != 1 || got.Samples[0].Doubt == "" {
		t.Errorf("a dot is reviewed as %+v", got)
	}
	call[any](c, "DELETE", "hands/Ann/samples/"+id, nil)
	c.refuses("POST", "preview", letter{Text: "a", Hand: "my:Ann"}, "no samples yet")
}

func TestDamagedSamplesAreNotOverwritten(t *testing.T) {
	c := newClient(t)
	c.add(written("one"))
	path, damaged := filepath.Join(c.dir, "samples", "Ann.jsonl"), append(jsonLines(written("one")), "{oops\n"...)
	must(0, os.WriteFile(path, damaged, 0o600))
	c.refuses("POST", "hands/Ann/samples", written("three"), "line 2")
	if !bytes.Equal(must(os.ReadFile(path)), damaged) {
		t.Error("the file was changed")
	}
}

func TestConcurrentWritersLoseNothing(t *testing.T) {
	c := newClient(t)
	var group sync.WaitGroup
	for _, ink := range promptedWords(8) {
		group.Go(func() {
			c.send("POST", "hands/Ann/samples", ink)
			c.send("POST", "preview", letter{Text: "a", Hand: "my:Ann"})
		})
	}
	group.Wait()
	if got := c.review().Total; got != 8 {
		t.Errorf("%d of 8 samples were kept", got)
	}
}

func TestRequestsNameNoPath(t *testing.T) {
	c := newClient(t)
	outside := filepath.Join(filepath.Dir(c.dir), "outside.hand")
	must(0, model.Random(1).Save(outside))
	for _, name := range []string{outside, "clara+" + outside, "my:../../outside", "my:" + strings.TrimSuffix(outside, ".hand")} {
		c.refuses("POST", "preview", letter{Text: "a", Hand: name}, "")
	}
	for _, name := range []string{"../../outside", `..\x`, ".lock", "a\x00", "a+b", strings.Repeat("a", 51)} {
		escaped := url.PathEscape(name)
		c.refuses("POST", "hands/"+escaped+"/samples", written("a"), "cannot be a name")
		c.refuses("DELETE", "hands/"+escaped, nil, "cannot be a name")
		c.refuses("GET", "signers/"+escaped, nil, "cannot be a name")
		c.refuses("PUT", "drafts/"+escaped+"/Ann", written("a"), "no pad")
	}
	c.refuses("POST", "preview", letter{Text: "a", Settings: map[string]string{"background": outside}}, "no page setting")
}

func TestFilesArePrivateAndDeletedWhole(t *testing.T) {
	c := newClient(t)
	c.add(written("one"))
	c.review()
	call[any](c, "PUT", "drafts/word/Ann", written("two"))
	call[any](c, "POST", "signers/Ann/references", []upload{{"a.jsonl", jsonLines(inventedPerson(0).Genuine[0])}})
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
	call[any](c, "DELETE", "hands/Ann", nil)
	call[any](c, "DELETE", "signers/Ann", nil)
	if after := count(); before != 4 || after != 0 {
		t.Errorf("%d files before deleting and %d after, want 4 and 0", before, after)
	}
	if _, err := workspace.Open(c.dir); err == nil {
		t.Error("a second studio opened the folder")
	}
}

func TestPagesAndFormats(t *testing.T) {
	c := newClient(t)
	c.add(promptedWords(3)...)
	l := letter{Text: strings.Repeat("word\n", 7), Hand: "my:Ann+iris@0.3", Settings: map[string]string{"page": "place-card", "dpi": "50", "line-spacing": "9"}}
	first := call[preview](c, "POST", "preview", l)
	l.Caret = new(len(l.Text))
	if last := call[preview](c, "POST", "preview", l); first.Page != 0 || !first.More || last.Page != 1 || last.More {
		t.Errorf("previewed page %d, and at the end of the text page %d", first.Page, last.Page)
	}
	for _, name := range render.FormatNames() {
		response := c.send("POST", "download/"+name, l)
		data, format := response.Body.Bytes(), must(render.ParseFormat(name))
		if format.ManyPages() {
			if got := response.Header().Get("Content-Type"); got != format.MediaType() {
				t.Errorf("%s came as %s: %.100s", name, got, data)
			}
		} else if files := must(zip.NewReader(bytes.NewReader(data), int64(len(data)))).File; len(files) != 2 {
			t.Errorf("two pages of %s came as %d files", name, len(files))
		}
	}
	c.refuses("POST", "preview", letter{Text: strings.Repeat("a ", maxTextBytes)}, "ductus write")
}

func TestScannedSignatures(t *testing.T) {
	c := newClient(t)
	scan := func(ink samples.Ink) upload {
		var data bytes.Buffer
		return upload{"scan.png", must(&data, png.Encode(&data, signature.Paper{}.Scan(ink, chance.New(1)))).Bytes()}
	}
	own := inventedPerson(0).Genuine
	c.refuses("POST", "signers/Ann/verify", []upload{scan(own[0])}, "enrol a signature first")
	if got := call[[]reference](c, "POST", "signers/Ann/references", []upload{scan(own[0]), scan(own[1]), scan(own[0])}); len(got) != 2 {
		t.Errorf("two scans and a copy gave %d references", len(got))
	}
	if got := call[verdict](c, "POST", "signers/Ann/verify", []upload{scan(inventedPerson(1).Genuine[0])}); got.Decision != verify.Forgery {
		t.Errorf("a stranger's signature is %s", got.Decision)
	}
	c.refuses("POST", "signers/Ann/attacks", 1, "pen movement")
	if got := call[[]reference](c, "DELETE", "signers/Ann/references/0", nil); len(got) != 1 {
		t.Errorf("%d references are left, want 1", len(got))
	}
}
