package page

import (
	"fmt"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"github.com/ductus/ductus/internal/choice"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
)

// Setting is one option as users type it: a flag, or a field of a form. None of them names a file.
type Setting struct {
	Name    string
	Help    string
	Choices []string // nil when any value of the right kind will do
	Switch  bool     // it is true or false
	set     func(o *Options, value string) error
}

// Set changes the option that has the name of one of Settings.
func (o *Options) Set(name, value string) error {
	for _, setting := range Settings() {
		if setting.Name == name {
			if err := setting.set(o, value); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			return nil
		}
	}
	return fmt.Errorf("there is no page setting called %q", name)
}

// Settings lists what Set can change.
func Settings() []Setting {
	aligns, anchors := []string{"left", "centre", "right", "justify"}, []string{"top", "middle", "bottom"}
	return []Setting{
		{Name: "page", Help: "sheet size (default: cropped to the writing; a4 for PDF), as WIDTHxHEIGHT or a name", Choices: append(sizeNames(), cropName), set: setSheet},
		toggle("landscape", "turn the sheet on its side", func(o *Options) *bool { return &o.Landscape }),
		valued("margin", "margins: ALL, or TOP-AND-BOTTOM,SIDES, or TOP,RIGHT,BOTTOM,LEFT", func(o *Options) **Margins { return &o.Margins }, parseMargins),
		valued("box", "write only in this part of the sheet: LEFT,TOP,WIDTH,HEIGHT", func(o *Options) *samples.Box { return &o.Box }, parseBox),
		toggle("fit", "write as large as fits on one sheet, or in its box", func(o *Options) *bool { return &o.Fit }),
		valued("size", "height of a small x (default: about 2.7mm, or to suit the ruling)", func(o *Options) *float64 { return &o.XHeight }, parsePositive),
		valued("line-spacing", "from baseline to baseline, and from rule to rule", func(o *Options) *float64 { return &o.LineSpacing }, parsePositive),
		valued("indent", "indent of each paragraph's first line", func(o *Options) *float64 { return &o.Indent }, parseLength),
		valued("tab", "distance between tab stops", func(o *Options) *float64 { return &o.Tab }, parsePositive),
		valued("align", "where lines stand across the sheet", func(o *Options) *Align { return &o.Align }, func(text string) (Align, error) {
			return choice.Parse[Align]("alignment", strings.Replace(text, "center", "centre", 1), aligns)
		}, aligns...),
		valued("valign", "where the writing stands down the sheet", func(o *Options) *Anchor { return &o.Anchor }, func(text string) (Anchor, error) {
			return choice.Parse[Anchor]("vertical alignment", text, anchors)
		}, anchors...),
		valued("drift", "how far baseline, size and slant wander, from 0 to 3 (default 1)", func(o *Options) *float64 { return &o.Steadiness }, func(text string) (float64, error) {
			drift, err := numberFrom(0, 3)(text)
			return 1 - drift, err
		}),
		toggle("markup", "read _underline_, __double__, ~~crossed out~~, ((ring)), # headings and - lists", func(o *Options) *bool { return &o.Markup }),
		{Name: "pen", Help: "the pen (default: the hand's own, or ballpoint)", Choices: render.PenNames(), set: setPen},
		valued("colour", "ink colour: a name such as blue-black, or #rrggbb", func(o *Options) *color.NRGBA { return &o.Pen.Colour }, render.ParseColour),
		valued("pen-width", "width of the pen's line", func(o *Options) *float64 { return &o.Pen.Width }, parsePositive),
		valued("paper", "the paper", func(o *Options) *render.PaperKind { return &o.Paper.Kind }, parsePaper, render.PaperNames()...),
		valued("paper-colour", "paper colour: a name such as cream, or #rrggbb", func(o *Options) *color.NRGBA { return &o.Paper.Colour }, render.ParseColour),
		valued("dpi", "resolution of PNG (default 300)", func(o *Options) *float64 { return &o.DPI }, numberFrom(10, 4800)),
		valued("pen-up", "G-code that lifts the pen; separate commands with ; (default "+render.DefaultPenUp+")", func(o *Options) *string { return &o.Plotter.PenUp }, verbatim),
		valued("pen-down", "G-code that lowers the pen (default "+render.DefaultPenDown+")", func(o *Options) *string { return &o.Plotter.PenDown }, verbatim),
		valued("feed", fmt.Sprintf("G-code drawing speed, in mm a minute (default %d)", render.DefaultFeed), func(o *Options) *float64 { return &o.Plotter.Feed }, numberFrom(1, 100_000)),
		valued("origin", "the corner of the sheet where the plotter has X0 Y0 (default bottom-left)", func(o *Options) *render.Corner { return &o.Plotter.Origin }, render.ParseCorner, render.CornerNames()...),
		toggle("inward", "the plotter's X and Y both grow from the origin into the sheet (default: X right, Y up)", func(o *Options) *bool { return &o.Plotter.Inward }),
	}
}

func valued[T any](name, help string, in func(*Options) *T, parse func(string) (T, error), choices ...string) Setting {
	return Setting{Name: name, Help: help, Choices: choices, set: func(o *Options, text string) error {
		value, err := parse(text)
		if err == nil {
			*in(o) = value
		}
		return err
	}}
}

func toggle(name, help string, in func(*Options) *bool) Setting {
	setting := valued(name, help, in, strconv.ParseBool)
	setting.Switch = true
	return setting
}

// cropName is the sheet that is cut down to its writing in every format.
const cropName = "crop"

func setSheet(o *Options, text string) error {
	crop := strings.EqualFold(text, cropName)
	sheet, err := parseSheet(text)
	if err != nil && !crop {
		return err
	}
	o.Size, o.Envelope, o.Crop = sheet.size, sheet.envelope, crop
	return nil
}

func setPen(o *Options, text string) error {
	kind, err := render.ParsePen(text)
	if err == nil {
		o.Pen.Kind = kind
		o.penChosen = true
	}
	return err
}

func verbatim(text string) (string, error) { return text, nil }

func numberFrom(low, high float64) func(string) (float64, error) {
	return func(text string) (float64, error) {
		value, err := strconv.ParseFloat(text, 64)
		if err != nil || !(value >= low && value <= high) {
			return 0, fmt.Errorf("%q is not a number from %g to %g", text, low, high)
		}
		return value, nil
	}
}

func parseLength(text string) (float64, error) {
	if slices.Contains(sizeNames(), strings.ToLower(text)) {
		return 0, fmt.Errorf("%s is the size of a sheet; give it as the page", text)
	}
	lengths, err := parseLengths(text)
	if err != nil {
		return 0, err
	}
	if len(lengths) != 1 {
		return 0, fmt.Errorf("%q is not one length; write decimals with a point, as in 2.5", text)
	}
	return lengths[0], nil
}

func parsePositive(text string) (float64, error) {
	length, err := parseLength(text)
	if err == nil && length == 0 {
		return 0, fmt.Errorf("%s is no length at all; give one above 0", text)
	}
	return length, err
}

func parsePaper(text string) (render.PaperKind, error) {
	if _, err := SheetSize(text); err == nil {
		return 0, fmt.Errorf("%s is the size of a sheet; give it as the page, and choose a paper from %s", text, strings.Join(render.PaperNames(), ", "))
	}
	return render.ParsePaper(text)
}

func parseMargins(text string) (*Margins, error) {
	m, err := parseLengths(text)
	if err != nil {
		return nil, err
	}
	if len(m) != 1 && len(m) != 2 && len(m) != 4 {
		return nil, fmt.Errorf("%q has %d lengths; give 1, 2 or 4", text, len(m))
	}
	return &Margins{m[0], m[1%len(m)], m[2%len(m)], m[3%len(m)]}, nil
}

func parseBox(text string) (samples.Box, error) {
	b, err := parseLengths(text)
	if err != nil {
		return samples.Box{}, err
	}
	if len(b) != 4 || b[2] == 0 || b[3] == 0 {
		return samples.Box{}, fmt.Errorf("%q is not a box; give LEFT,TOP,WIDTH,HEIGHT, such as 90,45,110,50", text)
	}
	return samples.Box{Min: samples.Point{X: b[0], Y: b[1]}, Max: samples.Point{X: b[0] + b[2], Y: b[1] + b[3]}}, nil
}
