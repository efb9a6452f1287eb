package workspace

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/ductus/ductus/model"
)

// Hand returns the hand as its hand file and its samples make it.
func (w *Workspace) Hand(id string) (*model.Hand, error) {
	book, err := w.notebook(id)
	if err != nil {
		return nil, err
	}
	if from, _ := book.source(); from.saved != nil { // which spares learning at each start
		return from.saved, nil
	}
	switch lesson, err := book.lesson(); {
	case err != nil:
		return nil, err
	case lesson.Hand != nil:
		return lesson.Hand, nil
	case lesson.Err != nil:
		return nil, lesson.Err
	}
	return nil, fmt.Errorf("%s has no samples yet; write some words under Capture, or choose another hand", book.name)
}

// Lesson returns what is learned from a hand's samples.
func (w *Workspace) Lesson(id string) (Lesson, error) {
	book, err := w.notebook(id)
	if err != nil {
		return Lesson{}, err
	}
	return book.lesson()
}

// Brought returns the part of a hand that came as a file, or nil.
func (w *Workspace) Brought(id string) (*model.Hand, error) {
	book, err := w.notebook(id)
	if err != nil {
		return nil, err
	}
	from, err := book.source()
	return from.brought, err
}

// Adopt makes a new hand of a hand file's content, under the given name or one like it.
func (w *Workspace) Adopt(name string, data []byte) (Owner, Undo, error) {
	if _, err := model.Decode(bytes.NewReader(data)); err != nil {
		return Owner{}, nil, err
	}
	name, err := cleanName(fmt.Sprintf("%.*s", longestName, strings.Join(strings.FieldsFunc(name, unfit), " ")))
	if err != nil {
		name = firstHand
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if err := w.discover(Hands); err != nil {
		return Owner{}, nil, err
	}
	id, name := newID(), w.freeName(Hands, name)
	if err := writeFile(w.path(handShelf, name), data); err != nil {
		return Owner{}, nil, err
	}
	if err := w.setName(Hands, id, name); err != nil {
		return Owner{}, nil, err
	}
	return w.owner(Hands, id), func() error { return w.disown(id) }, nil
}

// disown deletes a hand that came as a file, unless it has been given samples since.
func (w *Workspace) disown(id string) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	book, err := w.lockedNotebook(id)
	if err != nil {
		return err
	}
	if book.files.samples.exists() {
		return errChangedSince
	}
	_, err = w.delete(Hands, id)
	return err
}

// DropExample takes one example of a character from the part of a hand that came as a file.
func (w *Workspace) DropExample(id, char, example string) (Undo, error) {
	var before []byte
	var after bytes.Buffer
	err := w.reviseBrought(id, func(from source) ([]byte, error) {
		smaller, err := from.brought.Without(char, example)
		if err == nil {
			before, err = from.data, smaller.Encode(&after)
		}
		return after.Bytes(), err
	})
	return func() error {
		return w.reviseBrought(id, func(from source) ([]byte, error) {
			if !bytes.Equal(from.data, after.Bytes()) {
				return nil, errChangedSince
			}
			return before, nil
		})
	}, err
}

func (w *Workspace) reviseBrought(id string, edit func(source) ([]byte, error)) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	book, err := w.lockedNotebook(id)
	if err != nil {
		return err
	}
	from, err := book.source()
	if err != nil {
		return err
	}
	if from.brought == nil {
		return fmt.Errorf("%s did not come as a file; correct its samples instead", book.name)
	}
	data, err := edit(from)
	if err != nil {
		return err
	}
	w.touch(id)
	if book.files.samples.exists() {
		return writeFile(w.path(originalShelf, book.name), data)
	}
	return writeFile(w.path(handShelf, book.name), data)
}

// HandsFolder returns the absolute path of the folder of hand files, once each is up to date with its samples.
func (w *Workspace) HandsFolder() (string, error) {
	roster, err := w.Roster()
	if err != nil {
		return "", err
	}
	usable := 0
	for _, hand := range roster.Hands {
		if _, err := w.Hand(hand.ID); err == nil {
			usable++
		}
	}
	if usable == 0 {
		return "", errors.New("the studio has no hand of yours yet; teach it one under Capture")
	}
	return filepath.Abs(filepath.Join(w.dir, handShelf.folder))
}
