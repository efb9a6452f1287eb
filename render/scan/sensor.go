package scan

import (
	"image"
	"image/jpeg"
	"math"
	"math/rand/v2"
)

// fraction is the number of steps in a grey level while terms are summed.
const fraction = 64

// expose turns the surface, in place, from darkness into the levels that a sensor reads. The view may be nil.
func (s *Scanner) expose(v *view, look *Look, rng *rand.Rand) {
	const mottle = 7 // grey levels at paper=1
	dark := &s.surface.dark
	if look.Paper == 0 && look.Noise == 0 && look.Light == 0 && look.Shadow == 0 && look.Curl == 0 && look.Colour == 0 {
		invert(dark.pix)
		return
	}
	light, t := s.light(v, look, rng), sharedTextures()
	weights := exposure{
		mottling: int16(fraction * mottle * look.Paper / deviation),
		noise:    int16(fraction*look.Noise/deviation + 0.5),
	}
	casts := colourCasts(look, rng)
	across, down := rng.IntN(tileSize), rng.IntN(tileSize)
	for y := range dark.height {
		row, lit := dark.row(y), light.rowAt(y)
		mottling := t.mottling[(y+down)%tileSize][across:]
		for x := 0; x < dark.width; x += tileSize {
			weights.apply(row[x:min(x+tileSize, dark.width)], lit[x:], mottling, t.noise[rng.Uint32()>>16:])
		}
		for i := 0; i < len(s.surface.chroma) && y%2 == 0; i++ {
			tint(s.surface.chroma[i].row(y/2), lit, casts[i], look.Colour)
		}
	}
}

// exposure weighs what darkens or lightens the paper.
type exposure struct{ mottling, noise int16 }

func (e exposure) apply(row []uint8, light []int16, mottling, noise []int8) {
	light, mottling, noise = light[:len(row)], mottling[:len(row)], noise[:len(row)]
	for x, dark := range row {
		level := int(light[x])*(257*int(255-dark)+1)>>16 + int(e.mottling)*int(mottling[x]) + int(e.noise)*int(noise[x])
		row[x] = uint8(min(255, uint(max(0, level))/fraction))
	}
}

// colourCasts returns what yellowed paper and a warm or cold lamp add to Cb and Cr.
func colourCasts(look *Look, rng *rand.Rand) [2]int {
	warmth := 22*look.Paper*rng.Float64() + look.Light*(20*rng.Float64()-8)
	return [2]int{int(-warmth), int(0.55*warmth + 2*look.Light*rng.NormFloat64())}
}

// tint adds a cast to a row of chroma, and weakens it where the light is dim.
func tint(chroma []uint8, light []int16, cast int, saturation float64) {
	gain := int(256 * saturation)
	for x, level := range chroma {
		chroma[x] = clampByte(neutral + ((int(level)-neutral+cast)*gain*int(light[2*x])+1<<21)>>22)
	}
}

// fax turns the exposed surface into black and white dots that are twice as high as they are wide.
func (s *Scanner) fax(dotHeight float64, rng *rand.Rand) {
	grey := &s.surface.dark
	threshold := float64(quantile(grey.pix, 0.6)) * (0.72 + 0.08*rng.Float64())
	dotWidth := max(1, dotHeight/2)
	for line := 0.0; int(line*dotHeight) < grey.height; line++ {
		top, bottom := int(line*dotHeight), min(int((line+1)*dotHeight), grey.height)
		for dot := 0.0; int(dot*dotWidth) < grey.width; dot++ {
			grey.binarise(image.Rect(int(dot*dotWidth), top, min(int((dot+1)*dotWidth), grey.width), bottom), threshold)
		}
	}
	if rng.IntN(4) == 0 { // dirt on the glass draws a broken line down the page
		x := rng.IntN(grey.width)
		for y := range grey.height {
			if rng.IntN(5) > 0 {
				grey.row(y)[x] = 0
			}
		}
	}
	for _, chroma := range s.surface.chroma {
		fill(chroma.pix, neutral)
	}
}

func (p *plane) binarise(dot image.Rectangle, threshold float64) {
	sum := 0
	for y := dot.Min.Y; y < dot.Max.Y; y++ {
		for x := dot.Min.X; x < dot.Max.X; x++ {
			sum += int(p.pix[y*p.width+x])
		}
	}
	level := uint8(0)
	if float64(sum) > threshold*float64(dot.Dx()*dot.Dy()) {
		level = 255
	}
	for y := dot.Min.Y; y < dot.Max.Y; y++ {
		for x := dot.Min.X; x < dot.Max.X; x++ {
			p.pix[y*p.width+x] = level
		}
	}
}

// compress replaces the shot's pixels by what a JPEG file would give back.
func (s *Scanner) compress(shot *Shot, quality float64) {
	s.compressed.Reset()
	if jpeg.Encode(&s.compressed, shot.Image(), &jpeg.Options{Quality: int(math.Round(quality))}) != nil {
		return // JPEG stops at 65,535 pixels a side
	}
	switch decoded, _ := jpeg.Decode(&s.compressed); decoded := decoded.(type) { // what was just encoded decodes
	case *image.Gray:
		shot.Grey = decoded
	case *image.YCbCr:
		shot.Colour = decoded
		shot.Grey = &image.Gray{Pix: decoded.Y, Stride: decoded.YStride, Rect: decoded.Rect}
	}
}
