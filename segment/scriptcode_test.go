package segment

import (
	"slices"
	"testing"

	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/copybook"
)

func TestScriptCodeListsKeyPoints(t *testing.T) {
	loop := samples.Path{{X: 0, Y: 0}, {X: 2, Y: -1}, {X: 1.1, Y: -2}, {X: 0.3, Y: -1}, {X: 2.1, Y: 0}}
	keys := slices.DeleteFunc(CodeOf([]samples.Stroke{{Points: loop}}).sequence, func(s uint8) bool { return s >= keyKinds })
	if want := []uint8{penDown, rightmost, topmost, leftmost, crossing, penUp}; !slices.Equal(keys, want) {
		t.Errorf("key points = %v, want %v", keys, want)
	}
}

func TestSimilarityPrefersTheSameLetter(t *testing.T) {
	s := newScribe(copybook.Cursive)
	letters := []string{"a", "e", "g", "m", "s", "k"}
	for _, letter := range letters {
		code := CodeOf(s.write(letter).Strokes)
		near(t, "similarity to itself", code.Similarity(code), 1, 1e-6)
		near(t, "similarity to no ink", code.Similarity(CodeOf(nil)), 0, 0)
		same := code.Similarity(CodeOf(s.write(letter).Strokes))
		for _, other := range letters {
			otherCode := CodeOf(s.write(other).Strokes)
			near(t, "asymmetry", code.Similarity(otherCode), otherCode.Similarity(code), 1e-6)
			if other != letter && code.Similarity(otherCode) >= same {
				t.Errorf("%s is more like %s (%.2f) than another of its kind (%.2f)", letter, other, code.Similarity(otherCode), same)
			}
		}
	}
}
