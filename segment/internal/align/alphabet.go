package align

import (
	"math"
	"sync"
	"unicode"

	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/copybook"
)

// glyph is a character in one of two kinds of writing. In block capitals the band is as tall as the capitals.
type glyph struct {
	char     rune
	capitals bool
}

var copybookFrames sync.Map // from glyph to []frame

// frames returns how the glyph looks in the mean of the copybook's forms, or nil if it has none.
func (g glyph) frames() []frame {
	if known, ok := copybookFrames.Load(g); ok {
		return known.([]frame)
	}
	frames := g.draw()
	copybookFrames.Store(g, frames)
	return frames
}

func (g glyph) draw() []frame {
	const bearing, usualWidth = 0.17, 1.15 // x-heights: at each side of a body, and of a letter with both
	char, height := g.char, 1.0
	if g.capitals {
		char, height = unicode.ToUpper(char), copybook.CapHeight*0.9
	}
	forms := copybook.Forms(char)
	var accents []copybook.Accent
	if base, above, ok := copybook.Decompose(char); len(forms) == 0 && ok {
		forms, accents = copybook.Forms(base), above
	}
	var total, width float64
	for _, form := range forms {
		total += form.Weight
		width += form.Weight * (form.Bounds().Width() + 2*bearing)
	}
	if total == 0 {
		return nil
	}
	width /= total * math.Pow(height, 0.6)
	frames := make([]frame, max(2, int(framesToALetter*width/usualWidth+0.5)))
	for _, form := range forms {
		box, one := form.Bounds(), make([]frame, len(frames))
		add := func(weight float64, paths ...samples.Path) {
			for _, path := range paths {
				for i := 1; i < len(path); i++ {
					at := path[i].Lerp(path[i-1], 0.5)
					d := dash{samples.Point{Y: at.Y/height + 0.5}, path[i].Sub(path[i-1]).Scale(1 / height)}
					d.addTo(one, (at.X+bearing)/(box.Width()+2*bearing)*float64(len(one)), weight)
				}
			}
		}
		add(1, form.Body...)
		add(1, form.Marks...)
		add(1, copybook.PlaceAccents(accents, box)...)
		add(0.3, form.Lead, form.Tail)
		for k := range one {
			one[k].compress()
			frames[k].add(&one[k], float32(form.Weight/total))
		}
	}
	return frames
}

// alphabet holds the look of each state of each character of a text. State 0 is the gap between words.
type alphabet struct {
	first  map[rune][2]int // each character's states, from and up to
	priors []frame         // as the copybook has them
	means  []frame         // as this page has them, so far as that is known
}

const gapState = 0

// likeness is how well a feature of the copybook foretells the same in someone's hand.
const likeness = 0.45

func alphabetOf(words []Word, capitals bool) *alphabet {
	a := &alphabet{first: map[rune][2]int{}, priors: []frame{{gapFeature: 1}}}
	var scale scaler
	var unknown []int
	for _, word := range words {
		scale.add(&a.priors[gapState])
		scale.add(&a.priors[gapState])
		for _, c := range word.chars {
			frames := glyph{c.Char, capitals}.frames()
			if _, known := a.first[c.Char]; !known {
				start := len(a.priors)
				a.priors = append(a.priors, frames...)
				for len(frames) == 0 && len(a.priors) < start+framesToALetter {
					unknown, a.priors = append(unknown, len(a.priors)), append(a.priors, frame{})
				}
				a.first[c.Char] = [2]int{start, len(a.priors)}
			}
			for i := range frames {
				scale.add(&frames[i])
			}
		}
	}
	scale.scale(a.priors)
	for _, state := range unknown {
		a.priors[state] = frame{gapFeature: a.priors[state][gapFeature]}
	}
	for state := range a.priors {
		for i := range gapFeature {
			a.priors[state][i] *= likeness
		}
		a.priors[state][gapFeature] *= 0.8
	}
	a.means = a.priors
	return a
}

// adapt moves each state towards the frames that it was given.
func (a *alphabet) adapt(frames []frame, states []int) {
	const priorFrames = 8
	sums, counts := make([]frame, len(a.priors)), make([]float32, len(a.priors))
	for t, state := range states {
		if state >= 0 {
			sums[state].add(&frames[t], 1)
			counts[state]++
		}
	}
	a.means = make([]frame, len(a.priors))
	for state := range a.means {
		a.means[state].add(&sums[state], 1/(counts[state]+priorFrames))
		a.means[state].add(&a.priors[state], priorFrames/(counts[state]+priorFrames))
	}
}

// scores fills in the log ratio by which each state explains a frame better than writing in general does.
// The states are Gaussians of variance 1, and the weight allows for features and frames that repeat each other.
func (a *alphabet) scores(f *frame, halfSquares, out []float32) {
	const weight, worst = 0.45, -3
	for state := range a.means {
		if out[state] = weight * (f.dot(&a.means[state]) - halfSquares[state]); out[state] < worst {
			out[state] = worst
		}
	}
}

func (a *alphabet) halfSquares() []float32 {
	squares := make([]float32, len(a.means))
	for state := range a.means {
		squares[state] = a.means[state].dot(&a.means[state]) / 2
	}
	return squares
}
