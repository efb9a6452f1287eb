package font

import (
	"fmt"
	"unicode"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/synth/internal/opentype"
)

type (
	glyphSet     = []opentype.GlyphID
	replacements = map[opentype.GlyphID]opentype.GlyphID
)

// alternates returns the passes that choose each glyph: its writing, whether it is printed, its exit and its entry.
func alternates(families []*family) []opentype.Pass {
	return []opentype.Pass{writingPass(families), printingPass(families), exitPass(families), entryPass(families)}
}

// glyphsWhere returns the glyphs that pass a test.
func glyphsWhere(families []*family, test func(*family, form) bool) (set glyphSet) {
	for _, f := range families {
		for _, fo := range f.forms {
			if test(f, fo) {
				set = append(set, f.glyphs[fo].id)
			}
		}
	}
	return set
}

// changing maps each glyph to that of the form which change makes of it, if change applies and there is one.
func changing(families []*family, change func(*family, form) (form, bool)) replacements {
	replace := replacements{}
	for _, f := range families {
		for _, fo := range f.forms {
			if to, applies := change(f, fo); applies && f.glyph(to) != nil {
				replace[f.glyphs[fo].id] = f.glyph(to).id
			}
		}
	}
	return replace
}

func unchanged(replace replacements) replacements {
	same := replacements{}
	for id := range replace {
		same[id] = id
	}
	return same
}

func (fo form) alone() bool { return fo.entry == lift && fo.exit == lift }

// writingPass steps each character's writing on from that of the one before. The step is odd, so a repeated letter
// goes through all four, and it depends on the character, so a repeated word seldom starts in step.
func writingPass(families []*family) opentype.Pass {
	writtenAs := func(writing int) replacements {
		return changing(families, func(f *family, fo form) (form, bool) {
			return form{lift, lift, writing}, fo == f.plain && len(f.forms) > 1
		})
	}
	var pass opentype.Pass
	for writing := 1; writing < mostWritings; writing++ {
		leading := glyphsWhere(families, func(f *family, fo form) bool {
			step := 1 + 2*int(chance.Derive(uint64(f.char))%2)
			return fo.alone() && (fo.writing+step)%mostWritings == writing
		})
		pass = append(pass,
			opentype.Rule{Before: []glyphSet{leading}, Replace: writtenAs(writing)},
			opentype.Rule{Before: []glyphSet{{spaceGlyph}, leading}, Replace: writtenAs(writing)})
	}
	return append(pass, opentype.Rule{Replace: writtenAs(0)})
}

func printingPass(families []*family) opentype.Pass {
	run := glyphsWhere(families, func(f *family, _ form) bool { return f.isCapital() || unicode.IsDigit(f.char) })
	replace := changing(families, func(_ *family, fo form) (form, bool) { return form{printed, lift, fo.writing}, fo.alone() })
	return opentype.Pass{{Before: []glyphSet{run}, Replace: replace}, {After: []glyphSet{run}, Replace: replace}}
}

func letters(families []*family) glyphSet {
	return glyphsWhere(families, func(f *family, _ form) bool { return f.isLetter() })
}

// exitPass joins each letter to the next where the hand does, and gives the last of a word its own form.
func exitPass(families []*family) opentype.Pass {
	var pass opentype.Pass
	rules := map[string]int{} // by the letters that follow
	for _, f := range families {
		for writing, followers := range f.joinsOn[:f.writings] {
			alone, joined := f.glyph(form{lift, lift, writing}), f.glyph(form{lift, low, writing})
			if followers == nil || joined == nil {
				continue
			}
			after := glyphsWhere(followers, func(_ *family, fo form) bool { return !fo.entry.joined() })
			key := fmt.Sprint(after)
			if _, known := rules[key]; !known {
				rules[key] = len(pass)
				pass = append(pass, opentype.Rule{After: []glyphSet{after}, Replace: replacements{}})
			}
			pass[rules[key]].Replace[alone.id] = joined.id
		}
	}
	last := changing(families, func(_ *family, fo form) (form, bool) { return form{lift, edge, fo.writing}, fo.alone() })
	return append(pass, opentype.Rule{After: []glyphSet{letters(families)}, Replace: unchanged(last)}, opentype.Rule{Replace: last})
}

// entryPass meets the exit of the glyph before, and gives the first letter of a word its own form.
func entryPass(families []*family) opentype.Pass {
	entering := func(entry link) replacements {
		return changing(families, func(_ *family, fo form) (form, bool) { return form{entry, fo.exit, fo.writing}, fo.entry == lift })
	}
	var pass opentype.Pass
	for _, kind := range []link{low, high} {
		if leaving := glyphsWhere(families, func(f *family, fo form) bool { return f.glyphs[fo].exit.link == kind }); leaving != nil {
			pass = append(pass, opentype.Rule{Before: []glyphSet{leaving}, Replace: entering(kind)})
		}
	}
	first := entering(edge)
	return append(pass, opentype.Rule{Before: []glyphSet{letters(families)}, Replace: unchanged(first)}, opentype.Rule{Replace: first})
}
