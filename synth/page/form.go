package page

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth/internal/placeholder"
)

// The limits of a layout.
const (
	maxFields = 1000
	maxSheets = 100
)

// Form is a layout that has been checked, with its files open. It is safe for concurrent use.
type Form struct {
	Layout  *Layout
	Hand    *model.Hand // that the layout names for all its fields, under its controls; nil if it gives neither
	Options Options     // of the layout's top level; change a copy, and pass it to Fill
	PrintOn Size        // zero unless the layout names such a sheet
	Files   []string    // that OpenForm read

	sheets []formSheet
	fields []*formField
}

// formSheet is one page of a form.
type formSheet struct {
	size       Size
	background *render.Backdrop
}

// Form checks the layout, and opens its files through assets. It reports every mistake, each as a *FieldError.
// The layout must not change afterwards.
func (l *Layout) Form(assets Assets) (*Form, error) {
	form := &Form{Layout: l}
	c := &layoutChecker{Form: form, assets: assets, hands: map[string]*model.Hand{}}
	c.checkTopLevel()
	if len(c.mistakes) > 0 { // boxes mean nothing without their sheet
		return nil, errors.Join(c.mistakes...)
	}
	for i := range l.Fields {
		form.fields = append(form.fields, c.checkField(i))
	}
	if len(c.mistakes) > 0 {
		return nil, errors.Join(c.mistakes...)
	}
	return form, nil
}

// Sheets returns the number of pages that each filling has.
func (f *Form) Sheets() int { return len(f.sheets) }

// Blank returns a sheet, counted from 0, with nothing written on it.
func (f *Form) Blank(sheet int) *render.Page { return f.blank(sheet, f.Options) }

func (f *Form) blank(sheet int, options Options) *render.Page {
	of := f.sheets[sheet]
	options.Paper.Picture = of.background
	return &render.Page{Width: of.size.Width, Height: of.size.Height, Paper: options.Paper, Pen: options.Pen, DPI: options.DPI}
}

// Box returns the box of the field that has an index, in millimetres.
func (f *Form) Box(field int) samples.Box { return f.fields[field].box }

// Inputs returns the names of the values that the fields write.
func (f *Form) Inputs() []string { return placeholder.Names(f.Templates()...) }

// Templates returns the text of each field, with {{Name}} for the values that it writes.
func (f *Form) Templates() []string {
	templates := make([]string, len(f.fields))
	for i, field := range f.fields {
		templates[i] = field.template
	}
	return templates
}

// SameSize returns the names of the fields that are to have one size across a batch.
func (f *Form) SameSize() (names []string) {
	for _, field := range f.fields {
		if switchedOn(field.SameSize, f.Layout.SameSize) {
			names = append(names, field.Name)
		}
	}
	return names
}

// layoutChecker makes a form, and gathers the layout's mistakes.
type layoutChecker struct {
	*Form
	assets   Assets
	hands    map[string]*model.Hand // by name
	toSheet  samples.Affine         // from the layout's units to millimetres
	mistakes []error
}

// note records an error, if there is one, and reports whether there was none.
func (c *layoutChecker) note(field int, key string, err error) bool {
	if err != nil {
		c.mistakes = append(c.mistakes, c.Layout.Mistake(field, key, err))
	}
	return err == nil
}

func (c *layoutChecker) refuse(field int, key, format string, args ...any) {
	c.note(field, key, fmt.Errorf(format, args...))
}

func (c *layoutChecker) checkTopLevel() {
	l := c.Layout
	if len(l.Fields) == 0 || len(l.Fields) > maxFields {
		c.refuse(topLevel, "field", "it has %d fields; give from 1 to %d, each starting with a line [[field]]", len(l.Fields), maxFields)
	}
	for _, s := range []setting{{"page", l.Page}, {"paper", l.Paper}, {"paper-colour", l.PaperColour}} {
		if s.value != "" {
			c.note(topLevel, s.name, c.Options.Set(s.name, s.value))
		}
	}
	if l.PrintOn != "" {
		var err error
		c.PrintOn, err = SheetSize(l.PrintOn)
		c.note(topLevel, "print-on", err)
	}
	if l.DPI != 0 {
		c.note(topLevel, "dpi", c.Options.Set("dpi", formatNumber(l.DPI)))
	}
	c.Hand = c.checkStyle(topLevel, l.Style, &c.Options)
	if len(l.Controls) > 0 && len(c.mistakes) == 0 {
		c.Hand, _ = cmp.Or(c.Hand, model.Bundled(model.DefaultName)).With(l.Controls) // checkStyle has tried them
	}
	if len(c.mistakes) == 0 {
		c.checkSheets()
	}
	if len(c.mistakes) == 0 {
		c.checkUnits()
	}
}

// checkStyle applies a style to options, and returns the hand that it names, if any.
func (c *layoutChecker) checkStyle(field int, style Style, options *Options) *model.Hand {
	for _, s := range style.settings() {
		c.note(field, s.name, options.Set(s.name, s.value))
	}
	if style.MinSize != 0 && !(style.MinSize >= smallestXHeight && float64(style.MinSize) <= cmp.Or(options.XHeight, render.MaxSide)) {
		c.refuse(field, "min-size", "min-size is %g; give one from %g mm up to the size", style.MinSize, smallestXHeight)
	}
	if style.Size != 0 && style.Size < smallestXHeight {
		c.refuse(field, "size", "letters %g mm high are too small to write; give at least %g", style.Size, smallestXHeight)
	}
	if len(style.Controls) > 0 {
		_, err := model.Bundled(model.DefaultName).With(style.Controls)
		c.note(field, "controls", err)
	}
	if style.Hand != "" && c.hands[style.Hand] == nil {
		hand, err := c.assets.hand(style.Hand)
		c.note(field, "hand", err)
		c.hands[style.Hand] = hand
	}
	return c.hands[style.Hand]
}

// checkSheets settles the size and background of each sheet.
func (c *layoutChecker) checkSheets() {
	l := c.Layout
	size := c.Options.Size
	if l.Landscape && size.Height > size.Width {
		size = Size{size.Height, size.Width}
	}
	switch {
	case l.Background == "" && size == (Size{}):
		c.refuse(topLevel, "page", `it has no sheet; start it with page = "a4", or with background = "form.pdf"`)
	case l.Width != 0 && (l.Background == "" || l.Page != ""):
		c.refuse(topLevel, "width", "width is for a picture that keeps its own shape; give either page, or background and width")
	case l.Background == "":
		last := slices.MaxFunc(l.Fields, func(a, b Field) int { return cmp.Compare(a.Sheet, b.Sheet) }).Sheet
		c.sheets = slices.Repeat([]formSheet{{size: size}}, min(max(last, 1), maxSheets))
	default:
		backgrounds, err := c.assets.background(l.Background)
		if c.note(topLevel, "background", err) && len(backgrounds) > maxSheets {
			c.refuse(topLevel, "background", "%s has %d pages; save the %d or fewer that you write on as a PDF of their own", l.Background, len(backgrounds), maxSheets)
		}
		for _, background := range backgrounds {
			c.sheets = append(c.sheets, formSheet{sheetFor(background, size, float64(l.Width)), background})
		}
	}
	if len(c.mistakes) > 0 {
		return
	}
	first := c.sheets[0]
	c.Options.Size = first.size
	c.Options.Paper.Picture = first.background
	if first.background != nil && c.Options.DPI == 0 {
		c.Options.DPI = ownResolution(first)
	}
	c.note(topLevel, "background", c.Blank(0).Check())
}

// sheetFor returns the size of a background's sheet, given the layout's page or width, either of which may be zero.
func sheetFor(background *render.Backdrop, stated Size, width float64) Size {
	aspect := background.Aspect()
	alike := func(s Size) bool { return math.Abs(s.Width/s.Height/aspect-1) < 0.01 }
	switch {
	case width > 0:
		return Size{width, width / aspect}
	case stated == (Size{}):
		return naturalSize(background)
	case alike(stated) && background.Pixels().X > 0: // the picture is not cropped for the sake of a pixel or two
		return Size{stated.Width, stated.Width / aspect}
	}
	return stated
}

// ownResolution returns the DPI at which a sheet's picture keeps its pixels, or 0 if it has none or no such DPI can be drawn.
func ownResolution(sheet formSheet) float64 {
	dpi := float64(sheet.background.Pixels().X) / coverOf(sheet).Width() * millimetresIn("in")
	if dpi < 10 || dpi > 4800 {
		return 0
	}
	return dpi
}

// coverOf returns where a sheet's background lies.
func coverOf(sheet formSheet) samples.Box {
	return sheet.background.Cover(sheet.size.Width, sheet.size.Height)
}

func (c *layoutChecker) checkUnits() {
	units, first := strings.ToLower(c.Layout.Units), c.sheets[0]
	switch {
	case millimetresIn(units) > 0:
		c.toSheet = samples.Scaling(millimetresIn(units), millimetresIn(units))
	case units != "px":
		c.refuse(topLevel, "units", "there is no unit %q; choose from mm, cm, in, pt, px", units)
	case first.background == nil || first.background.Pixels().X == 0:
		c.refuse(topLevel, "units", "only a picture has pixels; give one as the background, or measure in mm or pt")
	default:
		cover := coverOf(first)
		pixel := cover.Width() / float64(first.background.Pixels().X)
		c.toSheet = samples.Scaling(pixel, pixel).Then(samples.Translation(cover.Min))
	}
}
