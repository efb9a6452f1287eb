package render

import (
	"io"
	"strconv"
	"strings"
	"testing"

	"github.com/ductus/ductus/samples"
)

// plot runs a program as GRBL would, and returns each place that the pen moves to, in millimetres.
func plot(t *testing.T, plotter Plotter) (visited samples.Path) {
	t.Helper()
	ink := samples.Ink{Strokes: []samples.Stroke{{Points: samples.Path{{X: 10, Y: 20}}}, {Points: samples.Path{{X: 30, Y: 5}, {X: 40, Y: 5}}}}}
	var program strings.Builder
	if err := writeGCode(&program, &Page{Width: 100, Height: 50, Ink: ink}, plotter); err != nil {
		t.Fatal(err)
	}
	relative, unit := 0.0, 1.0
	var at samples.Point
	for _, word := range strings.Fields(strings.ToUpper(gcodeIgnored().ReplaceAllString(program.String(), " "))) {
		switch value, _ := strconv.ParseFloat(word[1:], 64); {
		case word[0] == 'G' && (value == 90 || value == 91):
			relative = value - 90
		case word[0] == 'G' && (value == 20 || value == 21):
			unit = 25.4 - 24.4*(value-20)
		case word[0] == 'X':
			at.X = relative*at.X + unit*value
		case word[0] == 'Y':
			at.Y = relative*at.Y + unit*value
			visited = append(visited, at)
		}
	}
	return visited
}

func TestPlotterOriginsAndModes(t *testing.T) {
	for plotter, want := range map[Plotter][2]samples.Point{
		{}: {{X: 10, Y: 30}, {X: 40, Y: 45}},
		{PenUp: "G91 G0 Z3", PenDown: "g091 G1 Z-3 F500 (down)"}: {{X: 10, Y: 30}, {X: 40, Y: 45}},
		{PenUp: "G20; G0 Z.1", PenDown: "G93 G1 Z0 F60"}:         {{X: 10, Y: 30}, {X: 40, Y: 45}},
		{Origin: TopLeft}:                   {{X: 10, Y: -20}, {X: 40, Y: -5}},
		{Origin: TopRight}:                  {{X: -90, Y: -20}, {X: -60, Y: -5}},
		{Origin: BottomRight}:               {{X: -90, Y: 30}, {X: -60, Y: 45}},
		{Origin: TopLeft, Inward: true}:     {{X: 10, Y: 20}, {X: 40, Y: 5}},
		{Origin: BottomRight, Inward: true}: {{X: 90, Y: 30}, {X: 60, Y: 45}},
	} {
		visited := plot(t, plotter)
		if last := len(visited) - 1; visited[0].Distance(want[0])+visited[last-1].Distance(want[1])+visited[last].Norm() > 1e-6 {
			t.Errorf("%+v went to %v", plotter, visited)
		}
	}
}

func TestPenCommandsThatAreRefused(t *testing.T) {
	for _, commands := range []string{"M3 S0 ; pen up", "G0 Z3 X-5", "g 9 2 y0", "G28", "G55", "G10 L20 P1 Z0", "$H", "M2", "(up)", "M5 (up"} {
		if writeGCode(io.Discard, &Page{Width: 9, Height: 9}, Plotter{PenUp: commands}) == nil {
			t.Errorf("%q is accepted", commands)
		}
	}
}
