// Package specimen pictures hands: what each character looks like, how a letter varies, and hands side by side.
package specimen

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth"
)

// Pangram shows every small letter in running text.
const Pangram = "Sixty quiet zebras jumped over a black fence, growling wolves behind."

var borrowedColour = color.NRGBA{0xd0, 0x60, 0x20, 0xff}

// Characters returns printable ASCII and whatever else the writer wrote.
func Characters(hand *model.Hand) []string {
	chars := hand.LearnedCharacters()
	for char := '!'; char <= '~'; char++ {
		chars = append(chars, string(char))
	}
	slices.Sort(chars)
	return slices.Compact(chars)
}

// Sheet shows three writings of each character. Those that a learned hand borrows are orange.
func Sheet(hand *model.Hand, seed uint64) (*render.Page, error) {
	writer := synth.NewWriter(hand)
	var cells []render.Cell
	for _, char := range Characters(hand) {
		character := samples.AppendCharacters(nil, char)[0]
		ink, err := writer.Line(fmt.Sprintf("%[1]s %[1]s %[1]s", char), chance.New(seed, uint64(character.Char)))
		if err != nil {
			return nil, err
		}
		cell := render.Cell{Ink: ink, Label: char}
		if len(hand.Borrowed(char)) > 0 {
			cell.Label, cell.Colour = cell.Label+"  (copybook)", borrowedColour
		} else if letter := hand.LetterFor(character); !letter.Borrowed {
			cell.Label += fmt.Sprintf("  (%d)", len(letter.Examples))
		}
		cells = append(cells, cell)
	}
	return render.Sheet(cells, render.SheetOptions{Columns: 9, SameScale: true, Pen: penOf(hand)}), nil
}

// Gallery shows the same text in each hand.
func Gallery(hands []*model.Hand, text string, seed uint64) (*render.Page, error) {
	cells := make([]render.Cell, len(hands))
	for i, hand := range hands {
		ink, err := synth.NewWriter(hand).Line(text, chance.New(seed, uint64(i)))
		if err != nil {
			return nil, err
		}
		cells[i] = render.Cell{Ink: ink, Label: hand.Name}
	}
	page := render.Sheet(cells, render.SheetOptions{Columns: 1 + len(hands)/20, SameScale: true})
	for i, hand := range hands {
		page.Pens = append(page.Pens, slices.Repeat([]render.Pen{penOf(hand)}, len(cells[i].Ink.Strokes))...)
	}
	return page, nil
}

// penOf returns a named hand's own pen, and the default one for any other.
func penOf(hand *model.Hand) render.Pen {
	kind, err := render.ParsePen(hand.PenName())
	if err != nil {
		return render.Pen{}
	}
	return render.Pen{Kind: kind}
}

// Modes shows a row for each of a letter's commonest allographs: its mean, then its first modes at ∓2σ.
func Modes(hand *model.Hand, char rune) (*render.Page, error) {
	const mostRows, modes, sigmas = 6, 4, 2
	if err := hand.Check(string(char)); err != nil {
		return nil, err
	}
	letter := hand.Letter(char)
	if letter == nil {
		return nil, fmt.Errorf("%q has no shape; give a letter, digit or sign", char)
	}
	slant := samples.Shear(math.Tan(hand.Natural.Slant * math.Pi / 180))
	var cells []render.Cell
	allographs := letter.Allographs()
	for row, example := range allographs[:min(mostRows, len(allographs))] {
		shape := example.Shape()
		add := func(mode int, weight float64, label string, colour int) {
			var weights model.Weights
			weights[mode] = weight
			points := slices.Clone(shape.Mean)
			shape.Displace(points, &weights)
			points.Transform(slant)
			ink := samples.Ink{Synthetic: true}
			for _, stroke := range example.Strokes(points) {
				ink.Strokes = append(ink.Strokes, samples.Stroke{Points: stroke})
			}
			cells = append(cells, render.Cell{Ink: ink, Label: label, Colour: render.Palette(colour)})
		}
		add(0, 0, fmt.Sprintf("form %d", row+1), 0)
		for m := range modes {
			add(m, -sigmas, fmt.Sprintf("b%d -%dσ", m+1, sigmas), m+1)
			add(m, sigmas, fmt.Sprintf("b%d +%dσ", m+1, sigmas), m+1)
		}
	}
	return render.Sheet(cells, render.SheetOptions{Columns: 1 + 2*modes, Height: 24, SameScale: true}), nil
}
