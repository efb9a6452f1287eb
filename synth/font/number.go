package font

import "github.com/ductus/ductus/synth/internal/opentype"

// The glyphs that come before the families'.
const (
	missingGlyph = iota
	spaceGlyph
)

// number gives each glyph its place in the file, and each character its plain glyph.
func (f *Font) number() {
	count := opentype.GlyphID(spaceGlyph + 1)
	f.file.Characters = map[rune]opentype.GlyphID{}
	for _, family := range f.families {
		for _, fo := range family.forms {
			family.glyphs[fo].id = count
			count++
		}
		if family.accent != nil {
			family.accent.id = count
			count++
		}
		for _, char := range append(family.aliases, family.char) {
			f.file.Characters[char] = family.glyphs[family.plain].id
		}
	}
	f.file.Glyphs = make([]opentype.Glyph, count)
}

// addSpaces adds the spaces that typesetters use, as shares of the hand's own.
func (f *Font) addSpaces() {
	for _, char := range " \u00a0\u2002\u2004\u2005\u2007" {
		f.file.Characters[char] = spaceGlyph
	}
	narrow := opentype.GlyphID(len(f.file.Glyphs))
	f.file.Glyphs = append(f.file.Glyphs, opentype.Glyph{Advance: f.file.Glyphs[spaceGlyph].Advance / 2})
	for _, char := range "\u2006\u2008\u2009\u200a\u202f" {
		f.file.Characters[char] = narrow
	}
}
