package merge

import (
	"bytes"
	"encoding/base64"
	"image/png"
	"io"
	"mime"
	"mime/multipart"
	"net/mail"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/ductus/ductus/internal/filename"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth/internal/table"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newMerge(table string, options Options) (*Merge, error) {
	return New(model.Bundled(model.DefaultName), strings.NewReader(table), "guests.csv", options)
}

func inks(t *testing.T, template, table string) []samples.Ink {
	t.Helper()
	m, err := newMerge(table, Options{Template: template})
	if err != nil {
		t.Fatalf("%q: %v", table, err)
	}
	var out bytes.Buffer
	if err := m.Write(&out, render.JSONL); err != nil {
		t.Fatal(err)
	}
	return must(samples.ReadJSONL(&out, "letters"))
}

func checkTexts(t *testing.T, template, table string, want ...string) {
	t.Helper()
	var got []string
	for _, ink := range inks(t, template, table) {
		got = append(got, ink.Text)
	}
	if !slices.Equal(got, want) {
		t.Errorf("%q gives %q", table, got)
	}
}

func TestTablesAsSpreadsheetsSaveThem(t *testing.T) {
	for _, table := range []string{
		"Name,Gift\nZoë,\"cups, 2\"\nAnn,tea",
		"\ufeffName;Gift\r\nZoë;cups, 2\r\n;\r\n\r\nAnn;tea\r\n;\r\n",
		"sep=;\r\nGuests, 2027;\r\n\r\n NAME ;gift;;\r\nZoë;cups, 2;;\r\nAnn;tea\r\n",
		"Gift, Name\r\"cups, 2\", \"Zoë\"\rtea, Ann\r",
		must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("Name\t\tGift\r\nZoë\t\tcups, 2\r\nAnn\t\ttea\r\n")),
	} {
		checkTexts(t, "{{Name}}: {{ gift }}", table, "Zoë: cups, 2", "Ann: tea")
	}
	checkTexts(t, "{{Name}}", "Name\nSmith, John\n\"Lee; Ann\"\n", "Smith, John", "Lee; Ann")
}

func TestCellsAreOnlyText(t *testing.T) {
	checkTexts(t, "{{A}}\n{{B}}\n{{C}}", "A,B,C\n{{C}} $1,,x\fy\n", "{{C}} $1\nx\ny")
}

func TestEachLetterIsWrittenAfresh(t *testing.T) {
	if letters := inks(t, "Dear {{Name}}", "Name\nAnn\nAnn\n"); reflect.DeepEqual(letters[0].Strokes[0], letters[1].Strokes[0]) {
		t.Error("two letters have the same ink")
	}
}

func TestBadTablesSayWhy(t *testing.T) {
	for table, want := range map[string]string{
		"":                          "no header",
		"Name,To\n":                 "no rows",
		"Nom,To\nAnn,a@b.org\n":     `no column called "Name"; its header reads "Nom, To"`,
		"Name,name,To\nA,B,a@b.org": "two columns",
		"Name,To\nLee, Ann,a@b.org": "row 2: it has 3 cells under 2 headings",
		"Name,To\n\"Ann,a@b.org\nB": "double the mark",
		"Name,To\nZo\xeb,a@b.org":   "row 2, column A (Name): it is not UTF-8",
		"Name,To\n\n中,a@b.org":      "row 3, column A (Name): cannot write '中'",

		"Name,To\nAnn,\"a@b.org, c@d.org\"":      "not one mail address",
		"Name,To\nAnn,\"a@b.org\nBcc: c@d.org\"": "not one mail address",
	} {
		if _, err := newMerge(table, Options{Template: "Dear {{Name}}", Mail: Mail{To: "{{To}}"}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", table, err, want)
		}
	}
}

func TestFilesStayInTheirFolderAndApart(t *testing.T) {
	table := "Name\n../../up\n/abs\nC:\\x\n..\nNUL\nAnn\nann\nAnn-2\nAnn_page002\n" + strings.Repeat("é", 300)
	root := t.TempDir()
	if err := must(newMerge(table, Options{Template: "Hi", Name: "{{Name}}"})).SaveFiles(filepath.Join(root, "a", "out"), render.SVG); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, entry := range must(os.ReadDir(filepath.Join(root, "a", "out"))) {
		if name, ok := strings.CutSuffix(entry.Name(), ".svg"); ok {
			got = append(got, name)
		}
	}
	want := []string{"004", "Ann-2-2", "Ann", "Ann_page002_", "C-x", "NUL_", "abs", "ann-2", "up", strings.Repeat("é", 50)}
	if !slices.Equal(got, want) || len(must(os.ReadDir(root))) != 1 {
		t.Errorf("got %q", got)
	}
}

func parts(contentType string, body io.Reader) *multipart.Reader {
	_, params, _ := mime.ParseMediaType(contentType)
	return multipart.NewReader(body, params["boundary"])
}

func TestMailHasThePictureInlineAndTheTextAsItsAlternative(t *testing.T) {
	const name = "Zoë\" <e@vil.org>\nBcc: <script>"
	folder := t.TempDir()
	options := Options{Template: "Dear {{Name}}\fPS", Mail: Mail{To: "{{Name}} <{{To}}>", Subject: "For {{Name}}"}}
	if err := must(newMerge("Name,To\n\""+strings.ReplaceAll(name, `"`, `""`)+"\",zoe@example.org", options)).SaveMail(folder); err != nil {
		t.Fatal(err)
	}
	message := must(mail.ReadMessage(bytes.NewReader(must(os.ReadFile(filepath.Join(folder, "001.eml"))))))
	to, subject := must(message.Header.AddressList("To")), must(new(mime.WordDecoder).DecodeHeader(message.Header.Get("Subject")))
	if len(to) != 1 || to[0].Address != "zoe@example.org" || message.Header.Get("Bcc") != "" || subject != "For "+strings.ReplaceAll(name, "\n", " ") {
		t.Errorf("header %v", message.Header)
	}
	alternatives := parts(message.Header.Get("Content-Type"), message.Body)
	if text := string(must(io.ReadAll(must(alternatives.NextPart())))); strings.ReplaceAll(text, "\r", "") != "Dear "+name+"\fPS" {
		t.Errorf("text %q", text)
	}
	second := must(alternatives.NextPart())
	related := parts(second.Header.Get("Content-Type"), second)
	html := string(must(io.ReadAll(must(related.NextPart()))))
	for range 2 {
		picture := must(related.NextPart())
		must(png.Decode(base64.NewDecoder(base64.StdEncoding, picture)))
		if !strings.Contains(html, `"cid:`+strings.Trim(picture.Header.Get("Content-Id"), "<>")+`"`) || strings.Contains(html, "<script") {
			t.Errorf("html %s", html)
		}
	}
}

func FuzzTable(f *testing.F) {
	f.Add("sep=;\nName;x\n../a;b\n\"A\"\"\n\";\n")
	f.Add("Name\ncon\nCON\n.\n")
	f.Fuzz(func(t *testing.T, text string) {
		read, err := table.Read(strings.NewReader(text), "t.csv", []string{"Name"}, table.Options{})
		if err != nil {
			return
		}
		files, seen := filename.Namer{}, map[string]bool{}
		for _, r := range read.Rows {
			name := files.For(r.Cells["name"], "1")
			if !filepath.IsLocal(name) || strings.ContainsAny(name, `/\.:`) || seen[name] {
				t.Fatalf("file name %q", name)
			}
			seen[name] = true
		}
	})
}
