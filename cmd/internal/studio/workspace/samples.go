package workspace

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/ductus/ductus/internal/atomicfile"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/segment"
)

// SampleID names a sample by its points, so it outlasts corrections, and ink that is sent twice is kept once.
func SampleID(ink samples.Ink) string {
	var data []byte
	for _, stroke := range ink.Strokes {
		for _, point := range stroke.Points {
			for _, value := range [...]float64{point.X, point.Y} {
				data = binary.LittleEndian.AppendUint64(data, math.Float64bits(cmp.Or(value, 0))) // -0 is saved as 0
			}
		}
	}
	return digest(data)
}

// SampleVersion names the state of a sample's transcript and corrections.
func SampleVersion(ink samples.Ink) string {
	data := fmt.Appendf(nil, "%q %t", ink.Text, ink.Locked)
	for _, stroke := range ink.Strokes {
		for _, char := range stroke.Char {
			data = binary.AppendVarint(data, int64(char))
		}
	}
	return digest(data)
}

// ChangedError is the error for acting on a sample that is no longer as it was shown.
type ChangedError struct{ Version string }

func (*ChangedError) Error() string {
	return "the sample has been changed in another window; press the button again if you mean to replace that"
}

// FindSample returns the place of the sample with an ID, which must have the version unless that is empty.
func FindSample(inks []samples.Ink, id, version string) (int, error) {
	at := slices.IndexFunc(inks, func(ink samples.Ink) bool { return SampleID(ink) == id })
	if at < 0 {
		return 0, fmt.Errorf("that sample %w", ErrGone)
	}
	if current := SampleVersion(inks[at]); version != "" && version != current {
		return 0, &ChangedError{current}
	}
	return at, nil
}

// Samples returns a hand's samples, oldest first. They must not be changed.
func (w *Workspace) Samples(id string) ([]samples.Ink, error) {
	book, err := w.notebook(id)
	if err != nil {
		return nil, err
	}
	return book.inks()
}

// ReviseSamples replaces a hand's samples with what edit makes of a copy of their list.
func (w *Workspace) ReviseSamples(id string, edit func([]samples.Ink) ([]samples.Ink, error)) (Undo, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	book, err := w.lockedNotebook(id)
	if err != nil {
		return nil, err
	}
	from, err := book.source()
	if err != nil {
		return nil, err
	}
	if from.brought != nil && len(from.brought.LearnedCharacters()) == 0 {
		return nil, fmt.Errorf("%s was not learned from writing, so it cannot be extended; start a new hand", book.name)
	}
	before, _ := book.inks() // its error is the source's too
	after, err := edit(slices.Clone(before))
	if err == nil {
		err = checkSize(before, after)
	}
	if err != nil {
		return nil, err
	}
	revert := reverter(before, after, SampleID, SampleVersion)
	undo := func() error {
		_, err := w.ReviseSamples(id, revert)
		return err
	}
	w.touch(id)
	return undo, w.saveSamples(book, from, after)
}

func (w *Workspace) saveSamples(book *notebook, from source, inks []samples.Ink) error {
	if len(inks) == 0 && from.brought == nil {
		return w.remove(book.name, handShelf, sampleShelf)
	}
	if len(inks) == 0 {
		if err := writeFile(w.path(handShelf, book.name), from.data); err != nil {
			return err
		}
		return w.remove(book.name, sampleShelf, originalShelf)
	}
	if err := w.keepOriginal(book, from); err != nil {
		return err
	}
	return atomicfile.Write(w.path(sampleShelf, book.name), atomicfile.Private, func(file io.Writer) error {
		return samples.WriteJSONL(file, inks...)
	})
}

// checkSize refuses samples that could not be read back, or that have grown past what can be learned.
func checkSize(before, after []samples.Ink) error {
	var tally samples.Tally
	for _, ink := range after {
		if err := tally.Add(ink.PointCount(), len(ink.Strokes), 1); err != nil {
			return err
		}
	}
	letters := func(inks []samples.Ink) (count int) {
		for _, ink := range inks {
			count += len([]rune(strings.Join(strings.Fields(ink.Text), "")))
		}
		return count
	}
	if count := letters(after); count > max(segment.MaxLetters, letters(before)) {
		return fmt.Errorf("the hand would have %d letters, and at most %d can be learned; add fewer samples", count, segment.MaxLetters)
	}
	return nil
}

// CheckSample returns an error unless the ink has strokes and a transcript.
func CheckSample(ink samples.Ink) error {
	switch {
	case len(ink.Strokes) == 0:
		return errors.New("the pad is blank; write on it first")
	case strings.TrimSpace(ink.Text) == "":
		return errors.New("the text is empty; type what the ink says")
	}
	return nil
}
