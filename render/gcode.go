package render

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/ductus/ductus/internal/choice"
	"github.com/ductus/ductus/internal/raster"
	"github.com/ductus/ductus/samples"
)

// plotTolerance is how far a plotted line may stray from the smooth one, in millimetres: about one motor step.
const plotTolerance = 0.0125

// The settings of a plotter that names none.
const (
	DefaultPenUp   = "G0 Z3"
	DefaultPenDown = "G1 Z0 F1000"
	DefaultFeed    = 2000
)

// Plotter holds the settings of a GRBL pen plotter.
type Plotter struct {
	PenUp, PenDown string  // commands, several separated by ";" or new lines
	Feed           float64 // drawing speed in millimetres a minute
	Origin         Corner  // of the sheet, where the machine has X0 Y0
	// Inward is for a machine whose X and Y both grow from the origin into the sheet. Otherwise X runs right and Y up.
	Inward bool
}

// Corner is a corner of the sheet, as its reader sees it.
type Corner int

// The corners.
const (
	BottomLeft Corner = iota
	BottomRight
	TopLeft
	TopRight
)

// CornerNames lists the names that ParseCorner takes.
func CornerNames() []string { return []string{"bottom-left", "bottom-right", "top-left", "top-right"} }

// ParseCorner returns the corner of that name.
func ParseCorner(name string) (Corner, error) {
	return choice.Parse[Corner]("corner", name, CornerNames())
}

// toMachine maps the page to the plotter's coordinates, and describes them.
func (p Plotter) toMachine(page *Page) (transform samples.Affine, description string) {
	var origin samples.Point
	x, y := 1.0, -1.0
	description = "origin at " + strings.ReplaceAll(CornerNames()[p.Origin], "-", " ")
	if p.Origin == BottomRight || p.Origin == TopRight {
		if origin.X = page.Width; p.Inward {
			x, description = -1, description+", X runs left"
		}
	}
	if p.Origin == BottomLeft || p.Origin == BottomRight {
		origin.Y = page.Height
	} else if p.Inward {
		y, description = 1, description+", Y runs down"
	}
	return samples.Translation(origin.Scale(-1)).Then(samples.Scaling(x, y)), description
}

// writeGCode draws the page. Its text is left out, since GRBL acts on some characters even inside a comment.
func writeGCode(w io.Writer, page *Page, plotter Plotter) error {
	feed := cmp.Or(plotter.Feed, DefaultFeed)
	if !(feed >= 1 && feed <= 100_000) {
		return fmt.Errorf("a feed of %g mm a minute is out of range; choose from 1 to 100000", feed)
	}
	if plotter.Origin < BottomLeft || plotter.Origin > TopRight {
		return fmt.Errorf("the origin is no corner; choose from %s", strings.Join(CornerNames(), ", "))
	}
	modes := fmt.Sprintf("G21\nG90\nG94\nF%.0f\n", feed)
	up, err := penCommands(cmp.Or(plotter.PenUp, DefaultPenUp), modes)
	if err != nil {
		return err
	}
	down, err := penCommands(cmp.Or(plotter.PenDown, DefaultPenDown), modes)
	if err != nil {
		return err
	}
	if box := page.Ink.Bounds(); !box.Empty() && !(box.Min.X >= 0 && box.Min.Y >= 0 && box.Max.X <= page.Width && box.Max.Y <= page.Height) {
		return fmt.Errorf("the ink leaves the %.1f by %.1f mm page, which could crash the plotter; use a larger page or wider margins", page.Width, page.Height)
	}

	out := bufio.NewWriter(w)
	if page.Ink.Synthetic {
		fmt.Fprintf(out, "(%s)\n", raster.SyntheticMark.Value)
	}
	toMachine, axes := plotter.toMachine(page)
	fmt.Fprintf(out, "(Page %.1f x %.1f mm, %s)\n%s%s", page.Width, page.Height, axes, modes, up)
	move := func(code string, p samples.Point, suffix string) {
		p = toMachine.Apply(samples.Point{X: min(max(p.X, 0), page.Width), Y: min(max(p.Y, 0), page.Height)})
		line := append(append(out.AvailableBuffer(), code...), " X"...)
		line = append(appendThousandths(line, micrometres(p.X)), " Y"...)
		line = appendThousandths(line, micrometres(p.Y))
		_, _ = out.Write(append(append(line, suffix...), '\n')) // Flush reports it
	}
	var t tracer
	for _, stroke := range page.Ink.Strokes {
		for i, d := range t.smooth(stroke.Points, plotTolerance) {
			switch i {
			case 0:
				move("G0", d.at, "")
				fmt.Fprint(out, down)
			case 1: // the pen command may have changed the feed
				move("G1", d.at, fmt.Sprintf(" F%.0f", feed))
			default:
				move("G1", d.at, "")
			}
		}
		fmt.Fprint(out, up)
	}
	// No M2: it would switch off the spindle output, which drops the pen on servo plotters.
	fmt.Fprint(out, "G0 X0 Y0\n")
	return out.Flush()
}
