// Package font makes a font of a hand: several writings of each letter, which join where the hand joins.
package font

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ductus/ductus/internal/atomicfile"
	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth/internal/opentype"
	"github.com/ductus/ductus/synth/page"
)

// Options adjust a font. The zero value is usable.
type Options struct {
	Name string // in font menus; empty means "Ductus" and the hand's name
	Pen  string // one of render.PenNames; empty means the hand's own
	// PenWidth is in millimetres, for small letters 2.7 mm high. Zero means the pen's own.
	PenWidth float64
	Seed     uint64
}

// Format is a kind of font file.
type Format int

// The formats.
const (
	TTF   Format = iota // to install
	WOFF2               // for web pages
	SVG                 // centre lines, for plotter software
)

// FormatOf returns the format that a file's extension calls for.
func FormatOf(path string) (Format, error) {
	format, ok := map[string]Format{".ttf": TTF, ".woff2": WOFF2, ".svg": SVG}[strings.ToLower(filepath.Ext(path))]
	if !ok {
		return 0, fmt.Errorf("%s is not named as a font; end it with .ttf to install it, .woff2 for the web, or .svg for a plotter", path)
	}
	return format, nil
}

// Font is a hand's font, ready to be written in any format.
type Font struct {
	file     opentype.Font
	families []*family
	toUnits  samples.Affine // from upright x-heights
	slant    samples.Affine // from upright x-heights to slanted ones
}

const (
	unitsPerEm  = 1000
	longestName = 31  // characters; Windows cuts longer ones
	usualHeight = 2.7 // millimetres to the x-height, at which a pen has its width
	widestPen   = 1.5 // millimetres
	description = "Synthetic handwriting made by Ductus."
)

// New makes the font of a hand.
func New(hand *model.Hand, options Options) (*Font, error) {
	name := strings.Join(strings.Fields(options.Name), " ")
	if utf8.RuneCountInString(name) > longestName || strings.ContainsFunc(name, isUnprintable) {
		return nil, fmt.Errorf("%.40q cannot be a font's name; give one of up to %d printable characters", name, longestName)
	}
	pen, err := penOf(hand, options)
	if err != nil {
		return nil, err
	}
	f := &Font{}
	f.measure(hand, pen)
	f.file.Family, f.file.Description = cmp.Or(name, usualName(hand)), description

	l := newLettering(hand, options.Seed)
	f.families = l.repertoire()
	l.planJoins(f.families)
	parallel.With(len(f.families), func(s *scribe, i int) { s.at(l).writeFamily(f.families[i]) })
	composeAccents(f.families)
	composeRuns(f.families)
	l.choosePlain(f.families)
	f.number()
	f.ink(l, pen)
	f.file.Glyphs[spaceGlyph].Advance = f.units(hand.Style.WordSpacing - hand.Style.LetterSpacing)
	f.addSpaces()
	f.file.Alternates = alternates(f.families)
	f.file.Kerning = f.kerning(l, pen)
	return f, nil
}

// penOf returns the pen that a page would use, with its width in x-heights.
func penOf(hand *model.Hand, options Options) (pen render.Pen, err error) {
	if width := options.PenWidth; !(width >= 0 && width <= widestPen) {
		return pen, fmt.Errorf("a pen %g mm wide cannot draw a font; choose one of up to %g mm", width, widestPen)
	}
	sheet := page.Options{Pen: render.Pen{Width: options.PenWidth}}
	if options.Pen != "" {
		err = sheet.Set("pen", options.Pen)
	}
	pen = sheet.PenFor(hand, usualHeight)
	pen.Width = min(pen.Width, widestPen) / usualHeight
	return pen, err
}

func isUnprintable(char rune) bool { return !unicode.IsPrint(char) || char == utf8.RuneError }

func usualName(hand *model.Hand) string {
	words := strings.FieldsFunc("Ductus "+hand.Name, func(char rune) bool { return isUnprintable(char) || unicode.IsSpace(char) || char == ':' })
	name := []rune(strings.Join(words, " "))
	return strings.TrimSpace(string(name[:min(len(name), longestName)]))
}

// measure sets the font's size, so that ascenders and descenders together span a little more than the em.
func (f *Font) measure(hand *model.Hand, pen render.Pen) {
	const span, smallest, largest, leading = 1150, 300, 500, 0.25
	style := hand.Style
	xHeight := math.Round(number.Clamp(span/(style.Ascender+style.Descender), smallest, largest))
	f.file.Slant = math.Tan(style.Slant * math.Pi / 180)
	f.slant = samples.Shear(f.file.Slant).Then(samples.Translation(samples.Point{X: -f.file.Slant / 2}))
	f.toUnits = f.slant.Then(samples.Scaling(xHeight, -xHeight))
	f.file.UnitsPerEm, f.file.XHeight = unitsPerEm, int(xHeight)
	f.file.Ascent, f.file.Descent = f.units(style.Ascender+2*leading), f.units(style.Descender+leading)
	f.file.CapHeight, f.file.LineWidth = f.units(0.93*style.Ascender), f.units(pen.Width)
}

func (f *Font) units(xHeights float64) int {
	return int(math.Round(xHeights * float64(f.file.XHeight)))
}

// Name returns the font's name in menus and style sheets.
func (f *Font) Name() string { return f.file.Family }

// Write writes the font as a file of a format.
func (f *Font) Write(w io.Writer, format Format) error {
	encode := map[Format]func() []byte{TTF: f.file.TTF, WOFF2: f.file.WOFF2, SVG: f.singleLine}[format]
	if encode == nil {
		return fmt.Errorf("there is no font format %d", format)
	}
	_, err := w.Write(encode())
	return err
}

// Save writes the font, whole or not at all, in the format that the path's extension calls for.
// Only its owner may read the file, since whoever has it can write in the hand.
func (f *Font) Save(path string) error {
	format, err := FormatOf(path)
	if err != nil {
		return err
	}
	return atomicfile.Write(path, atomicfile.Private, func(w io.Writer) error { return f.Write(w, format) })
}
