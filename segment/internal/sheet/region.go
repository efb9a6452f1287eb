package sheet

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/samples"
)

// The sheet is looked for in a thumbnail, as the smooth, light region that has the most writing.
const (
	thumbnailSide = 256
	sharpestShade = 1.09 // the greatest ratio between levels two pixels apart that is light, and not an edge
	widestLeak    = 16   // pixels: where the table is as light as the paper, the edge between them has gaps
)

// patch is a smooth region of the thumbnail.
type patch struct {
	picture.Component
	colour  [3]float64
	writing float64 // the mean depth of its marks, as a share of 1
}

func (p patch) brightness() float64 { return p.colour[0] + p.colour[1] + p.colour[2] }

func (p patch) merit() float64 {
	return float64(p.Area) * math.Pow(p.brightness(), 3) * (min(p.writing, 0.04) + 0.001)
}

// continues reports whether p is more of the same sheet, beyond a fold or the edge of a hard shadow.
func (p patch) continues(main patch) bool {
	tint := 0.0
	for c := range p.colour {
		tint += math.Abs(p.colour[c]/p.brightness() - main.colour[c]/main.brightness())
	}
	return p.Area > main.Area/40 && tint < 0.14 && p.brightness() > 0.3*main.brightness() && p.writing > 0.3*main.writing
}

// regionOf returns the outermost pixels of the sheet in the channels of a thumbnail.
func regionOf(channels [3]*image.Gray) samples.Path {
	var papers [3]*image.Gray
	for c, channel := range channels {
		papers[c] = picture.Darkest(picture.Brightest(channel, 3), 3)
	}
	var patches []patch
	for _, component := range smoothPixels(papers).Eroded(widestLeak).Components() {
		patches = append(patches, patchOf(component, channels[1], papers))
	}
	if len(patches) == 0 {
		return nil
	}
	main := slices.MaxFunc(patches, func(p, q patch) int { return cmp.Compare(p.merit(), q.merit()) })
	region := picture.NewBitmap(papers[0].Rect.Dx()-widestLeak, papers[0].Rect.Dy()-widestLeak)
	for _, p := range patches {
		if p.Runs[0] == main.Runs[0] || p.continues(main) {
			for _, run := range p.Runs {
				region.Paint(run, 1)
			}
		}
	}
	region = region.Dilated(widestLeak)
	var rim samples.Path
	for x, y := range region.Pixels() {
		if !region.Ink(x-1, y) || !region.Ink(x+1, y) || !region.Ink(x, y-1) || !region.Ink(x, y+1) {
			rim = append(rim, samples.Point{X: float64(x), Y: float64(y)})
		}
	}
	return rim
}

func smoothPixels(papers [3]*image.Gray) *picture.Bitmap {
	const noise = 6 // levels, added so that dark pixels' ratios stay near 1
	// A table in shadow may fade into the paper with no edge.
	dimmest := picture.LevelsOf(papers[1].Pix).Quantile(0.9) / 4
	smooth := picture.Above(papers[1], dimmest)
	for _, paper := range papers {
		darkest := picture.Darkest(paper, 1)
		for i, brightest := range picture.Brightest(paper, 1).Pix {
			if float64(brightest)+noise > sharpestShade*(float64(darkest.Pix[i])+noise) {
				smooth.Pix[i] = 0
			}
		}
	}
	return smooth
}

func patchOf(component picture.Component, green *image.Gray, papers [3]*image.Gray) patch {
	p := patch{Component: component}
	share := 1 / float64(p.Area)
	for _, run := range p.Runs {
		row := (run.Y+widestLeak/2)*green.Stride + widestLeak/2 // erosion moves everything up and left
		for i := row + run.From; i < row+run.To; i++ {
			for c, paper := range papers {
				p.colour[c] += share * (1 + float64(paper.Pix[i]))
			}
			p.writing += share * float64(papers[1].Pix[i]-green.Pix[i]) / float64(max(papers[1].Pix[i], dimmestPaper))
		}
	}
	return p
}

// thumbnailOf returns the mean red, green and blue of each square of the given side.
func thumbnailOf(colours *image.RGBA, side int) (channels [3]*image.Gray) {
	plane := picture.NewGrey(colours.Rect.Dx(), colours.Rect.Dy())
	for c := range channels {
		for i := range plane.Pix {
			plane.Pix[i] = colours.Pix[4*i+c]
		}
		channels[c] = picture.Shrunk(plane, image.Pt(side, side))
	}
	return channels
}

// hullOf returns the convex hull, clockwise on the page, by Andrew's monotone chain.
func hullOf(points samples.Path) (hull samples.Path) {
	points = slices.SortedFunc(slices.Values(points), func(p, q samples.Point) int { return cmp.Or(cmp.Compare(p.X, q.X), cmp.Compare(p.Y, q.Y)) })
	for range 2 {
		start := len(hull)
		for _, p := range points {
			for n := len(hull); n >= start+2 && hull[n-1].Sub(hull[n-2]).Cross(p.Sub(hull[n-1])) <= 0; n-- {
				hull = hull[:n-1]
			}
			hull = append(hull, p)
		}
		hull = hull[:max(0, len(hull)-1)]
		slices.Reverse(points)
	}
	return hull
}

// Inside returns the runs of pixels within a polygon, as far as they lie in a box.
func Inside(polygon samples.Path, box image.Rectangle) (runs []picture.Run) {
	bounds := polygon.Bounds()
	var crossings []float64
	for y := int(max(float64(box.Min.Y), bounds.Min.Y)); y < box.Max.Y && float64(y) <= bounds.Max.Y; y++ {
		crossings = crossings[:0]
		for i, p := range polygon {
			if q := polygon[(i+1)%len(polygon)]; (p.Y <= float64(y)) != (q.Y <= float64(y)) {
				x := p.X + (q.X-p.X)*(float64(y)-p.Y)/(q.Y-p.Y)
				crossings = append(crossings, min(max(x, float64(box.Min.X)), float64(box.Max.X)))
			}
		}
		slices.Sort(crossings)
		for i := 0; i+1 < len(crossings); i += 2 {
			if run := (picture.Run{Y: y, From: int(math.Ceil(crossings[i])), To: int(math.Ceil(crossings[i+1]))}); run.To > run.From {
				runs = append(runs, run)
			}
		}
	}
	return runs
}
