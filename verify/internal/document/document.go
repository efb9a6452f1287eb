// Package document finds what may be a signature on a scanned or photographed page: it separates inks by colour,
// erases rules and print, and groups the handwriting that is left into marks. Which mark is the signature is
// for a template to say.
package document

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/ductus/ductus/internal/picture"
)

// mostMarks bounds the cost of choosing among a document's marks.
const mostMarks = 14

// DarkestShade is the greatest of a mark's Shades.
const DarkestShade = 15

// ErrNoSignature is wrapped by every error that says why a picture holds no signature.
var ErrNoSignature = errors.New("no signature was found")

// Why a picture holds no signature.
var (
	ErrBlank = fmt.Errorf("%w: the picture is blank; scan the signature again, darker or in better light", ErrNoSignature)
	ErrDot   = fmt.Errorf("%w: the ink is only dots, a blot or a straight line; give a whole signature, at least 24 pixels long", ErrNoSignature)
	ErrPrint = fmt.Errorf("%w: the picture holds only print; if it is signed, give the signature's region", ErrNoSignature)
	ErrBusy  = fmt.Errorf("%w: the picture is too full of marks; give the signature's region", ErrNoSignature)
)

// Mark is a group of handwriting that may be a signature.
type Mark struct {
	Ink *picture.Bitmap // cleaned and cropped, and enlarged if its line was thin
	// Shades tells how dark each pixel of Ink is, from 1 to DarkestShade, against the rest of the mark: nothing of the
	// paper's shade or the ink's own is left. It is nil for a two-level picture.
	Shades *image.Gray
	Page   int             // from 0
	Box    image.Rectangle // in the upright picture's pixels

	Prominence float64 // how much it looks like a signature, by size, shape and place; differences of 1 are large
	Alone      bool    // nothing else is on its page
	Spare      bool    // a less likely reading of ink that another mark holds too
	Covered    bool    // print, a rule or another ink lies over it, so that some of it may be lost or foreign
	Printed    bool    // FromCleaned found nothing but print in it
	Stamped    bool    // a stamp of its own colour lies over it, whose lettering cannot be told from it
	Faxed      bool    // its page came by fax, which drops fine and pale strokes
	Coarse     bool    // it has too few pixels to show its detail
}

// Document is what was found in one file.
type Document struct {
	Marks    []Mark              // the most prominent first; there is at least one
	Previews map[int]*image.Gray // a small copy of each page that holds more than a signature
	Sizes    map[int]image.Point // those pages' sizes in pixels
	InRegion bool                // the caller said where the signature is
}

// Scope limits where a signature is sought. The zero value is everywhere.
type Scope struct {
	Page   int             // from 1, or 0 for all
	Region image.Rectangle // in the upright picture's pixels, or empty for the whole page
}

// Decode finds the marks in the bytes of a picture file.
func Decode(data []byte, scope Scope) (*Document, error) {
	d := Document{InRegion: !scope.Region.Empty()}
	var failure error
	err := picture.DecodePages(data, func(p picture.Picture, page, pages int) error {
		if scope.Page > pages {
			return fmt.Errorf("there is no page %d: the file has %d", scope.Page, pages)
		}
		if scope.Page == 0 || scope.Page == page+1 {
			if err := d.addPage(p, page, scope.Region); failure == nil || errors.Is(failure, ErrBlank) {
				failure = cmp.Or(err, failure)
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return d.orError(failure)
}

// FromImage finds the marks in an upright picture.
func FromImage(img image.Image) (*Document, error) {
	var d Document
	return d.orError(d.addPage(picture.Upright(img), 0, image.Rectangle{}))
}

// FromCleaned finds the marks in ink that was cleaned before, which may still hold print. Ink with none is left as it is.
func FromCleaned(ink *picture.Bitmap, shades *image.Gray) *Document {
	darkness := image.NewGray(image.Rect(0, 0, ink.Width, ink.Height))
	for x, y := range ink.Pixels() {
		darkness.Pix[y*ink.Width+x] = 255
	}
	marks, err := (&layer{darkness: darkness, twoLevel: true, cleaned: true}).marks(math.Inf(-1))
	if err != nil || marks[0].Alone {
		marks = []Mark{{Ink: ink, Shades: shades, Box: darkness.Rect, Alone: true, Printed: errors.Is(err, ErrPrint)}}
	}
	return &Document{Marks: marks}
}

func (d *Document) orError(failure error) (*Document, error) {
	if len(d.Marks) == 0 {
		return nil, failure
	}
	return d, nil
}

func (d *Document) addPage(p picture.Picture, number int, region image.Rectangle) error {
	page, err := newPage(p, region)
	if err != nil {
		return err
	}
	var marks []Mark
	var failure error
	inked, rival := 0, math.Inf(-1)
	faxed := page.isFax()
	var form []image.Rectangle
	for _, l := range page.layers() {
		l.form, l.faxed = form, faxed
		found, err := l.marks(rival)
		if err == nil {
			rival = max(rival, found[0].Prominence)
		}
		marks = append(marks, found...)
		form = slices.Concat(form, l.bands)
		if failure == nil || errors.Is(failure, ErrBlank) {
			failure = err
		}
		if err == nil || errors.Is(err, ErrPrint) {
			inked++
		}
	}
	for i := range marks {
		marks[i].Page = number
		marks[i].Box = page.inPicture(marks[i].Box)
		marks[i].Alone = marks[i].Alone && inked == 1
	}
	if len(marks) == 0 {
		return failure
	}
	if !marks[0].Alone {
		if d.Previews == nil {
			d.Previews, d.Sizes = map[int]*image.Gray{}, map[int]image.Point{}
		}
		d.Previews[number] = page.preview()
		d.Sizes[number] = p.Size()
	}
	d.Marks = append(d.Marks, marks...)
	slices.SortStableFunc(d.Marks, func(a, b Mark) int { return cmp.Compare(b.Prominence, a.Prominence) })
	d.Marks = slices.Clone(d.Marks[:min(len(d.Marks), mostMarks)])
	return nil
}
