package trace

import (
	"slices"
	"strings"
	"unicode"

	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/copybook"
)

// alphabet holds the forms of the characters in a writer's texts.
type alphabet struct {
	characters map[rune]*character
	plain      map[rune][]*form // shared by a letter and its accented kinds, which so teach each other
}

// character is what the copybook expects of one character.
type character struct {
	forms   []*form // none if the copybook lacks it
	accents []copybook.Accent
	dotless bool
	// These are means over the forms.
	width, length float64
	profile       [3]float64 // ink above, in and below the small letters' zone
}

// form is a copybook form as evenly spaced points, and what this writer's examples of it have shown.
type form struct {
	body          []waypoint
	bars          [][]waypoint
	dots          []samples.Point
	box           samples.Box
	share         float64 // of the character's writings, before any is seen
	directionCost float64
	leads, ends   bool // it can be joined from the left, and to the right
	seen          evidence
}

// waypoint is a point that a form's pen passes.
type waypoint struct {
	at       samples.Point
	detour   float64 // how much longer the way from the previous point is than the straight line
	touch    bool    // the pen comes down here
	isolated bool    // and lifts again: it is a dot
}

const (
	waypointSpacing   = 0.3
	smallCapitalShare = 0.015 // of a small letter's writings that have its capital's shape
	smallCapitals     = "abdefghlmnqrt"
)

func newAlphabet() *alphabet { return &alphabet{map[rune]*character{}, map[rune][]*form{}} }

// of returns a character that has been added.
func (a *alphabet) of(char rune) *character { return a.characters[char] }

func (a *alphabet) add(char rune) {
	if a.characters[char] != nil {
		return
	}
	c, base := new(character), char
	if plain, accents, ok := copybook.Decompose(char); ok && copybook.Forms(char) == nil {
		base, c.accents, c.dotless = plain, accents, copybook.DropsDot(plain, accents)
	}
	if a.plain[base] == nil {
		a.plain[base] = formsOf(base)
	}
	c.forms = a.plain[base]
	typical := c.forms
	if typical == nil {
		typical = formsOf('a')
	}
	for _, f := range typical {
		c.width += f.share * f.box.Width()
		for i, p := range f.body {
			if p.touch {
				continue
			}
			step := p.at.Sub(f.body[i-1].at)
			c.length += f.share * (step.Norm() + p.detour)
			zone := 1
			if y := p.at.Y - step.Y/2; y < -1.02 {
				zone = 0
			} else if y > 0.02 {
				zone = 2
			}
			c.profile[zone] += f.share * weightOf(step)
		}
	}
	c.profile[1] += 0.01 // even a text of full stops has a zone
	a.characters[char] = c
}

// formsOf returns the ways in which a character without accents may be written.
func formsOf(char rune) []*form {
	var forms []*form
	add := func(drawn []copybook.Form, share, largestDot float64) {
		total := 0.0
		for _, d := range drawn {
			total += d.Weight
		}
		for _, d := range drawn {
			f := formOf(d, largestDot)
			f.share = share * d.Weight / total
			forms = append(forms, f)
		}
	}
	drawn := copybook.Forms(char)
	switch {
	case strings.ContainsRune(`,;'"‘’“”`, char) && drawn != nil: // their strokes can point any way
		add(drawn, 0.5, 0.2)
		add(drawn[:1], 0.5, 0.8)
	case strings.ContainsRune(smallCapitals, char):
		add(drawn, 1-smallCapitalShare, 0.2)
		add(copybook.SmallCapitals(char)[:1], smallCapitalShare, 0.2)
	default:
		add(drawn, 1, 0.2)
	}
	priceDirections(forms)
	return forms
}

func formOf(drawn copybook.Form, largestDot float64) *form {
	f := &form{box: samples.EmptyBox(), leads: drawn.Lead != nil, ends: drawn.Tail != nil}
	for i, stroke := range slices.Concat(drawn.Body, drawn.Marks) {
		box := stroke.Bounds()
		inBody, dot := i < len(drawn.Body), max(box.Width(), box.Height()) < largestDot
		switch {
		case inBody && dot:
			f.body = append(f.body, waypoint{at: box.Centre(), touch: true, isolated: true})
		case inBody:
			f.body = append(f.body, waypointsOf(stroke)...)
		case dot || unicode.Is(unicode.Soft_Dotted, drawn.Char):
			f.dots = append(f.dots, box.Centre())
		default:
			f.bars = append(f.bars, waypointsOf(stroke))
		}
		if inBody {
			f.box = f.box.Union(box)
		}
	}
	return f
}

func waypointsOf(stroke samples.Path) []waypoint {
	steps := max(1, int(stroke.Length()/waypointSpacing+0.5))
	points := stroke.ResampledTo(steps + 1)
	waypoints := []waypoint{{at: points[0], touch: true}}
	for i, p := range points[1:] {
		waypoints = append(waypoints, waypoint{at: p, detour: stroke.Length()/float64(steps) - p.Distance(points[i])})
	}
	return waypoints
}
