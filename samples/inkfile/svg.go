package inkfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/ductus/ductus/internal/decimal"
	"github.com/ductus/ductus/samples"
)

// svgStyle is what an SVG element inherits.
type svgStyle struct {
	transform    samples.Affine
	stroke, fill string
}

type svgReader struct {
	paths    []samples.Path
	points   int // on centre lines
	outlined int // on filled shapes
	tally    samples.Tally
}

// decodeSVG takes the stroked shapes as pen strokes, in millimetres if the document states its size in real units.
func decodeSVG(root *element) ([]samples.Ink, error) {
	style := svgStyle{transform: samples.Scaling(1, 1)}
	if view := scanNumbers([]byte(root.attribute("viewBox"))); len(view) == 4 && view[2] > 0 && view[3] > 0 {
		x, y := lengthInMillimetres(root.attribute("width"))/view[2], lengthInMillimetres(root.attribute("height"))/view[3]
		if root.attribute("preserveAspectRatio") != "none" {
			x, y = min(x, y), min(x, y)
		}
		if x > 0 && y > 0 {
			style.transform = samples.Scaling(x, y)
		}
	}
	var r svgReader
	if err := r.read(root, style); err != nil {
		return nil, err
	}
	if r.outlined > max(r.points, 30) { // a background is a few corners
		return nil, errors.New("this SVG draws ink as filled outlines, which have lost the pen's path; export centre lines (strokes), InkML or the app's own file")
	}
	var ink samples.Ink
	for e := range root.all("metadata") {
		ink.Synthetic = ink.Synthetic || bytes.Contains(bytes.ToLower(e.text), []byte("synthetic"))
	}
	for _, path := range r.paths {
		ink.Strokes = append(ink.Strokes, samples.Stroke{Points: path})
	}
	page := ink.Bounds()
	isRuling := func(s samples.Stroke) bool {
		box := s.Points.Bounds()
		return len(s.Points) == 2 && (box.Height() == 0 && box.Width() > 0.8*page.Width() || box.Width() == 0 && box.Height() > 0.8*page.Height())
	}
	if writing := slices.DeleteFunc(slices.Clone(ink.Strokes), isRuling); len(writing) > 0 && len(writing)+5 <= len(ink.Strokes) {
		ink.Strokes = writing
	}
	return []samples.Ink{ink}, nil
}

func lengthInMillimetres(length string) float64 {
	value, n := decimal.Scan([]byte(length))
	return value * millimetresIn(length[n:])
}

// property returns a presentation attribute, or the declaration in style that overrides it.
func (e *element) property(name string) string {
	for declaration := range strings.SplitSeq(e.attribute("style"), ";") {
		if key, value, _ := strings.Cut(declaration, ":"); strings.TrimSpace(key) == name {
			return strings.TrimSpace(value)
		}
	}
	return e.attribute(name)
}

func (r *svgReader) read(e *element, style svgStyle) error {
	if e.property("display") == "none" || e.property("visibility") == "hidden" || strings.Contains(e.attribute("class"), "ruleline") {
		return nil
	}
	own, err := parseTransform(e.attribute("transform"))
	if err != nil {
		return err
	}
	style = svgStyle{own.Then(style.transform), cmp.Or(e.property("stroke"), style.stroke), cmp.Or(e.property("fill"), style.fill)}
	var data string
	switch e.name {
	case "svg", "g", "a", "switch":
		for _, child := range e.children {
			if err := r.read(child, style); err != nil {
				return err
			}
		}
		return nil
	case "path":
		data = e.attribute("d")
	case "polyline", "polygon":
		if data = "M" + e.attribute("points"); e.name == "polygon" {
			data += "Z"
		}
	case "line":
		data = "M" + e.coordinates("x1", "y1", "x2", "y2")
	case "circle": // how pens draw a dot
		data, style.stroke = "M"+e.coordinates("cx", "cy")+"Z", "dot"
	default:
		return nil
	}
	paths, err := flattenPath([]byte(data), &r.tally)
	if err != nil {
		return fmt.Errorf("<%s> after %d strokes: %w", e.name, len(r.paths), err)
	}
	// With no stroke colour in sight, a style sheet may give one.
	stroked := style.stroke != "none" && (style.stroke != "" || style.fill == "none" || e.name == "polyline" || e.name == "line" ||
		style.fill == "" && e.attribute("class") != "")
	for _, path := range paths {
		path.Transform(style.transform)
		if stroked {
			r.add(path)
		} else if style.fill != "none" {
			r.outlined += len(path)
		}
	}
	return nil
}

func (e *element) coordinates(names ...string) (data string) {
	for _, name := range names {
		data += " " + cmp.Or(strings.TrimSuffix(e.attribute(name), "px"), "0")
	}
	return data
}

// add joins a path to the one that it continues, since apps vary a stroke's width by drawing it in pieces.
func (r *svgReader) add(path samples.Path) {
	r.points += len(path)
	if last := len(r.paths) - 1; last >= 0 && r.paths[last][len(r.paths[last])-1].Distance(path[0]) < 1e-6 {
		r.paths[last] = append(r.paths[last], path[1:]...)
	} else {
		r.paths = append(r.paths, path)
	}
}

// scanNumbers returns up to six leading numbers.
func scanNumbers(text []byte) (numbers []float64) {
	for {
		text = skipSeparators(text)
		value, length := decimal.Scan(text)
		if length == 0 || len(numbers) == 6 {
			return numbers
		}
		numbers, text = append(numbers, value), text[length:]
	}
}

func parseTransform(list string) (samples.Affine, error) {
	total := samples.Scaling(1, 1)
	for item := range strings.SplitSeq(list, ")") {
		name, arguments, _ := strings.Cut(item, "(")
		numbers := scanNumbers([]byte(arguments))
		var v [6]float64
		copy(v[:], numbers)
		radians := v[0] * math.Pi / 180
		var step samples.Affine
		switch strings.Trim(name, ", \t\r\n") {
		case "", "none":
			continue
		case "matrix":
			step = samples.Affine{XX: v[0], YX: v[1], XY: v[2], YY: v[3], X0: v[4], Y0: v[5]}
		case "translate":
			step = samples.Translation(samples.Point{X: v[0], Y: v[1]})
		case "scale":
			step = samples.Scaling(v[0], cmp.Or(v[1], v[0]))
		case "rotate":
			centre := samples.Point{X: v[1], Y: v[2]}
			step = samples.Translation(centre.Scale(-1)).Then(samples.Rotation(radians)).Then(samples.Translation(centre))
		case "skewX":
			step = samples.Shear(-math.Tan(radians))
		case "skewY":
			step = samples.Affine{XX: 1, YX: math.Tan(radians), YY: 1}
		default:
			return total, fmt.Errorf("%.40q is not an SVG transform; save the file again as plain SVG", list)
		}
		total = step.Then(total)
	}
	return total, nil
}
