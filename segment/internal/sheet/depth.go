package sheet

import (
	"image"

	"github.com/ductus/ductus/internal/picture"
)

// dimmestPaper keeps the grain of a dark table from counting as much as ink.
const dimmestPaper = 32

// paperOf returns a picture as it would be without dark marks narrower than twice the reach.
// This grey closing follows the edges of shadows, which a blur would turn into ink.
func paperOf(grey *image.Gray, reach int) *image.Gray {
	// Going a pixel further keeps the bright side of an edge from spreading over the dark side.
	return picture.Darkest(picture.Brightest(grey, reach), reach+1)
}

// depthOf returns the share of the light, out of 255, that ink takes from each pixel.
// Each pixel of the paper stands for a square of the picture with the given side.
func depthOf(grey, paper *image.Gray, side int) *image.Gray {
	var gain [256]int32
	dimmest := max(dimmestPaper, picture.LevelsOf(paper.Pix).Quantile(0.8)*2/5)
	for level := range gain {
		gain[level] = int32(255 << 16 / max(level, dimmest))
	}
	depth := picture.NewGrey(grey.Rect.Dx(), grey.Rect.Dy())
	picture.InBands(grey.Rect.Dy(), func(top, bottom int) {
		for y := top; y < bottom; y++ {
			out, row := picture.Row(depth, y), picture.Row(grey, y)
			for cell, level := range picture.Row(paper, y/side) {
				for x := cell * side; x < min((cell+1)*side, len(row)); x++ {
					out[x] = uint8(max(0, int32(level)-int32(row[x])) * gain[level] >> 16)
				}
			}
		}
	})
	return depth
}

// tones are the depths that tell ink from paper.
type tones struct {
	paper int     // of bare paper, which is above 0 because the closing rides on the grain
	grain float64 // the standard deviation of bare paper
	ink   int     // of a usual stroke's middle, above the paper's
}

// tonesOf measures a picture of depths. Pixels of depth 0, which lie off the sheet or on pure white, count only if they are most.
func tonesOf(depth *image.Gray, sheetPixels int) tones {
	levels := picture.LevelsOf(depth.Pix)
	levels[0] = max(0, levels[0]-(len(depth.Pix)-sheetPixels))
	t := tones{paper: levels.Quantile(0.4)}
	t.grain = float64(levels.Quantile(0.5)-levels.Quantile(0.16)) + 0.5
	clear(levels[:min(255, t.paper+t.faintest())])
	// The median of the darker half leaves out the edges of strokes, and most ruling.
	clear(levels[:min(levels.Split(0), levels.Quantile(0.9))])
	if levels.Count() > 0 {
		t.ink = levels.Quantile(0.6) - t.paper
	}
	return t
}

// faintest returns the least depth, above the paper's, that grain does not reach.
func (t tones) faintest() int { return max(8, int(4*t.grain)) }

// blank reports whether nothing stands out from the paper.
func (t tones) blank() bool { return t.ink < max(16, t.faintest()*5/4) }

// lower takes the paper's own depth away.
func (t *tones) lower(depth *image.Gray) {
	if t.paper == 0 {
		return
	}
	var lowered [256]uint8
	for level := t.paper; level < len(lowered); level++ {
		lowered[level] = uint8(level - t.paper)
	}
	for i, level := range depth.Pix {
		depth.Pix[i] = lowered[level]
	}
	t.paper = 0
}

// strokes returns the pixels that are at least half as deep as a usual stroke.
func (t tones) strokes(depth *image.Gray) *picture.Bitmap {
	return picture.Above(depth, t.paper+max(t.ink/2, t.faintest()))
}
