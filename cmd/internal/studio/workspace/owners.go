package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
)

// Owner is a hand or a signer.
type Owner struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Version string `json:"version"` // changes whenever its samples, hand file or references do
	Empty   bool   `json:"empty"`   // it has none of those
}

func (w *Workspace) owner(kind Kind, id string) Owner {
	name := w.index[kind][id]
	if kind == Hands {
		book := w.open(id, name)
		return Owner{id, name, book.version, !book.files.samples.exists() && !book.files.hand.exists()}
	}
	file := w.stamp(templateShelf, name)
	return Owner{id, name, fmt.Sprint(w.opening, w.changes[id], file), !file.exists()}
}

// Roster is all that the folder holds, in order of name.
type Roster struct {
	Hands   []Owner `json:"hands"`
	Signers []Owner `json:"signers"`
	Notes   string  `json:"notes"` // changes whenever a note does
}

// Roster lists the folder as it is now, with any files that the user has copied into it. It has at least one hand.
func (w *Workspace) Roster() (Roster, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	err := errors.Join(w.discover(Hands), w.discover(Signers))
	if err == nil && len(w.index[Hands]) == 0 {
		err = w.setName(Hands, newID(), firstHand)
	}
	list := func(kind Kind) []Owner {
		owners := []Owner{}
		for id := range w.index[kind] {
			owners = append(owners, w.owner(kind, id))
		}
		slices.SortFunc(owners, func(a, b Owner) int {
			return cmp.Or(cmp.Compare(Folded(a.Name), Folded(b.Name)), cmp.Compare(a.Name, b.Name))
		})
		return owners
	}
	return Roster{list(Hands), list(Signers), fmt.Sprint(w.opening, w.noteSaves)}, err
}

// Create makes an empty hand or signer, under a name that nobody has.
func (w *Workspace) Create(kind Kind, typed string) (Owner, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	id := newID()
	name, err := w.claim(kind, typed, id)
	if err == nil {
		err = w.setName(kind, id, name)
	}
	if err != nil {
		return Owner{}, err
	}
	return w.owner(kind, id), nil
}

// claim returns the name that a user has typed, if the owner may have it.
func (w *Workspace) claim(kind Kind, typed, owner string) (string, error) {
	name, err := cleanName(typed)
	if err == nil {
		err = w.discover(kind)
	}
	if err != nil {
		return "", err
	}
	return name, w.checkFree(kind, name, owner)
}

// Rename renames an owner and its files.
func (w *Workspace) Rename(kind Kind, id, typed string) (Undo, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	old, err := w.name(kind, id)
	if err != nil {
		return nil, err
	}
	name, err := w.claim(kind, typed, id)
	if err != nil {
		return nil, err
	}
	for _, s := range kind.shelves() {
		if err := os.Rename(w.path(s, old), w.path(s, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	undo := func() error {
		_, err := w.Rename(kind, id, old)
		return err
	}
	if err := w.setName(kind, id, name); err != nil || kind == Hands {
		return undo, err
	}
	return undo, w.relabelTemplate(name)
}

// Delete deletes an owner with all its files. Only the Undo, which is in memory, keeps what they held.
func (w *Workspace) Delete(kind Kind, id string) (Undo, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.delete(kind, id)
}

// keptFile is a deleted file. Its time says whether a hand is up to date with its samples.
type keptFile struct {
	shelf shelf
	data  []byte
	stamp stamp
}

func (w *Workspace) delete(kind Kind, id string) (Undo, error) {
	name, err := w.name(kind, id)
	if err != nil {
		return nil, err
	}
	var files []keptFile
	for _, s := range kind.shelves() {
		data, err := readIfAny(w.path(s, name))
		if err != nil {
			return nil, err
		}
		if data != nil {
			files = append(files, keptFile{s, data, w.stamp(s, name)})
		}
	}
	if err := w.remove(name, kind.shelves()...); err != nil {
		return nil, err
	}
	return func() error { return w.restore(kind, id, name, files) }, w.setName(kind, id, "")
}

// restore brings an owner back, under its old name unless another with any files has taken that.
func (w *Workspace) restore(kind Kind, id, name string, files []keptFile) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if err := w.discover(kind); err != nil {
		return err
	}
	if holder := w.holder(kind, name); holder != "" {
		hasFile := func(s shelf) bool { return w.stamp(s, w.index[kind][holder]).exists() }
		if !slices.ContainsFunc(kind.shelves(), hasFile) {
			if err := w.setName(kind, holder, ""); err != nil {
				return err
			}
		}
	}
	name = w.freeName(kind, name)
	for _, file := range files {
		path := w.path(file.shelf, name)
		if err := errors.Join(writeFile(path, file.data), os.Chtimes(path, file.stamp.time(), file.stamp.time())); err != nil {
			return err
		}
	}
	if err := w.setName(kind, id, name); err != nil || kind == Hands {
		return err
	}
	return w.relabelTemplate(name)
}
