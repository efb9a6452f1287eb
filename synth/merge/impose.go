package merge

import (
	"cmp"
	"fmt"
	"image/color"
	"math"

	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth/internal/pagefiles"
	"github.com/ductus/ductus/synth/internal/placeholder"
	"github.com/ductus/ductus/synth/page"
)

// imposition is a grid of pages on a sheet. Lengths are millimetres.
type imposition struct {
	sheet, card   page.Size
	columns, rows int
	origin, pitch samples.Point
	scale         float64
	// finish adds what is printed round the pages.
	finish func(sheet *render.Page, pages []letterPage)
}

func (g imposition) corner(column, row int) samples.Point {
	return g.origin.Add(samples.Point{X: float64(column) * g.pitch.X, Y: float64(row) * g.pitch.Y})
}

// imposed returns the sheets on which plan puts the letters' pages, given the size of the first.
func (m *Merge) imposed(format render.Format, plan func(card page.Size) (imposition, error)) pagefiles.Pages {
	return func(yield func(*render.Page, error) bool) {
		var grid imposition
		var pages []letterPage
		var failure error
		flush := func() bool {
			sheet := grid.sheetOf(pages)
			sheet.DPI = pages[0].DPI
			pages = nil
			return yield(sheet, nil)
		}
		err := m.eachPage(0, m.Len(), format, m.counter(), func(p letterPage) bool {
			size := page.Size{Width: p.Width, Height: p.Height}
			if size != grid.card { // pages of another size start a sheet
				if pages != nil && !flush() {
					return false
				}
				if grid, failure = plan(size); failure != nil {
					return false
				}
			}
			pages = append(pages, p)
			return len(pages) < grid.columns*grid.rows || flush()
		})
		if err = cmp.Or(err, failure); err != nil {
			yield(nil, err)
		} else if pages != nil {
			flush()
		}
	}
}

func (g imposition) sheetOf(pages []letterPage) *render.Page {
	insets := make([]render.Inset, len(pages))
	for i, p := range pages {
		insets[i] = render.Inset{Page: p.Page, At: g.corner(i%g.columns, i/g.columns), Scale: g.scale}
	}
	sheet := render.Impose(g.sheet.Width, g.sheet.Height, insets)
	g.finish(sheet, pages)
	return sheet
}

// hairline is the pen of crop marks and frames. As ink, they reach a plotter too, on a layer of their own.
var hairline = render.Pen{Kind: render.Monoline, Colour: color.NRGBA{0x70, 0x70, 0x70, 0xff}, Width: 0.12}

func drawHairline(sheet *render.Page, from, to samples.Point) {
	sheet.Draw(samples.Stroke{Points: samples.Path{from, to}, P: []float64{0.5, 0.5}}, hairline)
}

// cardsOn plans cards that abut, so that one cut parts two, on a sheet turned whichever way holds more.
func cardsOn(sheet page.Size) func(card page.Size) (imposition, error) {
	const margin = 8 // for the crop marks, and the edge that printers leave
	return func(card page.Size) (imposition, error) {
		var best imposition
		for _, size := range []page.Size{sheet, {Width: sheet.Height, Height: sheet.Width}} {
			g := imposition{sheet: size, card: card, scale: 1, pitch: samples.Point{X: card.Width, Y: card.Height}}
			g.columns = max(0, int((size.Width-2*margin)/card.Width))
			g.rows = max(0, int((size.Height-2*margin)/card.Height))
			g.origin = samples.Point{X: size.Width, Y: size.Height}.Sub(g.corner(g.columns, g.rows)).Scale(0.5)
			if g.columns*g.rows > best.columns*best.rows {
				best = g
			}
		}
		if best.columns == 0 {
			return best, fmt.Errorf("a page of %.4g by %.4g mm does not fit on a sheet of %.4g by %.4g mm with %d mm for crop marks; choose a smaller page or a larger sheet",
				card.Width, card.Height, sheet.Width, sheet.Height, margin)
		}
		best.finish = func(sheet *render.Page, _ []letterPage) { best.drawCropMarks(sheet) }
		return best, nil
	}
}

// drawCropMarks marks both ends of each cut, outside the cards.
func (g imposition) drawCropMarks(sheet *render.Page) {
	const clearance, length = 1.5, 4.5
	mark := func(at, outwards samples.Point) {
		drawHairline(sheet, at.Add(outwards.Scale(clearance)), at.Add(outwards.Scale(clearance+length)))
	}
	for column := range g.columns + 1 {
		mark(g.corner(column, 0), samples.Point{Y: -1})
		mark(g.corner(column, g.rows), samples.Point{Y: 1})
	}
	for row := range g.rows + 1 {
		mark(g.corner(0, row), samples.Point{X: -1})
		mark(g.corner(g.columns, row), samples.Point{X: 1})
	}
}

// thumbnails plans a contact sheet: pages at about a third of their size, which can still be read, each framed and captioned.
func (m *Merge) thumbnails(card page.Size) (imposition, error) {
	const margin, gap, captionSize, usualScale = 10, 4, 2.4, 0.36
	room := samples.Point{X: page.A4.Width - 2*margin + gap, Y: page.A4.Height - 2*margin}
	g := imposition{sheet: page.A4, card: card, origin: samples.Point{X: margin, Y: margin}}
	g.columns = min(max(int(math.Round(room.X/(usualScale*card.Width+gap))), 2), 4)
	g.scale = min((room.X/float64(g.columns)-gap)/card.Width, (room.Y/2-gap-captionSize)/card.Height, 1)
	size := samples.Point{X: card.Width, Y: card.Height}.Scale(g.scale)
	g.pitch = size.Add(samples.Point{X: gap, Y: gap + captionSize})
	g.rows = max(1, int(room.Y/g.pitch.Y))
	g.finish = func(sheet *render.Page, pages []letterPage) {
		for i, p := range pages {
			corner := g.corner(i%g.columns, i/g.columns)
			frame := samples.Path{corner, corner.Add(samples.Point{X: size.X}), corner.Add(size), corner.Add(samples.Point{Y: size.Y}), corner}
			for side := range 4 {
				drawHairline(sheet, frame[side], frame[side+1])
			}
			row := m.table.Rows[p.letter]
			caption := render.Label{
				Text: fmt.Sprintf("Row %d: %s", row.Number, row.Cells[placeholder.Key(m.columns[0])]),
				At:   corner.Add(samples.Point{Y: size.Y + 1.3*captionSize}),
				Size: captionSize,
			}
			sheet.Labels = append(sheet.Labels, caption.Shortened(size.X))
		}
	}
	return g, nil
}
