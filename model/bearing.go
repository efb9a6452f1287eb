package model

import (
	"math"
	"strings"
	"unicode"

	"gonum.org/v1/gonum/floats"
)

// bearings returns the room, in x-heights, that a borrowed character's shape asks for at a lift on each side.
func (h *Hand) bearings(char rune, e *Example) (left, right float64) {
	const overhangShare, quoteLag = 0.6, 0.7
	if !unicode.IsLetter(char) || len(h.learned) > 0 {
		// A cursive writer's lifts fall between tails and lead-ins, and are too tight for a bare form.
		left = max(0, copybookGap*h.Natural.Width-h.Natural.LetterSpacing) / 2
		right = left
	}
	if unicode.IsLetter(char) {
		whiteLeft, whiteRight := e.whiteInside()
		return left - whiteLeft, right - whiteRight
	}
	if unicode.IsDigit(char) { // the top of a 7 may not hang over its neighbour as a T's does
		right += overhangShare * (e.Points.Bounds().Max.X - OutlineOf(e.Points).Right)
	}
	if isQuote(char) { // the slant carries a high mark off the word that it closes, and over the stop that follows
		carried := quoteLag * math.Tan(h.Natural.Slant*math.Pi/180)
		left, right = left-carried, right+carried/2
	}
	return left + h.figureRoom(), right + h.figureRoom()
}

func isQuote(char rune) bool { return strings.ContainsRune(`'"‘’“”`, char) }

// figureRoom is what each side of a digit or sign needs because a slant brings stems closer, and a calligrapher's pen is wide.
func (h *Hand) figureRoom() float64 {
	const widePen = 0.04
	return copybookGap/2*(1/math.Cos(h.Natural.Slant*math.Pi/180)-1) + widePen*share(h.habits.School != "")
}

// whiteInside returns how much more white than usual the eye sees inside each edge of the middle zone.
// A letter with an arm or a serif there can stand that much closer to its neighbour.
func (e *Example) whiteInside() (left, right float64) {
	const bands, deepest, usual, seen = 4, 0.3, 0.07, 0.7
	body := e.Points[e.Head.Bare : len(e.Points)-e.Tail.Bare]
	outline := OutlineOf(body)
	var lefts, rights [bands]float64
	for band := range bands {
		lefts[band], rights[band] = deepest, deepest
	}
	for _, p := range body {
		if p.Y > -1.05 && p.Y < 0.05 {
			band := max(0, min(bands-1, int(-p.Y*bands)))
			lefts[band] = min(lefts[band], p.X-outline.Left)
			rights[band] = min(rights[band], outline.Right-p.X)
		}
	}
	return seen * (floats.Sum(lefts[:])/bands - usual), seen * (floats.Sum(rights[:])/bands - usual)
}
