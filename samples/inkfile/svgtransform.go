package inkfile

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/ductus/ductus/internal/decimal"
	"github.com/ductus/ductus/samples"
)

const pixelsPerMillimetre = 96 / 25.4

// quantity splits "12mm" into its number and unit.
func quantity(text string) (value float64, unit string) {
	text = strings.TrimSpace(text)
	value, length := decimal.Scan([]byte(text))
	return value, text[length:]
}

// userLength returns a length in user units. A percentage is of whole.
func userLength(text string, whole float64) float64 {
	value, unit := quantity(text)
	if unit == "%" {
		return value * whole / 100
	}
	return value * cmp.Or(millimetresIn(unit)*pixelsPerMillimetre, 1)
}

func radians(text string) float64 {
	value, unit := quantity(text)
	return value * cmp.Or(map[string]float64{"rad": 1, "turn": 2 * math.Pi, "grad": math.Pi / 200}[unit], math.Pi/180)
}

// splitArguments returns up to six numbers, each with its unit. They need nothing between them but a sign.
func splitArguments(text string) (arguments [6]string) {
	rest := []byte(text)
	for k := range arguments {
		rest = skipSeparators(rest)
		_, length := decimal.Scan(rest)
		for length > 0 && length < len(rest) && (rest[length] == '%' || rest[length]-'a' < 26) {
			length++
		}
		arguments[k], rest = string(rest[:length]), rest[length:]
	}
	return arguments
}

func numbersOf(arguments [6]string) (numbers [6]float64) {
	for k, argument := range arguments {
		numbers[k], _ = quantity(argument)
	}
	return numbers
}

// transform returns an element's own transform, from SVG's attribute or from CSS. View is the size of its viewport.
func (p properties) transform(view samples.Point) (samples.Affine, error) {
	total := samples.Scaling(1, 1)
	list := p["transform"]
	if list == "" || list == "none" {
		return total, nil
	}
	for item := range strings.SplitSeq(list, ")") {
		name, arguments, _ := strings.Cut(item, "(")
		step, known := transformStep(strings.Trim(name, ", \t\r\n"), splitArguments(arguments), view)
		if box := p["transform-box"]; !known || box != "" && box != "view-box" {
			return total, fmt.Errorf("cannot follow the transform %.40q; save the file again as plain SVG", list)
		}
		total = step.Then(total)
	}
	return about(transformOrigin(p["transform-origin"], view), total), nil
}

func about(centre samples.Point, transform samples.Affine) samples.Affine {
	return samples.Translation(centre.Scale(-1)).Then(transform).Then(samples.Translation(centre))
}

func transformStep(name string, arguments [6]string, view samples.Point) (step samples.Affine, known bool) {
	v := numbersOf(arguments)
	switch name {
	case "":
		return samples.Scaling(1, 1), true
	case "matrix":
		return samples.Affine{XX: v[0], YX: v[1], XY: v[2], YY: v[3], X0: v[4], Y0: v[5]}, true
	case "translate", "translatex", "translate3d":
		return samples.Translation(samples.Point{X: userLength(arguments[0], view.X), Y: userLength(arguments[1], view.Y)}), true
	case "translatey":
		return samples.Translation(samples.Point{Y: userLength(arguments[0], view.Y)}), true
	case "scale":
		return samples.Scaling(v[0], cmp.Or(v[1], v[0])), true
	case "scalex":
		return samples.Scaling(v[0], 1), true
	case "scaley":
		return samples.Scaling(1, v[0]), true
	case "rotate", "rotatez":
		return about(samples.Point{X: v[1], Y: v[2]}, samples.Rotation(radians(arguments[0]))), true
	case "skew", "skewx":
		return samples.Affine{XX: 1, XY: math.Tan(radians(arguments[0])), YX: math.Tan(radians(arguments[1])), YY: 1}, true
	case "skewy":
		return samples.Affine{XX: 1, YX: math.Tan(radians(arguments[0])), YY: 1}, true
	}
	return step, false
}

func transformOrigin(text string, view samples.Point) samples.Point {
	if text == "" {
		return samples.Point{}
	}
	words := append(strings.Fields(text), "center", "center")
	x, y := words[0], words[1]
	if x == "top" || x == "bottom" || y == "left" || y == "right" {
		x, y = y, x
	}
	sides := map[string]string{"left": "0", "top": "0", "center": "50%", "right": "100%", "bottom": "100%"}
	return samples.Point{X: userLength(cmp.Or(sides[x], x), view.X), Y: userLength(cmp.Or(sides[y], y), view.Y)}
}

// viewBox returns the corner and size of what an element shows, if it says.
func (e *element) viewBox() (corner, size samples.Point, ok bool) {
	v := numbersOf(splitArguments(e.attribute("viewBox")))
	return samples.Point{X: v[0], Y: v[1]}, samples.Point{X: v[2], Y: v[3]}, v[2] > 0 && v[3] > 0
}

// fit maps an element's viewBox into a viewport of some size, and returns the size of the view within.
func (e *element) fit(viewport samples.Point) (transform samples.Affine, view samples.Point) {
	corner, size, ok := e.viewBox()
	if !ok {
		return samples.Scaling(1, 1), viewport
	}
	x, y := viewport.X/size.X, viewport.Y/size.Y
	aspect := e.attribute("preserveAspectRatio")
	if strings.Contains(aspect, "slice") {
		x, y = max(x, y), max(x, y)
	} else if !strings.Contains(aspect, "none") {
		x, y = min(x, y), min(x, y)
	}
	share := func(axis string) float64 {
		if strings.Contains(aspect, axis+"Min") {
			return 0
		} else if strings.Contains(aspect, axis+"Max") {
			return 1
		}
		return 0.5
	}
	spare := samples.Point{X: share("x") * (viewport.X - x*size.X), Y: share("Y") * (viewport.Y - y*size.Y)}
	return samples.Translation(corner.Scale(-1)).Then(samples.Scaling(x, y)).Then(samples.Translation(spare)), size
}
