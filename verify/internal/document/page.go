package document

import (
	"fmt"
	"image"

	"github.com/ductus/ductus/internal/picture"
)

// page is the part of a picture that is searched, at the size at which it is searched.
type page struct {
	picture picture.Picture
	whole   *image.Gray
	factor  int             // pixels of the picture for each of the page's
	region  image.Rectangle // of whole
}

func newPage(p picture.Picture, region image.Rectangle) (*page, error) {
	bounds := image.Rectangle{Max: p.Size()}
	mostPixels := picture.WorkingPixels
	if !region.Empty() {
		if !region.Overlaps(bounds) {
			return nil, fmt.Errorf("the region lies outside the picture, which is %d by %d pixels", bounds.Dx(), bounds.Dy())
		}
		if area(region.Intersect(bounds)) < area(bounds)/4 {
			mostPixels *= 4
		}
		bounds = region
	}
	whole := p.Grey(mostPixels)
	if whole.Rect.Empty() {
		return nil, ErrBlank
	}
	factor := p.Size().X / whole.Rect.Dx()
	reduced := image.Rectangle{bounds.Min.Div(factor), bounds.Max.Div(factor)}.Intersect(whole.Rect)
	if reduced.Empty() {
		return nil, ErrBlank
	}
	return &page{p, whole, factor, reduced}, nil
}

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }

// inPicture returns where a box of the searched part lies in the picture.
func (p *page) inPicture(box image.Rectangle) image.Rectangle {
	box = box.Add(p.region.Min)
	return image.Rectangle{box.Min.Mul(p.factor), box.Max.Mul(p.factor)}
}

// plane returns the searched part of one channel of pixels that lie step bytes apart.
func (p *page) plane(pix []uint8, stride, step int) *image.Gray {
	out := image.NewGray(image.Rectangle{Max: p.region.Size()})
	for y := range p.region.Dy() {
		from := pix[(p.region.Min.Y+y)*stride+p.region.Min.X*step:]
		row := out.Pix[y*out.Stride:][:out.Stride]
		if step == 1 {
			copy(row, from)
			continue
		}
		for x := range row {
			row[x] = from[x*step]
		}
	}
	return out
}

// isFax reports whether the page was stored with oblong pixels, and is nearly all pure black and white.
func (p *page) isFax() bool {
	if p.picture.AsStored() {
		return false
	}
	levels := histogramOf(p.whole.Pix, 3)
	return 10*(levels[0]+levels[255]) > 8*levels.from(0)
}

// layers returns the darkness of each ink on the page.
func (p *page) layers() []*layer {
	darkness, twoLevel, negative := darknessOf(p.plane(p.whole.Pix, p.whole.Stride, 1))
	all := &layer{darkness: darkness, twoLevel: twoLevel}
	if twoLevel || negative || !hasColour(p.picture.Sampled(3*p.factor)) {
		return []*layer{all}
	}
	colour := p.picture.Sampled(p.factor)
	var channels [3]*image.Gray
	for c := range channels {
		channels[c] = belowPaper(p.plane(colour.Pix[c:], colour.Stride, 4))
	}
	return separateInks(all, channels)
}

// preview returns the whole page, small.
func (p *page) preview() *image.Gray {
	const longest = 960
	size := p.whole.Rect.Size()
	step := (max(size.X, size.Y) + longest - 1) / longest
	return picture.Shrunk(p.whole, image.Pt(min(step, size.X), min(step, size.Y)))
}
