package inkfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/ductus/ductus/samples"
)

// svgState is what an element has from those around it.
type svgState struct {
	style     properties
	transform samples.Affine
	view      samples.Point // the size that percentages are of
	opacity   float64
	lineage   []*element
}

// svgReader lists the shapes that a browser would draw, but for clipping and masks.
type svgReader struct {
	rules  []cssRule
	byID   map[string]*element
	shapes []shape
	effort int
	tally  samples.Tally
}

// decodeSVG takes the stroked shapes as pen strokes, in millimetres if the document states its size in real units.
func decodeSVG(root *element) ([]samples.Ink, error) {
	r := svgReader{rules: styleSheet(root), byID: map[string]*element{}}
	r.index(root)
	state := svgState{transform: samples.Scaling(1, 1), opacity: 1}
	state.view = samples.Point{X: userLength(root.attribute("width"), 0), Y: userLength(root.attribute("height"), 0)}
	if _, size, ok := root.viewBox(); ok {
		state.view = size
		if fitted, _ := root.fit(samples.Point{X: root.millimetres("width"), Y: root.millimetres("height")}); fitted.XX > 0 && fitted.YY > 0 {
			state.transform = samples.Scaling(fitted.XX, fitted.YY)
		}
	}
	if err := r.read(root, state); err != nil {
		return nil, err
	}
	strokes, err := inkOf(r.shapes, cascade(r.rules, []*element{root}, nil))
	ink := samples.Ink{Strokes: strokes}
	for e := range root.all("metadata") {
		ink.Synthetic = ink.Synthetic || bytes.Contains(bytes.ToLower(e.text), []byte("synthetic"))
	}
	return []samples.Ink{ink}, err
}

func (e *element) millimetres(name string) float64 {
	value, unit := quantity(e.attribute(name))
	return value * millimetresIn(unit)
}

func (r *svgReader) index(e *element) {
	if id := "#" + e.attribute("id"); id != "#" && r.byID[id] == nil {
		r.byID[id] = e
	}
	for _, child := range e.children {
		r.index(child)
	}
}

func (r *svgReader) read(e *element, s svgState) error {
	const mostEffort = 100_000_000 // a use can show a group of uses, and so on
	if r.effort += 40 + len(r.rules)*len(s.lineage) + len(e.attribute("style"))/4; r.effort > mostEffort {
		return errors.New("too many shapes, copies and style rules to follow; save the file again as plain SVG")
	} else if len(s.lineage) >= maxNesting {
		return errTooDeep
	}
	s.lineage = append(s.lineage, e)
	s.style = cascade(r.rules, s.lineage, s.style)
	s.opacity *= fraction(s.style["opacity"])
	if s.style["display"] == "none" || strings.Contains(e.attribute("class"), "ruleline") {
		return nil
	}
	own, err := s.style.transform(s.view)
	if err != nil {
		return err
	}
	s.transform = own.Then(s.transform)
	children, holds := r.contents(e, &s)
	if !holds {
		return r.addShape(e, s)
	}
	for _, child := range children {
		if err := r.read(child, s); err != nil {
			return err
		}
	}
	return nil
}

// contents returns what a container shows, and changes the state to the one within it.
func (r *svgReader) contents(e *element, s *svgState) (children []*element, holds bool) {
	if len(s.lineage) == 1 {
		return e.children, true
	}
	parent := s.lineage[len(s.lineage)-2]
	switch e.name {
	case "g", "a":
		return e.children, true
	case "switch":
		for _, child := range e.children {
			if child.name != "foreignObject" && child.attribute("requiredExtensions") == "" {
				return []*element{child}, true
			}
		}
	case "use":
		s.transform = samples.Translation(s.point(e, "x", "y")).Then(s.transform)
		if shown := r.byID[e.attribute("href")]; shown != nil {
			return []*element{shown}, true
		}
	case "svg", "symbol":
		if parent.name != "use" {
			if parent = nil; e.name == "symbol" {
				return nil, true
			}
		}
		side := func(name string, whole float64) float64 {
			return userLength(cmp.Or(parent.attribute(name), e.attribute(name), "100%"), whole)
		}
		fitted, view := e.fit(samples.Point{X: side("width", s.view.X), Y: side("height", s.view.Y)})
		s.transform, s.view = fitted.Then(samples.Translation(s.point(e, "x", "y"))).Then(s.transform), view
		return e.children, true
	}
	return nil, false
}

func (s svgState) point(e *element, x, y string) samples.Point {
	return samples.Point{X: userLength(e.attribute(x), s.view.X), Y: userLength(e.attribute(y), s.view.Y)}
}

// pathData returns a shape as path data, and false for an element that is none.
func (s svgState) pathData(e *element) (string, bool) {
	switch e.name {
	case "path":
		return e.attribute("d"), true
	case "polyline":
		return "M" + e.attribute("points"), strings.TrimSpace(e.attribute("points")) != ""
	case "polygon":
		return "M" + e.attribute("points") + "Z", strings.TrimSpace(e.attribute("points")) != ""
	case "line":
		from, to := s.point(e, "x1", "y1"), s.point(e, "x2", "y2")
		return fmt.Sprintf("M%g %gL%g %g", from.X, from.Y, to.X, to.Y), true
	case "rect":
		corner, size := s.point(e, "x", "y"), s.point(e, "width", "height")
		return fmt.Sprintf("M%g %gh%gv%gh%gz", corner.X, corner.Y, size.X, size.Y, -size.X), true
	case "circle", "ellipse":
		centre, radii := s.point(e, "cx", "cy"), s.point(e, "rx", "ry")
		if e.name == "circle" {
			radii = s.point(e, "r", "r")
		}
		if _, fill := s.style.paint("fill"); fill > 0 || 2*max(radii.X, radii.Y) <= s.strokeWidth() { // how pens draw a dot
			return fmt.Sprintf("M%g %gz", centre.X, centre.Y), true
		}
		return fmt.Sprintf("M%g %gA%g %g 0 0 1 %g %[2]gA%g %g 0 0 1 %[1]g %g", centre.X+radii.X, centre.Y, radii.X, radii.Y, centre.X-radii.X), true
	}
	return "", false
}

func (s svgState) strokeWidth() float64 {
	return userLength(cmp.Or(s.style["stroke-width"], "1"), s.view.Norm()/math.Sqrt2)
}

func (r *svgReader) addShape(e *element, s svgState) error {
	data, isShape := s.pathData(e)
	if !isShape || s.style["visibility"] == "hidden" || s.style["visibility"] == "collapse" {
		return nil
	}
	r.effort += len(data) / 4
	paths, err := flattenPath([]byte(data), &r.tally)
	if err != nil {
		return fmt.Errorf("<%s> after %d shapes: %w", e.name, len(r.shapes), err)
	}
	stroke, strokeOpacity := s.style.paint("stroke")
	fill, fillOpacity := s.style.paint("fill")
	// With no stroke in sight, a style sheet in another file may give one.
	unstyled := s.style["stroke"] == "" && (s.style["fill"] == "none" || e.name == "line" || e.name == "polyline" && s.style["fill"] == "" ||
		s.style["fill"] == "" && r.rules == nil && e.attribute("class") != "")
	stroked := (s.style["stroke"] != "" || unstyled) && strokeOpacity > 0 && s.strokeWidth() > 0
	t := s.transform
	for _, path := range paths {
		path.Transform(t)
		drawn := shape{path: path, colour: stroke, opacity: s.opacity * strokeOpacity, isBox: e.name == "rect",
			width: s.strokeWidth() * math.Sqrt(math.Abs(t.XX*t.YY-t.XY*t.YX))}
		closed := len(path) > 3 && path[0].Distance(path[len(path)-1]) < 1e-6
		switch isDot := e.name == "circle" || e.name == "ellipse"; {
		case stroked && (!closed || fillOpacity == 0 || fill.resembles(white) && !drawn.isBox):
		case fillOpacity == 0:
			continue
		default:
			drawn.colour, drawn.opacity, drawn.filled = fill, s.opacity*fillOpacity, !isDot
		}
		if drawn.opacity > 0 {
			r.shapes = append(r.shapes, drawn)
		}
	}
	return nil
}
