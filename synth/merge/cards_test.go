package merge

import (
	"bytes"
	"errors"
	"io"
	"math"
	"mime"
	"net/mail"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth/page"
)

var placeCard = page.Size{Width: 85, Height: 55}

func formOptions(toml string) Options {
	form := must(must(page.ParseLayout([]byte(toml), "card.toml")).Form(page.Assets{}))
	return Options{Form: form, Page: form.Options}
}

func TestEveryExampleLayoutIsWritten(t *testing.T) {
	for _, path := range must(filepath.Glob("../../examples/layouts/*.toml")) {
		form := must(page.OpenForm(path))
		if err := must(form.Fill(nil, nil, form.Options)).Write(io.Discard, render.PDF); err != nil {
			t.Error(err)
		}
	}
	for name, pages := range map[string]string{"invitation": "4", "envelope": "4", "place-cards": "1"} {
		form := must(page.OpenForm("../../examples/layouts/" + name + ".toml"))
		table := bytes.NewReader(must(os.ReadFile("../../examples/layouts/guests.csv")))
		var pdf bytes.Buffer
		err := must(New(form.Hand, table, "guests.csv", Options{Form: form, Page: form.Options, Sheet: form.PrintOn})).Write(&pdf, render.PDF)
		if err != nil || !bytes.Contains(pdf.Bytes(), []byte("/Count "+pages+"/")) {
			t.Errorf("%s lacks its %s pages: %v", name, pages, err)
		}
	}
}

func TestEveryFaultIsReportedAtOnce(t *testing.T) {
	options := formOptions("page = 'place-card'\n[[field]]\nname = 'guest'\ntext = '{{Name}} {{Gift}}'")
	_, err := newMerge("Name,Gift\n\"A\nB\",中\n#N/A,b\nCy,"+strings.Repeat("long ", 300)+"\n文,d", options)
	for _, want := range []string{
		"guests.csv, row 2, column B (Gift): cannot write '中'", "row 3, column A (Name): #N/A",
		`row 4: card.toml, line 2, field "guest": "Cy long`, "row 5, column A (Name): cannot write '文'",
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestEmptyCellsTakeTheirFallbackOrAreNoted(t *testing.T) {
	const template, table = "Dear {{Name|friend}}, {{Gift}}", "Name,Gift\n,tea\nBo,\nCy,\n"
	checkTexts(t, template, table, "Dear friend, tea", "Dear Bo,", "Dear Cy,")
	if notes := must(newMerge(table, Options{Template: template})).Notes; len(notes) != 1 || !strings.Contains(notes[0], "rows 3-4, column B (Gift)") {
		t.Errorf("the notes are %q", notes)
	}
}

func TestACellIsNeverMarkup(t *testing.T) {
	letter := must(must(newMerge("A\n# _a_ ((b))", Options{Template: "{{A}} _c_", Page: page.Options{Markup: true}})).Letter(0))
	if letter.Text() != "# _a_ ((b)) c" {
		t.Errorf("wrote %q", letter.Text())
	}
}

func TestACardNeverSpillsUnasked(t *testing.T) {
	table := "Gift\na\n" + strings.Repeat("very long ", 60) + "\nc"
	options := Options{Template: "For {{Gift}}\fOverleaf", Page: page.Options{Size: placeCard}}
	if _, err := newMerge(table, options); !errors.Is(err, ErrSpills) || !strings.HasPrefix(err.Error(), "guests.csv, row 3:") {
		t.Errorf("got %v", err)
	}
	options.Spill = true
	must(newMerge(table, options))
}

func TestABatchCanHaveOneSize(t *testing.T) {
	const table, field = "Name\nAl\nHenrietta Featherstonehaugh\nAnnabel Mary Jane Hollingworth\nMary Jane Hollingworth\n", "page = 'place-card'\n[[field]]\nname = 'Name'\nsize = 6\nmin-size = 1\n"
	for _, c := range []struct {
		options Options
		same    bool
	}{
		{formOptions(field), false},
		{formOptions(field + "same-size = true\nalign = 'centre'"), true},
		{Options{Template: "{{Name}}", Page: page.Options{Size: placeCard, Fit: true}, SameSize: true}, true},
	} {
		m := must(newMerge(table, c.options))
		var sizes []float64
		for i := range m.Len() {
			for p := range must(m.Letter(i)).Pages() {
				sizes = append(sizes, p.XHeight)
			}
		}
		if (slices.Min(sizes) == slices.Max(sizes)) != c.same {
			t.Errorf("the sizes are %v; want them the same: %v", sizes, c.same)
		}
	}
}

func TestCardsShareASheetWithCropMarksOutsideThem(t *testing.T) {
	m := must(newMerge("Name\n"+strings.Repeat("Ann\n", 11), Options{Template: "{{Name}}", Page: page.Options{Size: placeCard}, Sheet: page.A4}))
	var cards []int
	for sheet, err := range m.allPages(render.GCode) {
		if err != nil {
			t.Fatal(err)
		}
		inked, marks := map[samples.Point]bool{}, 0
		for i, stroke := range sheet.Ink.Strokes {
			at := stroke.Points[0].Sub(samples.Point{X: 20, Y: 11})
			cell := samples.Point{X: math.Floor(at.X / 85), Y: math.Floor(at.Y / 55)}
			if sheet.Pens[i] != hairline {
				inked[cell] = true
				continue
			}
			marks++
			onCut := math.Remainder(at.X, 85) == 0 || math.Remainder(at.Y, 55) == 0
			if outside := at.X < 0 || at.X > 170 || at.Y < 0 || at.Y > 275; !onCut || !outside {
				t.Errorf("a crop mark starts at %v", stroke.Points[0])
			}
		}
		if cards = append(cards, len(inked)); marks != 2*(3+6) {
			t.Errorf("%d crop marks", marks)
		}
	}
	if len(cards) != 2 || cards[0] != 10 || cards[1] != 1 {
		t.Errorf("the sheets hold %v cards", cards)
	}
}

func TestAContactSheetNamesEachRow(t *testing.T) {
	var svg strings.Builder
	m := must(newMerge("Name\nAnn\n\n<Bo>\n", Options{Template: "Dear {{Name}}", Page: page.Options{Size: placeCard}}))
	if err := m.WriteContactSheet(&svg, render.SVG); err != nil || !strings.Contains(svg.String(), "Row 4: &lt;Bo&gt;") {
		t.Errorf("row 4 is not captioned: %v", err)
	}
}

func TestMailHeadersAreASCIIAndShort(t *testing.T) {
	name := strings.Repeat(`Zoë, "Z" Müller `, 8) + "=?utf-8?q?x?="
	folder := t.TempDir()
	table := "Name,To\n\"" + strings.ReplaceAll(name, `"`, `""`) + "\",john@bücher.example"
	if err := must(newMerge(table, Options{Template: "Hi", Mail: Mail{To: "{{Name}} <{{To}}>", Subject: "{{Name}}"}})).SaveMail(folder); err != nil {
		t.Fatal(err)
	}
	data := must(os.ReadFile(filepath.Join(folder, "001.eml")))
	head, _, _ := strings.Cut(string(data), "\r\n\r\n")
	for line := range strings.SplitSeq(head, "\r\n") {
		if len(line) > 76 || !isASCII(line) {
			t.Errorf("the header has the line %q", line)
		}
	}
	header := must(mail.ReadMessage(bytes.NewReader(data))).Header
	to, subject := must(header.AddressList("To"))[0], must(new(mime.WordDecoder).DecodeHeader(header.Get("Subject")))
	if to.Name != name || to.Address != "john@xn--bcher-kva.example" || subject != name {
		t.Errorf("to %+v, about %q", to, subject)
	}
}
