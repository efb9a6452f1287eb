package studio

import (
	"encoding/base64"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ductus/ductus/cmd/internal/browsertest"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/render/scan"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/inkfile"
	"github.com/ductus/ductus/synth/dataset"
	"github.com/ductus/ductus/synth/page"
)

var guests = file{Name: "guests.csv", Data: []byte("Name,Table\nAda Byron,1\nZoë O'Neil,2\nBo Li,3\n")}

// blankForm is a PDF of two ruled sheets.
func blankForm() file {
	options := page.Options{Size: page.Size{Width: 150, Height: 100}, Paper: render.Paper{Kind: render.Ruled}, EachLine: true}
	document := must(page.New(model.Bundled("iris"), "Guest\nNotes", options))
	return fileOf("form.pdf", func(w io.Writer) error { return document.Write(w, render.PDF) })
}

func TestPathFromFieldsToLetters(t *testing.T) {
	v := visit(t, "forms")
	v.Fill(`[name="page"]`, "card")
	v.Drop("main", guests)
	v.WaitFor("#columns")
	v.settle()
	v.Drag(v.Box(`#columns [value="Name"]`).Centre(), v.Box(".board").Centre())
	v.WaitFor(".box")
	v.settle()
	v.do(`#kinds [value="signature"]`)
	from := v.Box(`.box[aria-pressed="true"]`).Centre()
	v.Drag(from, from.Add(samples.Point{X: 60}))
	v.settle()
	v.do(".pager .on")
	v.WaitText(".pager", "Row 2 of 3")

	saved := v.Download("#save-layout")
	fields := must(page.ParseLayout(saved.Data, saved.Name)).Fields
	if name := fields[0].Box; fields[0].Text != "{{Name}}" || math.Hypot(name[0]+name[2]/2-74, name[1]+name[3]/2-52.5) > 2 || fields[1].Box[0] < 20 {
		t.Errorf("the fields are not where they were dragged to:\n%s", saved.Data)
	}
	v.Fill("#format", "jsonl")
	letters := v.Download("#download")
	if inks := must(inkfile.Decode(letters.Data, letters.Name)); len(inks) != 3 || !strings.Contains(inks[1].Text, "Zoë O'Neil") {
		t.Errorf("the letters say %q", textsOf(inks))
	}

	v.Fill(`#field [name="text"]`, "{{Host}}")
	v.WaitText("#form-problems", "Host")
	v.do("#delete-field")
	v.do("#undo")
	v.Drop("main", saved)
	v.WaitText("#message", "Opened layout.toml")
	v.reload()
	v.expect(".box .tag, #form-problems p", "Name", "signature")
}

func TestFieldsOnAnUploadedForm(t *testing.T) {
	v := visit(t, "forms")
	picture := photograph()
	if !testing.Short() { // the first PDF to be drawn takes seconds
		picture = blankForm()
	}
	v.Upload("#form-file", picture)
	v.WaitFor("#remove-form")
	v.settle()
	board := v.Box(".board")
	v.Drag(board.Min.Lerp(board.Max, 0.4), board.Min.Lerp(board.Max, 0.8))
	v.Fill(`#field [name="text"]`, "Paid in full")
	v.settle()
	v.Wait("document.querySelectorAll('.board img')[1]?.naturalWidth")
	if got := v.Download("#download"); got.Name != "form.pdf" || len(got.Data) < len(picture.Data)/2 {
		t.Errorf("%s has %d bytes, so not the form's %d", got.Name, len(got.Data), len(picture.Data))
	}

	v.turnTo("training")
	v.Fill(`[name="unit"]`, "form")
	v.WaitText("#command", "--layout layout.toml")
	v.WaitText("#set-samples", "Paid in full")
}

func TestLayoutNamesNoPath(t *testing.T) {
	c := newClient(t)
	outside := filepath.Join(filepath.Dir(c.dir), "outside.png")
	must(0, os.WriteFile(outside, photograph().Data, 0o600))
	c.refuses("POST", "form/sheet", design{Layout: page.Layout{Background: outside}}, "outside.png is missing")
}

func TestTrainingSetShowsItsRecipe(t *testing.T) {
	v := visit(t, "training")
	v.Fill(`[name="unit"]`, "word")
	v.Fill(`[name="count"]`, "320")
	v.Fill(`[name="height"]`, "48")
	v.Drop("main", file{Name: "words.txt", Data: []byte("quince\r\n")})
	v.WaitFor("#save-text")
	v.settle()
	v.expect("#command, #set-samples figure:first-child",
		"ductus dataset --unit word --text text.txt --count 320 --height 48 --effects scan --seed 1 --format imagefolder -o training-set", "quince")
	text := filepath.Join(t.TempDir(), "text.txt")
	must(0, os.WriteFile(text, v.Download("#save-text").Data, 0o600))
	set := must(dataset.Open(dataset.Recipe{Unit: dataset.Word, Text: text, Count: 320, Height: 48, Effects: must(scan.Preset("scan")), Seed: 1}))
	shown := browsertest.Eval[string](v.Page, `document.querySelectorAll("#set-samples img")[1].src.split(",")[1]`)
	if shown != base64.StdEncoding.EncodeToString(must(set.Sample(20)).PNG()) {
		t.Error("the second picture is not the set's own")
	}
}
