package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/render/scan"
	"github.com/ductus/ductus/synth/internal/values"
)

var splitNames = []string{"train", "validation", "test"}

// Set is a recipe with its files loaded. It is safe for concurrent use.
type Set struct {
	recipe      Recipe
	splits      []split
	corpus      *corpus
	sources     []weightedSource
	language    *values.Language
	form        *form // nil unless the unit is Form
	pens        []render.Pen
	backgrounds []*scan.Surface
	warnings    []string

	handsSum, backgroundsSum string
}

// split is a part of a set with its own writers, and its own indices from 0.
type split struct {
	name  string
	key   uint64 // its place in splitNames
	count int
	hands []handFile // nil for virtual writers
}

// Open checks a recipe and reads the files that it names.
func Open(recipe Recipe) (*Set, error) {
	s := &Set{recipe: recipe, sources: weighSources(recipe.Sources)}
	if err := s.settleRecipe(); err != nil {
		return nil, err
	}
	if err := s.readBackgrounds(); err != nil {
		return nil, err
	}
	virtual := model.Random(recipe.Seed) // every virtual writer has the same alphabet, and every hand includes it
	hands, err := s.readHands(virtual)
	if err != nil {
		return nil, err
	}
	if err := s.divide(hands); err != nil {
		return nil, err
	}
	able := []*model.Hand{virtual}
	for _, file := range hands {
		if file.resident != nil {
			able = append(able, file.resident)
		}
	}
	if s.corpus, err = readCorpus(&s.recipe, able); err != nil {
		return nil, err
	}
	if skipped := s.corpus.skipped.String(); skipped != "" {
		s.warnings = append(s.warnings, "skipping text: "+skipped)
	}
	if s.form != nil {
		err = s.form.prepare(s)
	}
	return s, err
}

// settleRecipe completes the recipe, with its layout's help if it has one, and reads the names in it.
func (s *Set) settleRecipe() (err error) {
	switch r := &s.recipe; {
	case r.Layout == "" && r.Form == nil && r.Unit == Form:
		return errors.New("there is no layout to fill in; name one")
	case r.Layout == "" && r.Form == nil:
	case cmp.Or(r.Unit, Form) != Form:
		return fmt.Errorf("a layout makes whole forms; leave out the unit %q", r.Unit)
	default:
		r.Unit = Form
		if err := s.openForm(); err != nil {
			return err
		}
	}
	if err := s.recipe.complete(); err != nil {
		return err
	}
	if s.language, err = values.ParseLanguage(s.recipe.Language); err != nil {
		return err
	}
	s.pens, err = parsePens(s.recipe.Pens)
	return err
}

// divide shares the samples and the learned hands among the splits.
func (s *Set) divide(hands []handFile) error {
	var weights []int
	for key, name := range splitNames {
		if weight, ok := s.recipe.Splits[name]; ok {
			s.splits = append(s.splits, split{name: name, key: uint64(key)})
			weights = append(weights, weight)
		}
	}
	if weights == nil {
		s.splits = []split{{}}
		weights = []int{1}
	}
	if s.recipe.Count < len(weights) {
		return fmt.Errorf("%d splits need at least as many samples; raise the count", len(weights))
	}
	for i, count := range apportion(s.recipe.Count, weights) {
		s.splits[i].count = count
	}
	if hands == nil {
		return nil
	}
	return s.shareHands(hands, weights)
}

// shareHands gives each split the hands of its own folder, or else a share of them by weight.
func (s *Set) shareHands(hands []handFile, weights []int) error {
	const fewWriters = 3
	if hands[0].split != "" {
		for i := range s.splits {
			part := &s.splits[i]
			part.hands = slices.DeleteFunc(slices.Clone(hands), func(hand handFile) bool { return hand.split != part.name })
		}
		return nil
	}
	if len(hands) < len(weights) {
		return fmt.Errorf("%d splits that share no writer need as many hands, but there are %d; add hands or drop a split", len(weights), len(hands))
	}
	for i, count := range apportion(len(hands), weights) {
		part := &s.splits[i]
		part.hands, hands = hands[:count], hands[count:]
		if count < fewWriters && len(weights) > 1 {
			s.warnings = append(s.warnings, fmt.Sprintf(
				"the %s split has only %d of the hands; to choose them yourself, put each split's hands in a subfolder named after it", part.name, count))
		}
	}
	return nil
}

// apportion divides total by weight, giving each at least one. The heaviest takes up the rounding.
func apportion(total int, weights []int) []int {
	sum := 0
	for _, weight := range weights {
		sum += weight
	}
	shares := make([]int, len(weights))
	left := total
	for i, weight := range weights {
		shares[i] = max(1, total*weight/sum)
		left -= shares[i]
	}
	shares[slices.Index(weights, slices.Max(weights))] += left
	return shares
}

// Skipped reports the text that no sample will use.
func (s *Set) Skipped() Skipped { return s.corpus.skipped }

// Warnings says, a sentence each, how the set may differ from what its recipe seems to ask for.
func (s *Set) Warnings() []string { return s.warnings }

// Shard is one of Of equal parts of a set, counted from 0. The zero value is the whole set.
type Shard struct{ Index, Of int }

func (h Shard) check() error {
	if h != (Shard{}) && (h.Index < 0 || h.Index >= h.Of || h.Of > maxCount) {
		return fmt.Errorf("there is no shard %d/%d; in I/N, I runs from 0 to N-1", h.Index, h.Of)
	}
	return nil
}

// span is the indices from one up to but not including another.
type span struct{ from, to int }

func (h Shard) of(count int) span {
	parts := max(1, h.Of)
	return span{count * h.Index / parts, count * (h.Index + 1) / parts}
}

// cut divides a span at the multiples of size.
func (s span) cut(size int) iter.Seq[span] {
	return func(yield func(span) bool) {
		for from := s.from; from < s.to; {
			to := min(s.to, (from/size+1)*size)
			if !yield(span{from, to}) {
				return
			}
			from = to
		}
	}
}

// Samples yields a shard's samples in order, split after split, while jobs workers make the next ones.
// Zero jobs means one for each processor. Each sample owns its memory. An error ends the sequence.
func (s *Set) Samples(shard Shard, jobs int) iter.Seq2[*Sample, error] {
	return func(yield func(*Sample, error) bool) {
		if err := shard.check(); err != nil {
			yield(nil, err)
			return
		}
		for i := range s.splits {
			for sample, err := range s.samplesOf(&s.splits[i], shard.of(s.splits[i].count), jobs) {
				if !yield(sample, err) || err != nil {
					return
				}
			}
		}
	}
}

func (s *Set) samplesOf(part *split, indices span, jobs int) iter.Seq2[*Sample, error] {
	return each(s, part, indices, jobs, func(_ *worker, sample *Sample) (*Sample, error) {
		sample.detach()
		return sample, nil
	})
}
