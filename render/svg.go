package render

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"fmt"
	"image/png"
	"io"
	"math"
	"slices"
	"strconv"

	svg "github.com/ajstarks/svgo/float"

	"github.com/ductus/ductus/internal/raster"
	"github.com/ductus/ductus/samples"
)

// svgPath builds path data in millimetres, with relative curves, which are half as long to write.
type svgPath struct {
	data []byte
	x, y int64 // micrometres
}

func (s *svgPath) moveTo(p samples.Point) {
	s.x, s.y = micrometres(p.X), micrometres(p.Y)
	s.data = appendThousandths(append(appendThousandths(append(s.data, 'M'), s.x), ' '), s.y)
}

func (s *svgPath) curveTo(c1, c2, end samples.Point) {
	s.data = append(s.data, 'c')
	for i, p := range [...]samples.Point{c1, c2, end} {
		for k, v := range [...]int64{micrometres(p.X) - s.x, micrometres(p.Y) - s.y} {
			if i+k > 0 && v >= 0 {
				s.data = append(s.data, ' ')
			}
			s.data = appendThousandths(s.data, v)
		}
	}
	s.x, s.y = micrometres(end.X), micrometres(end.Y)
}

// take returns the data and empties the path.
func (s *svgPath) take() string {
	data := string(s.data)
	s.data = s.data[:0]
	return data
}

// micrometres rounds a length in millimetres. Whole numbers print quickly, and add up exactly.
func micrometres(mm float64) int64 { return int64(math.Round(mm * 1000)) }

// appendThousandths appends n/1000 as a plain decimal.
func appendThousandths(dst []byte, n int64) []byte {
	if n < 0 {
		dst = append(dst, '-')
		n = -n
	}
	dst = strconv.AppendInt(dst, n/1000, 10)
	if n %= 1000; n > 0 {
		dst = bytes.TrimRight(append(dst, '.', byte('0'+n/100), byte('0'+n/10%10), byte('0'+n%10)), "0")
	}
	return dst
}

// writeSVGDocument wraps what body draws in a document whose unit is the millimetre.
func writeSVGDocument(w io.Writer, page *Page, body func(*svg.SVG) error, attributes ...string) error {
	buffered := bufio.NewWriter(w) // keeps the write error that svgo drops
	canvas := svg.New(buffered)
	canvas.Decimals = 3
	view := fmt.Sprintf(`viewBox="0 0 %.3f %.3f"`, page.Width, page.Height)
	canvas.Startunit(page.Width, page.Height, "mm", append(attributes, view)...)
	if page.Ink.Text != "" {
		canvas.Desc(page.Ink.Text)
	}
	if page.Ink.Synthetic {
		fmt.Fprintf(buffered, "<metadata>%s</metadata>\n", raster.SyntheticMark.Value)
	}
	if err := body(canvas); err != nil {
		return err
	}
	canvas.End()
	return buffered.Flush()
}

// writeSVG draws each stroke as a filled outline, and plays it at its own timing when animated.
func writeSVG(w io.Writer, page *Page, animated bool) error {
	return writeSVGDocument(w, page, func(canvas *svg.SVG) error {
		if err := drawSVGPaper(canvas, page); err != nil {
			return err
		}
		grainy := page.Pen.Kind == Pencil && page.oneInk()
		if grainy {
			if err := defineSVGGrain(canvas, page.Pen); err != nil {
				return err
			}
		}
		var shapes outliner
		var path svgPath
		player := player{canvas: canvas, page: page, shapes: &shapes}
		for i, stroke := range page.Ink.Strokes {
			dabs := shapes.lay(stroke, page.pen(i))
			if len(dabs) == 0 {
				continue
			}
			c := page.pen(i).shade(page.colour(i), meanDensity(dabs))
			fill := fmt.Sprintf(`fill="%s" fill-opacity="%.2f"`, hexColour(c), float64(c.A)/255)
			if grainy {
				fill = `fill="url(#grain)"`
			}
			shapes.outline(&path, dabs)
			if animated {
				player.play(i, dabs, path.take(), fill)
			} else {
				canvas.Path(path.take(), fill)
			}
		}
		for _, label := range page.Labels {
			style := fmt.Sprintf(`font-family="DejaVu Sans, Verdana, sans-serif" font-size="%.2f" fill="%s"`, label.Size, hexColour(label.colour()))
			if label.Bold {
				style += ` font-weight="bold"`
			}
			canvas.Text(label.At.X, label.At.Y, label.Text, style)
		}
		return nil
	})
}

func drawSVGPaper(canvas *svg.SVG, page *Page) error {
	if c := page.Paper.colour(); c.A > 0 {
		canvas.Rect(0, 0, page.Width, page.Height, fmt.Sprintf(`fill="%s"`, hexColour(c)))
	}
	if picture := page.Paper.Picture; picture != nil {
		file, err := picture.encoded()
		if err != nil {
			return err
		}
		drawSVGImage(canvas, picture.Cover(page.Width, page.Height), file.mediaType, file.data)
	}
	for _, r := range page.rulings() {
		style := fmt.Sprintf(`stroke="%s" stroke-width="%g"`, hexColour(r.colour), r.width)
		if r.pitch > 0 {
			style += fmt.Sprintf(` stroke-linecap="round" stroke-dasharray="0.001 %.4f"`, r.pitch-0.001)
		}
		canvas.Group(style)
		for _, line := range r.lines {
			canvas.Line(line[0].X, line[0].Y, line[1].X, line[1].Y)
		}
		canvas.Gend()
	}
	return nil
}

// drawSVGImage embeds a picture. svgo's own Image takes only whole sizes.
func drawSVGImage(canvas *svg.SVG, box samples.Box, mediaType string, data []byte) {
	fmt.Fprintf(canvas.Writer, `<image x="%.3f" y="%.3f" width="%.3f" height="%.3f" preserveAspectRatio="none" xlink:href="data:%s;base64,%s"/>`+"\n",
		box.Min.X, box.Min.Y, box.Width(), box.Height(), mediaType, base64.StdEncoding.EncodeToString(data))
}

func defineSVGGrain(canvas *svg.SVG, pen Pen) error {
	var swatch bytes.Buffer
	if err := png.Encode(&swatch, grainSwatch(pen)); err != nil {
		return err
	}
	canvas.Def()
	canvas.Pattern("grain", 0, 0, grainTile, grainTile, "user")
	drawSVGImage(canvas, samples.Box{Max: samples.Point{X: grainTile, Y: grainTile}}, "image/png", swatch.Bytes())
	canvas.PatternEnd()
	canvas.DefEnd()
	return nil
}

// writePlotterSVG draws only the path of the pen's tip, in writing order, on an Inkscape layer for each kind and colour of pen.
func writePlotterSVG(w io.Writer, page *Page) error {
	return writeSVGDocument(w, page, func(canvas *svg.SVG) error {
		shapes := outliner{fitter: fitter{tolerance: plotTolerance}}
		var path svgPath
		for i, layer := range page.layers() {
			canvas.Group(fmt.Sprintf(`id="layer%d" inkscape:groupmode="layer" inkscape:label="%[1]d ink" fill="none" stroke="%s" stroke-width="%.3f" stroke-linecap="round" stroke-linejoin="round"`,
				i+1, hexColour(layer.pen.colour()), layer.pen.LineWidth()))
			for _, points := range layer.paths {
				if dabs := shapes.smooth(points, plotTolerance/3); len(dabs) > 0 {
					shapes.centreLine(&path, dabs)
					canvas.Path(path.take())
				}
			}
			canvas.Gend()
		}
		return nil
	}, `xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"`)
}

// layer is what a plotter draws without a change of pen.
type layer struct {
	pen   Pen
	paths []samples.Path
}

func (p *Page) layers() (layers []layer) {
	for i, stroke := range p.Ink.Strokes {
		pen := p.pen(i)
		at := slices.IndexFunc(layers, func(l layer) bool { return l.pen.Kind == pen.Kind && l.pen.colour() == pen.colour() })
		if at < 0 {
			at = len(layers)
			layers = append(layers, layer{pen: pen})
		}
		layers[at].paths = append(layers[at].paths, stroke.Points)
	}
	return layers
}
