package workspace

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"

	"github.com/ductus/ductus/internal/atomicfile"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/segment"
)

// A hand is its samples, or a hand file that was brought in, or that file extended with samples. The hand shelf
// always holds the result, for the commands. So before the studio writes there, it moves a file that it did not
// make to the shelf of originals.

// handFiles is the state of one hand's files.
type handFiles struct{ samples, original, hand stamp }

// notebook is one state of a hand's files, and what is read and learned from them when that is first asked for.
type notebook struct {
	id, name, version string
	files             handFiles // guarded by Workspace.mu, since saving the hand changes it

	inks   func() ([]samples.Ink, error)
	source func() (source, error)
	lesson func() (Lesson, error)
}

// source is what a notebook's hand files hold.
type source struct {
	brought *model.Hand // the hand that came as a file, or nil
	data    []byte      // its file's content
	moved   bool        // that file is on the shelf of originals
	saved   *model.Hand // what the samples taught before, if it is up to date
}

// Lesson is what is learned from a hand's samples.
type Lesson struct {
	Inks []samples.Ink    // as they are stored; they must not be changed
	Cuts []segment.Sample // one for each, cut into letters or with the reason why it cannot be
	Hand *model.Hand      // nil if nothing could be learned and there is no hand file
	Err  error            // why the samples teach nothing
}

func (w *Workspace) handFiles(name string) handFiles {
	return handFiles{w.stamp(sampleShelf, name), w.stamp(originalShelf, name), w.stamp(handShelf, name)}
}

func (w *Workspace) notebook(id string) (*notebook, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.lockedNotebook(id)
}

func (w *Workspace) lockedNotebook(id string) (*notebook, error) {
	name, err := w.name(Hands, id)
	if err != nil {
		return nil, err
	}
	return w.open(id, name), nil
}

// open returns the notebook of the files as they are now, which the user may have changed with other tools.
func (w *Workspace) open(id, name string) *notebook {
	files := w.handFiles(name)
	if book := w.notebooks[id]; book != nil && book.files == files {
		return book
	}
	w.touch(id)
	book := &notebook{id: id, name: name, version: fmt.Sprint(w.opening, w.changes[id]), files: files}
	book.inks = sync.OnceValues(func() ([]samples.Ink, error) { return readSamples(w.path(sampleShelf, name)) })
	book.source = sync.OnceValues(func() (source, error) { return w.readSource(book, files) })
	book.lesson = sync.OnceValues(func() (Lesson, error) { return w.learn(book) })
	w.notebooks[id] = book
	return book
}

func readSamples(path string) ([]samples.Ink, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	inks, err := samples.ReadJSONL(file, path)
	for i := range inks {
		inks[i].Source = ""
	}
	return inks, err
}

// readHand returns a nil hand for a file that does not exist.
func readHand(path, name string) (*model.Hand, []byte, error) {
	data, err := readIfAny(path)
	if data == nil {
		return nil, nil, err
	}
	hand, err := model.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	hand.Name = name
	return hand, data, nil
}

func (w *Workspace) readSource(book *notebook, files handFiles) (source, error) {
	inks, err := book.inks()
	if err != nil {
		return source{}, err
	}
	if len(inks) == 0 {
		hand, data, err := readHand(w.path(handShelf, book.name), book.name)
		return source{brought: hand, data: data}, err
	}
	original, data, err := readHand(w.path(originalShelf, book.name), book.name)
	from := source{brought: original, data: data, moved: true}
	if err != nil || files.hand.modified <= max(files.samples.modified, files.original.modified) {
		return from, err
	}
	from.saved, data, _ = readHand(w.path(handShelf, book.name), book.name) // one that cannot be read is learned again
	mostExamples := exampleCount(original)
	for _, ink := range inks {
		mostExamples += len([]rune(ink.Text))
	}
	if exampleCount(from.saved) > mostExamples { // the user has copied a larger hand over the studio's
		return source{brought: from.saved, data: data}, nil
	}
	return from, nil
}

func exampleCount(hand *model.Hand) (count int) {
	if hand == nil {
		return 0
	}
	for _, char := range hand.LearnedCharacters() {
		count += len(hand.Examples(char))
	}
	return count
}

// keepOriginal puts the hand file that was brought in, if any, where the studio will not write over it.
func (w *Workspace) keepOriginal(book *notebook, from source) error {
	if from.brought == nil || from.moved {
		return nil
	}
	return writeFile(w.path(originalShelf, book.name), from.data)
}

func (w *Workspace) learn(book *notebook) (Lesson, error) {
	from, err := book.source()
	inks, _ := book.inks() // its error is the source's too
	if err != nil || len(inks) == 0 {
		return Lesson{Hand: from.brought}, err
	}
	lesson := teach(from.brought, inks)
	if lesson.Err != nil {
		return lesson, nil
	}
	lesson.Hand.Name = book.name
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.notebooks[book.id] != book || w.handFiles(book.name) != book.files {
		return lesson, nil
	}
	if err = w.keepOriginal(book, from); err == nil {
		err = atomicfile.Write(w.path(handShelf, book.name), atomicfile.Private, lesson.Hand.Encode)
	}
	book.files = w.handFiles(book.name)
	return lesson, err
}

func teach(brought *model.Hand, inks []samples.Ink) Lesson {
	lesson := Lesson{Inks: inks}
	cut, err := segment.Cut(inks, segment.Options{})
	switch {
	case err != nil:
		for _, ink := range inks {
			lesson.Cuts = append(lesson.Cuts, segment.Sample{Ink: ink, Err: err})
		}
	case brought != nil:
		lesson.Cuts = cut.Samples
		lesson.Hand, err = brought.Extend(cut)
	default:
		lesson.Cuts = cut.Samples
		lesson.Hand, err = model.FromCuts(cut)
	}
	if lesson.Err = err; err != nil {
		lesson.Hand = brought
	}
	return lesson
}
