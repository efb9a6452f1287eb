package dataset

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/model"
)

// residentHands stay in memory, at about 10 MB each. The rest of a large folder are read again when they write.
const residentHands = 64

// handFile is a learned hand, named after its file.
type handFile struct {
	path  string
	split string // the subfolder that it is in, if the splits have their own
	// resident is always set for a hand with letters that the copybook lacks, since it may stand in for others.
	resident *model.Hand
}

func (f handFile) open() (*model.Hand, error) {
	if f.resident != nil {
		return f.resident, nil
	}
	hand, err := model.Open(f.path)
	if err == nil {
		hand.Name = strings.TrimSuffix(filepath.Base(f.path), filepath.Ext(f.path))
	}
	return hand, err
}

// readHands checks the recipe's folder of hands, and returns them in an order that the seed picks.
func (s *Set) readHands(virtual *model.Hand) ([]handFile, error) {
	folder := s.recipe.Hands
	if folder == "" {
		return s.takeWriters(), nil
	}
	names, err := s.listHands()
	if err != nil {
		return nil, err
	}
	chance.New(s.recipe.Seed, writerStream).Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	hands := make([]handFile, len(names))
	sums := make([][sha256.Size]byte, len(names))
	err = parallel.Try(len(names), func(i int) error {
		hands[i].path = filepath.Join(folder, names[i])
		hands[i].split, _ = path.Split(names[i])
		hands[i].split = strings.TrimSuffix(hands[i].split, "/")
		hand, err := hands[i].open()
		if err != nil {
			return err
		}
		if i < residentHands || !canWrite(virtual, string(hand.Learned())) {
			hands[i].resident = hand
		}
		data, err := os.ReadFile(hands[i].path)
		sums[i] = sha256.Sum256(data)
		return err
	})
	s.handsSum = fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q%x", names, sums)))
	return hands, err
}

// takeWriters returns the hands that the recipe holds in memory.
func (s *Set) takeWriters() (hands []handFile) {
	for _, hand := range s.recipe.Writers {
		hands = append(hands, handFile{resident: hand})
		s.handsSum = fmt.Sprintf("%x", sha256.Sum256([]byte(s.handsSum+hand.Name)))
	}
	return hands
}

// listHands returns the names of the hands in the recipe's folder. If it has none, they are those in its splits' subfolders.
func (s *Set) listHands() (all []string, err error) {
	folder := s.recipe.Hands
	if all, err = handsIn(folder); len(all) > 0 || err != nil {
		return all, err
	}
	for _, split := range slices.Sorted(maps.Keys(s.recipe.Splits)) {
		names, _ := handsIn(filepath.Join(folder, split))
		if names == nil {
			return nil, fmt.Errorf("%s holds no .hand file, and nor does its subfolder %s; save some hands there", folder, split)
		}
		for _, name := range names {
			if slices.ContainsFunc(all, func(other string) bool { return path.Base(other) == name }) {
				return nil, fmt.Errorf("%s is in two splits' folders, and splits share no writer; remove or rename one", name)
			}
			all = append(all, split+"/"+name)
		}
	}
	if all == nil {
		return nil, fmt.Errorf("%s holds no .hand file; learn some hands and save them there", folder)
	}
	return all, nil
}

func handsIn(folder string) (names []string, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, fmt.Errorf("cannot read the hands: %w; give a folder of .hand files", err)
	}
	for _, entry := range entries {
		if name := entry.Name(); strings.EqualFold(filepath.Ext(name), ".hand") && !strings.HasPrefix(name, ".") {
			names = append(names, name)
		}
	}
	return names, nil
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
func (s *Set) writer(part *split, number int) (*model.Hand, error) {
	seed := chance.Derive(s.recipe.Seed, writerStream, part.key, uint64(number))
	if part.hands == nil {
		return model.Random(seed), nil
	}
	rng, count := chance.New(seed), len(part.hands)
	first, err := part.hands[number%count].open()
	if err != nil || count == 1 || rng.Float64() >= s.recipe.Blends {
		return first, err
	}
	second, err := part.hands[(number+1+rng.IntN(count-1))%count].open()
	if err != nil {
		return nil, err
	}
	percent := 20 + rng.IntN(31)
	blend := model.Blend(first, second, float64(percent)/100)
	blend.Name = fmt.Sprintf("%s+%s@%d%%", first.Name, second.Name, percent)
	return blend, nil
}
