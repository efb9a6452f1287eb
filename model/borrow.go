package model

import (
	"slices"
	"sync"
	"unicode"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/copybook"
)

// The copybook's own proportions, in x-heights.
const (
	copybookAscender  = 2.0
	copybookDescender = 1.0
	copybookGap       = 0.32 // between unjoined letters
	ligatureRoom      = 0.16 // what a ligature needs beyond that
)

// borrow returns a character as the copybook has it, in the hand's habits and proportions, or nil.
func (h *Hand) borrow(char rune) *Letter {
	forms := copybook.Forms(char)
	if len(forms) == 0 {
		return nil
	}
	rng := chance.New(h.habits.Seed, uint64(char))
	letter := &Letter{Char: char, Borrowed: true}
	for rank, form := range h.habits.choose(forms, rng) {
		example := h.exampleOf(form, h.habits.distortion(rng))
		example.Cost = h.habits.costOfRank(rank)
		letter.Examples = append(letter.Examples, example)
	}
	letter.Left, letter.Right = h.habits.sides(char, rng)
	if !unicode.IsLetter(char) || len(h.learned) > 0 {
		// A cursive writer's lifts fall between tails and lead-ins, and are too tight for a bare form.
		room := max(0, copybookGap*h.Natural.Width-h.Natural.LetterSpacing) / 2
		letter.Left.Gap, letter.Right.Gap = letter.Left.Gap+room, letter.Right.Gap+room
	}
	return letter
}

// exampleOf turns a form into one example that serves joined and unjoined: its lead and tail are there to be dropped.
func (h *Hand) exampleOf(form copybook.Form, distort func(samples.Point) samples.Point) *Example {
	zones := ZonesBetween(Style{Ascender: copybookAscender, Descender: copybookDescender}, h.Natural)
	bend := func(path samples.Path) samples.Path {
		bent := make(samples.Path, len(path))
		for k, point := range path {
			point = distort(point)
			bent[k] = samples.Point{X: point.X * h.Natural.Width, Y: zones.Apply(point.Y)}
		}
		return bent
	}
	lead, tail := max(0, len(form.Lead)-1), max(0, len(form.Tail)-1)
	e := &Example{Before: AnyNeighbour, After: AnyNeighbour}
	for i, stroke := range form.Body {
		if i == 0 {
			stroke = slices.Concat(form.Lead[:lead], stroke)
		}
		if i == len(form.Body)-1 && tail > 0 {
			stroke = slices.Concat(stroke, form.Tail[1:])
		}
		e.addStroke(bend(stroke))
	}
	for _, mark := range form.Marks {
		e.addMark(bend(mark))
	}

	body := OutlineOf(e.Points[lead : len(e.Points)-tail])
	margin := (max(h.Natural.LetterSpacing, 0.6*copybookGap*h.Natural.Width) + ligatureRoom*h.Natural.Width) / 2
	e.Head = formEnd(e.Arm(e.Points, false), lead, body.Left-margin)
	e.Tail = formEnd(e.Arm(e.Points, true), tail, body.Right+margin)
	e.describeEnds()
	e.naturalPressure()
	e.shape = sync.OnceValue(func() *Shape { return &Shape{e.Points, genericModes(e.Points, MostModes, h.habits.variability())} })
	return e
}

// formEnd describes an arm whose first length points are a lead or a tail.
func formEnd(arm Arm, length int, cellEdge float64) End {
	return End{
		Joins: length > 0, Lifts: true,
		Piece: min(max(length, shortestPiece), arm.Len-1), Spare: max(0, length-2), Bare: length,
		Cell: cellEdge - arm.At(0).X,
	}
}
