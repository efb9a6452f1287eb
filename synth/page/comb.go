package page

import (
	"slices"
	"strings"
	"unicode"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
)

const maxCombCells = 500

// checkComb divides a field's box into cells.
func (c *layoutChecker) checkComb(f *formField) {
	const narrowestCell = 1.5 // millimetres
	groups := f.Groups
	if groups == nil {
		groups = []int{f.Cells}
	}
	count := 0
	for _, cells := range groups {
		count += min(cells, maxCombCells+1)
	}
	if count < 1 || count > maxCombCells || slices.Min(groups) < 1 || f.Cells != 0 && f.Cells != count {
		c.refuse(f.index, "cells", "give from 1 to %d cells, as in cells = 8, or in groups, as in groups = [2, 2, 4]", maxCombCells)
		return
	}
	gap := f.Gap * c.toSheet.XX
	if f.Groups == nil && gap != 0 { // every cell stands apart
		groups = slices.Repeat([]int{1}, count)
	}
	width := (f.box.Width() - gap*float64(len(groups)-1)) / float64(count)
	if !(gap >= 0 && width >= narrowestCell) {
		c.refuse(f.index, "gap", "its cells would be %.2g mm wide; give fewer cells, a smaller gap or a wider box", width)
		return
	}
	x := f.box.Min.X
	for _, cells := range groups {
		for range cells {
			f.cells = append(f.cells, samples.Box{Min: samples.Point{X: x, Y: f.box.Min.Y}, Max: samples.Point{X: x + width, Y: f.box.Max.Y}})
			x += width
		}
		x += gap
	}
}

// writeComb writes one character in each cell. A space leaves its cell empty.
func (f *filler) writeComb(e entry) error {
	const capitalShare, widthShare = 0.58, 0.5 // of a cell's height for a capital, and of its width for an x-height
	text := strings.Map(func(r rune) rune {
		switch {
		case strings.ContainsRune(e.Omit, r):
			return -1
		case unicode.IsSpace(r):
			return ' '
		}
		return r
	}, f.capitalised(e))
	characters := e.hand.Spell(nil, text)
	if len(characters) > len(e.cells) {
		return noRoom("%q has %d characters for %d cells; shorten it, or list its separators, as in omit = \"/ \"", excerpt(text), len(characters), len(e.cells))
	}
	if err := checkText(e.hand, text); err != nil {
		return err
	}
	hand, err := e.hand.With(printedControls(e.hand.Style))
	if err != nil {
		return err
	}
	cells := e.cells
	switch spare := len(cells) - len(characters); e.options.Align {
	case Right:
		cells = cells[spare:]
	case Centre:
		cells = cells[spare/2:]
	}
	fitting := min(capitalShare*e.box.Height()/hand.Style.Ascender, widthShare*e.cells[0].Width())
	page := &Page{XHeight: min(f.sizesOf(e, fitting).most, 1.2*fitting)}
	line := Line{Baseline: e.box.Centre().Y + 0.5*hand.Style.Ascender*page.XHeight, Span: Span{Box: samples.EmptyBox()}}
	f.writer.Reset(hand)
	runes := []rune(text)
	for i, c := range characters {
		if c.Char == ' ' {
			continue
		}
		rng := chance.New(e.options.Seed, keyOf(hand), uint64(i))
		glyph, err := f.writer.Word(string(runes[c.Index:c.End]), rng)
		if err != nil {
			return err
		}
		w := inkedWord{Word: glyph, start: position{runes: c.Index}, bounds: glyph.Ink.Bounds()}
		scatter := samples.Point{X: rng.NormFloat64(), Y: rng.NormFloat64()}.Scale(0.07 * page.XHeight * (1 - e.options.Steadiness))
		room := grown(cells[i], -e.pen.Width, -e.pen.Width)
		origin := samples.Point{X: room.Centre().X, Y: line.Baseline}.Add(scatter)
		line.addCharacter(page.addWord(w, placeInCell(w.bounds, page.XHeight, origin, room)))
	}
	if len(line.Words) > 0 {
		line.Start, line.End = line.Words[0].Start, line.Words[len(line.Words)-1].End
		line.Text = string(runes[line.Start:line.End])
		page.Lines = []Line{line}
		page.Ink.Text = text
	}
	f.add(e, page, FilledField{Text: page.Ink.Text})
	return nil
}

// printedControls make a hand write lone characters as people do in boxes: plainer, more upright and with short extenders.
func printedControls(style model.Style) model.Controls {
	return model.Controls{
		"lead-ins": 0, "tails": 0, "flourish": 0, "slant": 0.5 * style.Slant,
		"ascender": min(style.Ascender, 1.8), "descender": min(style.Descender, 0.7),
	}
}

// placeInCell returns the map that centres a character's baseline on origin, then narrows, shrinks and moves it to stay in a room.
func placeInCell(bounds samples.Box, xHeight float64, origin samples.Point, room samples.Box) samples.Affine {
	const narrowest, widthShare = 0.65, 0.85
	scaleX := min(xHeight, widthShare*room.Width()/bounds.Width())
	scaleY := min(xHeight, scaleX/narrowest, room.Height()/bounds.Height())
	scaleX = min(scaleX, scaleY)
	x := number.Clamp(origin.X-scaleX*bounds.Centre().X, room.Min.X-scaleX*bounds.Min.X, room.Max.X-scaleX*bounds.Max.X)
	y := number.Clamp(origin.Y, room.Min.Y-scaleY*bounds.Min.Y, room.Max.Y-scaleY*bounds.Max.Y)
	return samples.Affine{XX: scaleX, X0: x, YY: scaleY, Y0: y}
}

// addCharacter adds a character to the line's last word, or starts a word after a space.
func (l *Line) addCharacter(character Word) {
	l.Box = l.Box.Union(character.Box)
	if len(l.Words) == 0 || l.Words[len(l.Words)-1].End != character.Start {
		l.Words = append(l.Words, character)
		return
	}
	word := &l.Words[len(l.Words)-1]
	word.Text += character.Text
	word.End = character.End
	word.Box = word.Box.Union(character.Box)
	word.Baseline[1] = character.Baseline[1]
	word.Strokes[1] = character.Strokes[1]
}
