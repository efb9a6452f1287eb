package opentype

import (
	"fmt"
	"hash/crc32"
	"maps"
	"math/bits"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
)

const windows, unicodeBMP, unicodeFull = 3, 1, 10

// PostScriptName returns the family's name in the few characters that PostScript allows, distinct if any are lost.
func (f *Font) PostScriptName() string {
	const longest = 50
	name := strings.Map(func(char rune) rune {
		if char < unicode.MaxASCII && (unicode.IsLetter(char) || unicode.IsDigit(char)) {
			return char
		}
		return -1
	}, f.Family)
	if name != strings.ReplaceAll(f.Family, " ", "") || len(name) > longest {
		name = fmt.Sprintf("%.40sx%08X", name, crc32.ChecksumIEEE([]byte(f.Family)))
	}
	return name + "-Regular"
}

func (f *Font) name() table {
	const english, recordSize = 0x409, 12
	names := []struct {
		id   int
		text string
	}{
		{1, f.Family}, {2, "Regular"}, {3, "Ductus: " + f.PostScriptName()}, {4, f.Family},
		{5, "Version 1.000"}, {6, f.PostScriptName()}, {10, f.Description},
	}
	t := table{}.u16(0, len(names), 6+recordSize*len(names))
	var texts table
	for _, name := range names {
		units := utf16.Encode([]rune(name.text))
		t = t.u16(windows, unicodeBMP, english, name.id, 2*len(units), len(texts))
		for _, unit := range units {
			texts = texts.u16(int(unit))
		}
	}
	return append(t, texts...)
}

// searchHints returns what the specification stores to speed a binary search among count entries of a size.
func searchHints(count, size int) []int {
	log := bits.Len(uint(count)) - 1
	return []int{size << log, log, size * (count - 1<<log)}
}

func (f *Font) cmap() table {
	chars := slices.Sorted(maps.Keys(f.Characters))
	basicCount, _ := slices.BinarySearch(chars, 0xffff)
	basic, full := f.segmentMap(chars[:basicCount]), f.groupMap(chars)
	const headerSize = 20
	t := table{}.u16(0, 2).u16(windows, unicodeBMP).u32(headerSize).u16(windows, unicodeFull).u32(headerSize + len(basic))
	return slices.Concat(t, basic, full)
}

// segmentMap returns a subtable of format 4, with a list of glyphs for each run of characters.
func (f *Font) segmentMap(chars []rune) table {
	var starts, ends, places, glyphs []int
	for i, char := range chars {
		if i == 0 || char != chars[i-1]+1 {
			starts, ends, places = append(starts, int(char)), append(ends, 0), append(places, len(glyphs))
		}
		ends[len(ends)-1] = int(char)
		glyphs = append(glyphs, int(f.Characters[char]))
	}
	count := len(starts) + 1 // a last run maps 0xffff to glyph 0
	for i := range places {
		places[i] = 2 * (count - i + places[i]) // from where it is stored
	}
	t := table{}.u16(0, 2*count).u16(searchHints(count, 2)...)
	t = t.u16(ends...).u16(0xffff, 0).u16(starts...).u16(0xffff)
	t = t.u16(make([]int, count-1)...).u16(1).u16(places...).u16(0).u16(glyphs...)
	return append(table{}.u16(4, 4+len(t)), t...)
}

// groupMap returns a subtable of format 12.
func (f *Font) groupMap(chars []rune) table {
	var groups []int // the first and last character and the first glyph of each
	for i, char := range chars {
		if i > 0 && char == chars[i-1]+1 && f.Characters[char] == f.Characters[char-1]+1 {
			groups[len(groups)-2]++
		} else {
			groups = append(groups, int(char), int(char), int(f.Characters[char]))
		}
	}
	return table{}.u16(12, 0).u32(16+4*len(groups), 0, len(groups)/3).u32(groups...)
}
