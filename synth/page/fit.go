package page

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// fit sets the typesetter's frame to the largest writing at which text takes one sheet. It gives up a little size
// to keep the lines of an address or a poem whole, and breaks a word only if whole words would be too small to read.
func (s *typesetter) fit(text string, start position, firstWord int) error {
	const smallest, smallestWhole = 0.8, 1.5 // millimetres
	const keptForWholeLines = 0.75           // of the size
	s.kept = map[int]inkedWord{}
	defer func() { s.kept, s.whole = nil, false }()

	largest := cmp.Or(s.options.XHeight, 100)
	if s.options.XHeight == 0 && s.options.LineSpacing > 0 {
		largest = s.options.LineSpacing / naturalSpacing(s.hand.Style)
	}
	wrap := true
	fits := func(xHeight float64) bool {
		if s.resize(xHeight) != nil {
			return false
		}
		for sheet, err := range s.paginate(s.breakLines(text, start, firstWord)) {
			return err == nil && sheet.last && (wrap || !slices.ContainsFunc(sheet.rows, func(r row) bool { return r.wrapped }))
		}
		return false
	}

	s.whole = true
	size := largestThat(fits, min(smallestWhole, largest), largest)
	if size == 0 {
		s.whole = false
		size = largestThat(fits, min(smallest, largest), largest)
	}
	if size == 0 {
		return fmt.Errorf("the text does not fit on one sheet, even with letters %g mm high; shorten it, or give it more room", min(smallest, largest))
	}
	wrap = false
	return s.resize(cmp.Or(largestThat(fits, keptForWholeLines*size, size), size))
}

// resize changes the size of the writing. A line spacing that was given with a size keeps its proportion.
func (s *typesetter) resize(xHeight float64) (err error) {
	options := s.options
	if options.XHeight > 0 {
		options.LineSpacing *= xHeight / options.XHeight
	}
	options.XHeight = xHeight
	s.frame, err = newFrame(s.hand.Style, options)
	return err
}

// largestThat bisects for the largest size from low to high that fits, to within 1%. It returns 0 if low does not fit.
func largestThat(fits func(float64) bool, low, high float64) float64 {
	switch {
	case !fits(low):
		return 0
	case fits(high):
		return high
	}
	for high > 1.01*low {
		if middle := math.Sqrt(low * high); fits(middle) {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}
