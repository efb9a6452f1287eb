package page

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth"
	"github.com/ductus/ductus/synth/internal/placeholder"
)

// FilledField is what was written in a field, or in a cell of a table. Lengths are millimetres.
type FilledField struct {
	Name    string // of a table's cell, NAME.ROW.COLUMN, counted from 1
	Kind    string
	Text    string // as written; of a signature, the name that it was invented from
	Ticked  bool
	Box     samples.Box // the layout's
	InkBox  samples.Box // around the centre line of its ink; Empty if it is blank
	Strokes [2]int      // it is Ink.Strokes[Strokes[0]:Strokes[1]]
	Lines   [2]int      // and Lines[Lines[0]:Lines[1]]
	XHeight float64
	Pen     render.Pen
}

// filledForm is the writing of a document that was made from a layout.
type filledForm struct {
	written  []*Page
	sizes    map[string]float64 // by field
	borrowed []rune
}

func (f *filledForm) pages(yield func(*Page, error) bool) {
	for _, sheet := range f.written {
		page := *sheet
		page.Ink = sheet.Ink.Clone()
		page.Pens = slices.Clone(sheet.Pens)
		page.Fields = slices.Clone(sheet.Fields)
		page.Lines = slices.Clone(sheet.Lines)
		for i := range page.Lines {
			page.Lines[i].Words = slices.Clone(page.Lines[i].Words)
		}
		if !yield(&page, nil) {
			return
		}
	}
}

// Fill writes values, by name, in the form. The hand and the options, which should start from the form's own, serve the
// fields that name none; the form keeps its sheet. Each field that cannot take its value gives a *FieldError.
func (f *Form) Fill(hand *model.Hand, values map[string]string, options Options) (*Document, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	hand = cmp.Or(hand, f.Hand)
	if hand == nil {
		hand = model.Bundled(model.DefaultName)
	}
	filler := &filler{Form: f, hand: hand, options: options, values: map[string]string{}, writer: synth.NewWriter(hand)}
	filler.sizes = map[string]float64{}
	if len(values) == 0 { // beside real values, an example would pass for one
		values = f.Layout.Values
	}
	for name, value := range values {
		filler.values[placeholder.Key(name)] = value
	}
	for sheet := range f.sheets {
		page := &Page{Page: *f.blank(sheet, options), XHeight: usualXHeight}
		page.Ink = samples.Ink{Writer: hand.Name, Synthetic: true}
		filler.written = append(filler.written, page)
	}
	var mistakes []error
	for _, field := range f.fields {
		if err := filler.fill(field); err != nil {
			mistakes = append(mistakes, f.Layout.Mistake(field.index, "", err))
		}
	}
	if len(mistakes) > 0 {
		return nil, errors.Join(mistakes...)
	}
	return &Document{hand: hand, text: filler.bind(), options: options, filled: &filler.filledForm}, nil
}

// filler fills a form once.
type filler struct {
	*Form
	filledForm
	hand    *model.Hand
	options Options
	values  map[string]string // by key
	writer  *synth.Writer
}

// entry is a field, or a cell of a table, that is about to be written.
type entry struct {
	*formField
	label   string      // the FilledField's name
	box     samples.Box // and its box
	hand    *model.Hand
	options Options // with its Box
	pen     render.Pen
	text    string // markup, if the options say so
}

func (f *filler) fill(field *formField) error {
	e, err := f.entryOf(field)
	if err != nil {
		return err
	}
	for _, p := range placeholder.In(field.Text) {
		if _, given := f.values[placeholder.Key(p.Name)]; !given && !p.HasFallback && placeholder.Key(p.Name) != placeholder.Key(field.Name) {
			return fmt.Errorf("there is no value for {{%s}}; give one, even if it is empty", p.Name)
		}
	}
	if field.kind == tableField {
		return f.writeTable(e)
	}
	e.text = strings.TrimRight(placeholder.Fill(field.template, f.values, e.options.Markup), " \t\r\n")
	switch field.kind {
	case combField:
		return f.writeComb(e)
	case tickField:
		return f.drawTick(e)
	case signatureField:
		return f.sign(e)
	}
	return f.writeText(e)
}

// entryOf settles the hand and the options of a field.
func (f *filler) entryOf(field *formField) (entry, error) {
	const returnAddressXHeight = 1.9
	top := f.options
	o := Options{
		Size: f.sheets[field.sheet].size, Box: field.box, Seed: chance.Derive(top.Seed, chance.Key(field.Name)),
		XHeight: top.XHeight, LineSpacing: top.LineSpacing, Indent: top.Indent, Tab: top.Tab, Align: top.Align, Anchor: top.Anchor,
		Steadiness: top.Steadiness, Markup: top.Markup, Pen: top.Pen, penChosen: top.penChosen, field: fieldBox{tight: true},
	}
	if field.Pen != "" { // another kind of pen has its own width
		o.Pen.Width = 0
	}
	if field.kind == returnAddressField {
		o.XHeight, o.LineSpacing = returnAddressXHeight, 0
	}
	for _, s := range field.settings() {
		if err := o.Set(s.name, s.value); err != nil {
			return entry{}, err
		}
	}
	if field.kind == combField || field.kind == tickField || field.kind == signatureField {
		o.Markup = false
	}
	hand := cmp.Or(field.hand, f.hand)
	if len(field.Controls) > 0 {
		var err error
		if hand, err = hand.With(field.Controls); err != nil {
			return entry{}, err
		}
	}
	e := entry{formField: field, label: field.Name, box: field.box, hand: hand, options: o, pen: o.PenFor(hand, cmp.Or(o.XHeight, usualXHeight))}
	// Nobody changes pens for a long answer, but a calligrapher's nib must suit the size that fits.
	if e.pen.Kind != render.Pointed && e.pen.Kind != render.BroadNib {
		e.options.Pen = e.pen
	}
	return e, nil
}

// capitalised returns the entry's text in capitals, if the layout asks for them.
func (f *filler) capitalised(e entry) string {
	if !switchedOn(e.Capitals, f.Layout.Capitals) {
		return e.text
	}
	return cases.Upper(language.Make(f.Layout.Language)).String(e.text)
}

// sizesOf returns the range of an entry's x-height, given its default.
func (f *filler) sizesOf(e entry, usual float64) sizeRange {
	const leastOfDefault = 1.2 // millimetres
	least := cmp.Or(float64(e.MinSize), float64(f.Layout.MinSize), e.options.XHeight/2, leastOfDefault)
	most := cmp.Or(e.options.XHeight, max(usual, least))
	if limit := f.options.SizeLimits[e.Name]; limit > 0 {
		most = min(most, limit)
	}
	return sizeRange{least: min(max(least, smallestXHeight), most), most: most}
}

// writeText writes flowing text, an address, or text on printed lines.
func (f *filler) writeText(e entry) error {
	o := &e.options
	usual, spacing := writingSize(e.hand, *o)
	ascent, descent := extentOf(e.hand)
	if e.kind == textField || e.kind == tableField { // the box may be a printed one
		const padding = 1.2 // millimetres
		o.Box = grown(e.box, -min(padding, e.box.Width()/20), 0)
		usual = min(usual, e.box.Height()/(ascent+descent/2+0.3))
	}
	switch {
	case e.kind == lineField:
		o.field.rules = max(e.Lines, 1)
		usual = min(usual, o.Box.Height()/float64(o.field.rules)/(ascent+0.4))
	case e.kind == addressField:
		usual *= addressEnlargement
	case cmp.Or(e.VAlign, f.Layout.VAlign) == "" && o.Anchor == Top && (o.Box.Height() < 2*spacing || e.kind == tableField):
		o.Anchor = Middle
	}
	text := f.capitalised(e)
	if o.field.rules == 1 { // a cell's line breaks have nowhere to go
		text = strings.NewReplacer(",\n", ", ", "\n", ", ").Replace(text)
	}
	d, err := newDocument(e.hand, strings.ReplaceAll(text, "\f", "\n"), *o)
	if err != nil {
		return err
	}
	if isBlank(d.text) {
		f.add(e, &Page{}, FilledField{})
		return nil
	}
	sizes := f.sizesOf(e, usual)
	sizes.keepLines = e.kind == addressField || e.kind == returnAddressField || o.Align == Centre
	f.writer.Reset(d.hand)
	s := d.newTypesetter(f.writer)
	s.sizeLimit = f.options.SizeLimits[e.Name]
	whole := passage{text: d.text}
	if err := s.fit(whole, sizes); err != nil {
		return noRoom("%q does not fit its box, even with letters %.2g mm high; shorten it, enlarge the box, or lower min-size", excerpt(d.text), sizes.least)
	}
	for sheet, err := range s.paginate(s.breakLines(whole)) {
		if err != nil {
			return err
		}
		page := s.finish(sheet)
		e.pen = page.Pen
		f.add(e, page, FilledField{Text: page.Ink.Text})
	}
	return nil
}

// add moves what was written for an entry to its sheet, and completes its record.
func (f *filler) add(e entry, written *Page, record FilledField) {
	sheet := f.written[e.sheet]
	if written.Ink.Text != "" {
		if sheet.Ink.Text != "" {
			sheet.Ink.Text += "\n"
		}
		written.shiftText(utf8.RuneCountInString(sheet.Ink.Text)-written.Start, utf8.RuneCountInString(sheet.Ink.Text))
		sheet.Ink.Text += written.Ink.Text
		f.sizes[e.Name] = min(written.XHeight, cmp.Or(f.sizes[e.Name], written.XHeight))
		f.borrowed = append(f.borrowed, e.hand.Borrowed(written.Ink.Text)...)
	}
	first := len(sheet.Ink.Strokes)
	for _, line := range written.Lines {
		for i := range line.Words {
			line.Words[i].Strokes[0] += first
			line.Words[i].Strokes[1] += first
		}
	}
	record.Name, record.Kind = e.label, FieldKinds()[e.kind]
	record.Box, record.InkBox = e.box, written.Ink.Bounds()
	record.Strokes = [2]int{first, first + len(written.Ink.Strokes)}
	record.Lines = [2]int{len(sheet.Lines), len(sheet.Lines) + len(written.Lines)}
	record.XHeight, record.Pen = written.XHeight, e.pen
	if len(sheet.Lines) == 0 && len(written.Lines) > 0 {
		sheet.XHeight = written.XHeight
	}
	sheet.Fields = append(sheet.Fields, record)
	sheet.Lines = append(sheet.Lines, written.Lines...)
	sheet.Ink.Strokes = append(sheet.Ink.Strokes, written.Ink.Strokes...)
	sheet.Pens = append(sheet.Pens, slices.Repeat([]render.Pen{record.Pen}, len(written.Ink.Strokes))...)
}

// bind numbers the words and code points of all the sheets as one document, and returns its text.
func (f *filler) bind() string {
	var text strings.Builder
	start, words := 0, 0
	for i, sheet := range f.written {
		if i > 0 {
			text.WriteByte('\f')
		}
		text.WriteString(sheet.Ink.Text)
		sheet.Start = start
		sheet.shiftText(start, 0)
		start += utf8.RuneCountInString(sheet.Ink.Text) + 1
		for _, line := range sheet.Lines {
			for k := range line.Words {
				line.Words[k].Index = words
				words++
			}
		}
		if len(sheet.Pens) > 0 {
			sheet.Pen = sheet.Pens[0]
		}
		if !slices.ContainsFunc(sheet.Pens, func(pen render.Pen) bool { return pen != sheet.Pen }) {
			sheet.Pens = nil
		}
	}
	return text.String()
}

// shiftText adds to the places of a page's lines and words in the document, and of its points in its own text.
func (p *Page) shiftText(spans, chars int) {
	for i := range p.Lines {
		line := &p.Lines[i]
		line.Start += spans
		line.End += spans
		for k := range line.Words {
			line.Words[k].Start += spans
			line.Words[k].End += spans
		}
	}
	for _, stroke := range p.Ink.Strokes {
		for i, char := range stroke.Char {
			if char != samples.NoChar {
				stroke.Char[i] = char + chars
			}
		}
	}
}

// excerpt returns the start of a value, for a message.
func excerpt(text string) string {
	if head := prefix(text, 40); head != text {
		return head + "…"
	}
	return text
}
