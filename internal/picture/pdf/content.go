package pdf

import (
	"errors"
	"image/color"
	"math"

	"github.com/fogleman/gg"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"
)

// Limits on one page's drawing.
const (
	mostOperations = 3_000_000
	mostNesting    = 100
	mostFormBytes  = 500 << 20
)

var (
	errIntricate = errors.New("a page is too intricate")
	black        = color.NRGBA{A: 255}
)

// state is the part of PDF's graphics state that handwriting needs.
type state struct {
	matrix       gg.Matrix
	fill, stroke color.NRGBA
	lineWidth    float64
}

// segment is a step of a path, in points from the page's top left.
type segment struct {
	kind   byte // 'm', 'l', 'c' or 'h', as the operators
	points [3]gg.Point
}

// mark is a picture or a path, as it is to be painted.
type mark struct {
	state
	picture                  *types.StreamDict
	path                     []segment
	filled, stroked, evenOdd bool
}

// interpreter lists the marks of a page. Clipping, shading and text are passed over.
type interpreter struct {
	*File
	marks                 []mark
	path                  []segment
	operations, formBytes int
}

func (in *interpreter) run(content []byte, resources types.Dict, s state, depth int) error {
	var saved []state
	for op := range operations(content) {
		if in.operations++; in.operations > mostOperations {
			return errIntricate
		}
		switch op.operator {
		case "q":
			saved = append(saved, s)
		case "Q":
			if last := len(saved) - 1; last >= 0 {
				s, saved = saved[last], saved[:last]
			}
		case "cm":
			s.matrix = matrixOf(op.numbers).Multiply(s.matrix)
		case "w":
			s.lineWidth = append(op.numbers, 1)[0]
		case "g", "rg", "k", "sc", "scn":
			s.fill = colourOf(op.numbers, s.fill.A)
		case "G", "RG", "K", "SC", "SCN":
			s.stroke = colourOf(op.numbers, s.stroke.A)
		case "gs":
			in.setParameters(&s, in.dict(in.dict(resources["ExtGState"])[op.name]))
		case "m", "l", "c", "v", "y", "h", "re":
			in.extendPath(op, s.matrix)
		case "f", "F", "f*", "S", "s", "B", "B*", "b", "b*", "n":
			in.paintPath(op.operator, s)
		case "Do":
			if err := in.place(in.dict(resources["XObject"])[op.name], resources, s, depth); err != nil {
				return err
			}
		}
	}
	return nil
}

func matrixOf(n []float64) gg.Matrix {
	if len(n) != 6 {
		return gg.Identity()
	}
	return gg.Matrix{XX: n[0], YX: n[1], XY: n[2], YY: n[3], X0: n[4], Y0: n[5]}
}

func level(share float64) uint8 { return uint8(math.Round(255 * min(max(share, 0), 1))) }

// colourOf tells the colour space from the number of components. A pattern is black.
func colourOf(n []float64, alpha uint8) color.NRGBA {
	c := color.NRGBA{A: alpha}
	switch len(n) {
	case 1:
		c.R, c.G, c.B = level(n[0]), level(n[0]), level(n[0])
	case 3:
		c.R, c.G, c.B = level(n[0]), level(n[1]), level(n[2])
	case 4:
		c.R, c.G, c.B = color.CMYKToRGB(level(n[0]), level(n[1]), level(n[2]), level(n[3]))
	}
	return c
}

func (in *interpreter) setParameters(s *state, parameters types.Dict) {
	if opacity, ok := parameters["ca"]; ok {
		s.fill.A = level(in.number(opacity))
	}
	if opacity, ok := parameters["CA"]; ok {
		s.stroke.A = level(in.number(opacity))
	}
	if width, ok := parameters["LW"]; ok {
		s.lineWidth = in.number(width)
	}
}

func (in *interpreter) extendPath(op operation, matrix gg.Matrix) {
	var n [6]float64
	copy(n[:], op.numbers)
	at := func(x, y float64) gg.Point {
		x, y = matrix.TransformPoint(x, y)
		return gg.Point{X: x, Y: y}
	}
	// A segment's end comes first, and then a curve's two control points.
	add := func(kind byte, points ...gg.Point) {
		in.path = append(in.path, segment{kind: kind})
		copy(in.path[len(in.path)-1].points[:], points)
	}
	first, second := at(n[0], n[1]), at(n[2], n[3])
	switch op.operator {
	case "c":
		add('c', at(n[4], n[5]), first, second)
	case "v":
		if len(in.path) > 0 {
			add('c', second, in.path[len(in.path)-1].points[0], first)
		}
	case "y":
		add('c', second, first, second)
	case "re":
		add('m', first)
		add('l', at(n[0]+n[2], n[1]))
		add('l', at(n[0]+n[2], n[1]+n[3]))
		add('l', at(n[0], n[1]+n[3]))
		add('h', first)
	default:
		add(op.operator[0], first)
	}
}

func (in *interpreter) paintPath(operator string, s state) {
	kind := operator[0]
	if kind == 's' || kind == 'b' {
		in.extendPath(operation{operator: "h"}, s.matrix)
	}
	if kind != 'n' && len(in.path) > 1 {
		in.marks = append(in.marks, mark{
			state: s, path: in.path, evenOdd: len(operator) > 1,
			filled: kind != 'S' && kind != 's', stroked: kind != 'f' && kind != 'F',
		})
	}
	in.path = nil
}

// place paints an external object: a picture, or a form with content of its own.
func (in *interpreter) place(object types.Object, resources types.Dict, s state, depth int) error {
	stream, ok := in.stream(object)
	if !ok {
		return nil
	}
	if in.name(stream.Dict["Subtype"]) == "Image" {
		in.marks = append(in.marks, mark{state: s, picture: &stream})
		return nil
	}
	if err := stream.DecodeWithLimit(mostStreamBytes); err != nil {
		return err
	}
	if in.formBytes += len(stream.Content); depth > mostNesting || in.formBytes > mostFormBytes {
		return errIntricate
	}
	if own := in.dict(stream.Dict["Resources"]); own != nil {
		resources = own
	}
	s.matrix = matrixOf(in.numbers(stream.Dict["Matrix"])).Multiply(s.matrix)
	return in.run(stream.Content, resources, s, depth+1)
}

// annotate paints an annotation, which is how viewers store a signature or a pen's notes.
// Its appearance is fitted to its rectangle, as ISO 32000 says in 12.5.5.
func (in *interpreter) annotate(annotation types.Dict, s state) error {
	const hidden = 2
	appearance, ok := in.stream(in.dict(annotation["AP"])["N"])
	rect, box := in.numbers(annotation["Rect"]), in.numbers(appearance.Dict["BBox"])
	if !ok || len(rect) != 4 || len(box) != 4 || int(in.number(annotation["F"]))&hidden != 0 {
		return nil
	}
	low, high := extent(matrixOf(in.numbers(appearance.Dict["Matrix"])), box[0], box[1], box[2], box[3])
	if low.X == high.X || low.Y == high.Y {
		return nil
	}
	s.matrix = gg.Translate(-low.X, -low.Y).
		Multiply(gg.Scale(math.Abs(rect[2]-rect[0])/(high.X-low.X), math.Abs(rect[3]-rect[1])/(high.Y-low.Y))).
		Multiply(gg.Translate(min(rect[0], rect[2]), min(rect[1], rect[3]))).
		Multiply(s.matrix)
	return in.place(appearance, nil, s, 0)
}

// extent returns the corners of the upright box around a mapped rectangle.
func extent(m gg.Matrix, left, bottom, right, top float64) (low, high gg.Point) {
	low, high = gg.Point{X: math.Inf(1), Y: math.Inf(1)}, gg.Point{X: math.Inf(-1), Y: math.Inf(-1)}
	for _, corner := range [4][2]float64{{left, bottom}, {left, top}, {right, bottom}, {right, top}} {
		x, y := m.TransformPoint(corner[0], corner[1])
		low, high = gg.Point{X: min(low.X, x), Y: min(low.Y, y)}, gg.Point{X: max(high.X, x), Y: max(high.Y, y)}
	}
	return low, high
}
