package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"

	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/segment"
)

// notebook is one state of a hand's samples file, and what is learned from it when that is first asked for.
type notebook struct {
	file   fs.FileInfo
	inks   []samples.Ink
	lesson func() lesson
	hand   func() (*model.Hand, error)
}

type lesson struct {
	hand *model.Hand
	cut  *segment.Result // set even if nothing could be learned
	err  error
}

// Hands lists the user's hands: those with samples or a draft, and hand files from elsewhere.
func (w *Workspace) Hands() ([]string, error) { return w.names(sampleShelf, handShelf, Word.shelf()) }

// UsableHands is Hands without those that have only a draft.
func (w *Workspace) UsableHands() ([]string, error) { return w.names(sampleShelf, handShelf) }

// Hand returns the hand that the current samples teach or, without samples, the one in the hand file.
func (w *Workspace) Hand(name string) (*model.Hand, error) {
	book, err := w.notebook(name)
	if err != nil {
		return nil, err
	}
	if len(book.inks) > 0 {
		return book.hand()
	}
	path, _ := w.path(handShelf, name)
	hand, err := model.Load(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s has no samples yet; write some words under Capture, or choose another hand", name)
	}
	return hand, err
}

// Cuts returns each of a hand's samples, cut into letters or with the reason why it cannot be.
func (w *Workspace) Cuts(name string) ([]segment.Sample, error) {
	book, err := w.notebook(name)
	if err != nil || len(book.inks) == 0 {
		return nil, err
	}
	return book.lesson().cut.Samples, nil
}

// DeleteHand deletes a hand with its samples and drafts.
func (w *Workspace) DeleteHand(name string) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	delete(w.notebooks, name)
	return w.remove(name, handShelf, sampleShelf, Word.shelf(), Rewrite.shelf())
}

func (w *Workspace) notebook(name string) (*notebook, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.read(name)
}

// read returns the notebook of the file as it is now, which the user may have changed with other tools.
func (w *Workspace) read(name string) (*notebook, error) {
	path, err := w.path(sampleShelf, name)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return &notebook{}, nil
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if book := w.notebooks[name]; book != nil && book.file.ModTime().Equal(info.ModTime()) && book.file.Size() == info.Size() {
		return book, nil
	}
	book := &notebook{file: info}
	if book.inks, err = samples.ReadJSONL(file, path); err != nil {
		return nil, err
	}
	for i := range book.inks {
		book.inks[i].Source = ""
	}
	book.lesson = sync.OnceValue(func() lesson { return w.learn(name, book) })
	book.hand = sync.OnceValues(func() (*model.Hand, error) {
		if hand := w.savedHand(name, book); hand != nil {
			return hand, nil
		}
		return book.lesson().hand, book.lesson().err
	})
	w.notebooks[name] = book
	return book, nil
}

// savedHand returns the hand file's hand if it is newer than the samples, which spares learning at each start.
func (w *Workspace) savedHand(name string, book *notebook) *model.Hand {
	path, _ := w.path(handShelf, name)
	if info, err := os.Stat(path); err != nil || !info.ModTime().After(book.file.ModTime()) {
		return nil
	}
	hand, _ := model.Load(path) // one that cannot be read is learned again
	return hand
}

func (w *Workspace) learn(name string, book *notebook) lesson {
	hand, cut, err := model.Learn(book.inks, segment.Options{})
	if cut == nil {
		cut = &segment.Result{}
		for _, ink := range book.inks {
			cut.Samples = append(cut.Samples, segment.Sample{Ink: ink, Err: err})
		}
	}
	if err != nil {
		return lesson{nil, cut, err}
	}
	hand.Name = name
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.notebooks[name] == book { // the samples have not changed meanwhile
		err = w.save(handShelf, name, hand.Encode)
	}
	return lesson{hand, cut, err}
}
