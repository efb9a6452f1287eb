package dataset

import (
	"fmt"
	"iter"
	"slices"

	"github.com/ductus/ductus/model"
)

var splitNames = []string{"train", "validation", "test"}

// Set is a recipe with its text and hands loaded. It is safe for concurrent use.
type Set struct {
	recipe   Recipe
	splits   []split
	corpus   *corpus
	sources  []weightedSource
	handsSum string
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
	if err := recipe.complete(); err != nil {
		return nil, err
	}
	s := &Set{recipe: recipe, sources: weighSources(recipe.Sources)}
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
	s.corpus, err = readCorpus(&recipe, able)
	return s, err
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
	if len(hands) < len(weights) {
		return fmt.Errorf("%d splits that share no writer need as many hands, but %s has %d; add hands or drop a split", len(weights), s.recipe.Hands, len(hands))
	}
	for i, count := range apportion(len(hands), weights) {
		s.splits[i].hands = hands[:count]
		hands = hands[count:]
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
		own := *sample.Image
		own.Pix = slices.Clone(own.Pix)
		sample.Image = &own
		return sample, nil
	})
}
