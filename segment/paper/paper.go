// Package paper recovers pen strokes from photographs and scans of handwriting, so that a hand can be learned from them.
//
// Decode or Read finds the lines of each page and gives them their words. Trace turns lines into labelled ink,
// which model.Learn takes as it takes a pen's. In between, a line's text may be mended, and lines dropped or added.
// Lengths are the pixels of the upright picture, whose centres have whole coordinates.
package paper

import (
	"errors"
	"fmt"
	"image"
	"image/color"

	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/segment/internal/rows"
	"github.com/ductus/ductus/segment/internal/sheet"
)

// Page is one picture: a page, a line or a word.
type Page struct {
	Name  string // of its file, with its number if that has several
	Size  image.Point
	Lines []Line   // from the top
	Notes []string // what was left out, and why
	Err   error    // why its lines, if it has any, have no words; and the remedy

	text    string // all that it should say, if that is known
	writer  string
	cause   error        // to be given if tracing finds that its lines do not fit their words
	unsure  bool         // its words were given on slight evidence
	sheet   *sheet.Sheet // nil once it is not needed
	rows    *rows.Page
	preview func() (image.Image, error)
}

// Line is a line of writing.
type Line struct {
	Text   string       // empty if none of the words were found in it
	Region samples.Path // its outline in the picture
	Writer string
	Source string // where it lies, for messages: "letter.jpg, line 3"

	ink    *rows.Line
	colour color.NRGBA
	page   *Page
}

// Why a page cannot be learned from.
var (
	ErrBlank     = sheet.ErrBlank
	ErrBusy      = sheet.ErrBusy
	ErrTooSmall  = errors.New("the writing is too small to trace; photograph it from nearer, or scan it at 200 dpi or more, and do not shrink the picture")
	ErrBlurred   = errors.New("the writing is too blurred to trace; photograph it again in more light, with the camera still and in focus")
	ErrNoText    = errors.New("it has no transcript, and is not the prompt sheet; type what it says")
	ErrWrongText = errors.New("the writing does not say what the transcript says; check that the two belong together")
)

// Preview returns the picture itself, upright. A large one is reduced by a whole factor to under 3,000 pixels a side.
// It is nil if the picture cannot be read again.
func (p *Page) Preview() image.Image {
	if p.sheet != nil {
		return p.sheet.Colours
	}
	if p.preview == nil {
		return nil
	}
	preview, _ := p.preview()
	return preview
}

// LineIn returns the line that a polygon of the picture marks, with no text. The page must come from Decode.
func (p *Page) LineIn(region samples.Path) (Line, error) {
	if box := region.Bounds(); p.rows != nil && len(region) >= 3 && box.Width()+box.Height() < 4*picture.MaxSide {
		if ink := p.rows.LinesIn([]samples.Path{region})[0]; ink != nil {
			return p.newLine(ink, p.Name+", a marked line"), nil
		}
	}
	return Line{}, errors.New("there is no writing in that region; mark one line, from its first letter to its last")
}

func (p *Page) newLine(ink *rows.Line, source string) Line {
	const enough = 150 // points at which to measure the ink's colour
	levels := picture.LevelsOf(ink.Depth.Pix)
	clear(levels[:max(1, levels.Split(0))%len(levels)])
	middles := picture.Above(ink.Depth, max(1, levels.Quantile(0.6)))
	var points samples.Path
	every, count := middles.Area()/enough+1, 0
	for x, y := range middles.Pixels() {
		if count++; count%every == 0 {
			points = append(points, ink.Place(samples.Point{X: float64(x), Y: float64(y)}))
		}
	}
	return Line{Region: ink.Outline, Writer: p.writer, Source: source, ink: ink, colour: p.sheet.ColourAt(points), page: p}
}

func (p *Page) lineSource(index int) string { return fmt.Sprintf("%s, line %d", p.Name, index+1) }

// Picture returns the line's own ink, level and dark on white.
func (l Line) Picture() image.Image { return picture.Negative(l.ink.Depth) }

// File is the content of a picture's file. Its name appears in messages.
type File struct {
	Name string
	Data []byte
}

// Decode finds the lines of every page in the files, and gives them their words of the text as Transcribe does.
// It fails only if a file cannot be decoded: each page has its own Err.
func Decode(files []File, text string) ([]*Page, error) {
	var pages []*Page
	for _, file := range files {
		err := picture.DecodePages(file.Data, func(p picture.Picture, index, count int) error {
			page := newPage(file.Name, p, index, count)
			page.sheet, page.Err = sheet.Flatten(p)
			pages = append(pages, page)
			return nil
		})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file.Name, err)
		}
	}
	Transcribe(pages, text)
	return pages, nil
}

func newPage(name string, p picture.Picture, index, count int) *Page {
	if count > 1 {
		name = fmt.Sprintf("%s, page %d", name, index+1)
	}
	return &Page{Name: name, Size: p.Size()}
}
