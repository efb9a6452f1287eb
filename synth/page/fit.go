package page

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
)

// The least x-heights that fitting goes down to, in millimetres.
const (
	leastFitted = 0.8
	leastWhole  = 1.5 // a long word is broken before it is made smaller than this
)

// ErrNoRoom is wrapped by every error that says that writing does not fit.
var ErrNoRoom = errors.New("there is no room for the writing")

// noRoomError is an ErrNoRoom in its own words.
type noRoomError string

func (e noRoomError) Error() string { return string(e) }
func (noRoomError) Unwrap() error   { return ErrNoRoom }

func noRoom(format string, args ...any) error { return noRoomError(fmt.Sprintf(format, args...)) }

// passage is a part of a document's text that starts a sheet.
type passage struct {
	text      string
	start     position
	firstWord int
}

// sizeRange bounds the x-height of a passage, in millimetres.
type sizeRange struct {
	least, most float64
	keepLines   bool // give up a little size to keep the lines of an address or a poem whole
}

// chooseSize settles the size of a passage. Without Fit, only a default size changes: it shrinks to suit a card or a small box.
func (s *typesetter) chooseSize(p passage) error {
	o := s.options
	if err := s.resize(o.XHeight); err != nil {
		return err
	}
	usual := s.frame.xHeight
	switch {
	case o.Fit:
		most := cmp.Or(o.XHeight, 100)
		if o.XHeight == 0 && o.LineSpacing > 0 {
			most = o.LineSpacing / naturalSpacing(s.hand)
		}
		return s.fit(p, sizeRange{leastFitted, most, true})
	case o.XHeight > 0 || o.Paper.Lined() || !s.frame.card:
		return nil
	case s.frame.ascent+s.frame.descent > s.frame.area.Height():
		return s.fit(p, sizeRange{leastFitted, usual, false})
	}
	least := 0.8 * usual // more would make a card look unlike its fellows
	if o.addressesEnvelope() || s.frame.holdsFewLines() {
		least = leastWhole
	}
	err := s.fit(p, sizeRange{least, usual, o.addressesEnvelope()})
	if err != nil && !o.addressesEnvelope() {
		return s.resize(0)
	}
	return err
}

// fit sets the frame to the largest writing in a range at which the passage takes one sheet.
func (s *typesetter) fit(p passage, sizes sizeRange) error {
	const keptForWholeLines = 0.75 // of the size
	s.kept = map[int]inkedWord{}
	s.trying = true
	defer func() { s.trying, s.whole = false, false }()

	most := min(sizes.most, cmp.Or(s.sizeLimit, math.Inf(1)))
	least := min(sizes.least, most)
	mayWrap := true
	fits := func(xHeight float64) bool {
		if s.resize(xHeight) != nil {
			return false
		}
		for sheet, err := range s.paginate(s.breakLines(p)) {
			return err == nil && sheet.last && (mayWrap || !slices.ContainsFunc(sheet.rows, func(r row) bool { return r.wrapped }))
		}
		return false
	}

	s.whole = true
	size := largestThat(fits, min(max(leastWhole, least), most), most)
	if size == 0 {
		s.whole = false
		size = largestThat(fits, least, most)
	}
	if size == 0 {
		return noRoom("the text does not fit, even with letters %.2g mm high; shorten it, or give it more room", least)
	}
	if sizes.keepLines && s.sizeLimit == 0 { // a limit is a size that a whole batch shares
		mayWrap = false
		size = cmp.Or(largestThat(fits, max(keptForWholeLines*size, least), size), size)
	}
	return s.resize(size)
}

// resize changes the size of the writing; 0 is the default. A line spacing that was given with a size keeps its proportion.
func (s *typesetter) resize(xHeight float64) (err error) {
	options := s.options
	if options.XHeight > 0 {
		options.LineSpacing *= xHeight / options.XHeight
	}
	options.XHeight = xHeight
	s.frame, err = newFrame(s.hand, options)
	return err
}

// largestThat bisects for the largest size from low to high that fits, to within 1%. It returns 0 if low does not fit.
func largestThat(fits func(float64) bool, low, high float64) float64 {
	switch {
	case fits(high):
		return high
	case !fits(low):
		return 0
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
