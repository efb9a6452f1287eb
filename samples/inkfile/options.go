package inkfile

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/ductus/ductus/samples"
)

// ErrColumns is in the error for a table that does not say what its columns hold. Options.Columns is the remedy.
var ErrColumns = errors.New("name its columns")

// Options say what a file leaves unsaid. The zero value follows each format's rules, and guesses a unit once a file.
type Options struct {
	// Columns names every column of a table in order, as a header would, with "-" for one to pass over: "x y t p".
	Columns string
	// YAxis is "up" or "down": the way in which the file's y grows.
	YAxis string
	// TimeUnit is "s", "ms", "us" or "ns", and AngleUnit "deg", "decideg" or "rad".
	TimeUnit, AngleUnit string
	// FullPressure is the value that the device reports for the hardest press.
	FullPressure float64
}

// Check returns the error that these options would give with any file.
func (o Options) Check() error {
	switch {
	case o.YAxis != "" && o.YAxis != "up" && o.YAxis != "down":
		return fmt.Errorf("the y axis is %q; give up or down", o.YAxis)
	case o.TimeUnit != "" && millisecondsIn(o.TimeUnit) == 0:
		return fmt.Errorf("the unit of time is %q; give s, ms, us or ns", o.TimeUnit)
	case o.AngleUnit != "" && degreesIn(o.AngleUnit) == 0:
		return fmt.Errorf("the unit of angles is %q; give deg, decideg or rad", o.AngleUnit)
	case !(o.FullPressure >= 0) || math.IsInf(o.FullPressure, 0):
		return fmt.Errorf("full pressure is %g; give a number above 0, such as 1023", o.FullPressure)
	case o.Columns == "":
		return nil
	}
	_, err := o.header()
	return err
}

// header is the one that Columns stands for.
func (o Options) header() (header, error) {
	names := strings.FieldsFunc(o.Columns, func(r rune) bool { return r == ',' || r == ' ' })
	h := nameColumns(names)
	for i, name := range names {
		if name != "-" && !h.uses(i) {
			return h, fmt.Errorf("the column %q is unknown or named twice; choose from x, y, t, p, azimuth, altitude, tilt_x, tilt_y, "+
				"pen_down, pen_up, stroke, sample, text and writer, with - for a column to pass over", name)
		}
	}
	if h.at[colX] < 0 || h.at[colY] < 0 {
		return h, fmt.Errorf("the columns %q lack x or y; name them all, in order", o.Columns)
	}
	return h, nil
}

// orient turns y downwards. The format's own axis holds unless the options name one.
func (o Options) orient(inks []samples.Ink, formatAxis string) {
	if cmp.Or(o.YAxis, formatAxis) != "up" {
		return
	}
	for _, ink := range inks {
		for _, s := range ink.Strokes {
			for i := range s.Points {
				s.Points[i].Y = 0 - s.Points[i].Y // never -0
			}
		}
	}
}
