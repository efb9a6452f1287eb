package workspace

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/ductus/ductus/samples"
)

// ErrNoSample is the error for an ID that a hand does not have.
var ErrNoSample = errors.New("that sample has been deleted; reload the page")

// ID names a sample by its points, so it outlasts corrections, and ink that is sent twice is kept once.
func ID(ink samples.Ink) string {
	var data []byte
	for _, stroke := range ink.Strokes {
		for _, point := range stroke.Points {
			for _, value := range [...]float64{point.X, point.Y} {
				data = binary.LittleEndian.AppendUint64(data, math.Float64bits(cmp.Or(value, 0))) // -0 is saved as 0
			}
		}
	}
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:8])
}

// Samples returns a hand's samples, oldest first. They must not be changed.
func (w *Workspace) Samples(name string) ([]samples.Ink, error) {
	book, err := w.notebook(name)
	if err != nil {
		return nil, err
	}
	return book.inks, nil
}

// Add gives a hand those of the samples that it lacks, and returns how many they were.
func (w *Workspace) Add(name string, inks ...samples.Ink) (added int, err error) {
	err = w.revise(name, func(all []samples.Ink) ([]samples.Ink, error) {
		known := map[string]bool{}
		for _, ink := range all {
			known[ID(ink)] = true
		}
		for _, ink := range inks {
			if id := ID(ink); !known[id] {
				known[id], all = true, append(all, ink)
				added++
			}
		}
		return all, nil
	})
	return added, err
}

// Correct sets a sample's transcript and, stroke by stroke, each point's character, which learning then keeps.
// With nil labels, the sample is cut afresh.
func (w *Workspace) Correct(name, id, text string, labels [][]int) error {
	return w.revise(name, func(all []samples.Ink) ([]samples.Ink, error) {
		at, err := find(all, id)
		if err != nil {
			return nil, err
		}
		ink := all[at].Clone()
		ink.Text, ink.Locked = text, labels != nil
		if ink.Locked && !slices.EqualFunc(ink.Strokes, labels, func(s samples.Stroke, l []int) bool { return len(s.Points) == len(l) }) {
			return nil, errors.New("the cuts do not fit the sample; reload the page")
		}
		for i := range ink.Strokes {
			if ink.Strokes[i].Char = nil; ink.Locked {
				ink.Strokes[i].Char = labels[i]
			}
		}
		all[at] = ink
		return all, errors.Join(CheckSample(ink), ink.Admit())
	})
}

// Remove takes a sample from a hand, and returns it.
func (w *Workspace) Remove(name, id string) (removed samples.Ink, err error) {
	err = w.revise(name, func(all []samples.Ink) ([]samples.Ink, error) {
		at, err := find(all, id)
		if err != nil {
			return nil, err
		}
		removed = all[at]
		return slices.Delete(all, at, at+1), nil
	})
	return removed, err
}

func find(inks []samples.Ink, id string) (int, error) {
	at := slices.IndexFunc(inks, func(ink samples.Ink) bool { return ID(ink) == id })
	if at < 0 {
		return 0, ErrNoSample
	}
	return at, nil
}

// revise replaces a hand's samples with what change makes of a copy of their list.
func (w *Workspace) revise(name string, change func([]samples.Ink) ([]samples.Ink, error)) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	book, err := w.read(name)
	if err != nil {
		return err
	}
	inks, err := change(slices.Clone(book.inks))
	if err != nil {
		return err
	}
	var tally samples.Tally // the file must stay readable
	for _, ink := range inks {
		if err := tally.Add(ink.PointCount(), len(ink.Strokes), 1); err != nil {
			return err
		}
	}
	delete(w.notebooks, name)
	if len(inks) == 0 {
		return w.remove(name, sampleShelf, handShelf)
	}
	return w.save(sampleShelf, name, func(file io.Writer) error { return samples.WriteJSONL(file, inks...) })
}

// CheckSample returns an error unless the ink has strokes and a transcript.
func CheckSample(ink samples.Ink) error {
	switch {
	case len(ink.Strokes) == 0:
		return errors.New("the pad is blank; write on it first")
	case strings.TrimSpace(ink.Text) == "":
		return errors.New("the transcript is empty; type what the ink says")
	}
	return nil
}
