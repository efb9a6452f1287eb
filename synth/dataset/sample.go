package dataset

import (
	"image"
	"math"
	"unicode"
	"unicode/utf8"

	"github.com/ductus/ductus/samples"
)

// Sample is one picture with its labels.
type Sample struct {
	Label
	Split string // "" when the set has no splits
	Image *image.Gray
	// Ink is the pen's trace in the picture's pixels. If the recipe asks for ink, it is timed and sampled at 100 Hz.
	Ink samples.Ink
}

// Label says what a picture shows and where. Positions are in pixels from its top left corner.
type Label struct {
	Text   string `json:"text" parquet:"text"` // a page's lines end in "\n", all but the last
	Writer string `json:"writer" parquet:"writer"`
	Seed   int64  `json:"seed" parquet:"seed"`
	Index  int64  `json:"index" parquet:"index"` // within its split
	Width  int32  `json:"width" parquet:"width"`
	Height int32  `json:"height" parquet:"height"`

	Lines []TextLine `json:"lines" parquet:"lines,list"`
	Words []Region   `json:"words" parquet:"words,list"`
	Chars []Region   `json:"chars" parquet:"chars,list"` // all but white space
}

// Region is a piece of text and the box around its ink.
type Region struct {
	Text string `json:"text" parquet:"text"`
	// Box is left, top, right, bottom. The right and bottom edges lie just past the last pixel.
	Box []int32 `json:"box" parquet:"box,list"`
}

// TextLine is a line's region and its baseline, which is x, y, x, y… from left to right.
type TextLine struct {
	Region
	Baseline []int32 `json:"baseline" parquet:"baseline,list"`
}

// locate fills in the regions from a box for each code point of the text, and a baseline for each of its lines.
func (l *Label) locate(boxes []samples.Box, baselines []samples.Path, slack float64) {
	l.Chars = make([]Region, 0, len(boxes))
	numbers := make([]int32, 0, 4*(len(boxes)+2*len(baselines))) // one allocation for most boxes
	region := func(from, to int, box samples.Box) Region {
		numbers = append(numbers,
			clip(math.Floor(box.Min.X-slack), l.Width), clip(math.Floor(box.Min.Y-slack), l.Height),
			clip(math.Ceil(box.Max.X+slack), l.Width), clip(math.Ceil(box.Max.Y+slack), l.Height))
		return Region{l.Text[from:to], numbers[len(numbers)-4 : len(numbers) : len(numbers)]}
	}
	word, line := samples.EmptyBox(), samples.EmptyBox()
	wordStart, lineStart, index := 0, 0, 0
	for at, char := range l.Text + "\n" {
		if !unicode.IsSpace(char) {
			l.Chars = append(l.Chars, region(at, at+utf8.RuneLen(char), boxes[index]))
			word = word.Union(boxes[index])
			index++
			continue
		}
		l.Words = append(l.Words, region(wordStart, at, word))
		line = line.Union(word)
		word = samples.EmptyBox()
		wordStart = at + 1
		index = index + 1
		if char == '\n' {
			l.Lines = append(l.Lines, TextLine{region(lineStart, at, line), l.polyline(baselines[len(l.Lines)])})
			line = samples.EmptyBox()
			lineStart = at + 1
		}
	}
}

func (l *Label) polyline(path samples.Path) []int32 {
	numbers := make([]int32, 0, 2*len(path))
	for _, point := range path {
		numbers = append(numbers, clip(point.X+0.5, l.Width), clip(point.Y+0.5, l.Height))
	}
	return numbers
}

func clip(value float64, size int32) int32 { return max(0, min(size, int32(value))) }

// inkJSON returns the sample's ink as one JSON object, rounded to what a tablet could tell apart.
func (s *Sample) inkJSON() ([]byte, error) {
	round := func(value *float64) { *value = math.Round(*value*100) / 100 }
	for _, stroke := range s.Ink.Strokes {
		for i := range stroke.Points {
			round(&stroke.Points[i].X)
			round(&stroke.Points[i].Y)
			round(&stroke.T[i])
		}
		for i := range stroke.P {
			round(&stroke.P[i])
		}
	}
	return s.Ink.MarshalJSON()
}
