package markup

import (
	"slices"
	"testing"
	"unicode/utf8"
)

func TestParse(t *testing.T) {
	for _, c := range []struct {
		markup, plain string
		spans         []Span
	}{
		{"é _a b_, __c__", "é a b, c", []Span{{DoubleUnderline, 7, 8}, {Underline, 2, 5}}},
		{"~~((a))~~", "a", []Span{{CrossOut, 0, 1}, {Ring, 0, 1}}},
		{"first_last@a_b.org _ x _ ____ 2*(3+(4))", "first_last@a_b.org _ x _ ____ 2*(3+(4))", nil},
		{"_a\nb_ ~5 \\_c\\_ C:\\x", "_a\nb_ ~5 _c_ C:\\x", nil},
		{"#1\n#  Hi\n * a", "#1\nHi\n • a", nil},
	} {
		plain, marks := Parse(c.markup)
		if spans := marks.Over(0, 99); plain != c.plain || !slices.Equal(spans, c.spans) {
			t.Errorf("%q gives %q with %v", c.markup, plain, spans)
		}
	}
	_, marks := Parse("# a\n12. b\n- c\n1.5 d")
	for start, want := range map[int]Paragraph{0: Heading, 2: ListItem, 8: ListItem, 12: Body} {
		if got := marks.ParagraphAt(start); got != want {
			t.Errorf("the paragraph at %d is of kind %d", start, got)
		}
	}
}

func FuzzEscapedTextIsPlain(f *testing.F) {
	f.Add("# _a_ \\((b))\n1) ~~c~~\n- __d__\\")
	f.Fuzz(func(t *testing.T, text string) {
		Parse(text)
		plain, marks := Parse(Escape(text))
		if utf8.ValidString(text) && plain != text || marks.Over(0, len(text)) != nil || len(marks.paragraphs) > 0 {
			t.Errorf("%q comes back as %q, with %+v", text, plain, marks)
		}
	})
}
