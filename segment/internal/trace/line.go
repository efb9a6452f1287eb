package trace

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/copybook"
)

// line is a Line, and all that is known of it so far.
type line struct {
	Line
	letters     []letter
	capitals    bool    // its small letters are written as capitals
	full        float64 // the level of a stroke's middle
	letterWidth float64 // pixels for each character
	inkScale    float64 // pixels of ink for each x-height that the text leads one to expect
	skeleton
	zone     zone
	guessed  zone // before any letter was placed
	graph    *graph
	readings []*reading // the best, one for each letter
	cost     float64    // of that reading, for each x-height of ink
	hints    []hint     // from the pass before, if it is trusted
	taught   map[*form]evidence
	traced   *Traced // where its result goes
	err      error
}

// letter is a character of the text that is not white space.
type letter struct {
	char       rune
	index, end int // the range of its code points
	startsWord bool
	mayJoin    bool // it and the one before are both letters of one word
}

func (c letter) isSign() bool { return !unicode.IsLetter(c.char) && !unicode.IsDigit(c.char) }

func isSmall(char rune) bool { return unicode.IsLower(char) }

const (
	mostLetters     = 400 // in one line
	mostBranches    = 40  // for each letter
	narrowestLetter = 5.0 // pixels
)

// ErrBlank and ErrTooSmall say why a line cannot be traced.
var (
	ErrBlank    = errors.New("it shows no writing; give a picture in which the ink stands out from the paper")
	ErrTooSmall = errors.New("the writing is too small to trace; photograph it from nearer, or scan it at 200 dpi or more")
)

var errBusy = errors.New("it holds far more marks than its text; give one line of writing, on plain paper, with all its words")

func newLine(source Line) *line {
	l := &line{Line: source}
	afterSpace := true
	for _, c := range samples.AppendCharacters(nil, source.Text) {
		if !unicode.IsSpace(c.Char) {
			mayJoin := !afterSpace && unicode.IsLetter(c.Char) && unicode.IsLetter(l.letters[len(l.letters)-1].char)
			l.letters = append(l.letters, letter{c.Char, c.Index, c.End, afterSpace, mayJoin})
		}
		afterSpace = unicode.IsSpace(c.Char)
	}
	switch {
	case len(l.letters) == 0:
		l.err = errors.New("it has no text; type what it says")
	case len(l.letters) > mostLetters:
		l.err = fmt.Errorf("its text has over %d characters, which is more than a line; give each line its own text", mostLetters)
	default:
		l.err = l.measure()
	}
	return l
}

// measure finds the level of the ink and the width of a character.
func (l *line) measure() error {
	l.full = fullDepth(l.Depth)
	left, right := math.MaxInt, -1
	for y := range l.Depth.Rect.Dy() {
		for x, level := range l.Depth.Pix[y*l.Depth.Stride:][:l.Depth.Rect.Dx()] {
			if level > uint8(l.full/2) {
				left, right = min(left, x), max(right, x)
			}
		}
	}
	if right < 0 {
		return ErrBlank
	}
	characters := len(l.letters) - 1
	for _, c := range l.letters {
		if c.startsWord {
			characters++
		}
	}
	l.letterWidth = float64(right-left+1) / float64(characters)
	return nil
}

// poolLetterWidths gives the lines of a few letters, whose widths say little, about the others' scale.
func poolLetterWidths(lines []*line) {
	const enough = 8 // letters
	widths := make([]float64, len(lines))
	for i, l := range lines {
		widths[i] = l.letterWidth
	}
	usual := number.Median(widths, 0)
	for _, l := range lines {
		if len(l.letters) < enough {
			l.letterWidth = number.Clamp(usual, l.letterWidth/2, l.letterWidth*3)
		}
	}
}

func (l *line) thin() {
	if l.letterWidth < narrowestLetter {
		l.err = ErrTooSmall
		return
	}
	l.skeleton = skeletonOf(fieldOf(l.Depth, l.full), l.letterWidth)
	if len(l.branches) == 0 {
		l.err = ErrBlank
	} else if len(l.branches) > mostBranches*(len(l.letters)+5) {
		l.err = errBusy
	}
}

// depthAt returns the depth of ink at the pixel nearest a point.
func (l *line) depthAt(p samples.Point) float64 {
	x, y := int(math.Round(p.X)), int(math.Round(p.Y))
	if x < 0 || y < 0 || x >= l.Depth.Rect.Dx() || y >= l.Depth.Rect.Dy() {
		return 0
	}
	return float64(l.Depth.Pix[y*l.Depth.Stride+x]) / l.full
}

// foreign reports whether much of the text is in a script that the copybook lacks.
func (l *line) foreign() bool {
	unknown := 0
	for _, c := range l.letters {
		if base, _, _ := copybook.Decompose(c.char); copybook.Forms(c.char) == nil && copybook.Forms(base) == nil {
			unknown++
		}
	}
	return 3*unknown > len(l.letters)
}

// inCapitals returns a copy of the line that reads its text as block capitals.
func (l *line) inCapitals() *line {
	block := *l
	block.capitals, block.letters = true, slices.Clone(l.letters)
	for i, c := range block.letters {
		block.letters[i].char = unicode.ToUpper(c.char)
	}
	return &block
}

// text returns the line's text as it is written.
func (l *line) text() []rune {
	if l.capitals {
		return []rune(strings.Map(unicode.ToUpper, l.Text))
	}
	return []rune(l.Text)
}

// words yields the range of each word's letters.
func (l *line) words(yield func(from, to int) bool) {
	from := 0
	for to := 1; to <= len(l.letters); to++ {
		if to == len(l.letters) || l.letters[to].startsWord {
			if !yield(from, to) {
				return
			}
			from = to
		}
	}
}
