package document

import (
	"image"
	"math"
	"math/cmplx"
	"slices"
)

// A tint is an ink's colour, whatever its amount: how unevenly it darkens red, green and blue, over how much it
// darkens them on average. Its phase is the hue. Black has 0, and a blue ballpoint a modulus of about 0.6.
type tint = complex128

const (
	leastTint   = 0.33
	hueBins     = 24
	mostTints   = 3
	leastTinted = 120 // pixels of an ink
)

// hasColour reports whether any part of a picture differs in colour from the next.
func hasColour(sampled *image.RGBA) bool {
	const step, least = 16, 8
	changes := 0
	for i := 4; i < len(sampled.Pix); i += 4 {
		red := int(sampled.Pix[i]) - int(sampled.Pix[i-4])
		green := int(sampled.Pix[i+1]) - int(sampled.Pix[i-3])
		blue := int(sampled.Pix[i+2]) - int(sampled.Pix[i-2])
		if max(red, green, blue)-min(red, green, blue) > step {
			changes++
		}
	}
	return changes >= least
}

// inkPixel is a pixel that is darker than its paper. Its measures are shares of the paper's light.
type inkPixel struct {
	index    int
	darkness float32
	chroma   complex64
	around   complex64 // the tint of its neighbourhood, which is steadier than its own
}

func inkPixels(channels [3]*image.Gray, darkness *image.Gray) (pixels []inkPixel) {
	measure := func(red, green, blue int) (float32, complex64) {
		r, g, b := float32(red)/255, float32(green)/255, float32(blue)/255
		return (r + g + b) / 3, complex(0.87*(r-g), (r+g)/2-b)
	}
	pixels = make([]inkPixel, 0, histogramOf(darkness.Pix, 1).from(faintestInk))
	width := darkness.Stride
	for y := 1; y < darkness.Rect.Dy()-1; y++ {
		for i := y*width + 1; i < (y+1)*width-1; i++ {
			if darkness.Pix[i] < faintestInk {
				continue
			}
			var own, sums [3]int
			for c, channel := range channels {
				p := channel.Pix
				own[c] = int(p[i])
				sums[c] = own[c] + int(p[i-1]) + int(p[i+1]) + int(p[i-width]) + int(p[i+width])
			}
			level, chroma := measure(own[0], own[1], own[2])
			total, summed := measure(sums[0], sums[1], sums[2])
			total += 0.05
			pixels = append(pixels, inkPixel{i, level, chroma, complex(real(summed)/total, imag(summed)/total)})
		}
	}
	return pixels
}

// colouredInk is one ink of a page that is not black or grey.
type colouredInk struct {
	tint tint
	pale bool // a background pattern, and nothing to write with
}

// colouredInks returns those that there is most of.
func colouredInks(pixels []inkPixel) (inks []colouredInk) {
	const dark = 0.2
	type tally struct {
		count, dark int
		sum         tint
	}
	var bins [hueBins]tally
	for _, p := range pixels {
		if own := tint(p.around); dot(own, own) > leastTint*leastTint {
			bin := &bins[int((cmplx.Phase(own)/(2*math.Pi)+1)*hueBins)%hueBins]
			bin.count++
			bin.sum += own
			if p.darkness > dark {
				bin.dark++
			}
		}
	}
	for range mostTints {
		peak := slices.Index(bins[:], slices.MaxFunc(bins[:], func(a, b tally) int { return a.count - b.count }))
		var all tally
		for offset := -2; offset <= 2; offset++ {
			bin := &bins[(peak+offset+hueBins)%hueBins]
			all = tally{all.count + bin.count, all.dark + bin.dark, all.sum + bin.sum}
			*bin = tally{}
		}
		if pale := all.dark < leastTinted; !pale || all.count > len(pixels)/10 {
			inks = append(inks, colouredInk{all.sum / complex(float64(all.count), 0), pale})
		}
	}
	return inks
}

func dot(a, b tint) float64 { return real(a)*real(b) + imag(a)*imag(b) }

// separateInks returns a layer for black and grey ink, and one for each coloured ink.
func separateInks(all *layer, channels [3]*image.Gray) []*layer {
	const (
		sameHue = 0.75 // the least cosine between two tints of one ink
		slack   = 1.25 // takes out a little more colour than was measured, so that none of it stays as grey
		black   = 0.8  // darker than this, a pixel's tint cannot be told
	)
	pixels := inkPixels(channels, all.darkness)
	inks := colouredInks(pixels)
	if len(inks) == 0 {
		return []*layer{all}
	}
	neutral := &layer{darkness: image.NewGray(all.darkness.Rect), foreign: make([]bool, len(all.darkness.Pix))}
	layers := []*layer{neutral}
	for range inks {
		layers = append(layers, &layer{darkness: image.NewGray(all.darkness.Rect), foreign: make([]bool, len(all.darkness.Pix))})
	}
	var blacks []int
	for _, p := range pixels {
		level, around := all.darkness.Pix[p.index], tint(p.around)
		light := 1 - float64(p.darkness)
		grey := float64(level)
		for k, ink := range inks {
			t := ink.tint
			along := dot(around, t)
			if along <= 0 || along*along < sameHue*sameHue*dot(around, around)*dot(t, t) {
				continue
			}
			if along > 0.4*dot(t, t) && !ink.pale {
				layers[k+1].darkness.Pix[p.index] = level
			}
			// Inks multiply, so chroma over light tells the coloured ink's amount whatever grey lies over it.
			amount := slack * max(dot(tint(p.chroma), t), along*float64(p.darkness)) / dot(t, t) / (light + 0.03)
			grey = min(grey, 255*(1-light*(1+amount)))
			neutral.foreign[p.index] = amount > 0.3
		}
		neutral.darkness.Pix[p.index] = uint8(max(grey, 0))
		if p.darkness > black {
			blacks = append(blacks, p.index)
		}
	}
	for _, l := range layers[1:] {
		l.bridge(blacks, all.darkness)
	}
	return slices.DeleteFunc(layers, func(l *layer) bool { return l != neutral && slices.Max(l.darkness.Pix) == 0 })
}

// bridge adds the black pixels that have this layer's ink on two opposite sides: there it crosses print.
func (l *layer) bridge(blacks []int, darkness *image.Gray) {
	const reach = 5
	pix, width := l.darkness.Pix, l.darkness.Stride
	inkedAlong := func(from, step int) bool {
		for i, n := from+step, 0; n < reach && i >= 0 && i < len(pix); i, n = i+step, n+1 {
			if pix[i] > 2*faintestInk {
				return true
			}
		}
		return false
	}
	blacks = slices.DeleteFunc(slices.Clone(blacks), func(i int) bool {
		return pix[i] > 0 || !slices.ContainsFunc([]int{1, width - 1, width, width + 1}, func(step int) bool {
			return inkedAlong(i, step) && inkedAlong(i, -step)
		})
	})
	for _, i := range blacks {
		pix[i] = darkness.Pix[i]
		l.foreign[i] = true
	}
}
