package page

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/ductus/ductus/internal/choice"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth/internal/placeholder"
)

type fieldKind int

const (
	textField fieldKind = iota
	lineField
	combField
	tickField
	tableField
	signatureField
	addressField
	returnAddressField
)

// FieldKinds lists what Field.Kind may be.
func FieldKinds() []string {
	return []string{"text", "line", "comb", "tick", "table", "signature", "address", "return-address"}
}

// formField is a field that has been checked. Lengths are millimetres.
type formField struct {
	*Field
	index    int
	kind     fieldKind
	sheet    int // from 0
	box      samples.Box
	template string
	hand     *model.Hand // nil unless it has its own

	cells  []samples.Box // of a comb, or of a table row by row
	aligns []Align       // of a table's columns
	mark   tickMark
	signer fieldSigner
}

func (c *layoutChecker) checkField(index int) *formField {
	f := &formField{Field: &c.Layout.Fields[index], index: index}
	f.sheet = max(f.Sheet, 1) - 1
	f.template = f.Text
	if f.Text == "" && f.References == nil {
		f.template = "{{" + f.Name + "}}"
	}
	c.checkName(f)
	options := c.Options
	f.hand = c.checkStyle(index, f.Style, &options)

	kind, err := choice.Parse[fieldKind]("kind of field", cmp.Or(f.Kind, "text"), FieldKinds())
	f.kind = kind
	if !c.note(index, "kind", err) {
		return f
	}
	c.checkKeysOfKind(f)
	if f.Sheet < 0 || f.sheet >= len(c.sheets) {
		c.refuse(index, "sheet", "there is no sheet %d; choose from 1 to %d", f.Sheet, len(c.sheets))
		return f
	}
	if !c.checkBox(f) {
		return f
	}
	switch kind {
	case lineField:
		if f.Lines < 0 || f.Lines > maxRows {
			c.refuse(index, "lines", "lines is %d; give from 1 to %d", f.Lines, maxRows)
		}
	case combField:
		c.checkComb(f)
	case tickField:
		f.mark, err = choice.Parse[tickMark]("mark", cmp.Or(f.Mark, "tick"), tickMarkNames)
		c.note(index, "mark", err)
	case tableField:
		c.checkTable(f)
	case signatureField:
		c.checkSignature(f)
	}
	return f
}

func (c *layoutChecker) checkName(f *formField) {
	named := func(name string) bool { return placeholder.Key(name) == placeholder.Key(f.Name) }
	switch {
	case strings.TrimSpace(f.Name) == "":
		c.refuse(f.index, "name", `field %d has no name; give one, as in name = "date"`, f.index+1)
	case strings.ContainsAny(f.Name, "{}|\n"):
		c.refuse(f.index, "name", "a name cannot hold braces, bars or line breaks; put {{Column}} in text instead")
	case slices.ContainsFunc(c.fields, func(earlier *formField) bool { return named(earlier.Name) }):
		c.refuse(f.index, "name", "an earlier field has this name; rename one")
	case f.Source != "" && !slices.ContainsFunc(placeholder.Names(f.template), named):
		c.refuse(f.index, "source", "the source's value is never written; remove the text, or put {{%s}} in it", f.Name)
	}
	if masked := placeholder.Masked(f.Text); strings.Contains(masked, "{{") || strings.Contains(masked, "}}") {
		c.refuse(f.index, "text", "double braces lack their partners; write a value's name as {{Name}}")
	}
}

// checkKeysOfKind refuses a key that would be ignored, since it belongs to another kind of field.
func (c *layoutChecker) checkKeysOfKind(f *formField) {
	givenByKind := map[fieldKind]map[string]bool{
		lineField:      {"lines": f.Lines != 0},
		combField:      {"cells": f.Cells != 0, "groups": f.Groups != nil, "gap": f.Gap != 0, "omit": f.Omit != ""},
		tickField:      {"mark": f.Mark != "", "when": f.When != ""},
		tableField:     {"rows": f.Rows != 0, "columns": f.Columns != nil, "column-align": f.ColumnAlign != nil, "sources": f.Sources != nil},
		signatureField: {"references": f.References != nil, "variation": f.Variation != nil},
	}
	for index, name := range FieldKinds() {
		given := givenByKind[fieldKind(index)]
		for _, key := range slices.Sorted(maps.Keys(given)) {
			if given[key] && fieldKind(index) != f.kind {
				c.refuse(f.index, key, "%s is only for kind = %q; set the kind, or remove it", key, name)
			}
		}
	}
}

// checkBox settles a field's box, and reports whether it has one.
func (c *layoutChecker) checkBox(f *formField) bool {
	const smallestSide = 1 // millimetres
	sheet := c.sheets[f.sheet].size
	switch b := f.Box; {
	case b == nil && f.kind == textField:
		f.box = writingArea(sheet, Options{})
	case b == nil && f.kind == addressField:
		f.box = addressBox(sheet)
	case b == nil && f.kind == returnAddressField:
		f.box = returnAddressBox(sheet)
	case len(b) != 4:
		c.refuse(f.index, "box", "give its box as four numbers: box = [left, top, width, height]")
		return false
	default:
		f.box.Min = c.toSheet.Apply(samples.Point{X: b[0], Y: b[1]})
		f.box.Max = c.toSheet.Apply(samples.Point{X: b[0] + b[2], Y: b[1] + b[3]})
	}
	switch {
	case !(f.box.Width() >= smallestSide && f.box.Height() >= smallestSide):
		c.refuse(f.index, "box", "its box is %.3g by %.3g mm; give one of at least %d mm each way, as [left, top, width, height]", f.box.Width(), f.box.Height(), smallestSide)
	case !sheet.holds(f.box):
		c.refuse(f.index, "box", "its box, from (%.4g, %.4g) to (%.4g, %.4g) mm, runs off the %.4g by %.4g mm sheet; move it, or check the units",
			f.box.Min.X, f.box.Min.Y, f.box.Max.X, f.box.Max.Y, sheet.Width, sheet.Height)
	default:
		return true
	}
	return false
}
