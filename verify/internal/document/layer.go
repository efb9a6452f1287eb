package document

import (
	"cmp"
	"image"
	"slices"

	"github.com/ductus/ductus/internal/picture"
)

const mostPieces = 20_000

// layer is one ink of a page.
type layer struct {
	darkness *image.Gray
	twoLevel bool
	faxed    bool
	cleaned  bool              // it has been through this before
	form     []image.Rectangle // the rows of print in the page's other inks
	foreign  []bool            // for each pixel, whether another ink lies there; may be nil

	floors  floors
	removed *picture.Bitmap   // what was taken for rules
	bands   []image.Rectangle // where rows of print lie
	stamps  []image.Rectangle // where printed circles lie
	pieces  []*piece          // what may be handwriting, the widest first
}

// marks returns the layer's marks, the most prominent first, or else why there are none. It leaves out any that are far
// less prominent than the first, or than a rival on another layer.
func (l *layer) marks(rival float64) ([]Mark, error) {
	const hopeless = 3.5
	hasPrint, err := l.findHandwriting()
	if err != nil {
		return nil, err
	}
	groups := l.groups()
	slices.SortStableFunc(groups, func(a, b group) int { return cmp.Compare(b.prominence, a.prominence) })
	var marks []Mark
	failure := ErrDot
	for _, g := range groups[:min(len(groups), mostMarks)] {
		if g.prominence < rival-hopeless {
			break
		}
		mark, err := l.mark(g)
		if err != nil {
			failure = err
			continue
		}
		marks = append(marks, mark)
		rival = max(rival, mark.Prominence)
	}
	switch {
	case len(marks) > 0:
		return marks, nil
	case hasPrint:
		return nil, ErrPrint
	}
	return nil, failure
}

// findHandwriting thresholds the layer, and keeps the pieces that are not surely print.
func (l *layer) findHandwriting() (hasPrint bool, err error) {
	ink := l.threshold()
	if ink.Area() == 0 {
		return false, ErrBlank
	}
	if float64(ink.Area()) > picture.MostInk*float64(len(ink.Pix)) {
		ink = picture.RemovePattern(ink)
	}
	l.removed = &picture.Bitmap{Width: ink.Width, Height: ink.Height, Pix: slices.Clone(ink.Pix)}
	ruleEnds := eraseRules(ink, l.faxed)
	components := ink.Components()
	if l.stamps = eraseRings(ink, components); len(l.stamps) > 0 {
		components = ink.Components()
	}
	for run := range ink.Runs() {
		l.removed.Paint(run, 0)
	}
	if isScreened(ink, components) {
		components = picture.RemovePattern(ink).Components()
	}
	if len(components) > mostPieces {
		return false, ErrBusy
	}
	pieces := make([]*piece, len(components))
	for i, c := range components {
		pieces[i] = &piece{Component: c, tone: l.toneOf(c)}
	}
	l.bands = markRows(pieces)
	markRemains(pieces, ruleEnds)
	l.pieces = slices.DeleteFunc(pieces, func(p *piece) bool { return p.printed || !l.cleaned && l.isEdgeOfSheet(p) })
	slices.SortStableFunc(l.pieces, func(a, b *piece) int { return b.extent() - a.extent() })
	return len(ruleEnds)+len(l.bands)+len(l.stamps) > 0, nil
}

func (l *layer) threshold() *picture.Bitmap {
	if !l.twoLevel {
		l.floors = floorsOf(l.darkness)
		return strokesOf(l.darkness, l.floors.at, 2, 255)
	}
	ink := picture.NewBitmap(l.darkness.Rect.Dx(), l.darkness.Rect.Dy())
	for i, level := range l.darkness.Pix {
		ink.Pix[i] = level >> 7
	}
	return ink
}

// toneOf returns the mean of the greatest darkness in each of a component's runs.
func (l *layer) toneOf(c picture.Component) float64 {
	sum := 0
	for _, run := range c.Runs {
		sum += int(slices.Max(picture.Row(l.darkness, run.Y)[run.From:run.To]))
	}
	return float64(sum) / float64(255*len(c.Runs))
}

// isScreened reports whether dots or hatching fill the picture. A page of text fills it too, but with letters.
func isScreened(ink *picture.Bitmap, components []picture.Component) bool {
	const largestDot = 5
	dots, hatching := 0, 0
	for _, c := range components {
		if max(c.Box.Dx(), c.Box.Dy()) <= largestDot {
			dots++
		} else if 2*c.Box.Dx() > ink.Width || 2*c.Box.Dy() > ink.Height {
			hatching += c.Area
		}
	}
	return (4*dots > 3*len(components) && dots > len(ink.Pix)/1000 || hatching > len(ink.Pix)/10) && picture.Everywhere(ink)
}

// isEdgeOfSheet reports whether a piece is a sliver along the picture's border: the remains of a frame or a shadow.
func (l *layer) isEdgeOfSheet(p *piece) bool {
	const near = 10
	size, w, h := l.darkness.Rect.Size(), p.Box.Dx(), p.Box.Dy()
	upright := h > 12*w && (p.Box.Max.X < near+size.X/50 || p.Box.Min.X > size.X-near-size.X/50)
	level := w > 20*h && (p.Box.Max.Y < near || p.Box.Min.Y > size.Y-near)
	return upright || level
}
