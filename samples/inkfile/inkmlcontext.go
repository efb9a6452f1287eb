package inkfile

import (
	"bytes"
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/ductus/ductus/samples"
)

const maxChannels = 32

// channel maps a trace's values to millimetres, milliseconds, degrees or a pressure from 0 to 1, as far as the file says how.
type channel struct {
	name           string
	origin, factor float64
	stated         bool    // the file gives the unit or, for pressure, the range
	initial        float64 // what an intermittent channel holds before it is first reported
	respectTo      *element
}

// traceContext is what an InkML context says about its traces. The zero value is X and Y alone.
type traceContext struct {
	channels         []channel
	period           float64 // ms between points, or 0
	clock            float64 // ms since 1970, or 0
	brush, transform *element
}

// defaultDefinitions are those that every document may refer to.
func defaultDefinitions() map[string]*element {
	return map[string]*element{
		"DefaultContext": {name: "context"}, "DefaultTraceFormat": {name: "traceFormat"},
		"DefaultBrush": {name: "brush"}, "DefaultCanvasTransform": {name: "canvasTransform"},
	}
}

// part returns what a context holds or refers to under a name. A traceFormat or inkSource on the page stands for itself.
func (d *inkML) part(context *element, name string) *element {
	if context.name == name {
		return context
	}
	return cmp.Or(context.child(name), d.target(context, name+"Ref"))
}

func (d *inkML) context(e *element, c traceContext, depth int) traceContext {
	if known, ok := d.contexts[e]; ok {
		return known
	}
	if parent := d.target(e, "contextRef"); parent != nil && depth < maxNesting {
		c = d.context(parent, c, depth+1)
	}
	source := d.part(e, "inkSource")
	if format := cmp.Or(d.part(e, "traceFormat"), source.find("traceFormat"), d.part(e, "canvas").find("traceFormat")); format != nil {
		c.channels = nil
		for declared := range format.all("channel") {
			if c.channels = append(c.channels, d.newChannel(declared, source)); len(c.channels) == maxChannels {
				break
			}
		}
	}
	if rate, _ := source.find("sampleRate").number("value"); rate > 0 {
		c.period = 1000 / rate
	}
	if stamp := d.part(e, "timestamp"); stamp != nil {
		c.clock = d.clock(stamp)
	}
	c.brush = cmp.Or(d.part(e, "brush"), c.brush)
	c.transform = cmp.Or(d.part(e, "canvasTransform"), c.transform)
	d.contexts[e] = c
	return c
}

// clock returns a timestamp in ms since 1970, following those that it is an offset from.
func (d *inkML) clock(stamp *element) (offsets float64) {
	for range maxNesting {
		offset, _ := stamp.number("timeOffset")
		offsets += offset
		if at, ok := stamp.number("time"); ok {
			return at + offsets
		}
		if at, ok := parseDate(stamp.attribute("timeString")); ok {
			return at + offsets
		}
		if stamp = d.target(stamp, "timestampRef"); stamp == nil {
			break
		}
	}
	return offsets
}

func (d *inkML) newChannel(declared, source *element) channel {
	c := channel{name: strings.ToUpper(declared.attribute("name")), factor: 1, respectTo: d.target(declared, "respectTo")}
	if c.initial, _ = declared.number("default"); declared.attribute("default") == "T" {
		c.initial = 1
	}
	units := declared.attribute("units")
	if c.name == "F" {
		low, _ := declared.number("min")
		if high, _ := declared.number("max"); high > low {
			c.origin, c.factor, c.stated = low, 1/(high-low), true
		} else if units == "%" {
			c.factor, c.stated = 0.01, true
		}
		return c
	}
	for property := range source.all("channelProperty") {
		if property.attribute("name") != "resolution" || !strings.EqualFold(property.attribute("channel"), c.name) {
			continue
		}
		if resolution, _ := property.number("value"); resolution > 0 {
			c.factor, units = 1/resolution, cmp.Or(strings.TrimPrefix(property.attribute("units"), "1/"), units)
		}
	}
	if unit := cmp.Or(millimetresIn(units), millisecondsIn(units), degreesIn(units)); unit > 0 {
		c.factor, c.stated = c.factor*unit, true
	}
	if declared.attribute("orientation") == "-ve" {
		c.factor = -c.factor
	}
	return c
}

// brushProperty returns a brush's own value, or else the one that it inherits.
func (d *inkML) brushProperty(brush *element, name string) *element {
	for depth := 0; brush != nil && depth < maxNesting; depth++ {
		for _, property := range brush.children[:min(len(brush.children), maxChannels)] {
			if property.attribute("name") == name {
				return property
			}
		}
		brush = d.target(brush, "brushRef")
	}
	return nil
}

// highlights recognises Office's highlighter, and a brush that leaves no mark.
func (d *inkML) highlights(brush *element) bool {
	value := func(name string) string { return d.brushProperty(brush, name).attribute("value") }
	transparency, _ := d.brushProperty(brush, "transparency").number("value")
	return value("rasterOp") == "maskPen" || value("rasterOp") == "noOperation" ||
		transparency >= 255 || transparency > 0 && value("tip") == "rectangle"
}

var errMapping = errors.New("its canvas transform is not a plain affine one; save the ink in the canvas's coordinates")

// canvasTransform returns the map from a trace's X and Y, once they are in millimetres, to the canvas.
func (c traceContext) canvasTransform(x, y channel) (samples.Affine, error) {
	mapping := c.transform.child("mapping")
	if kind := mapping.attribute("type"); mapping == nil || kind == "identity" || kind == "unknown" && len(c.transform.children) == 1 {
		return samples.Scaling(1, 1), nil
	}
	matrix := cmp.Or(mapping.child("affine"), mapping.child("matrix"))
	numbers, err := appendNumbers(nil, bytes.ReplaceAll([]byte(matrix.content()), []byte(","), []byte(" ")))
	// It has a row for X and Y alone, or for every channel. Each row ends in its offset.
	size, atX, atY := 2, 0, 1
	if count := len(c.channels); count > 2 && len(numbers) == count*(count+1) {
		size, atX, atY = count, slices.Index(c.channels, x), slices.Index(c.channels, y)
	} else if len(numbers) == 9 && slices.Equal(numbers[6:], []float64{0, 0, 1}) {
		numbers = numbers[:6]
	}
	if err != nil || len(numbers) != size*(size+1) || min(atX, atY) < 0 {
		return samples.Affine{}, errMapping
	}
	rowX, rowY := numbers[atX*(size+1):], numbers[atY*(size+1):]
	return samples.Affine{
		XX: rowX[atX], XY: rowX[atY], X0: rowX[size] * math.Abs(x.factor),
		YX: rowY[atX], YY: rowY[atY], Y0: rowY[size] * math.Abs(y.factor),
	}, nil
}
