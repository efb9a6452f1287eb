package dataset

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/model"
)

// readHands loads the recipe's folder of hands, each named after its file, in an order that the seed picks.
func (s *Set) readHands() ([]*model.Hand, error) {
	folder := s.recipe.Hands
	if folder == "" {
		return nil, nil
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, fmt.Errorf("cannot read the hands: %w; give a folder of .hand files", err)
	}
	var names []string
	for _, entry := range entries {
		if name := entry.Name(); strings.EqualFold(filepath.Ext(name), ".hand") && !strings.HasPrefix(name, ".") {
			names = append(names, name)
		}
	}
	if names == nil {
		return nil, fmt.Errorf("%s holds no .hand file; make some with ductus learn", folder)
	}
	hands, sums := make([]*model.Hand, len(names)), make([][sha256.Size]byte, len(names))
	err = parallel.Try(len(names), func(i int) (err error) {
		path := filepath.Join(folder, names[i])
		if hands[i], err = model.Open(path); err != nil {
			return err
		}
		hands[i].Name = strings.TrimSuffix(names[i], filepath.Ext(path))
		data, err := os.ReadFile(path)
		sums[i] = sha256.Sum256(data)
		return err
	})
	s.handsSum = fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q%x", names, sums)))
	chance.New(s.recipe.Seed, writerStream).Shuffle(len(hands), func(i, j int) { hands[i], hands[j] = hands[j], hands[i] })
	return hands, err
}

// writerNumber returns which of a split's writers writes a sample. A writer takes a run of samples, since deriving
// its letters costs more than writing them. Runs start at one sample and double, so a small set has many writers too.
func writerNumber(index, longestRun int) int {
	const writersPerDoubling = 50
	number, run := 0, 1
	for ; run < longestRun && index >= writersPerDoubling*run; run *= 2 {
		index -= writersPerDoubling * run
		number += writersPerDoubling
	}
	return number + index/min(run, longestRun)
}

// writer returns one of a split's writers.
func (s *Set) writer(part *split, number int) *model.Hand {
	seed := chance.Derive(s.recipe.Seed, writerStream, part.key, uint64(number))
	if part.hands == nil {
		return model.Random(seed)
	}
	rng, count := chance.New(seed), len(part.hands)
	first := part.hands[number%count]
	if count == 1 || rng.Float64() >= s.recipe.Blends {
		return first
	}
	second, percent := part.hands[(number+1+rng.IntN(count-1))%count], 20+rng.IntN(31)
	blend := model.Blend(first, second, float64(percent)/100)
	blend.Name = fmt.Sprintf("%s+%s@%d%%", first.Name, second.Name, percent)
	return blend
}
