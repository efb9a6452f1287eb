package font

import (
	"slices"
	"sort"
	"unicode"

	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples/copybook"
)

var scripts = []*unicode.RangeTable{unicode.Latin, unicode.Cyrillic, unicode.Greek}

// repertoire returns a family for each character that the hand can write.
func (l *lettering) repertoire() []*family {
	const lastOfPlane, firstPicture, lastPicture = 0xfffd, 0x1f300, 0x1f6ff
	learned := l.hand.Learned()
	chars := slices.Concat(copybook.Chars(), learned)
	for _, span := range [][2]rune{{'!', lastOfPlane - 1}, {firstPicture, lastPicture}} {
		for char := span[0]; char <= span[1]; char++ {
			if !unicode.In(char, unicode.Han, unicode.Hangul, unicode.Cs) {
				chars = append(chars, char)
			}
		}
	}
	slices.Sort(chars)
	chars = slices.Compact(chars)
	spellings := make([][]model.Spelled, len(chars))
	parallel.For(len(chars), func(i int) {
		if !unicode.In(chars[i], unicode.Mark, unicode.Cc, unicode.Cf, unicode.Z) {
			spellings[i] = l.hand.Spell(nil, string(chars[i]))
		}
	})
	var families []*family
	byLetter, byChar := map[*model.Letter]*family{}, map[rune]*family{}
	for i, spelling := range spellings {
		if len(spelling) == 0 || slices.ContainsFunc(spelling, func(s model.Spelled) bool { return s.Letter == nil }) {
			continue
		}
		f := &family{char: chars[i], writings: 1}
		if len(spelling) == 1 {
			f.letter = spelling[0].Letter
			if same := byLetter[f.letter]; same != nil {
				same.aliases = append(same.aliases, f.char)
				continue
			}
			byLetter[f.letter], byChar[f.char] = f, f
			f.learned = slices.Contains(learned, f.char)
			f.classify()
		}
		families = append(families, f)
	}
	for _, f := range families {
		if f.letter != nil && !f.learned {
			f.findBase(byChar)
		}
		if spelling := spellings[sort.Search(len(chars), func(i int) bool { return chars[i] >= f.char })]; len(spelling) > 1 {
			for _, s := range spelling {
				f.run = append(f.run, byLetter[s.Letter])
			}
			if slices.Contains(f.run, nil) {
				f.run = nil
			}
		}
	}
	return families
}

// everyday holds the characters of the living European languages and Vietnamese.
var everyday = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: '!', Hi: 'ž', Stride: 1}, {Lo: 'Ơ', Hi: 'ơ', Stride: 1}, {Lo: 'Ư', Hi: 'ư', Stride: 1}, {Lo: 'Ș', Hi: 'ț', Stride: 1},
	{Lo: 'ȷ', Hi: 'ȷ', Stride: 1}, {Lo: 'Ά', Hi: 'ώ', Stride: 1}, {Lo: 'Ѐ', Hi: 'џ', Stride: 1}, {Lo: 'Ґ', Hi: 'ґ', Stride: 1},
	{Lo: 'Ạ', Hi: 'ỹ', Stride: 1},
}}

// classify gives a character as many writings as it is likely to be seen, since a file must stay small.
func (f *family) classify() {
	if i := slices.IndexFunc(scripts, func(s *unicode.RangeTable) bool { return unicode.Is(s, f.char) }); i >= 0 && f.isLetter() {
		f.script = scripts[i]
	}
	f.rare = !f.learned && !unicode.Is(everyday, f.char)
	_, _, accented := copybook.Decompose(f.char)
	small := f.isLetter() && !f.isCapital()
	switch {
	case f.rare:
	case small && (f.learned || !accented):
		f.writings = mostWritings
	case f.char <= '~' || f.isLetter() && !accented || small && f.char < 'Ạ':
		f.writings = 2
	}
}
