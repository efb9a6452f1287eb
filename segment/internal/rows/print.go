package rows

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/internal/picture"
)

// withoutPrint leaves out lines of type, unless there is little else.
// In type, most letters have exactly the top and the bottom of the next; no hand keeps that up.
func withoutPrint(marks []picture.Component, pen float64) []picture.Component {
	var printed []image.Rectangle
	for _, chain := range chainsOf(marks, pen) {
		if !isType(chain) {
			continue
		}
		for _, box := range chain { // grown to hold dots, accents and punctuation
			printed = append(printed, image.Rect(box.Min.X-box.Dy(), box.Min.Y-box.Dy()*3/5, box.Max.X+box.Dy(), box.Max.Y+box.Dy()/2))
		}
	}
	written := slices.DeleteFunc(slices.Clone(marks), func(mark picture.Component) bool { return slices.ContainsFunc(printed, mark.Box.In) })
	if areaOf(written) < areaOf(marks)/12 {
		return marks
	}
	return written
}

// isType reports whether neighbours that are nearly level are exactly so, allowing for the chain's slope.
func isType(chain []image.Rectangle) bool {
	const fewestLetters = 12
	var feet number.LineFit
	for _, box := range chain {
		feet.Add(float64(box.Min.X), float64(box.Max.Y), 1)
	}
	var nearly, exactly float64
	for i, box := range chain[1:] {
		drop := int(math.Round(feet.Slope() * float64(box.Min.X-chain[i].Min.X)))
		step := max(abs(box.Min.Y-chain[i].Min.Y-drop), abs(box.Max.Y-chain[i].Max.Y-drop))
		if step <= 1+box.Dy()/6 {
			nearly++
		}
		if step <= 1+box.Dy()/50 {
			exactly++
		}
	}
	return len(chain) >= fewestLetters && exactly >= 0.3*float64(len(chain))+2.5 && exactly > 0.75*nearly
}

// chainsOf returns the boxes of marks that follow one another as the letters of a line of type do.
func chainsOf(marks []picture.Component, pen float64) (chains [][]image.Rectangle) {
	var boxes []image.Rectangle
	for _, mark := range marks {
		if float64(mark.Box.Dy()) > max(7, 2*pen) {
			boxes = append(boxes, mark.Box)
		}
	}
	slices.SortStableFunc(boxes, func(a, b image.Rectangle) int { return cmp.Compare(a.Min.X, b.Min.X) })
	taken := make([]bool, len(boxes))
	for start, last := range boxes {
		if taken[start] {
			continue
		}
		chain := []image.Rectangle{last}
		for i := start + 1; i < len(boxes) && boxes[i].Min.X < last.Max.X+2*last.Dy(); i++ {
			box := boxes[i]
			low, high := min(box.Dy(), last.Dy()), max(box.Dy(), last.Dy())
			if shared := min(box.Max.Y, last.Max.Y) - max(box.Min.Y, last.Min.Y); !taken[i] && 3*shared > 2*low && high < 2*low {
				chain, last, taken[i] = append(chain, box), box, true
			}
		}
		chains = append(chains, chain)
	}
	return chains
}

func areaOf(marks []picture.Component) (area int) {
	for _, mark := range marks {
		area += mark.Area
	}
	return area
}

func abs(n int) int { return max(n, -n) }
