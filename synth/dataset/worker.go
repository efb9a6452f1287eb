package dataset

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"unicode/utf8"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/raster"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render/scan"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth"
)

// worker makes samples of one split, one at a time. What it keeps between them saves time and changes none.
type worker struct {
	set        *Set
	hand       *model.Hand
	handNumber int
	writer     synth.Writer
	scanner    scan.Scanner
	encoder    raster.PNG
	boxes      []samples.Box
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

func (w *worker) make(part *split, index int) (*Sample, error) {
	recipe := &w.set.recipe
	if number := writerNumber(index, recipe.PerWriter); w.hand == nil || number != w.handNumber {
		hand, err := w.set.writer(part, number)
		if err != nil {
			return nil, err
		}
		w.hand, w.handNumber = hand, number
	}
	// The look has a stream of its own, so that changing the effects leaves the text and the writing as they were.
	inkChance := chance.New(recipe.Seed, inkStream, part.key, uint64(index))
	lookChance := chance.New(recipe.Seed, lookStream, part.key, uint64(index))
	look := recipe.Effects.Draw(lookChance)
	write := w.writeLine
	if recipe.Unit == Page {
		write, look.Neighbours = w.writePage, 0 // its lines have real ones
	}
	written, err := write(part, index, inkChance)
	if err != nil {
		return nil, err
	}
	if recipe.Unit != Page {
		look.Restyle(written.Ink)
	}
	if recipe.Ink {
		w.writer.Time(written.Ink)
	}
	written.Cropped = recipe.Unit != Page
	written.distort(look, lookChance)
	written.frame(recipe.Height, look)
	shot := w.scanner.Scan(&written.Sheet, look, lookChance)
	sample := &Sample{
		Label: Label{Text: written.Ink.Text, Writer: written.Ink.Writer, Seed: int64(recipe.Seed), Index: int64(index),
			Width: int32(written.Width), Height: int32(written.Height)},
		Split: part.name, Image: shot.Grey, Ink: written.Ink,
	}
	count := utf8.RuneCountInString(sample.Text)
	w.boxes = slices.Grow(w.boxes[:0], count)[:count]
	shot.CharBoxes(w.boxes)
	for _, baseline := range written.baselines {
		for i, point := range baseline {
			baseline[i] = shot.Place(point)
		}
	}
	const bow = 0.01 // x-heights by which a curve may pass outside its points
	sample.locate(w.boxes, written.baselines, bow*written.XHeight)
	if recipe.Ink {
		synth.Record(sample.Ink)
	}
	w.encoder.Noisy = look.Noise >= 1
	return sample, nil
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

func (w *worker) writeLine(part *split, index int, rng *rand.Rand) (*writing, error) {
	text, _, err := w.chooseText(part, index, rng)
	if err != nil {
		return nil, err
	}
	ink, err := w.writer.Line(text, rng)
	if err != nil {
		return nil, err
	}
	const beyond = 4 // x-heights, which takes a ruled line off the picture
	box := ink.Bounds()
	rule := samples.Path{{X: box.Min.X - beyond}, {X: box.Max.X + beyond}}
	return &writing{Sheet: scan.Sheet{Ink: ink, Rules: []samples.Path{rule}}, baselines: []samples.Path{baselineThrough(w.writer.Baseline())}}, nil
}

// baselineThrough joins up the ends of words' baselines, with enough points in each to follow a warp.
func baselineThrough(ends samples.Path) (path samples.Path) {
	const step = 2 // x-heights
	for word := range slices.Chunk(ends, 2) {
		pieces := 1 + int(word.Length()/step)
		for i := range pieces + 1 {
			path = append(path, word[0].Lerp(word[1], float64(i)/float64(pieces)))
		}
	}
	return path
}

// png returns the sample that the worker has just made as a file, valid until its next call.
func (w *worker) png(sample *Sample) []byte {
	if w.encoder.Text == nil {
		w.encoder.Text = []raster.Text{raster.SyntheticMark}
	}
	return w.encoder.Bytes(sample.Image)
}
