package studio

import (
	"bytes"
	"encoding/json"
	"errors"
	"image"
	"image/png"
	"io"
	"strings"
	"sync"
	"testing"

	"github.com/ductus/ductus/cmd/internal/studio/workspace"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth/page"
)

var pageLines = []string{"the quick brown fox jumps", "over the lazy dog and then", "runs home to have a nap", "under an old green bench"}

// photograph is a picture of pageLines in a bundled hand.
var photograph = sync.OnceValue(func() file {
	options := page.Options{Size: page.Size{Width: 148, Height: 105}, XHeight: 3, LineSpacing: 16, DPI: 200}
	document := must(page.New(model.Bundled("peter"), strings.Join(pageLines, "\n"), options))
	return fileOf("page.png", func(w io.Writer) error { return document.Write(w, render.PNG) })
})

func TestPhotographIsMendedAndLearned(t *testing.T) {
	v := visit(t, "capture")
	if got := v.Download("#prompt-sheet"); !bytes.HasPrefix(got.Data, []byte("%PDF")) {
		t.Errorf("the page to copy is %s", got.Name)
	}
	v.Drop("main", photograph())
	v.WaitFor("#page-text")
	v.Fill("#page-text", strings.Replace(strings.Join(pageLines, " "), "lazy", "hazy", 1))
	v.do("#match-text")
	v.Fill(".line:nth-child(2) textarea", pageLines[1])
	v.expect(".line textarea", pageLines...)
	v.do(".line:nth-child(4) button")

	v.Click(".board .box:nth-of-type(3)")
	corner := v.Box(".corner").Centre()
	v.Drag(corner, corner.Add(samples.Point{X: 12}))
	v.settle()
	v.reload()
	v.expect(".line:not(.omitted) textarea", pageLines[:3]...)
	v.Click("#learn-photos")
	v.WaitFor("#review-view .tile")
	v.expectSaved(myHand, pageLines[:3]...)

	v.do("#undo")
	v.expectSaved(myHand)
	v.turnTo("capture")
	v.WaitText("#resume-photo", "page.png")
}

func TestBlankPhotographSaysWhy(t *testing.T) {
	c := newClient(t)
	blank := fileOf("blank.png", func(w io.Writer) error { return png.Encode(w, image.NewGray(image.Rect(0, 0, 900, 600))) })
	kept := call[[]keptFile](c, "POST", "uploads", files{blank})
	if got := call[[]photoPage](c, "POST", "photo/pages", photos{Files: kept}); len(got) != 1 || len(got[0].Lines) > 0 || len(got[0].Notes) == 0 {
		t.Errorf("a blank picture gives %d pages, or no reason", len(got))
	}
	c.refuses("POST", "photo/pages", photos{Files: []keptFile{{"../index.json", "x"}}}, "names no file")
}

func TestUploadsLastAsLongAsTheirNote(t *testing.T) {
	dir := t.TempDir()
	store := must(workspace.Open(dir))
	used, unused := must(store.SaveUpload([]byte("used"))), must(store.SaveUpload([]byte("unused")))
	_, _, err := store.SaveNote("layout", "", workspace.Note{Value: must(json.Marshal(keptFile{ID: used}))})
	must(0, errors.Join(err, store.Close()))
	if _, err := store.Upload(unused); err == nil || string(must(store.Upload(used))) != "used" {
		t.Error("the wrong upload was kept")
	}
}
