package render

import (
	"fmt"
	"image"
	"image/color"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ductus/ductus/internal/pdfpage"
	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/internal/raster"
	"github.com/ductus/ductus/samples"
)

const (
	pointsPerMM  = 72 / mmPerInch
	unitsPerMM   = 250 // a seventh of a dot at 900 dpi
	opacitySteps = 50
)

// pdfContent builds a page's drawing operators.
type pdfContent struct {
	data   []byte
	origin samples.Point // of the shape being drawn
}

// units rounds a length to whole drawing units. Short numbers are most of what keeps a file small.
func units(mm float64) int64 { return int64(math.Round(mm * unitsPerMM)) }

func (c *pdfContent) printf(format string, args ...any) {
	c.data = fmt.Appendf(c.data, format, args...)
}

// fill fills what draw sends, which lies near at.
func (c *pdfContent) fill(at samples.Point, draw func()) {
	c.origin = samples.Point{X: math.Round(at.X), Y: math.Round(at.Y)}
	c.printf("q 1 0 0 1 %d %d cm\n", units(c.origin.X), units(c.origin.Y))
	draw()
	c.printf("f Q\n")
	c.origin = samples.Point{}
}

func (c *pdfContent) operate(operator byte, points ...samples.Point) {
	for _, p := range points {
		c.data = append(strconv.AppendInt(c.data, units(p.X-c.origin.X), 10), ' ')
		c.data = append(strconv.AppendInt(c.data, units(p.Y-c.origin.Y), 10), ' ')
	}
	c.data = append(c.data, operator, '\n')
}

func (c *pdfContent) moveTo(p samples.Point)            { c.operate('m', p) }
func (c *pdfContent) curveTo(c1, c2, end samples.Point) { c.operate('c', c1, c2, end) }

func (c *pdfContent) setColour(operator string, colour color.NRGBA) {
	c.printf("%.3f %.3f %.3f %s\n", float64(colour.R)/255, float64(colour.G)/255, float64(colour.B)/255, operator)
}

// pdfWriter streams pages into one PDF.
type pdfWriter struct {
	file            *pdfFile
	tree, opacities int // object numbers
	pages           []int
	artworks        map[artwork]int
	placed          []int // the artworks on the page that is being written
	copier          pdfpage.Copier
	grains          map[color.NRGBA]int
	synthetic       bool
	content         pdfContent
	shapes          outliner
}

func newPDFWriter(w io.Writer) *pdfWriter {
	file := newPDFFile(w)
	var states strings.Builder
	for step := range opacitySteps + 1 {
		fmt.Fprintf(&states, "/A%d<</ca %.2f>>", step, float64(step)/opacitySteps)
	}
	return &pdfWriter{
		file: file, tree: file.Reserve(), opacities: file.put(file.Reserve(), "%s", states.String()),
		artworks: map[artwork]int{}, copier: pdfpage.Copier{Output: file}, grains: map[color.NRGBA]int{},
	}
}

func (w *pdfWriter) add(page *Page) error {
	if err := page.Check(); err != nil {
		return err
	}
	w.content.data = w.content.data[:0]
	w.synthetic = w.synthetic || page.Ink.Synthetic
	w.content.printf("%.9f 0 0 %.9f 0 %.3f cm\n", pointsPerMM/unitsPerMM, -pointsPerMM/unitsPerMM, page.Height*pointsPerMM)
	w.placed = w.placed[:0]
	if err := w.drawPaper(page); err != nil {
		return err
	}
	resources := "/XObject<<"
	for _, number := range w.placed {
		resources += fmt.Sprintf("/X%[1]d %[1]d 0 R", number)
	}
	resources += ">>"
	for _, label := range page.Labels {
		w.content.setColour("rg", label.colour())
		w.content.fill(label.At, func() { label.outline(&w.content) })
	}
	resources += w.drawInk(page)
	contents := w.file.Deflated("", w.content.data)
	w.pages = append(w.pages, w.file.put(w.file.Reserve(),
		"/Type/Page/Parent %d 0 R/MediaBox[0 0 %.3f %.3f]/Resources<</ExtGState %d 0 R%s>>/Contents %d 0 R",
		w.tree, page.Width*pointsPerMM, page.Height*pointsPerMM, w.opacities, resources, contents))
	return w.file.out.Flush()
}

func (w *pdfWriter) drawPaper(page *Page) error {
	c := &w.content
	if colour := page.Paper.colour(); colour.A > 0 {
		c.setColour("rg", colour)
		c.printf("0 0 %d %d re f\n", units(page.Width), units(page.Height))
	}
	if picture := page.Paper.Picture; picture != nil {
		if err := picture.artwork.drawPDF(w, picture.Cover(page.Width, page.Height)); err != nil {
			return err
		}
	}
	for _, r := range page.rulings() {
		c.setColour("RG", r.colour)
		c.printf("%d w\n", units(r.width))
		if r.pitch > 0 {
			c.printf("1 J [1 %.2f] 0 d\n", unitsPerMM*r.pitch-1)
		}
		for _, line := range r.lines {
			c.operate('m', line[0])
			c.operate('l', line[1])
		}
		c.printf("S\n")
	}
	return nil
}

// drawInk returns the resources that it used.
func (w *pdfWriter) drawInk(page *Page) (resources string) {
	c := &w.content
	grainy := page.Pen.Kind == Pencil && page.oneInk()
	if grainy {
		c.printf("/Pattern cs /Grain scn\n")
		resources = fmt.Sprintf("/Pattern<</Grain %d 0 R>>", w.grainPattern(page.Pen))
	}
	for i, stroke := range page.Ink.Strokes {
		dabs := w.shapes.lay(stroke, page.pen(i))
		if len(dabs) == 0 {
			continue
		}
		if !grainy {
			colour := page.pen(i).shade(page.colour(i), meanDensity(dabs))
			c.setColour("rg", colour)
			c.printf("/A%d gs\n", (int(colour.A)*opacitySteps+127)/255)
		}
		c.fill(dabs[len(dabs)/2].at, func() { w.shapes.outline(c, dabs) })
	}
	return resources
}

func (w *pdfWriter) grainPattern(pen Pen) int {
	if w.grains[pen.colour()] == 0 {
		const side = 62 // points: the whole number nearest to grainTile, so that viewers tile it without seams
		entries := fmt.Sprintf("/PatternType 1/PaintType 1/TilingType 1/BBox[0 0 %[1]d %[1]d]/XStep %[1]d/YStep %[1]d/Resources<</XObject<</Swatch %d 0 R>>>>",
			side, w.addImage(picture.Upright(grainSwatch(pen)).Colour()))
		w.grains[pen.colour()] = w.file.stream(entries, fmt.Appendf(nil, "%[1]d 0 0 %[1]d 0 0 cm /Swatch Do", side))
	}
	return w.grains[pen.colour()]
}

// place draws artwork over a box. The first time, add writes it as an XObject that fills the unit square.
func (w *pdfWriter) place(art artwork, over samples.Box, add func() (int, error)) (err error) {
	if w.artworks[art] == 0 {
		if w.artworks[art], err = add(); err != nil {
			return err
		}
	}
	number := w.artworks[art]
	if !slices.Contains(w.placed, number) {
		w.placed = append(w.placed, number)
	}
	w.content.printf("q %d 0 0 %d %d %d cm /X%d Do Q\n", units(over.Width()), -units(over.Height()), units(over.Min.X), units(over.Max.Y), number)
	return nil
}

func imageEntries(size image.Point) string {
	return fmt.Sprintf("/Type/XObject/Subtype/Image/Width %d/Height %d/BitsPerComponent 8", size.X, size.Y)
}

// addImage writes img without loss, and with its transparency.
func (w *pdfWriter) addImage(img *image.NRGBA) int {
	channels := func(from, to int) []byte {
		values := make([]byte, 0, len(img.Pix)/4*(to-from))
		for i := 0; i < len(img.Pix); i += 4 {
			values = append(values, img.Pix[i+from:i+to]...)
		}
		return values
	}
	entries := imageEntries(img.Rect.Size())
	if !img.Opaque() {
		entries += fmt.Sprintf("/SMask %d 0 R", w.file.Deflated(entries+"/ColorSpace/DeviceGray", channels(3, 4)))
	}
	return w.file.Deflated(entries+"/ColorSpace/DeviceRGB", channels(0, 3))
}

func (w *pdfWriter) addJPEG(size image.Point, file jpegFile) int {
	space := "DeviceRGB"
	if file.grey {
		space = "DeviceGray"
	}
	return w.file.stream(imageEntries(size)+"/ColorSpace/"+space+"/Filter/DCTDecode", file.data)
}

func (w *pdfWriter) close() error {
	var kids strings.Builder
	for _, page := range w.pages {
		fmt.Fprintf(&kids, "%d 0 R\n", page)
	}
	w.file.put(w.tree, "/Type/Pages/Count %d/Kids[%s]", len(w.pages), kids.String())
	info := "/Producer(Ductus)"
	if w.synthetic {
		info += "/Subject(" + raster.SyntheticMark.Value + ")"
	}
	// Without PrintScaling, viewers shrink a page to the printer's margins, and millimetres are no longer true.
	catalogue := fmt.Sprintf("/Type/Catalog/Pages %d 0 R/ViewerPreferences<</PrintScaling/None>>", w.tree)
	if w.copier.Layers != "" {
		catalogue += "/OCProperties " + w.copier.Layers
	}
	return w.file.close(w.file.put(w.file.Reserve(), "%s", catalogue), w.file.put(w.file.Reserve(), "%s", info))
}
