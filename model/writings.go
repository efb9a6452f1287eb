package model

import (
	"fmt"
	"hash/fnv"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/segment"
)

// Writing is one of a learned hand's examples, as its user sees it.
type Writing struct {
	ID      string      // names it for as long as the hand keeps it, through saving and extending
	Ink     samples.Ink // in x-heights, with the baseline at y = 0
	Context string      // the character between the letters that it was written with, as in "the"
	// Unused is set if the hand never writes it, and Fault then says why.
	Unused bool
	Fault  string
}

// Examples returns the writer's own examples of a character, in the order in which they were learned.
func (h *Hand) Examples(char string) []Writing {
	letter := h.learned[composed(char)]
	if letter == nil {
		return nil
	}
	neighbour := func(char rune) string {
		if char == WordEdge || char == AnyNeighbour {
			return ""
		}
		return string(char)
	}
	writings := make([]Writing, len(letter.Examples))
	for i, e := range letter.Examples {
		fault := letter.faultOf(e)
		writings[i] = Writing{
			ID: e.id(), Ink: h.inkOf(letter, e), Context: neighbour(e.Before) + letter.String() + neighbour(e.After),
			Unused: fault != "", Fault: fault,
		}
	}
	return writings
}

// Without returns the hand without some examples of a character. If none is left, the character comes from the copybook.
func (h *Hand) Without(char string, ids ...string) (*Hand, error) {
	return h.revised(nil, func(groups map[string][]*instance) error { return drop(groups, composed(char), ids) })
}

// Replace returns the hand extended with the cuts, and without one example of a character.
// The cuts' examples of that character are the user's choice, so they are used however odd they seem.
func (h *Hand) Replace(char, id string, cuts ...*segment.Result) (*Hand, error) {
	char = composed(char)
	return h.revised(cuts, func(groups map[string][]*instance) error {
		found := false
		for _, in := range groups[char] {
			if !in.restored {
				in.chosen, found = true, true
			}
		}
		if !found {
			return fmt.Errorf("the new samples have no %q that matches its ink; write it again, alone or in a word", char)
		}
		return drop(groups, char, []string{id})
	})
}

func drop(groups map[string][]*instance, char string, ids []string) error {
	for _, id := range ids {
		i := slices.IndexFunc(groups[char], func(in *instance) bool { return in.restored && in.id() == id })
		if i < 0 {
			return fmt.Errorf("the hand has no example %s of %q; list its examples again", id, char)
		}
		groups[char] = slices.Delete(groups[char], i, i+1)
	}
	return nil
}

// Warnings names the characters whose every example is unused, and those that have lost some and have few left.
func (h *Hand) Warnings() []string {
	var warnings, others []string
	for _, char := range slices.Sorted(maps.Keys(h.learned)) {
		letter := h.learned[char]
		var faults []string
		for _, e := range letter.Examples {
			if fault := letter.faultOf(e); fault != "" {
				faults = append(faults, fault)
			}
		}
		switch left := len(letter.Examples) - len(faults); {
		case left == 0:
			warnings = append(warnings, fmt.Sprintf("no example of %s is used (%s), so the copybook stands in; write it again to make it yours", char, faults[0]))
		case len(faults) > 0 && left < scarce:
			others = append(others, fmt.Sprintf("%s (%d of %d)", char, len(faults), len(letter.Examples)))
		}
	}
	if others != nil {
		warnings = append(warnings, "odd or badly cut examples give way to better ones: "+strings.Join(others, ", "))
	}
	return warnings
}

// composed returns a character as the hand's letters are keyed.
func composed(char string) string {
	if chars := samples.AppendCharacters(nil, char); len(chars) == 1 {
		return chars[0].String()
	}
	return char
}

// id hashes the example's body as it is stored.
func (e *Example) id() string {
	hash := fnv.New32a()
	_, _ = hash.Write(packPath(e.Points)) // a hash never fails
	return fmt.Sprintf("%08x", hash.Sum32())
}

// inkOf returns an example as it was written: its body's strokes, and then its marks.
func (h *Hand) inkOf(letter *Letter, e *Example) samples.Ink {
	ink := samples.Ink{Text: letter.String(), Writer: h.Name}
	for _, stroke := range e.inkStrokes() {
		ink.Strokes = append(ink.Strokes, samples.Stroke{Points: slices.Clone(stroke)})
	}
	if samples.RunsLeftward(letter.Char) {
		ink.Transform(mirror)
	}
	ink.Transform(samples.Shear(math.Tan(h.Natural.Slant * math.Pi / 180)))
	return ink
}
