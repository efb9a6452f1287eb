// Package remarkable reads the pages of reMarkable tablets: .rm files of versions 3, 5 and 6.
// The format is unpublished. Its layout is as the rmscene and rmc projects have worked it out.
package remarkable

import (
	"errors"
	"fmt"
	"strings"

	"github.com/ductus/ductus/samples"
)

// Magic starts every page.
const Magic = "reMarkable .lines file, version="

const (
	headerBytes  = 43
	pixel        = 25.4 / 226 // millimetres
	screenHeight = 1872       // pixels
)

var errDamaged = errors.New("the reMarkable page is damaged or cut short; export it again")

// Tool is what a line does to the page.
type Tool int

// The tools.
const (
	Pen         Tool = iota
	Highlighter      // or the shader
	Eraser           // or white ink; it covers what is under it
	AreaEraser       // it covers what is within it
)

// Line is one movement of a tool, in millimetres. The tablet records no times.
type Line struct {
	samples.Stroke
	Tool  Tool
	Width float64 // the mean
}

// ReadPage returns the lines of each visible layer, in order. Landscape is the notebook's setting.
func ReadPage(data []byte, landscape bool, tally *samples.Tally) (layers [][]Line, err error) {
	if len(data) < headerBytes || !strings.HasPrefix(string(data[:headerBytes]), Magic) {
		return nil, errDamaged
	}
	toPage, body := samples.Scaling(pixel, pixel), &cursor{data: data[headerBytes:]}
	switch version := strings.TrimSpace(string(data[len(Magic):headerBytes])); version {
	case "6":
		layers, err = readScene(body, tally)
	case "3", "5":
		layers, err = readLayers(body, version == "5", tally)
		if landscape { // these versions keep the screen's own axes
			toPage = samples.Affine{XY: -1, X0: screenHeight, YX: 1}.Then(toPage)
		}
	default:
		err = fmt.Errorf("a reMarkable page of version %q, and only 3, 5 and 6 are known; export it as SVG", version)
	}
	for _, lines := range layers {
		for i := range lines {
			lines[i].Points.Transform(toPage)
			lines[i].Width *= pixel
		}
	}
	return layers, err
}

// readLayers reads the versions before 6, which are plain counted lists.
func readLayers(c *cursor, hasExtraWord bool, tally *samples.Tally) (layers [][]Line, err error) {
	for left := c.uint32(); left > 0 && !c.broken; left-- {
		var lines []Line
		for left := c.uint32(); left > 0 && !c.broken; left-- {
			tool, colour := c.uint32(), c.uint32()
			c.take(8) // unused, and the tool's size
			if hasExtraWord {
				c.take(4)
			}
			line, err := newLine(tool, colour, c.take(uint64(c.uint32())*widePoint), widePoint, tally)
			if err != nil {
				return nil, err
			}
			lines = append(lines, line)
		}
		if lines != nil {
			layers = append(layers, lines)
		}
	}
	if c.broken {
		return nil, errDamaged
	}
	return layers, nil
}

// The sizes of a point, which is x, y, speed, direction, width and pressure as floats, or the last four packed.
const (
	widePoint   = 24
	packedPoint = 14
)

func newLine(tool, colour uint32, points []byte, pointBytes int, tally *samples.Tally) (Line, error) {
	count := len(points) / pointBytes
	if len(points)%pointBytes != 0 {
		return Line{}, errDamaged
	}
	if err := tally.Add(count, 1, 0); err != nil {
		return Line{}, err
	}
	line := Line{Tool: toolOf(tool, colour), Stroke: samples.Stroke{Points: make(samples.Path, count), P: make([]float64, count)}}
	c := cursor{data: points}
	for i := range count {
		line.Points[i] = samples.Point{X: c.float32(), Y: c.float32()}
		if pointBytes == widePoint {
			c.take(8)
			line.Width += c.float32()
			line.P[i] = max(0, min(1, c.float32()))
		} else {
			c.take(2)
			line.Width += float64(c.uint16()) / 4
			c.take(1)
			line.P[i] = float64(c.byte()) / 255
		}
	}
	line.Width /= float64(max(1, count))
	return line, nil
}

func toolOf(tool, colour uint32) Tool {
	const (
		oldHighlighter, eraser, areaEraser, highlighter, shader = 5, 6, 8, 18, 23
		white                                                   = 2
	)
	switch {
	case tool == oldHighlighter || tool == highlighter || tool == shader:
		return Highlighter
	case tool == areaEraser:
		return AreaEraser
	case tool == eraser || colour == white:
		return Eraser
	}
	return Pen
}
