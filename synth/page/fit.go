package page

import (
	"cmp"
	"fmt"
	"math"
)

// fit sets the scribe's frame to the largest writing at which text takes one sheet.
// It breaks a word only if whole words would be too small to read.
func (s *scribe) fit(text string, start position, firstWord int) error {
	const smallest, smallestWhole, precision = 0.8, 1.5, 1.01 // millimetres; a ratio
	s.kept = map[int]written{}
	defer func() { s.kept, s.whole = nil, false }()

	largest := cmp.Or(s.options.XHeight, 100)
	if s.options.XHeight == 0 && s.options.LineSpacing > 0 {
		largest = s.options.LineSpacing / naturalSpacing(s.hand.Style)
	}
	fits := func(xHeight float64) bool {
		trial := s.options
		if trial.XHeight = xHeight; s.options.XHeight > 0 {
			trial.LineSpacing *= xHeight / s.options.XHeight
		}
		var err error
		if s.frame, err = newFrame(s.hand.Style, trial); err != nil {
			return false
		}
		for sheet, err := range s.sheets(s.rows(text, start, firstWord)) {
			return err == nil && sheet.last
		}
		return false
	}

	low, high := min(smallestWhole, largest), largest
	if s.whole = true; !fits(low) {
		if s.whole, low = false, min(smallest, largest); !fits(low) {
			return fmt.Errorf("the text does not fit on one sheet, even with letters %g mm high; shorten it, or give it more room", low)
		}
	}
	if fits(high) {
		return nil
	}
	for high > low*precision {
		if middle := math.Sqrt(low * high); fits(middle) {
			low = middle
		} else {
			high = middle
		}
	}
	fits(low)
	return nil
}
