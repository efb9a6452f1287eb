package inkfile

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"io"
	"strconv"

	"github.com/ductus/ductus/internal/decimal"
	"github.com/ductus/ductus/samples"
)

// Unit is the length of 1 in an ink's coordinates.
type Unit string

// The units that a writer can state.
const (
	DeviceUnits Unit = ""
	Millimetres Unit = "mm"
)

// optionalChannels are a stroke's InkML channels after X and Y, in the order of optionalValues.
var optionalChannels = [...]string{
	`name="T" type="decimal" units="ms"`,
	`name="F" type="decimal" min="0" max="1"`,
	`name="OA" type="decimal" units="deg"`,
	`name="OE" type="decimal" units="deg"`,
}

func optionalValues(s *samples.Stroke) [4][]float64 {
	return [...][]float64{s.T, s.P, s.Azimuth, s.Altitude}
}

// channelSet has a bit for each optional channel that a stroke has, the last for Char.
type channelSet uint8

const charChannel channelSet = 1 << len(optionalChannels)

func channelsOf(s *samples.Stroke) (set channelSet) {
	for k, values := range optionalValues(s) {
		if values != nil {
			set |= 1 << k
		}
	}
	if s.Char != nil {
		set |= charChannel
	}
	return set
}

// WriteInkML writes one W3C InkML document, with a trace group for each ink.
// Read gives back the text, writer, marks and every channel.
func WriteInkML(w io.Writer, unit Unit, inks ...samples.Ink) error {
	out := bufio.NewWriter(w) // keeps the first error for Flush
	_, _ = out.WriteString(xml.Header + "<ink xmlns=\"http://www.w3.org/2003/InkML\">\n<definitions>\n")
	defined := map[channelSet]bool{}
	for _, ink := range inks {
		for i := range ink.Strokes {
			if set := channelsOf(&ink.Strokes[i]); !defined[set] {
				defined[set] = true
				writeContext(out, set, unit)
			}
		}
	}
	_, _ = out.WriteString("</definitions>\n")
	var trace []byte
	for _, ink := range inks {
		_, _ = out.WriteString("<traceGroup>\n<annotation type=\"kind\">sample</annotation>\n")
		writeAnnotation(out, "truth", ink.Text)
		writeAnnotation(out, "writer", ink.Writer)
		if ink.Synthetic {
			writeAnnotation(out, "synthetic", "true")
		}
		if ink.Locked {
			writeAnnotation(out, "locked", "true")
		}
		for i := range ink.Strokes {
			trace = appendTrace(trace[:0], &ink.Strokes[i])
			_, _ = out.Write(trace)
		}
		_, _ = out.WriteString("</traceGroup>\n")
	}
	_, _ = out.WriteString("</ink>\n")
	return out.Flush()
}

func writeContext(out *bufio.Writer, set channelSet, unit Unit) {
	units := ""
	if unit == Millimetres {
		units = ` units="mm"`
	}
	fmt.Fprintf(out, "<context xml:id=\"c%d\"><traceFormat>\n", set)
	fmt.Fprintf(out, "<channel name=\"X\" type=\"decimal\"%s/>\n<channel name=\"Y\" type=\"decimal\"%[1]s/>\n", units)
	for k, attributes := range optionalChannels {
		if set&(1<<k) != 0 {
			fmt.Fprintf(out, "<channel %s/>\n", attributes)
		}
	}
	if set&charChannel != 0 {
		fmt.Fprint(out, "<channel name=\"char\" type=\"integer\"/>\n")
	}
	fmt.Fprint(out, "</traceFormat></context>\n")
}

func writeAnnotation(out *bufio.Writer, kind, text string) {
	if text != "" {
		fmt.Fprintf(out, `<annotation type="%s">`, kind)
		_ = xml.EscapeText(out, []byte(text))
		fmt.Fprint(out, "</annotation>\n")
	}
}

func appendTrace(b []byte, s *samples.Stroke) []byte {
	b = fmt.Appendf(b, `<trace contextRef="#c%d">`, channelsOf(s))
	for i, point := range s.Points {
		if i > 0 {
			b = append(b, ',')
		}
		b = decimal.Append(b, point.X)
		b = decimal.Append(append(b, ' '), point.Y)
		for _, values := range optionalValues(s) {
			if values != nil {
				b = decimal.Append(append(b, ' '), values[i])
			}
		}
		if s.Char != nil {
			b = strconv.AppendInt(append(b, ' '), int64(s.Char[i]), 10)
		}
	}
	return append(b, "</trace>\n"...)
}
