package inkfile

import (
	"fmt"
	"math"
	"math/cmplx"
	"strings"

	"github.com/ductus/ductus/internal/decimal"
	"github.com/ductus/ductus/samples"
)

// curveSteps is how many points stand for a Bézier curve, or for a quarter turn of an arc.
const curveSteps = 8

// pathPen follows SVG path data. (oksvg rounds to 1/64 of a unit, too coarse for drawings in millimetres.)
type pathPen struct {
	paths              []samples.Path
	at, start, control samples.Point
	previous           byte
	down               bool
	points             int
}

// flattenPath returns the subpaths of SVG path data as polylines.
func flattenPath(data []byte, tally *samples.Tally) ([]samples.Path, error) {
	const commands, argumentCounts = "mlhvcsqtaz", "2211644270"
	var pen pathPen
	var command byte
	for data = skipSeparators(data); len(data) > 0; data = skipSeparators(data) {
		if strings.IndexByte(commands, data[0]|0x20) >= 0 {
			command, data = data[0], data[1:]
		} else if command == 0 || command|0x20 == 'z' {
			return nil, fmt.Errorf("%.20q is not a path command; save the file again", data)
		}
		var v [7]float64
		for k := range int(argumentCounts[strings.IndexByte(commands, command|0x20)] - '0') {
			data = skipSeparators(data)
			number := data
			if command|0x20 == 'a' && (k == 3 || k == 4) { // flags need no separator
				number = data[:min(1, len(data))]
			}
			var length int
			if v[k], length = decimal.Scan(number); length == 0 {
				return nil, fmt.Errorf("the path command %c lacks a number at %.20q; save the file again", command, data)
			}
			data = data[length:]
		}
		points, strokes := pen.points, len(pen.paths)
		pen.draw(command, v)
		if err := tally.Add(pen.points-points, len(pen.paths)-strokes, 0); err != nil {
			return nil, err
		}
		if command|0x20 == 'm' {
			command-- // further pairs are lines: M becomes L
		}
	}
	return pen.paths, nil
}

func (p *pathPen) draw(command byte, v [7]float64) {
	var origin samples.Point
	if command >= 'a' {
		origin = p.at
	}
	point := func(k int) samples.Point { return origin.Add(samples.Point{X: v[k], Y: v[k+1]}) }
	mirrored := func(after string) samples.Point {
		if strings.IndexByte(after, p.previous) < 0 {
			return p.at
		}
		return p.at.Scale(2).Sub(p.control)
	}
	switch command |= 0x20; command {
	case 'm':
		p.at, p.start, p.down = point(0), point(0), false
	case 'l':
		p.lineTo(point(0))
	case 'h':
		p.lineTo(samples.Point{X: origin.X + v[0], Y: p.at.Y})
	case 'v':
		p.lineTo(samples.Point{X: p.at.X, Y: origin.Y + v[0]})
	case 'c':
		p.cubicTo(point(0), point(2), point(4))
	case 's':
		p.cubicTo(mirrored("cs"), point(0), point(2))
	case 'q':
		p.quadraticTo(point(0), point(2))
	case 't':
		p.quadraticTo(mirrored("qt"), point(0))
	case 'a':
		p.arcTo(math.Abs(v[0]), math.Abs(v[1]), v[2]*math.Pi/180, v[3] != 0, v[4] != 0, point(5))
	case 'z':
		p.lineTo(p.start)
	}
	p.previous = command
}

func (p *pathPen) lineTo(end samples.Point) {
	if !p.down {
		p.paths, p.down = append(p.paths, samples.Path{p.at}), true
	}
	if last := len(p.paths) - 1; end != p.at {
		p.paths[last] = append(p.paths[last], end)
	}
	p.at = end
	p.points++
}

func (p *pathPen) cubicTo(first, second, end samples.Point) {
	from := p.at
	for i := 1.0; i < curveSteps; i++ {
		t := i / curveSteps
		p.lineTo(samples.Bezier(from, first, second, end, t))
	}
	p.lineTo(end)
	p.control = second
}

func (p *pathPen) quadraticTo(control, end samples.Point) {
	p.cubicTo(p.at.Lerp(control, 2.0/3), end.Lerp(control, 2.0/3), end)
	p.control = control
}

// arcTo works in the frame where the ellipse is a circle and the chord's middle is the origin.
func (p *pathPen) arcTo(rx, ry, tilt float64, large, clockwise bool, end samples.Point) {
	if rx > 0 && ry > 0 && end != p.at {
		middle := p.at.Lerp(end, 0.5)
		toPage := samples.Scaling(rx, ry).Then(samples.Rotation(tilt)).Then(samples.Translation(middle))
		half := samples.Rotation(-tilt).Then(samples.Scaling(1/rx, 1/ry)).Apply(end.Sub(middle))
		chord := min(1, half.Norm()) // radii too small to reach are enlarged
		sweep, side := 2*math.Asin(chord), math.Sqrt(1-chord*chord)
		if large {
			sweep, side = 2*math.Pi-sweep, -side
		}
		if !clockwise {
			sweep, side = -sweep, -side
		}
		centre := complex(-half.Unit().Y*side, half.Unit().X*side)
		steps := math.Ceil(math.Abs(sweep) / (math.Pi / 2) * curveSteps)
		for i := 1.0; i < steps; i++ {
			z := centre + (complex(-half.X, -half.Y)-centre)*cmplx.Rect(1, sweep*i/steps)
			p.lineTo(toPage.Apply(samples.Point{X: real(z), Y: imag(z)}))
		}
	}
	p.lineTo(end)
}
