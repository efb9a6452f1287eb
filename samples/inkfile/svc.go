package inkfile

import (
	"bytes"
	"fmt"
	"math"
	"slices"

	"github.com/ductus/ductus/samples"
)

// The columns of an SVC row. Only the first four are required.
const (
	svcX = iota
	svcY
	svcTime
	svcButton
	svcAzimuth
	svcAltitude
	svcPressure
	svcColumns
)

// startsAsSVC reports whether text starts with a row of four or seven numbers, after a point count or not.
func startsAsSVC(text []byte) bool {
	counted := false
	for line := range bytes.Lines(text[:min(len(text), 4096)]) {
		row, err := appendNumbers(nil, line)
		if err == nil && len(row) == 1 && !counted {
			counted = true
		} else if err != nil || len(row) > 0 {
			return len(row) == svcAzimuth || len(row) == svcColumns
		}
	}
	return false
}

// decodeSVC reads the tablet text of the SVC2004 competition and its descendants.
func (o Options) decodeSVC(text []byte) ([]samples.Ink, error) {
	columns, err := readSVCColumns(text)
	if err != nil {
		return nil, err
	}
	if reason := unlikeSVC(columns); reason != "" {
		return nil, notSVC(reason)
	}
	all := samples.Stroke{Points: pathOf(columns[svcX], columns[svcY]), T: columns[svcTime],
		Azimuth: columns[svcAzimuth], Altitude: columns[svcAltitude], P: columns[svcPressure]}
	buttons := columns[svcButton]
	hovers := recordsHover(buttons, all.P)
	o.toMilliseconds(all.T)
	o.toUnitPressure(tabletRanges, all.P)
	scale(o.angleUnit(all.Altitude), all.Azimuth, all.Altitude)
	var ink samples.Ink
	start := 0
	for i := 0; i <= len(all.Points) && len(ink.Strokes) <= samples.MaxStrokes; i++ {
		// The lowest bit is the tip; the others are barrel buttons, which also report from the air.
		if i < len(buttons) && int(buttons[i])&1 != 0 {
			continue
		}
		if i > start {
			ink.Strokes = append(ink.Strokes, all.Slice(start, i))
		}
		start = i
		if hovers || i < len(buttons) && buttons[i] != 0 {
			start++
		}
	}
	if 8*ink.PointCount() < len(buttons) {
		return nil, notSVC("by its fourth column the pen is hardly ever down")
	}
	return []samples.Ink{ink}, nil
}

func notSVC(reason string) error {
	return fmt.Errorf("a table without a header, and not SVC's \"x y time button\", since %s; add a header, or %w", reason, ErrColumns)
}

// unlikeSVC says why a table of SVC's width must be something else, or is empty.
func unlikeSVC(columns [svcColumns][]float64) (reason string) {
	times, buttons := columns[svcTime], columns[svcButton]
	forward, back := 0, 0
	for i := 1; i < len(times); i++ {
		if times[i] > times[i-1] {
			forward++
		} else if times[i] < times[i-1] && buttons[i] != 0 && buttons[i-1] != 0 { // a clock may restart with a stroke
			back++
		}
	}
	switch {
	case slices.ContainsFunc(buttons, func(b float64) bool { return b < 0 || b > 7 || b != math.Trunc(b) }):
		return "its fourth column is not the state of the pen's buttons"
	case slices.IsSorted(buttons) && slices.Contains(buttons, 2):
		return "its fourth column counts upwards"
	case 10*back > forward:
		return "its third column does not run forward as time does"
	case peak(columns[svcAzimuth]) > 3600 || peak(columns[svcAltitude]) > 900:
		return "its fifth and sixth columns are not azimuth and altitude"
	}
	return ""
}

// recordsHover tells the two meanings of button 0 apart. In SVC2004 it marks a stroke's first point,
// so it has pressure and two seldom meet; later tablets mark every point in the air with it.
func recordsHover(buttons, pressures []float64) bool {
	zeros, repeats, pressed := 0, 0, 0
	for i, button := range buttons {
		if button != 0 {
			continue
		}
		zeros++
		if i > 0 && buttons[i-1] == 0 {
			repeats++
		}
		if pressures != nil && pressures[i] > 0 {
			pressed++
		}
	}
	if zeros == 0 || 2*pressed > zeros {
		return false
	}
	return 3*repeats > 2*zeros
}

// readSVCColumns leaves nil the columns that the file lacks.
func readSVCColumns(text []byte) (columns [svcColumns][]float64, err error) {
	var row []float64
	var tally samples.Tally
	promised, width, number := -1, 0, 0
	for line := range bytes.Lines(text) {
		number++
		if row, err = appendNumbers(row[:0], line); err != nil {
			return columns, fmt.Errorf("line %d: %w", number, err)
		}
		switch {
		case len(row) == 0:
			continue
		case len(row) == 1 && promised < 0 && width == 0:
			promised = int(row[0])
			continue
		case width == 0 && (len(row) == svcAzimuth || len(row) == svcColumns):
			width = len(row)
			for k := range row {
				columns[k] = make([]float64, 0, max(0, min(promised, len(text)/(2*width), samples.MaxPoints)))
			}
		case len(row) != width:
			return columns, fmt.Errorf("line %d has %d numbers; every SVC row is x y time button, or those and azimuth altitude pressure", number, len(row))
		}
		if err := tally.Add(1, 0, 0); err != nil {
			return columns, err
		}
		for k, value := range row {
			columns[k] = append(columns[k], value)
		}
	}
	return columns, checkCount(promised, len(columns[svcX]))
}

func checkCount(promised, count int) error {
	if count < promised {
		return fmt.Errorf("the first line promises %d points but %d follow, so the file is cut short; save it again", promised, count)
	}
	return nil
}
