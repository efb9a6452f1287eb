package plot

import (
	"bytes"
	"fmt"
	"math"

	svg "github.com/ajstarks/svgo/float"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/ductus/ductus/verify/internal/rates"
)

// Line is one curve of a DET plot.
type Line struct {
	Name  string
	Curve []rates.Point
}

// The plot's frame in pixels, and the range of its axes in percent.
const (
	plotLeft, plotTop, plotSize = 60.0, 40.0, 420.0
	legendWidth                 = 220.0
	leastRate, mostRate         = 0.1, 80.0
)

// colours are Okabe and Ito's, which colour-blind readers can tell apart. Further lines repeat them, dashed.
var colours = [...]string{"#000000", "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"}

// DET draws a detection error trade-off plot as an SVG document: FRR against FAR, on normal-deviate axes.
// In HTML, use it from "<svg" on.
func DET(title string, lines []Line) []byte {
	var out bytes.Buffer
	canvas := svg.New(&out)
	canvas.Decimals = 1
	width := plotLeft + plotSize + legendWidth
	height := plotTop + plotSize + 50
	canvas.Startview(width, height, 0, 0, width, height)
	canvas.Title(title)
	canvas.Rect(0, 0, width, height, "fill:white")
	canvas.Gstyle("font-family:sans-serif;font-size:12px;fill:#222")
	canvas.Text(plotLeft, plotTop-16, title, "font-size:15px")
	drawAxes(canvas)
	for k, line := range lines {
		style := "fill:none;stroke-width:1.8;stroke-linejoin:round;stroke:" + colours[k%len(colours)]
		if k >= len(colours) {
			style += ";stroke-dasharray:6 3"
		}
		var xs, ys []float64
		for _, point := range line.Curve {
			x, y := plotX(point.FAR), plotY(point.FRR)
			if last := len(xs) - 1; last < 0 || math.Hypot(x-xs[last], y-ys[last]) >= 1 {
				xs, ys = append(xs, x), append(ys, y)
			}
		}
		if len(xs) > 0 {
			canvas.Polyline(xs, ys, style)
		}
		x, y := plotLeft+plotSize+16, plotTop+10+20*float64(k)
		canvas.Line(x, y, x+24, y, style)
		canvas.Text(x+30, y+4, line.Name)
	}
	canvas.Gend()
	canvas.End()
	return out.Bytes()
}

func drawAxes(canvas *svg.SVG) {
	const right, bottom = plotLeft + plotSize, plotTop + plotSize
	for _, rate := range []float64{leastRate, 0.5, 1, 2, 5, 10, 20, 40, 60, mostRate} {
		x, y := plotX(rate), plotY(rate)
		canvas.Line(x, plotTop, x, bottom, "stroke:#ddd")
		canvas.Line(plotLeft, y, right, y, "stroke:#ddd")
		canvas.Text(x, bottom+16, fmt.Sprint(rate), "text-anchor:middle")
		canvas.Text(plotLeft-6, y+4, fmt.Sprint(rate), "text-anchor:end")
	}
	canvas.Line(plotLeft, bottom, right, plotTop, "stroke:#999;stroke-dasharray:2 4")
	canvas.Text(plotLeft+plotSize/2, bottom+38, "Forgeries accepted (FAR), %", "text-anchor:middle")
	canvas.TranslateRotate(18, plotTop+plotSize/2, -90)
	canvas.Text(0, 0, "Genuine signatures rejected (FRR), %", "text-anchor:middle")
	canvas.Gend()
}

func plotX(rate float64) float64 { return plotLeft + plotSize*axisShare(rate) }
func plotY(rate float64) float64 { return plotTop + plotSize*(1-axisShare(rate)) }

func axisShare(rate float64) float64 {
	deviate := func(rate float64) float64 { return distuv.UnitNormal.Quantile(rate / 100) }
	return (deviate(min(max(rate, leastRate), mostRate)) - deviate(leastRate)) / (deviate(mostRate) - deviate(leastRate))
}
