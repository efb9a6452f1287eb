// Package segment cuts transcribed ink into letters, by level building against the transcript.
package segment

import "github.com/ductus/ductus/samples"

// Step is the distance between a Letter's points, in x-heights.
const Step = 0.08

// Options adjust Cut. The zero value is the default.
type Options struct {
	Progress func(done, total int) // called as the work advances; may be nil
	// Insist takes the samples as they are, though they seem upside down or mistranscribed, and doubts no word.
	Insist bool
}

// Result is one writer's samples, cut.
type Result struct {
	Samples []Sample // one for each input, in order
	Slant   float64  // tangent of the downstrokes' lean; right is positive
	Notes   []string // what was assumed of the samples, such as that y points up
}

// Sample is one input, cut into words.
type Sample struct {
	Ink      samples.Ink // the input's own points, with Char
	Words    []Word
	XHeight  float64 // device units
	Fit      float64 // robust z-score of its worst word's likelihood; low is bad
	Doubtful bool    // it seems mistranscribed
	Err      error   // why it could not be cut, and the remedy; Words is then nil
}

// Word is a run of characters between spaces.
type Word struct {
	Letters  []Letter
	Size     float64 // its x-height over the writer's usual
	Skew     float64 // radians clockwise, removed from the letters
	Gap      float64 // x-heights of white from its rightmost body ink to the next word's leftmost; 0 on a line's last word
	Doubtful bool    // this word seems mistranscribed
	EndsLine bool    // it is the last of its line, so Gap means nothing
	// RightToLeft is set in a line that runs so. Letters and words are then in order from the right, and Gap lies to the left.
	RightToLeft bool
}

// Letter is the ink of one character. Lengths are in its word's x-heights, with y down and the baseline at y = 0.
// Skew is removed and slant is kept, x runs on along the word, and points lie Step apart.
type Letter struct {
	Char      rune             // composed (NFC)
	Combining string           // the rest of its grapheme cluster, as in samples.Character
	Index     int              // of its first code point in the sample's text
	Body      []samples.Stroke // empty if the writer left the letter out
	Marks     []samples.Stroke // dots, bars and accents, whenever they were written
	JoinsNext bool             // the pen stays down: the last Body point is the next letter's first
	Fit       float64          // robust z-score of its likelihood; low is bad
}
