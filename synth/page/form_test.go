package page

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
)

const claimForm = "../../examples/layouts/claim-form.toml"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// formOf returns the form of a layout, whose files are in memory.
func formOf(toml string, files map[string][]byte) (*Form, error) {
	layout, err := ParseLayout([]byte(toml), "form.toml")
	if err != nil {
		return nil, err
	}
	return layout.Form(Assets{File: func(name string) ([]byte, error) {
		if files[name] == nil {
			return nil, fmt.Errorf("no file %s", name)
		}
		return files[name], nil
	}})
}

// oneField returns an A5 form with one field, called f, whose keys are parted by semicolons.
func oneField(keys string) *Form {
	return must(formOf("page = 'a5'\n[[field]]\nname = 'f'\n"+strings.ReplaceAll(keys, ";", "\n"), nil))
}

func filledPages(form *Form, hand *model.Hand, seed uint64, values map[string]string) (pages []*Page, err error) {
	options := form.Options
	options.Seed = seed
	d, err := form.Fill(hand, values, options)
	if err != nil {
		return nil, err
	}
	for page := range d.Pages() {
		pages = append(pages, page)
	}
	return pages, nil
}

func fillOne(form *Form, value string) (*Page, error) {
	pages, err := filledPages(form, model.Bundled("peter"), 1, map[string]string{"f": value})
	if err != nil {
		return nil, err
	}
	return pages[0], nil
}

// checkFields checks that each field's ink keeps to its box, and that its ranges spell its text.
func checkFields(t *testing.T, page *Page) {
	t.Helper()
	text, strokes := []rune(page.Ink.Text), 0
	for _, field := range page.Fields {
		room := grown(field.Box, 1e-6, 1e-6)
		if field.Kind == "line" {
			room.Max.Y = page.Height
		}
		ink := samples.Ink{Strokes: page.Ink.Strokes[field.Strokes[0]:field.Strokes[1]]}
		if field.Strokes[0] != strokes || ink.Bounds() != field.InkBox || room.Union(field.InkBox) != room {
			t.Fatalf("%s: ink %v leaves %v", field.Name, ink.Bounds(), field.Box)
		}
		strokes = field.Strokes[1]
		spelled := ""
		for _, line := range page.Lines[field.Lines[0]:field.Lines[1]] {
			for _, word := range line.Words {
				if got := string(text[word.Start-page.Start : word.End-page.Start]); got != word.Text {
					t.Fatalf("%s: the range of %q holds %q", field.Name, word.Text, got)
				}
				for _, stroke := range page.Ink.Strokes[word.Strokes[0]:word.Strokes[1]] {
					if char := stroke.Char[0]; char != samples.NoChar && (char+page.Start < word.Start || char+page.Start >= word.End) {
						t.Fatalf("%s: a stroke of %q has character %d", field.Name, word.Text, char)
					}
				}
				spelled += word.Text
			}
		}
		visible := func(text string) string {
			return strings.Map(func(r rune) rune {
				if isBlank(string(r)) {
					return -1
				}
				return r
			}, text)
		}
		if field.Kind != "signature" && visible(spelled) != visible(field.Text) {
			t.Fatalf("%s: its words spell %q, not %q", field.Name, spelled, field.Text)
		}
	}
	if strokes != len(page.Ink.Strokes) {
		t.Fatalf("the fields have %d of %d strokes", strokes, len(page.Ink.Strokes))
	}
}

func TestEveryKindOfFieldKeepsToItsBoxInManyHands(t *testing.T) {
	form := must(OpenForm(claimForm))
	for seed := range uint64(6) {
		pages, err := filledPages(form, model.Random(seed), seed, nil)
		if err != nil {
			t.Fatal(err)
		}
		checkFields(t, pages[0])
		got := map[string]string{}
		for _, field := range pages[0].Fields {
			got[field.Name] = fmt.Sprint(field.Text, field.Ticked, !field.InkBox.Empty())
		}
		for name, want := range map[string]string{
			"surname": "MÜLLER-LEEfalse true", "born": "04111986false true", "purpose": "false false", "purpose-training": "true true",
			"receipts": "true true", "expenses.2.3": "118.00false true", "expenses.4.1": "false false", "signature": "Zoë Leefalse true",
		} {
			if got[name] != want {
				t.Errorf("%s is %q, want %q", name, got[name], want)
			}
		}
	}
}

func TestAFormComesOutInEveryFormat(t *testing.T) {
	form := must(formOf(`page = "card"
[[field]]
name = "a"
text = "Hello"
[[field]]
name = "b"
kind = "tick"
text = "yes"
box = [100, 80, 8, 8]
pen = "felt-tip"
colour = "red"
[[field]]
name = "c"
kind = "signature"
text = "Ann Lee"
box = [20, 70, 60, 20]`, nil))
	d := must(form.Fill(nil, nil, form.Options))
	for format := range render.Format(len(render.FormatNames())) {
		data := file(t, d, format)
		if !bytes.Contains(bytes.ToLower(data), []byte("synthetic")) || !bytes.Equal(data, file(t, d, format)) {
			t.Errorf("%v is unmarked, or differs between runs", format)
		}
	}
	if layers := bytes.Count(file(t, d, render.PlotterSVG), []byte(`groupmode="layer"`)); layers != 2 {
		t.Errorf("two pens make %d layers", layers)
	}
	must(samples.ReadJSONL(bytes.NewReader(file(t, d, render.JSONL)), "form"))
}

func TestWritingSitsOnAFieldsLines(t *testing.T) {
	page := must(fillOne(oneField("kind = 'line'; box = [10, 20, 60, 20]; lines = 2"), "one summer noon we came across some acorns"))
	if len(page.Lines) != 2 {
		t.Fatalf("%d lines", len(page.Lines))
	}
	for i, line := range page.Lines {
		if above := 30 + 10*float64(i) - line.Box.Max.Y; above < -0.4 || above > 0.9 {
			t.Errorf("line %d stands %.2f mm above its rule", i+1, above)
		}
	}
}

func TestACombHasOneCharacterInEachCell(t *testing.T) {
	page := must(fillOne(oneField("kind = 'comb'; box = [10, 20, 34, 7]; groups = [2, 4]; gap = 4; align = 'right'; omit = '/'"), "W/g 1M"))
	for i, left := range map[int]float64{0: 15, 1: 24, 3: 34, 4: 39} {
		cell := box(left, 20, left+5, 27)
		if ink := letters(page)[i].Bounds(); ink.Empty() || cell.Union(ink) != cell {
			t.Errorf("character %d is at %v, not in %v", i, ink, cell)
		}
	}
}

func TestTextShrinksWithinItsBoundsOrIsRefused(t *testing.T) {
	form := oneField("box = [10, 10, 60, 12]; size = 3; min-size = 2")
	if size := must(fillOne(form, "Ann")).Fields[0].XHeight; size != 3 {
		t.Errorf("a short text is %v mm high", size)
	}
	if size := must(fillOne(form, "Annabel Featherstonehaugh")).Fields[0].XHeight; size < 2 || size >= 3 {
		t.Errorf("a long text is %v mm high", size)
	}
	for keys, value := range map[string]string{
		"box = [10, 10, 60, 12]; size = 3; min-size = 2":                       letter,
		"kind = 'comb'; box = [10, 10, 40, 7]; cells = 4":                      "12.50",
		"kind = 'table'; box = [10, 10, 90, 20]; rows = 2; columns = [1, 1]":   "a\tb\nc\td\ne",
		"kind = 'table'; box = [10, 10, 90, 20]; rows = 2; columns = [1, 1.5]": "a|b|c",
	} {
		_, err := fillOne(oneField(keys), value)
		if mistake, ok := errors.AsType[*FieldError](err); !ok || !errors.Is(err, ErrNoRoom) || mistake.Field != "f" || mistake.Line != 2 {
			t.Errorf("%s: got %v", keys, err)
		}
	}
}

func TestTicksTakeOnlyClearAnswers(t *testing.T) {
	form := oneField("kind = 'tick'; box = [10, 10, 5, 5]")
	for answer, want := range map[string]bool{"Yes": true, "TRUE": true, "x": true, "no": false, "": false, "0": false} {
		if page := must(fillOne(form, answer)); page.Fields[0].Ticked != want || (len(page.Ink.Strokes) > 0) != want {
			t.Errorf("%q gives %+v", answer, page.Fields[0])
		}
	}
	choice := oneField("kind = 'tick'; box = [10, 10, 5, 5]; when = 'tea'; [[field]]; name = 'g'; kind = 'tick'; box = [20, 10, 5, 5]; text = '{{f}}'; when = 'milk'")
	for _, unclear := range []*Form{form, choice} {
		if _, err := fillOne(unclear, "maybe"); err == nil || strings.Count(err.Error(), `"maybe"`) != 1 {
			t.Errorf("got %v", err)
		}
	}
}

func TestASignatureIsOnePersonsAndNeverRepeats(t *testing.T) {
	var references bytes.Buffer
	invented := must(fillOne(oneField("kind = 'signature'; box = [10, 10, 60, 20]"), "Ann Lee"))
	if err := samples.WriteJSONL(&references, samples.Ink{Strokes: invented.Ink.Strokes}); err != nil {
		t.Fatal(err)
	}
	for _, keys := range []string{"text = 'Ann Lee'", "references = ['ann.jsonl']"} {
		form := must(formOf("page = 'a5'\n[[field]]\nname = 'f'\nkind = 'signature'\nbox = [10, 10, 60, 20]\n"+keys, map[string][]byte{"ann.jsonl": references.Bytes()}))
		var shapes [2]samples.Path
		var lifts [2]int
		for seed := range shapes {
			page := must(filledPages(form, nil, uint64(seed), nil))[0]
			checkFields(t, page)
			for _, stroke := range page.Ink.Strokes {
				shapes[seed] = append(shapes[seed], stroke.Points...)
			}
			bounds := page.Ink.Bounds()
			shapes[seed].Transform(samples.Translation(bounds.Min.Scale(-1)).Then(samples.Scaling(1/bounds.Width(), 1/bounds.Width())))
			shapes[seed] = shapes[seed].ResampledTo(100)
			lifts[seed] = len(page.Ink.Strokes)
		}
		apart := 0.0
		for _, point := range shapes[0] {
			apart += furthest(samples.Path{point}, shapes[1]) / 100
		}
		if apart < 0.005 || apart > 0.05 || lifts[0] != lifts[1] {
			t.Errorf("%s: two signatures are %.3f widths apart, with %v strokes", keys, apart, lifts)
		}
	}
}

func TestAValueIsNeverMarkupOrATemplate(t *testing.T) {
	const value = "# _a_ ((b)) ~~c~~ {{f}} \\_"
	page := must(fillOne(oneField(`markup = true; text = "{{f}} _x_ {{none|friend}}"`), value))
	marks := len(page.Ink.Strokes)
	for _, word := range wordsOf(page) {
		marks -= word.Strokes[1] - word.Strokes[0]
	}
	if page.Fields[0].Text != value+" x friend" || marks != 1 {
		t.Errorf("wrote %q with %d marks", page.Fields[0].Text, marks)
	}
}

func TestExamplesNeverPassForRealValues(t *testing.T) {
	form := oneField("text = '{{a}} {{b}}'; [values]; a = 'one'; b = 'two'")
	if text := must(form.Fill(nil, nil, form.Options)).Text(); text != "one two" {
		t.Errorf("the trial reads %q", text)
	}
	if _, err := form.Fill(nil, map[string]string{"A": "real"}, form.Options); err == nil || !strings.Contains(err.Error(), "{{b}}") {
		t.Errorf("got %v", err)
	}
}

func TestFieldsGoOnTheirSheets(t *testing.T) {
	pages := must(filledPages(oneField("text = 'back'; sheet = 2; [[field]]; name = 'g'; text = 'front'"), nil, 1, nil))
	if len(pages) != 2 || pages[0].Ink.Text != "front" || pages[1].Ink.Text != "back" {
		t.Fatalf("%d pages", len(pages))
	}
	checkFields(t, pages[1])
}

func TestAPictureKeepsItsPixelsAndMeasuresBoxesInThem(t *testing.T) {
	picture := image.NewNRGBA(image.Rect(0, 0, 701, 333))
	for i := range 701 * 333 {
		picture.SetNRGBA(i%701, i/701, color.NRGBA{uint8(200 + i%53), uint8(200 + i%41), 255, 255})
	}
	var data bytes.Buffer
	if err := png.Encode(&data, picture); err != nil {
		t.Fatal(err)
	}
	for _, size := range []string{"", "width = 150", "page = '150x71'"} {
		form := must(formOf(size+"\nbackground = 'p.png'\nunits = 'px'\n[[field]]\nname = 'f'\nbox = [300, 100, 200, 80]", map[string][]byte{"p.png": data.Bytes()}))
		got := must(must(fillOne(form, "Hello")).Image())
		var inked image.Rectangle
		for i := range 701 * 333 {
			if x, y := i%701, i/701; color.NRGBAModel.Convert(got.At(x, y)) != picture.At(x, y) {
				inked = inked.Union(image.Rect(x, y, x+1, y+1))
			}
		}
		if got.Bounds() != picture.Rect || inked.Empty() || !inked.In(image.Rect(300, 100, 500, 180)) {
			t.Errorf("%q: %v of %v has changed", size, inked, got.Bounds())
		}
	}
}

func TestMistakesAreNamedByFileLineAndField(t *testing.T) {
	const head = "page = 'a6'\n\n[[field]]\nname = 'date'\n"
	for toml, want := range map[string]string{
		"":                                      "form.toml: it has 0 fields",
		"[[field]]\nname = 'a'":                 "form.toml: it has no sheet",
		"\npage = 'a9'\n[[field]]":              "form.toml, line 2: page:",
		"background = 'x.png'\n[[field]]":       "form.toml, line 1: no file x.png",
		"page = 'a6'\nunits = 'px'\n[[field]]":  "line 2: only a picture has pixels",
		"page = 'a6'\n[field.date]\ntext = 'a'": "line 2: start each field with a line [[field]]",
		"page = 'a6'\n[[fields]]":               `line 2: there is no key "fields"; write field`,
		"page = 'a6'\n[[field]]\ntext = 'a'":    "line 2: field 1 has no name",
		"text = 'caf\xe9'":                      "line 1: the text is not UTF-8",

		head + "color = 'red'":                   `form.toml, line 5, field "date": there is no key "color"; write colour`,
		head + "paper = 'ruled'":                 `line 5, field "date": paper belongs to the whole layout`,
		head + "text = 12":                       `line 5, field "date": text must be text in quotes`,
		head + "text = “a”":                      `straight "quotes"`,
		head + "size = '3 furlongs'":             `line 5, field "date": "3 furlongs" is not a length`,
		head + "box = '1,2,3,4'":                 `line 5, field "date": box must be a list`,
		head + "box = [1, 2, 3]":                 `line 5, field "date": give its box as four numbers`,
		head + "box = [1, 2, nan, 4]":            `line 5, field "date": its box is NaN`,
		head + "\nbox = [50, 2, 90, 9]":          `line 6, field "date": its box, from (50, 2) to (140, 11) mm, runs off`,
		head + "kind = 'stamp'":                  `line 5, field "date": there is no kind of field called "stamp"`,
		head + "cells = 8":                       `line 5, field "date": cells is only for kind = "comb"`,
		head + "kind = 'comb'\nbox = [1,1,40,9]": `line 3, field "date": give from 1 to 500 cells`,
		head + "hand = 'me.hand'":                `line 5, field "date": there is no hand`,
		head + "size = 2\nmin-size = 3":          `line 6, field "date": min-size is 3`,
		head + "text = '{{Name}'":                `line 5, field "date": double braces`,
		head + "controls = {swirl = 1}":          `line 5, field "date": no control is called`,

		head + "pen = 'quill'\n[[field]]\nname = 'Date'": "broad-nib\nform.toml, line 7, field \"Date\": an earlier field has this name",
	} {
		if _, err := formOf(toml, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", toml, err, want)
		}
	}
}

func TestALayoutSurvivesBeingWrittenOut(t *testing.T) {
	for _, path := range []string{claimForm, "../../examples/layouts/invitation.toml"} {
		layout := *must(OpenForm(path)).Layout
		again := *must(ParseLayout(append([]byte("\ufeff"), bytes.ReplaceAll(must(layout.TOML()), []byte("\n"), []byte("\r\n"))...), ""))
		layout.source, again.source = layoutSource{}, layoutSource{}
		if !reflect.DeepEqual(layout, again) {
			t.Errorf("%s comes back as %+v", path, again)
		}
	}
	if size := oneField("size = '9pt'").Layout.Fields[0].Size; math.Abs(float64(size)-3.175) > 1e-9 {
		t.Errorf("9pt is %v mm", size)
	}
}

func FuzzForm(f *testing.F) {
	const head = "page = 'a6'\n[[field]]\nname = 'f'\nbox = [5, 5, 80, 20]\n"
	f.Add(head+"markup = true\ntext = \"# ((a)) _{{f|b}}_\"", "x")
	f.Add(head+"kind = 'comb'\ngroups = [2, 3]\ngap = 1\nalign = 'right'", "a ß")
	f.Add(head+"kind = 'table'\nrows = 2\ncolumns = [1, 2]", "a|b\nc")
	f.Add(head+"kind = 'line'\nlines = 2\ncapitals = true\n[field.controls]\nslant = 30", "Quay jig\n\nÅ")
	f.Add(head+"kind = 'tick'\nmark = 'ring'\npen-width = '2pt'", "yes")
	f.Add("page = 'c6'\nfield = [{name = 'f', kind = 'address'}]", "Ann\nWick")
	f.Fuzz(func(t *testing.T, toml, value string) {
		form, err := formOf(toml, nil)
		if err != nil {
			return
		}
		pages, _ := filledPages(form, nil, 1, map[string]string{"f": value})
		for _, page := range pages {
			checkFields(t, page)
		}
	})
}

// BenchmarkFill times filling the claim form, from values to ink.
func BenchmarkFill(b *testing.B) {
	form := must(OpenForm(claimForm))
	for name, hand := range map[string]func(seed uint64) *model.Hand{"one-hand": func(uint64) *model.Hand { return form.Hand }, "new-hands": model.Random} {
		b.Run(name, func(b *testing.B) {
			for seed := uint64(0); b.Loop(); seed++ {
				must(filledPages(form, hand(seed), seed, nil))
			}
		})
	}
}
