package font

import (
	"unicode"

	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth/internal/opentype"
)

// link is what the pen does at one side of a glyph.
type link uint8

const (
	edge    link = iota // the word begins or ends
	lift                // the pen is up between letters
	printed             // a capital stands among capitals or digits
	low                 // a join, from the foot of the letter before
	high                // a join, from its top. As a form's exit, low stands for either
)

func (l link) joined() bool { return l >= low }

// form names one of a character's glyphs.
type form struct {
	entry, exit link
	writing     int
}

// family is the glyphs of one character.
type family struct {
	char     rune
	aliases  []rune        // other characters that are written the same
	letter   *model.Letter // nil if it takes several, as ﬁ does
	run      []*family     // those, if they are all ordinary
	rare     bool          // it has one glyph, which joins nothing
	learned  bool
	writings int
	script   *unicode.RangeTable // nil for digits and signs

	joinsOn   [mostWritings][]*family // those that each writing joins on to
	entered   bool                    // some letter joins on to it
	followers []rune                  // letters that it readily joins on to

	base    *family // that its glyphs are built on, if they only add a floating accent
	accents int     // how many strokes that has
	accent  *glyph

	forms  []form // in the order of their glyphs
	glyphs map[form]*glyph
	plain  form // for programs that apply no features
}

// glyph is one writing of a character: upright, in x-heights from its origin.
type glyph struct {
	id          opentype.GlyphID
	strokes     []samples.Stroke
	entry, exit joint
	advance     float64
	outline     model.Outline
	parts       []part // if it is put together from other glyphs
}

// part is a glyph of strokes, placed within another.
type part struct {
	glyph  *glyph
	offset samples.Point
}

// joint is the end of a stroke that meets a neighbour's.
type joint struct {
	link   link
	stroke int
}

const mostWritings = 4

func (f *family) isLetter() bool {
	return f.letter != nil && !f.letter.Apart && unicode.IsLetter(f.char)
}

func (f *family) isCapital() bool { return f.isLetter() && unicode.IsUpper(f.char) }

// listForms returns the forms that a text can call for, those that begin with a lift first.
func (f *family) listForms() []form {
	entries, exits := []link{lift}, []link{lift}
	if f.writings == mostWritings && (f.script == unicode.Latin || f.script != nil && f.learned) {
		entries, exits = []link{edge, lift}, []link{edge, lift}
	}
	if f.followers != nil {
		exits = append(exits, low)
	}
	if f.isCapital() && !f.rare {
		entries = append(entries, printed)
	}
	if f.entered {
		entries = append(entries, low, high)
	}
	var forms []form
	for _, entry := range entries {
		for _, exit := range exits {
			for writing := range f.writings {
				fo := form{entry, exit, writing}
				if f.nearest(fo) == fo && (entry != printed || exit == lift) {
					forms = append(forms, fo)
				}
			}
		}
	}
	return forms
}

// nearest returns the form that is kept in the place of one. The rarer forms have fewer writings.
func (f *family) nearest(fo form) form {
	writings := f.writings
	if fo.entry == edge || fo.exit == edge || fo.entry == high {
		writings = min(writings, 2)
	}
	ordinary := !fo.entry.joined() && !fo.exit.joined() || fo.entry == low && fo.exit == low
	if fo.entry == edge && fo.exit == edge || f.letter != nil && f.letter.Borrowed && f.char > 'z' && !ordinary {
		writings = 1
	}
	if fo.entry == lift && fo.exit != edge && f.writings == mostWritings {
		writings = mostWritings // the rules pass through these, and would forget the writing
	}
	fo.writing %= writings
	return fo
}

// glyph returns the family's glyph for a form, or nil if it has none like it.
func (f *family) glyph(fo form) *glyph { return f.glyphs[f.nearest(fo)] }
