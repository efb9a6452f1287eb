package feature

import (
	"image"
	"math"
	"slices"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/internal/picture"
)

// Vector is a fixed number of measurements.
type Vector []float32

// GradientsLength is the length of the vector that Gradients returns.
const GradientsLength = gridColumns * gridRows * gridOrientations

const gridColumns, gridRows, gridOrientations = 10, 4, 8

// Bytes is a rooted Vector in a quarter of the space.
type Bytes []byte

const byteScale = 500 // a rooted histogram's values hardly pass 0.5

// Bytes rounds a rooted vector.
func (v Vector) Bytes() Bytes {
	b := make(Bytes, len(v))
	for i, x := range v {
		b[i] = uint8(min(x*byteScale+0.5, 255))
	}
	return b
}

// Vector undoes Vector.Bytes.
func (b Bytes) Vector() Vector {
	v := make(Vector, len(b))
	for i, x := range b {
		v[i] = float32(x) / byteScale
	}
	return v
}

// Mean returns the mean of one or more vectors.
func Mean(vectors []Vector) Vector {
	mean := make(Vector, len(vectors[0]))
	for _, v := range vectors {
		for i, x := range v {
			mean[i] += x / float32(len(vectors))
		}
	}
	return mean
}

// SquaredDistance returns the sum of the squared differences.
func (v Vector) SquaredDistance(w Vector) float64 {
	var sum float32
	for i, x := range v {
		sum += (x - w[i]) * (x - w[i])
	}
	return float64(sum)
}

// StableDistance is the distance from the references' mean, in which each measurement counts for more the steadier
// the references hold it.
func (v Vector) StableDistance(references []Vector) float64 {
	means := Mean(references)
	variances := make([]float64, len(v))
	typical := 1e-7
	for k, mean := range means {
		for _, r := range references {
			variances[k] += float64((r[k]-mean)*(r[k]-mean)) / float64(len(references))
		}
		typical += variances[k] / float64(len(v))
	}
	sum := 1e-3
	for k, x := range v {
		sum += float64((x-means[k])*(x-means[k])) * 2 * typical / (variances[k] + typical)
	}
	return math.Sqrt(sum)
}

// Rooted turns counts into the square roots of their shares, whose Euclidean distance is Hellinger's.
func (v Vector) Rooted() Vector {
	total := float32(1e-9)
	for _, count := range v {
		total += count
	}
	for i, count := range v {
		v[i] = float32(math.Sqrt(float64(count / total)))
	}
	return v
}

// Split shares a position between the bins on either side of it, which wrap round after count.
func Split(position float32, count int) (bins [2]int, shares [2]float32) {
	low := int(position)
	return [2]int{low % count, (low + 1) % count}, [2]float32{1 - position + float32(low), position - float32(low)}
}

// Contours returns the exterior contour of each piece of ink, from left to right.
func Contours(ink *picture.Bitmap) (all [][]image.Point) {
	pieces := ink.Components()
	slices.SortStableFunc(pieces, func(a, b picture.Component) int { return a.Box.Min.X - b.Box.Min.X })
	for _, piece := range pieces {
		all = append(all, ink.Contour(piece))
	}
	return all
}

// Hinge is the joint histogram of the directions of two legs laid end to end along the outline.
func Hinge(f *Form) Vector {
	const directions, leg = 16, 6
	v := make(Vector, directions*directions)
	for _, contour := range Contours(f.Ink) {
		angles := make([]float32, len(contour))
		for i, p := range contour {
			d := contour[(i+leg)%len(contour)].Sub(p)
			angles[i] = Turns(float64(d.X), float64(d.Y)) * directions
		}
		for i, angle := range angles {
			first, p := Split(angle, directions)
			second, q := Split(angles[(i+leg)%len(angles)], directions)
			for k := range 4 {
				v[first[k/2]*directions+second[k%2]] += p[k/2] * q[k%2]
			}
		}
	}
	return v.Rooted()
}

// Gradients is the histogram of the outline's orientations in each cell of a grid that spans the ink's spread.
func Gradients(f *Form) Vector {
	const columns, rows, orientations = gridColumns, gridRows, gridOrientations
	v := make(Vector, columns*rows*orientations)
	for _, e := range f.Edges {
		across, down := f.Place(float64(e.X), float64(e.Y))
		xs, p := Cell(across, columns)
		ys, q := Cell(down, rows)
		angles, r := Split(e.Angle*2*orientations, orientations)
		for k := range 8 {
			v[(ys[k>>2]*columns+xs[k>>1&1])*orientations+angles[k&1]] += q[k>>2] * p[k>>1&1] * r[k&1]
		}
	}
	return v.Rooted()
}

// Cell shares a place from 0 to 1 between the two nearest of count cells.
func Cell(place float64, count int) (cells [2]int, shares [2]float32) {
	return Split(float32(number.Clamp(place*float64(count)-0.5, 0, float64(count-1))), count)
}
