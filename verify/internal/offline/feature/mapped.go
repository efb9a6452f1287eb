package feature

import (
	"slices"

	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/samples"
)

// mapped returns the ink moved by a map of about the given scale and cropped to a margin, and where its corner lies
// after the move. A pixel becomes ink when more than the share cover of it is covered; some pixel always does.
func mapped(b *picture.Bitmap, move func(samples.Point) samples.Point, scale float64, margin int, cover float64) (*picture.Bitmap, samples.Point) {
	// Enlarged pixels are split, so that their parts land less than a pixel apart.
	split := int(scale*1.1) + 1
	part := 1 / float64(split)
	box := samples.EmptyBox()
	landed := make(samples.Path, 0, b.Area()*split*split)
	for run := range b.Runs() {
		for row := range split {
			for column := run.From * split; column < run.To*split; column++ {
				p := move(samples.Point{X: (float64(column) + 0.5) * part, Y: float64(run.Y) + (float64(row)+0.5)*part})
				landed, box = append(landed, p), box.With(p)
			}
		}
	}
	// Smoothing rounds off the staircase of the original's pixels.
	passes := min(int(scale*scale/2+1.9), 12)
	box.Min = box.Min.Sub(samples.Point{X: float64(passes), Y: float64(passes)})
	out := picture.NewBitmap(int(box.Width())+passes+2, int(box.Height())+passes+2)
	coverage := make([]float32, len(out.Pix))
	for _, p := range landed {
		x, y := p.X-box.Min.X, p.Y-box.Min.Y
		i := int(y)*out.Width + int(x)
		fx := float32(x - float64(int(x)))
		fy := float32(y - float64(int(y)))
		coverage[i] += (1 - fx) * (1 - fy)
		coverage[i+1] += fx * (1 - fy)
		coverage[i+out.Width] += (1 - fx) * fy
		coverage[i+out.Width+1] += fx * fy
	}
	for range passes {
		blur(coverage, 1)
		blur(coverage, out.Width)
	}
	least := min(float32(cover/(scale*part*scale*part)), slices.Max(coverage)/2)
	for i, c := range coverage {
		if c > least {
			out.Pix[i] = 1
		}
	}
	corner := out.Box().Inset(-margin).Min
	return out.Cropped(margin), box.Min.Add(samples.Point{X: float64(corner.X), Y: float64(corner.Y)})
}

// blur smooths in place, by the weights 1, 2, 1 on values a stride apart.
func blur(values []float32, stride int) {
	for i := range len(values) - stride {
		values[i] = (values[i] + values[i+stride]) / 2
	}
	for i := len(values) - 1; i >= stride; i-- {
		values[i] = (values[i] + values[i-stride]) / 2
	}
}
