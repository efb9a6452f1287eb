package font

import (
	"slices"

	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/copybook"
)

// findBase lets an accented letter share its plain letter's outlines, if its accents touch nothing.
func (f *family) findBase(byChar map[rune]*family) {
	const daylight = 0.08
	char, accents, ok := copybook.Decompose(f.char)
	if !ok || copybook.Forms(f.char) != nil {
		return
	}
	if copybook.DropsDot(char, accents) {
		char = map[rune]rune{'i': 'ı', 'j': 'ȷ'}[char]
	}
	body := samples.Box{Min: samples.Point{Y: -1}, Max: samples.Point{X: 1}}
	strokes := copybook.PlaceAccents(accents, body)
	touches := func(stroke samples.Path) bool {
		return stroke.Bounds().Max.Y > body.Min.Y-daylight && stroke.Bounds().Min.Y < body.Max.Y+daylight
	}
	base := byChar[char]
	alike := base != nil && base.script != nil && base.script == f.script && (f.rare || !base.rare) && base.isCapital() == f.isCapital()
	if alike && len(strokes) > 0 && !slices.ContainsFunc(strokes, touches) {
		f.base, f.accents = base, len(strokes)
	}
}

// composeAccents builds the accented letters on their plain ones.
func composeAccents(families []*family) {
	for _, f := range families {
		if f.base == nil {
			continue
		}
		accented := f.glyphs[form{lift, lift, 0}]
		body := accented.strokes[:len(accented.strokes)-f.accents]
		f.accent = &glyph{strokes: accented.strokes[len(body):]}
		below := samples.Ink{Strokes: f.accent.strokes}.Bounds().Min.Y > -0.5
		for _, fo := range f.forms {
			// Letters with different accents take different writings.
			base := f.base.glyph(form{fo.entry, fo.exit, (fo.writing + int(f.char)) % mostWritings})
			g := *base
			offset := crown(base.strokes).Sub(crown(body))
			if below {
				offset.Y = 0
			}
			g.parts = []part{{glyph: base}, {f.accent, offset}}
			f.glyphs[fo] = &g
		}
	}
}

// crown returns the middle of the top of a letter.
func crown(strokes []samples.Stroke) samples.Point {
	const depth = 0.25
	top, box := samples.Ink{Strokes: strokes}.Bounds().Min.Y, samples.EmptyBox()
	for _, stroke := range strokes {
		for _, p := range stroke.Points {
			if p.Y < top+depth {
				box = box.With(p)
			}
		}
	}
	return samples.Point{X: box.Centre().X, Y: top}
}

// composeRuns sets side by side the glyphs of the characters that are written as several others, as ﬁ is.
func composeRuns(families []*family) {
	for _, f := range families {
		if f.run == nil {
			continue
		}
		whole := new(glyph)
		for _, member := range f.run {
			g := member.glyph(form{lift, lift, 0})
			parts := g.parts
			if parts == nil {
				parts = []part{{glyph: g}}
			}
			for _, p := range parts {
				whole.parts = append(whole.parts, part{p.glyph, p.offset.Add(samples.Point{X: whole.advance})})
			}
			whole.advance += g.advance
		}
		f.glyphs[f.plain] = whole
	}
}
