package sheet

import (
	"image"
	"image/color"
	"math"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/samples"
)

// transmittance returns the share of the paper's red, green and blue that is left at a point of the picture.
func (s *Sheet) transmittance(p samples.Point) [3]float64 {
	reach := 3 + int(2*s.Pen)/s.sampleSide
	x, y := int((p.X+0.5)/float64(s.sampleSide)), int((p.Y+0.5)/float64(s.sampleSide))
	ink, paper := s.Colours.RGBAAt(x, y), color.RGBA{}
	for _, step := range [...]image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}} {
		if c := s.Colours.RGBAAt(x+reach*step.X, y+reach*step.Y); c.G > paper.G {
			paper = c
		}
	}
	share := func(ink, paper uint8) float64 { return min(1, float64(ink)/float64(max(paper, 1))) }
	return [3]float64{share(ink.R, paper.R), share(ink.G, paper.G), share(ink.B, paper.B)}
}

// ColourAt returns the colour that ink at the given points of the picture would have on white paper in white light.
// The points should lie along the middles of strokes.
func (s *Sheet) ColourAt(points samples.Path) color.NRGBA {
	if len(points) == 0 {
		return color.NRGBA{A: 255}
	}
	var shares [3][]float64
	for _, p := range points {
		for c, share := range s.transmittance(p) {
			shares[c] = append(shares[c], share)
		}
	}
	// Blur only ever lightens a thin stroke, so the darker points are the truer.
	level := func(c int) uint8 { return uint8(255 * number.Quantile(shares[c], 0.2)) }
	return color.NRGBA{level(0), level(1), level(2), 255}
}

// hue is the direction, of length 1, in which an ink takes red, green and blue from the light.
type hue [3]float64

func (s *Sheet) hueOf(mark picture.Component) (h hue) {
	const probes = 12
	for i := 0; i < len(mark.Runs); i += 1 + len(mark.Runs)/probes {
		run := mark.Runs[i]
		for c, share := range s.transmittance(s.ToPicture.Apply(samples.Point{X: float64(run.From+run.To-1) / 2, Y: float64(run.Y)})) {
			h[c] += 1 - share
		}
	}
	length := math.Sqrt(h.dot(h)) + 1e-9
	return hue{h[0] / length, h[1] / length, h[2] / length}
}

func (h hue) dot(g hue) float64 { return h[0]*g[0] + h[1]*g[1] + h[2]*g[2] }

// otherInks returns the marks of a colour that little of the page shares, such as a teacher's red, a stamp or a margin.
// Blue and black are too close to be told apart in thin strokes.
func (s *Sheet) otherInks(marks []picture.Component) (others []picture.Component) {
	const sameHue, rarest, mostCompared = 0.95, 0.15, 200 // a cosine, a share of the ink, and marks
	var large []picture.Component
	var hues []hue
	for _, mark := range marks {
		if float64(mark.Area) > 4*s.Pen*s.Pen {
			large, hues = append(large, mark), append(hues, s.hueOf(mark))
		}
	}
	for i, mark := range large {
		var same, all float64
		for k := 0; k < len(large); k += 1 + len(large)/mostCompared {
			if all += float64(large[k].Area); hues[i].dot(hues[k]) > sameHue {
				same += float64(large[k].Area)
			}
		}
		if coloured := hues[i].dot(hues[i]) > 0.5; coloured && same < rarest*all {
			others = append(others, mark)
		}
	}
	return others
}
