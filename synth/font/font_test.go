package font_test

import (
	"bytes"
	"encoding/xml"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/fogleman/gg"
	"golang.org/x/image/font/sfnt"

	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/synth/font"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func encoded(f *font.Font, format font.Format) []byte {
	var file bytes.Buffer
	must(0, f.Write(&file, format))
	return file.Bytes()
}

// fontOf makes, once, the font of a hand that joins so large a share of its letters.
func fontOf(name string, joining float64) func() *font.Font {
	return sync.OnceValue(func() *font.Font {
		hand := must(must(model.Open(name)).With(model.Controls{"joining": joining}))
		return must(font.New(hand, font.Options{}))
	})
}

var cursive, unjoined = fontOf("clara", 1), fontOf("peter", 0)

func TestJoinedWordsAreConnected(t *testing.T) {
	s := setterOf(t, cursive())
	for _, word := range []string{"unclean", "hollow", "woven", "banana", "wool", "шишига"} {
		if pieces := s.pieces(word); pieces != 1 {
			t.Errorf("%q is in %d pieces", word, pieces)
		}
	}
	if pieces := s.pieces("ménage"); pieces != 2 {
		t.Errorf("a word with one accent is in %d pieces", pieces)
	}
	if pieces := s.pieces("an em"); pieces != 2 {
		t.Errorf("two words are in %d pieces", pieces)
	}
}

func TestWithoutFeaturesACursiveHandStillJoinsAndAPrintOneDoesNot(t *testing.T) {
	if pieces := setterOf(t, cursive(), "-calt", "-kern").pieces("unclean"); pieces != 1 {
		t.Errorf("cursive: %d pieces", pieces)
	}
	if pieces := setterOf(t, unjoined(), "-calt", "-kern").pieces("unclean"); pieces != len("unclean") {
		t.Errorf("print: %d pieces", pieces)
	}
}

func TestRepeatsHaveDifferentGlyphs(t *testing.T) {
	for _, f := range []*font.Font{cursive(), unjoined()} {
		s := setterOf(t, f)
		for _, char := range "abcdefghijklmnopqrstuvwxyzжш" {
			for _, around := range []string{"", "n"} {
				ids := s.ids(around + strings.Repeat(string(char), 4) + around)[len(around):][:4]
				if distinct := len(slices.Compact(slices.Sorted(slices.Values(ids)))); distinct != 4 && (char == 'e' || distinct < 3) {
					t.Errorf("%s: four of %q between %q are the glyphs %v", f.Name(), char, around, ids)
				}
			}
		}
		for _, pair := range []string{"AA", "77"} {
			if ids := s.ids(pair); ids[0] == ids[1] {
				t.Errorf("%s: %s repeats a glyph", f.Name(), pair)
			}
		}
	}
}

func TestDigitsAndCapitalsDoNotTouch(t *testing.T) {
	s := setterOf(t, cursive())
	for _, text := range []string{"17", "77", "09", "BS", "NY", "4Z"} {
		if apart, together := s.pieces(text[:1]+"  "+text[1:]), s.pieces(text); together < min(2, apart) {
			t.Errorf("%s is in one piece", text)
		}
	}
}

func TestKerningTucksALetterUnderATAndNeverMovesAJoin(t *testing.T) {
	kerned, unkerned := setterOf(t, unjoined()), setterOf(t, unjoined(), "-kern")
	if kerned.shape("To")[0].Advance >= unkerned.shape("To")[0].Advance {
		t.Error("To is not kerned")
	}
	kerned, unkerned = setterOf(t, cursive()), setterOf(t, cursive(), "-kern")
	for i, g := range kerned.shape("hollow") {
		if g.Advance != unkerned.shape("hollow")[i].Advance {
			t.Errorf("letter %d of a joined word is kerned", i)
		}
	}
}

func TestOutlinesDoNotOverlap(t *testing.T) {
	parsed := must(sfnt.Parse(encoded(cursive(), font.TTF)))
	for _, char := range "abdfgkptxyQ&8ø" {
		glyph := []placed{{ID: must(parsed.GlyphIndex(nil, char))}}
		wound, alternate := draw(parsed, glyph, gg.FillRuleWinding).Area(), draw(parsed, glyph, gg.FillRuleEvenOdd).Area()
		if wound == 0 || wound-alternate > 2 {
			t.Errorf("%q covers %d pixels by one rule and %d by the other", char, wound, alternate)
		}
	}
}

func TestTheFontHasWhatTheHandCanWriteAndSaysThatItIsSynthetic(t *testing.T) {
	hand, parsed := must(model.Open("clara")), must(sfnt.Parse(encoded(cursive(), font.TTF)))
	for _, char := range "a~ßéŐłțợЖїώ€½ﬁ→♥²\u00a0🙂漢ع" {
		if has := must(parsed.GlyphIndex(nil, char)) != 0; has != hand.CanWrite(char) {
			t.Errorf("has %q: %v", char, has)
		}
	}
	if about := must(parsed.Name(nil, sfnt.NameIDDescription)); !strings.Contains(about, "Synthetic") {
		t.Errorf("the description is %q", about)
	}
}

func TestTheSingleLineFontKeepsItsNameAsText(t *testing.T) {
	const name = `Zoë's <"hand"> & co`
	var doc struct {
		Face struct {
			Family string `xml:"font-family,attr"`
		} `xml:"defs>font>font-face"`
		Glyphs []struct {
			Char string `xml:"unicode,attr"`
			Path string `xml:"d,attr"`
		} `xml:"defs>font>glyph"`
	}
	must(0, xml.Unmarshal(encoded(must(font.New(must(model.Open("peter")), font.Options{Name: name})), font.SVG), &doc))
	strokes := map[string]int{}
	for _, g := range doc.Glyphs {
		strokes[g.Char] = strings.Count(g.Path, "M")
	}
	if doc.Face.Family != name || strokes["c"] != 1 || strokes["ć"] != 2 || strokes["<"] != 1 {
		t.Errorf("%q has %d, %d and %d strokes in c, ć and <", doc.Face.Family, strokes["c"], strokes["ć"], strokes["<"])
	}
}

func TestTheSameSeedGivesTheSameSmallFile(t *testing.T) {
	file := encoded(cursive(), font.TTF)
	if !bytes.Equal(file, encoded(fontOf("clara", 1)(), font.TTF)) {
		t.Error("a second font differs")
	}
	if len(file) > 1_000_000 {
		t.Errorf("it has %d bytes", len(file))
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	for want, options := range map[string]font.Options{
		"31 printable": {Name: strings.Repeat("n", 32)}, "printable": {Name: "a\x00b"}, "fountain": {Pen: "quill"}, "1.5 mm": {PenWidth: 9},
	} {
		if _, err := font.New(must(model.Open("peter")), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheSanitiserOfBrowsersAcceptsBothFormats(t *testing.T) {
	if _, err := exec.LookPath("ots-sanitize"); err != nil {
		t.Skip("install ots-sanitize to run this")
	}
	for _, name := range []string{"a.ttf", "a.woff2"} {
		path := filepath.Join(t.TempDir(), name)
		must(0, cursive().Save(path))
		if said, err := exec.Command("ots-sanitize", path, os.DevNull).CombinedOutput(); err != nil || bytes.Contains(said, []byte("WARNING")) {
			t.Errorf("%s: %v: %s", name, err, said)
		}
	}
}

func BenchmarkFont(b *testing.B) {
	size := 0
	for b.Loop() {
		size = len(encoded(fontOf("clara", 1)(), font.TTF))
	}
	b.ReportMetric(float64(size), "bytes")
}
