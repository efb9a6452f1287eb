package sheet

import (
	"image"
	"math"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/samples"
)

// unrule erases the level rules, and returns them.
func unrule(depth *image.Gray, reach, shortest int, grain float64) []rule {
	rules := rulesOf(depth, reach, shortest, grain)
	changes := make([][]change, len(rules))
	parallel.For(len(rules), func(i int) { changes[i] = rules[i].lift(depth, reach) })
	for _, list := range changes {
		for _, c := range list {
			depth.Pix[c.pixel] = min(depth.Pix[c.pixel], c.depth)
		}
	}
	return rules
}

// holds reports whether a box lies within the rule's own width, as a crumb of it would.
func (r rule) holds(box image.Rectangle) bool {
	middle, blocks := r.at((box.Min.X+box.Max.X)/2), image.Rect(r.first-2, 0, r.first+len(r.ys)+2, 1)
	return image.Pt(box.Min.X/blockWidth, 0).In(blocks) && float64(box.Min.Y) >= middle-r.halfWidth-1.5 && float64(box.Max.Y-1) <= middle+r.halfWidth+1.5
}

// change is a pixel's depth without a rule.
type change struct {
	pixel int32
	depth uint8
}

// section is a rule's depth at each half pixel across it, as a share of its depth in the middle.
type section []float64

func (s section) at(offset float64) float64 {
	place := 2*offset + float64(len(s)/2)
	if place <= 0 || place >= float64(len(s)-1) {
		return 0
	}
	i := int(place)
	return s[i] + (place-float64(i))*(s[i+1]-s[i])
}

// halfWidth returns how far from its middle a rule fades out.
func (s section) halfWidth() float64 {
	width := 1.0
	for max(s.at(width), s.at(-width)) > 0.12 {
		width += 0.5
	}
	return width
}

func (r rule) section(depth *image.Gray, reach int) section {
	s := make(section, 4*reach+5)
	shares := make([]float64, 0, len(r.sightings))
	for i := range s {
		shares = shares[:0]
		for k := 0; k < len(r.sightings); k += 1 + len(r.sightings)/64 {
			x := r.sightings[k].block*blockWidth + k%blockWidth
			shares = append(shares, picture.LevelAt(depth, float64(x), r.at(x)+float64(i-len(s)/2)/2)/r.sightings[k].depth)
		}
		s[i] = number.Median(shares, 0)
	}
	return s
}

// depths returns the rule's depth in each of its blocks.
func (r rule) depths() []float64 {
	depths, near := make([]float64, len(r.ys)), make([]float64, 0, fitBlocks)
	next := 0
	for i := range depths {
		for next < len(r.sightings) && r.sightings[next].block < r.first+i {
			next++
		}
		near = near[:0]
		for _, s := range r.sightings[max(0, next-fitBlocks/3):min(len(r.sightings), next+fitBlocks/3)] {
			near = append(near, s.depth)
		}
		depths[i] = number.Median(near, 0)
	}
	return samples.Smooth(depths, 1)
}

// unevenness returns the share of its depth by which the rule's pixels may stray, as those of a halftone do.
func (r rule) unevenness(depth *image.Gray, s section, depths []float64) float64 {
	var strays []float64
	for k, seen := range r.sightings {
		x, deepest := seen.block*blockWidth+k%blockWidth, depths[seen.block-r.first]
		for _, offset := range [...]float64{-1, 0, 1} {
			strays = append(strays, math.Abs(picture.LevelAt(depth, float64(x), r.at(x)+offset)/deepest-s.at(offset)))
		}
	}
	return number.Clamp(4.5*number.Median(strays, 0), 0.25, 0.6)
}

// lift returns the pixels along a rule as they would be without it.
//
// Inks multiply, so what the pen added is (depth − rule) / (1 − rule). That is believed where it stands out from the
// rule's own unevenness. Where it does not, as under a black rule, a stroke that shows on both sides is carried across.
func (r *rule) lift(depth *image.Gray, reach int) (changes []change) {
	const (
		overrun = 2 * blockWidth // pixels that a rule may go on past its last sighting
		opaque  = 150
	)
	s, depths := r.section(depth, reach), r.depths()
	half, uneven := s.halfWidth(), r.unevenness(depth, s, depths)
	r.halfWidth = half
	for x := max(0, r.first*blockWidth-overrun); x < min(depth.Rect.Dx(), (r.first+len(r.ys))*blockWidth+overrun); x++ {
		middle, deepest := r.at(x), depths[min(max(x/blockWidth-r.first, 0), len(depths)-1)]
		for y := max(0, int(math.Ceil(middle-half-1))); y < min(depth.Rect.Dy(), int(middle+half+2)); y++ {
			pixel, offset := y*depth.Stride+x, float64(y)-middle
			seen, printed := float64(depth.Pix[pixel]), min(deepest*s.at(offset), 235)
			added := (seen - printed) / (1 - printed/255)
			doubt := uneven * (printed + 0.4*deepest) / (1 - printed/255)
			added *= number.Clamp(2*added/doubt-1, 0, 1)
			if added < seen && printed > deepest/8 {
				if across := crossing(depth, float64(x), middle, offset, half+0.5); across > deepest/5 {
					added = max(added, min(seen, across))
				}
			}
			// The foot of a letter that rests on a black rule keeps its half of it.
			if beside := picture.LevelAt(depth, float64(x), middle+math.Copysign(half+0.5, offset)); deepest > opaque && beside > deepest/4 {
				added = max(added, min(seen, beside))
			}
			changes = append(changes, change{int32(pixel), uint8(max(added, 0))})
		}
	}
	return changes
}

// crossing returns the depth of the deepest straight stroke through a point of a rule, as it shows at both edges.
func crossing(depth *image.Gray, x, middle, offset, edge float64) (deepest float64) {
	for _, lean := range [...]float64{0, 0.5, -0.5, 1.1, -1.1} {
		if above := picture.LevelAt(depth, x+lean*(edge+offset), middle-edge); above > deepest {
			deepest = max(deepest, min(above, picture.LevelAt(depth, x-lean*(edge-offset), middle+edge)))
		}
	}
	return deepest
}
