package font

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples/copybook"
	"github.com/ductus/ductus/synth/internal/opentype"
)

const kernedSigns = `0123456789.,:;!?'"‘’“”()-/&«»`

// kerning spaces unjoined pairs as the hand does: by the gap between their optical edges, unless that would let them touch.
func (f *Font) kerning(l *lettering, pen render.Pen) []opentype.Kerning {
	accented := map[*family][]*family{}
	for _, family := range f.families {
		accented[family.base] = append(accented[family.base], family)
	}
	var tables []opentype.Kerning
	for i, script := range scripts {
		var k opentype.Kerning
		var rights []*family
		for _, right := range f.families {
			if right.isKerned(script) {
				rights = append(rights, right)
				k.Right = append(k.Right, glyphsWhere([]*family{right}, func(_ *family, fo form) bool { return !fo.entry.joined() }))
			}
		}
		for _, left := range rights {
			if left.script == nil && i > 0 {
				continue // it is on the left in the first table
			}
			row := make([]int, len(rights))
			for column, right := range rights {
				const faintest = 0.04 // x-heights
				if shift := l.kern(left, right, pen); math.Abs(shift) > faintest {
					row[column] = f.units(shift)
				}
			}
			kin := append(slices.Clone(accented[left]), left)
			k.Left = append(k.Left, glyphsWhere(kin, func(_ *family, fo form) bool { return !fo.exit.joined() }))
			k.Adjustments = append(k.Adjustments, row)
		}
		tables = append(tables, k)
	}
	return tables
}

func (f *family) isKerned(script *unicode.RangeTable) bool {
	_, _, accented := copybook.Decompose(f.char)
	return f.script == script && !accented && f.char < 'Ԁ' || strings.ContainsRune(kernedSigns, f.char)
}

// kern returns how much further apart two characters should be set, in x-heights: enough for most of their writings.
func (l *lettering) kern(left, right *family, pen render.Pen) float64 {
	const paper, deepestTuck = 0.13, -0.35
	small := func(f *family) bool { return f.isLetter() && !f.isCapital() }
	floor := (pen.Width + paper) * math.Hypot(1, l.upright.XY)
	if small(left) && small(right) {
		floor = l.hand.Rhythm.Clearance
	}
	gap := max(l.hand.Style.LetterSpacing, floor)
	var shifts []float64
	for a := range min(left.writings, 2) {
		for b := range min(right.writings, 2) {
			first, second := left.glyph(form{lift, lift, a}), right.glyph(form{lift, lift, b})
			shift := 0.0
			if !small(left) || !small(right) {
				shift = first.outline.Right + gap - second.outline.Left - first.advance
			}
			shifts = append(shifts, max(shift, floor-first.outline.Clearance(&second.outline)-first.advance, deepestTuck))
		}
	}
	return number.Quantile(shifts, 0.7)
}
