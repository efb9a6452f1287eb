package trace_test

import (
	"image"
	"math"

	"github.com/fogleman/gg"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/segment/internal/trace"
)

// scan draws ink, zoomed, with a pen so many pixels wide. It also returns the ink in the picture's pixels.
func scan(ink samples.Ink, zoom, pen float64) (trace.Line, samples.Ink) {
	const margin, noise = 16, 4
	ink = ink.Clone()
	ink.Transform(samples.Scaling(zoom, zoom))
	ink.Transform(samples.Translation(samples.Point{X: margin, Y: margin}.Sub(ink.Bounds().Min)))
	box := ink.Bounds()
	paper := gg.NewContext(int(box.Max.X)+margin, int(box.Max.Y)+margin)
	paper.Translate(0.5, 0.5)
	paper.SetLineWidth(pen)
	paper.SetRGB(1, 1, 1)
	for _, stroke := range ink.Strokes {
		for i, p := range stroke.Points {
			before := stroke.Points[max(0, i-1)]
			paper.DrawLine(before.X, before.Y, p.X+0.05, p.Y)
		}
		paper.Stroke()
	}
	drawn, rng := paper.Image().(*image.RGBA), chance.New(1)
	depth := image.NewGray(drawn.Rect)
	for i := range depth.Pix {
		depth.Pix[i] = uint8(max(0, 0.8*float64(drawn.Pix[4*i])+noise*rng.NormFloat64()))
	}
	return trace.Line{Depth: depth, Text: ink.Text}, ink
}

// agreement counts points of the true ink, a pixel apart.
type agreement struct {
	all, labelled int
	covered       int // with traced ink within a few pixels
	lettered      int // whose nearest traced point has their letter
	directed      int // that traced ink passes the same way
}

type passage struct {
	at, heading samples.Point
	char        int
}

func passages(ink samples.Ink) (all []passage) {
	for _, stroke := range ink.Strokes {
		stroke = stroke.Resampled(1)
		for i, p := range stroke.Points {
			heading := stroke.Points[min(i+3, len(stroke.Points)-1)].Sub(stroke.Points[max(0, i-3)]).Unit()
			all = append(all, passage{p, heading, stroke.Char[i]})
		}
	}
	return all
}

func (a *agreement) add(truth, traced samples.Ink) {
	const near = 4
	columns := map[int][]passage{}
	for _, p := range passages(traced) {
		columns[int(p.at.X/near)] = append(columns[int(p.at.X/near)], p)
	}
	for _, want := range passages(truth) {
		least, char, directed := math.Inf(1), samples.NoChar, false
		for column := int(want.at.X/near) - 1; column <= int(want.at.X/near)+1; column++ {
			for _, got := range columns[column] {
				if distance := got.at.Distance(want.at); distance <= near {
					directed = directed || got.heading.Dot(want.heading) > 0.5
					if distance < least {
						least, char = distance, got.char
					}
				}
			}
		}
		a.all++
		a.covered += count(least <= near)
		a.directed += count(directed)
		a.labelled += count(want.char != samples.NoChar)
		a.lettered += count(want.char != samples.NoChar && char == want.char)
	}
}

// percentages returns how much is covered, has the right letter, and runs the right way.
func (a *agreement) percentages() (covered, lettered, directed float64) {
	return 100 * float64(a.covered) / float64(a.all), 100 * float64(a.lettered) / float64(a.labelled), 100 * float64(a.directed) / float64(a.all)
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}
