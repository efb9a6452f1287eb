package opentype

import (
	"encoding/binary"
	"maps"
	"slices"
)

// Pass goes through the text once. At each glyph the first rule that matches applies, and sees what earlier ones left.
type Pass []Rule

// Rule replaces glyphs in a context. One that replaces a glyph with itself keeps later rules from it.
type Rule struct {
	Before, After [][]GlyphID // the choices for each neighbour, the nearest first
	Replace       map[GlyphID]GlyphID
}

// Kerning adjusts the advances between classes of glyphs. A glyph may be on the left in only one Kerning.
type Kerning struct {
	Left, Right [][]GlyphID
	Adjustments [][]int // by left class and then right
}

// The kinds of lookup.
const (
	singleSubstitution  = 1
	pairAdjustment      = 2
	chainedContext      = 6
	substitutionWrapper = 7
	positioningWrapper  = 9
)

type lookup struct {
	kind      int
	subtables []table
}

func (f *Font) gsub() table {
	lookups := make([]lookup, len(f.Alternates))
	for i, pass := range f.Alternates {
		lookups[i].kind = chainedContext
		for _, rule := range pass {
			t := new(tree).put(3).list(coverages(rule.Before)...)
			t.list(coverage(slices.Collect(maps.Keys(rule.Replace)))).list(coverages(rule.After)...)
			if single := substitution(rule.Replace); single != nil {
				t.put(1, 0, len(lookups))
				lookups = append(lookups, lookup{singleSubstitution, []table{single}})
			} else {
				t.put(0)
			}
			lookups[i].subtables = append(lookups[i].subtables, t.bytes())
		}
	}
	return layoutTable("calt", len(f.Alternates), lookups, substitutionWrapper)
}

// substitution returns a subtable that replaces glyphs one for one, or nil if none changes.
func substitution(replace map[GlyphID]GlyphID) table {
	changed := slices.DeleteFunc(slices.Sorted(maps.Keys(replace)), func(id GlyphID) bool { return replace[id] == id })
	if len(changed) == 0 {
		return nil
	}
	t := new(tree).put(2).point(coverage(changed)).put(len(changed))
	for _, id := range changed {
		t.put(int(replace[id]))
	}
	return t.bytes()
}

func (f *Font) gpos() table {
	const advance = 0x0004
	pairs := lookup{kind: pairAdjustment}
	for _, k := range f.Kerning {
		t := new(tree).put(2).point(coverage(slices.Concat(k.Left...))).put(advance, 0).point(classes(k.Left), classes(k.Right))
		t.put(len(k.Left)+1, len(k.Right)+1).put(make([]int, len(k.Right)+1)...) // class 0 is every other glyph
		for _, row := range k.Adjustments {
			t.put(0).put(row...)
		}
		pairs.subtables = append(pairs.subtables, t.bytes())
	}
	return layoutTable("kern", 1, []lookup{pairs}, positioningWrapper)
}

// layoutTable returns a table of one feature, for every script, that applies the first few lookups.
// Each subtable is reached through a wrapper with a 32-bit offset, so their size has no limit in all.
func layoutTable(feature string, applied int, lookups []lookup, wrapper int) table {
	const noRequiredFeature = 0xffff
	script := new(tree).point(table{}.u16(0, noRequiredFeature, 1, 0)).put(0).bytes()
	tags := []string{"DFLT", "cyrl", "grek", "hebr", "latn"}
	scripts := new(tree).put(len(tags))
	for _, tag := range tags {
		scripts.tag(tag).point(script)
	}
	uses := table{}.u16(0, applied)
	for i := range applied {
		uses = uses.u16(i)
	}
	const wrapperSize = 8
	var heads []table
	for _, l := range lookups {
		wrappers := slices.Repeat([]table{table{}.u16(1, l.kind).u32(0)}, len(l.subtables))
		heads = append(heads, new(tree).put(wrapper, 0).list(wrappers...).bytes())
	}
	whole := new(tree).put(1, 0).point(scripts.bytes(), new(tree).put(1).tag(feature).point(uses).bytes(), new(tree).list(heads...).bytes()).bytes()
	end := len(whole) - len(slices.Concat(heads...))
	for i, l := range lookups {
		end += len(heads[i])
		for k, subtable := range l.subtables {
			at := end - wrapperSize*(len(l.subtables)-k)
			binary.BigEndian.PutUint32(whole[at+4:], uint32(len(whole)-at))
			whole = append(whole, subtable...)
		}
	}
	return whole
}

func coverages(sets [][]GlyphID) []table {
	tables := make([]table, len(sets))
	for i, set := range sets {
		tables[i] = coverage(set)
	}
	return tables
}

// coverage returns a set of glyphs as a list or as ranges, whichever is shorter.
func coverage(set []GlyphID) table {
	set = slices.Compact(slices.Sorted(slices.Values(set)))
	list := table{}.u16(1, len(set))
	var ranges []int // the first and last glyph and the first index of each
	for i, id := range set {
		if list = list.u16(int(id)); i > 0 && id == set[i-1]+1 {
			ranges[len(ranges)-2]++
		} else {
			ranges = append(ranges, int(id), int(id), i)
		}
	}
	if len(ranges) < len(set) {
		return table{}.u16(2, len(ranges)/3).u16(ranges...)
	}
	return list
}

// classes returns the table that numbers sets of glyphs from 1.
func classes(sets [][]GlyphID) table {
	class := map[GlyphID]int{}
	for i, set := range sets {
		for _, id := range set {
			class[id] = i + 1
		}
	}
	var ranges []int // the first and last glyph and the class of each
	for _, id := range slices.Sorted(maps.Keys(class)) {
		if class[id-1] == class[id] {
			ranges[len(ranges)-2]++
		} else {
			ranges = append(ranges, int(id), int(id), class[id])
		}
	}
	return table{}.u16(2, len(ranges)/3).u16(ranges...)
}
