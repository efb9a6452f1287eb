package render

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strings"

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
}

// penCommands returns commands one to a line, or says why GRBL would misread them.
func penCommands(commands string) (string, error) {
	const longest = 79
	var lines strings.Builder
	for _, line := range strings.FieldsFunc(strings.ReplaceAll(commands, `\n`, "\n"), func(r rune) bool { return r == ';' || r == '\n' || r == '\r' }) {
		line = strings.TrimSpace(line)
		if len(line) > longest || strings.ContainsFunc(line, func(r rune) bool { return r < ' ' || r >= '~' || r == '!' || r == '?' }) {
			return "", fmt.Errorf("GRBL would misread the pen command %q; keep it to %d ASCII characters, without !, ? or ~", line, longest)
		}
		lines.WriteString(line + "\n")
	}
	if strings.TrimSpace(lines.String()) == "" {
		return "", fmt.Errorf("the pen command %q is blank; give one such as %q", commands, DefaultPenUp)
	}
	return lines.String(), nil
}

// writeGCode draws the page with its bottom left corner at the machine's origin and y running up.
// The page's text is left out, since GRBL acts on some characters even inside a comment.
func writeGCode(w io.Writer, page *Page, plotter Plotter) error {
	up, err := penCommands(cmp.Or(plotter.PenUp, DefaultPenUp))
	if err != nil {
		return err
	}
	down, err := penCommands(cmp.Or(plotter.PenDown, DefaultPenDown))
	if err != nil {
		return err
	}
	feed := cmp.Or(plotter.Feed, DefaultFeed)
	if !(feed >= 1 && feed <= 100_000) {
		return fmt.Errorf("a feed of %g mm a minute is out of range; choose from 1 to 100000", feed)
	}
	if box := page.Ink.Bounds(); !box.Empty() && !(box.Min.X >= 0 && box.Min.Y >= 0 && box.Max.X <= page.Width && box.Max.Y <= page.Height) {
		return fmt.Errorf("the ink leaves the %.1f by %.1f mm page, which could crash the plotter; use a larger page or wider margins", page.Width, page.Height)
	}

	out := bufio.NewWriter(w)
	if page.Ink.Synthetic {
		fmt.Fprintf(out, "(%s)\n", raster.SyntheticMark.Value)
	}
	fmt.Fprintf(out, "(Page %.1f x %.1f mm, origin at bottom left)\nG21\nG90\nG94\nF%.0f\n%s", page.Width, page.Height, feed, up)
	move := func(code string, p samples.Point, suffix string) {
		line := append(append(out.AvailableBuffer(), code...), " X"...)
		line = append(appendThousandths(line, micrometres(min(max(p.X, 0), page.Width))), " Y"...)
		line = appendThousandths(line, micrometres(min(max(page.Height-p.Y, 0), page.Height)))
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
