package dataset

import (
	"fmt"
	"math/rand/v2"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/raster"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/render/scan"
	"github.com/ductus/ductus/synth"
)

// worker makes samples of one split, one at a time. What it keeps between them saves time and changes none.
type worker struct {
	set        *Set
	hand       *model.Hand
	handNumber int
	writer     synth.Writer
	scanner    scan.Scanner
	locator    locator
	encoder    raster.PNG
}

// turn is one sample's place in the set, and its chance. The look has a stream of its own, so that changing the
// effects leaves the text and the writing as they were.
type turn struct {
	part                  *split
	index                 int // of the word, line, page or form; the sheets of a form share one
	sheet                 int
	look                  *scan.Look
	inkChance, lookChance *rand.Rand
}

// makeAll hands each sample of a batch to use. Its image is valid only during that call.
func (w *worker) makeAll(part *split, batch span, use func(*Sample) error) error {
	for index := batch.from; index < batch.to; index++ {
		sample, err := w.make(part, index)
		if err != nil {
			return fmt.Errorf("sample %d: %w", index, err)
		}
		if err := use(sample); err != nil {
			return err
		}
	}
	return nil
}

func (w *worker) turnOf(part *split, index int) turn {
	recipe := &w.set.recipe
	at := turn{part: part, index: index, lookChance: chance.New(recipe.Seed, lookStream, part.key, uint64(index))}
	at.look = recipe.Effects.Draw(at.lookChance)
	if form := w.set.form; form != nil {
		at.index, at.sheet = index/len(form.blanks), index%len(form.blanks)
	}
	at.inkChance = chance.New(recipe.Seed, inkStream, part.key, uint64(at.index))
	return at
}

func (w *worker) make(part *split, index int) (*Sample, error) {
	recipe, at := &w.set.recipe, w.turnOf(part, index)
	write, others := w.writeLine, 1
	switch recipe.Unit {
	case Page:
		write, others = w.writePage, 5
	case Form:
		write, others = w.writeForm, 5
	}
	if err := w.takeWriter(at); err != nil {
		return nil, err
	}
	written, err := write(at)
	if err != nil {
		return nil, err
	}
	if at.look.ShowThrough > 0 || at.look.Neighbours > 0 && written.Cropped {
		written.Others = w.otherLines(written, others, at.lookChance)
	}
	if backgrounds := w.set.backgrounds; len(backgrounds) > 0 {
		written.Backdrop = backgrounds[at.lookChance.IntN(len(backgrounds))]
	}
	shot := w.scanner.Scan(&written.Sheet, at.look, at.lookChance)
	size := shot.Grey.Rect.Size()
	sample := &Sample{
		Label: Label{
			Text: written.Ink.Text, Writer: written.Ink.Writer, Seed: int64(recipe.Seed), Index: int64(index),
			Width: int32(size.X), Height: int32(size.Y),
		},
		Split: part.name, Image: shot.Grey, Colour: shot.Colour, Ink: written.Ink,
		noisy: at.look.Noise >= 1 && at.look.Fax == 0,
		clean: len(recipe.Effects) == 0 && written.Cropped && written.Backdrop == nil,
	}
	w.locator.locate(&sample.Label, written, shot, recipe.hasPolygons())
	if shot.Moved() {
		for _, stroke := range sample.Ink.Strokes {
			for i, point := range stroke.Points {
				stroke.Points[i] = shot.Place(point)
			}
		}
	}
	if recipe.Ink {
		synth.Record(sample.Ink)
	}
	return sample, nil
}

func (w *worker) takeWriter(at turn) error {
	number := writerNumber(at.index, w.set.recipe.PerWriter)
	if w.hand != nil && number == w.handNumber {
		return nil
	}
	hand, err := w.set.writer(at.part, number)
	w.hand, w.handNumber = hand, number
	return err
}

// place takes writing in x-heights to the pixels of its picture.
func (w *worker) place(written *writing, at turn) {
	written.Pens = []render.Pen{w.choosePen(at.look, at.lookChance)}
	if w.set.recipe.Ink {
		w.writer.Time(written.Ink)
	}
	written.distort(*at.look, at.lookChance)
	written.frame(w.set.recipe.Height, at.look)
}

// chooseText returns a word or line for a sample and its place in the text, and gives the writer a hand that can write it.
// That is the sample's own, unless it lacks a letter that another of the split's hands has.
func (w *worker) chooseText(part *split, index int, rng *rand.Rand) (text string, place int, err error) {
	const generatorTries = 100
	corpus := w.set.corpus
	for try := range len(corpus.ends) + generatorTries {
		if len(corpus.ends) > 0 {
			place = corpus.place(w.set.recipe.Seed, part, index) + try
		}
		if text = w.set.generated(rng); text == "" {
			text = corpus.entry(place)
		}
		for other := range len(part.hands) + 1 {
			hand := w.hand
			if other > 0 {
				hand = part.hands[(w.handNumber+other)%len(part.hands)].resident
			}
			if hand != nil && canWrite(hand, text) {
				w.writer.Reset(hand)
				return text, place, nil
			}
		}
	}
	return "", 0, fmt.Errorf("no hand of the %s split can write any of the text; add hands that can, or drop the split", part.name)
}
