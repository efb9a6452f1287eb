package trace

import (
	"image"
	"math"

	"gonum.org/v1/gonum/blas/blas32"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/samples"
)

// field is the depth of ink at each pixel: 0 on paper, and about 1 in the middle of a stroke.
type field struct {
	width, height int
	depth         []float32
}

const (
	inkLevel   = 0.42 // the depth at which a sharpened stroke's edge lies
	sharpening = 1.0  // of the unsharp mask, which reopens small loops
	margin     = 4    // pixels of paper put round a picture
)

// fullDepth returns the level of a stroke's middle: the upper quartile of all that is clearly ink.
func fullDepth(depth *image.Gray) float64 {
	var counts [256]int
	for y := range depth.Rect.Dy() {
		for _, level := range depth.Pix[y*depth.Stride:][:depth.Rect.Dx()] {
			counts[level]++
		}
	}
	level := 255
	for level > 0 && counts[level] == 0 {
		level--
	}
	for range 4 {
		inked := 0
		for _, count := range counts[level/2+1:] {
			inked += count
		}
		level = 255
		for deeper := counts[level]; level > 0 && 4*deeper < inked; deeper += counts[level] {
			level--
		}
	}
	return float64(max(level, 1))
}

// fieldOf returns a picture's depths over full, with a margin.
func fieldOf(depth *image.Gray, full float64) field {
	f := newField(depth.Rect.Dx()+2*margin, depth.Rect.Dy()+2*margin)
	gain := float32(1 / full)
	for y := range depth.Rect.Dy() {
		row := f.row(y + margin)[margin:]
		for x, level := range depth.Pix[y*depth.Stride:][:depth.Rect.Dx()] {
			row[x] = gain * float32(level)
		}
	}
	return f
}

func newField(width, height int) field { return field{width, height, make([]float32, width*height)} }

func (f field) row(y int) []float32 { return f.depth[y*f.width:][:f.width] }

// at interpolates between pixels.
func (f field) at(p samples.Point) float64 {
	x, y := int(p.X), int(p.Y)
	if p.X < 0 || p.Y < 0 || x >= f.width-1 || y >= f.height-1 {
		return 0
	}
	across, down := float32(p.X-float64(x)), float32(p.Y-float64(y))
	upper, lower := f.depth[y*f.width+x:], f.depth[(y+1)*f.width+x:]
	return float64((1-down)*(upper[0]+across*(upper[1]-upper[0])) + down*(lower[0]+across*(lower[1]-lower[0])))
}

// above returns the pixels that are deeper than a level, but for the border, which thinning needs blank.
func (f field) above(level float32) *picture.Bitmap {
	ink := picture.NewBitmap(f.width, f.height)
	for y := 1; y < f.height-1; y++ {
		row := ink.Row(y)[1:]
		for x, depth := range f.row(y)[1 : f.width-1] {
			if depth > level {
				row[x] = 1
			}
		}
	}
	return ink
}

// sharpened returns the field zoomed, under an unsharp mask made for a pen of the given width in f's pixels.
// Pixel (x, y) of the result lies at (x, y)/zoom in f.
func (f field) sharpened(pen, zoom float64) field {
	const maskWidth = 0.6 // pens
	if zoom < 1 {
		return f.filtered(zoom, gaussian(0.4/zoom)).sharpened(pen*zoom, 1)
	}
	sharp := f.filtered(1, gaussian(maskWidth*pen))
	for i, depth := range f.depth {
		sharp.depth[i] = depth + sharpening*(depth-sharp.depth[i])
	}
	return sharp.filtered(zoom, cubic(min(1, 1.3/zoom)))
}

// kernel is a filter's weight at each distance, in the source's pixels.
type kernel struct {
	reach float64
	at    func(distance float64) float64
}

func gaussian(sigma float64) kernel {
	return kernel{max(1, 2.2*sigma), func(d float64) float64 { return math.Exp(-d * d / (2 * sigma * sigma)) }}
}

// cubic is Mitchell and Netravali's family, from Catmull-Rom at a softness of 0 to the B-spline at 1.
func cubic(softness float64) kernel {
	b, c := softness, (1-softness)/2
	return kernel{2, func(d float64) float64 {
		if d = math.Abs(d); d < 1 {
			return ((12-9*b-6*c)*d+(12*b+6*c-18))*d*d + 6 - 2*b
		}
		return (((-b-6*c)*d+6*b+30*c)*d-12*b-48*c)*d + 8*b + 24*c
	}}
}

// taps are the weights of consecutive source pixels.
type taps struct {
	first   int
	weights []float32
}

// taps returns the taps for each pixel of a zoomed row or column.
func (k kernel) taps(length int, zoom float64) []taps {
	all := make([]taps, int(float64(length-1)*zoom)+1)
	weights := make([]float32, 0, len(all)*int(2*k.reach+2))
	for i := range all {
		centre := float64(i) / zoom
		first, last := max(0, int(math.Ceil(centre-k.reach))), min(length-1, int(centre+k.reach))
		if zoom == 1 && first > 0 && last < length-1 {
			all[i] = taps{first, all[i-1].weights}
			continue
		}
		start, sum := len(weights), float32(0)
		for j := first; j <= last; j++ {
			weights = append(weights, float32(k.at(float64(j)-centre)))
			sum += weights[len(weights)-1]
		}
		all[i] = taps{first, weights[start:]}
		for j := range all[i].weights {
			all[i].weights[j] /= sum
		}
	}
	return all
}

// filtered returns the field zoomed through a kernel.
func (f field) filtered(zoom float64, k kernel) field {
	columns, rows := k.taps(f.width, zoom), k.taps(f.height, zoom)
	wide, out := newField(len(columns), f.height), newField(len(columns), len(rows))
	for y := range f.height {
		source, target := f.row(y), wide.row(y)
		for x, t := range columns {
			var sum float32
			for i, depth := range source[t.first:][:len(t.weights)] {
				sum += t.weights[i] * depth
			}
			target[x] = sum
		}
	}
	for y, t := range rows {
		for i, weight := range t.weights {
			f32.Saxpy(out.width, weight, wide.row(t.first+i), 1, out.row(y), 1)
		}
	}
	return out
}

var f32 = blas32.Implementation()

// rim is a point on the ink's outline, with the unit normal that points into the ink.
type rim struct{ at, inward samples.Point }

// outline returns points about stride pixels apart along the edge of ink, which is f.above(inkLevel).
func (f field) outline(ink *picture.Bitmap, stride int) []rim {
	var rims []rim
	cross := func(x, y, dx, dy int) {
		inside, outside := f.depth[y*f.width+x], f.depth[(y+dy)*f.width+x+dx]
		share := number.Clamp(float64((inside-inkLevel)/(inside-outside+1e-6)), 0, 1)
		at := samples.Point{X: float64(x) + share*float64(dx), Y: float64(y) + share*float64(dy)}
		slope := samples.Point{
			X: f.at(samples.Point{X: at.X + 1, Y: at.Y}) - f.at(samples.Point{X: at.X - 1, Y: at.Y}),
			Y: f.at(samples.Point{X: at.X, Y: at.Y + 1}) - f.at(samples.Point{X: at.X, Y: at.Y - 1}),
		}
		// Each stretch of edge is found once: along rows where it is steep, and along columns elsewhere.
		if (dx != 0) == (math.Abs(slope.X) > math.Abs(slope.Y)) {
			rims = append(rims, rim{at, slope.Unit()})
		}
	}
	for run := range ink.Runs() {
		if run.Y%stride == 0 {
			cross(run.From, run.Y, -1, 0)
			cross(run.To-1, run.Y, 1, 0)
		}
		for x := (run.From + stride - 1) / stride * stride; x < run.To; x += stride {
			for _, dy := range [2]int{-1, 1} {
				if !ink.Ink(x, run.Y+dy) {
					cross(x, run.Y, 0, dy)
				}
			}
		}
	}
	return rims
}

// reach returns how far ink extends from a point in a direction, up to limit.
func (f field) reach(from, direction samples.Point, limit float64) float64 {
	const step = 0.7
	before := f.at(from)
	for distance := step; distance < limit; distance += step {
		depth := f.at(from.Add(direction.Scale(distance)))
		if depth < inkLevel {
			return distance - step*min(1, (inkLevel-depth)/max(before-depth, 1e-6))
		}
		before = depth
	}
	return limit
}

// clearance returns the distance from a point to the nearest paper, up to limit.
func (f field) clearance(from samples.Point, limit float64) float64 {
	const directions = 12
	for i := range directions {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / directions)
		limit = f.reach(from, samples.Point{X: cos, Y: sin}, limit)
	}
	return limit
}
