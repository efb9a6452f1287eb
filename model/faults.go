package model

import (
	"slices"
)

// faultOf says why the hand never writes an example, or returns "".
func (l *Letter) faultOf(e *Example) string { return e.fault }

// usable returns the letter with only the examples that have no fault, or nil if none is left.
func (h *Hand) usable(letter *Letter) *Letter {
	own := *letter
	own.Examples = slices.DeleteFunc(slices.Clone(letter.Examples), func(e *Example) bool { return letter.faultOf(e) != "" })
	if len(own.Examples) == 0 {
		return nil
	}
	return &own
}

func (h *Hand) findFaults([]comparison) {}
