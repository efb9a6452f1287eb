package workspace

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Kind is a kind of owner of files.
type Kind string

// The kinds.
const (
	Hands   Kind = "hands"
	Signers Kind = "signers"
)

func (k Kind) shelves() []shelf {
	shelves := []shelf{sampleShelf, originalShelf, handShelf}
	if k == Signers {
		shelves = []shelf{templateShelf}
	}
	for _, note := range slices.Sorted(maps.Keys(noteKinds)) {
		if noteKinds[note].owners == k {
			shelves = append(shelves, noteKinds[note].shelf)
		}
	}
	return shelves
}

// ErrGone is in the error for an ID that names nothing any more.
var ErrGone = errors.New("has been deleted")

// firstHand is the name of the hand that a studio without any is given.
const firstHand = "My hand"

// index gives each owner's name by its ID. Files that it lacks are given an ID when they are first listed.
type index map[Kind]map[string]string

func (w *Workspace) indexPath() string { return filepath.Join(w.dir, "index.json") }

func (w *Workspace) readIndex() error {
	var stored index
	data, err := readIfAny(w.indexPath())
	if data != nil {
		err = json.Unmarshal(data, &stored)
	}
	if err != nil {
		return fmt.Errorf("%s: %w; delete that file, and the studio will make it again", w.indexPath(), err)
	}
	w.index = index{Hands: {}, Signers: {}}
	for kind, names := range w.index {
		maps.Copy(names, stored[kind])
		maps.DeleteFunc(names, func(_, name string) bool { return !listable(name) })
	}
	return nil
}

// setName names an owner or, with no name, forgets it.
func (w *Workspace) setName(kind Kind, id, name string) error {
	names := maps.Clone(w.index[kind])
	if names[id] = name; name == "" {
		delete(names, id)
	}
	revised := maps.Clone(w.index)
	revised[kind] = names
	data, _ := json.MarshalIndent(revised, "", "\t") // it holds only text
	if err := writeFile(w.indexPath(), data); err != nil {
		return err
	}
	w.index = revised
	w.touch(id)
	return nil
}

// touch gives an owner a new version.
func (w *Workspace) touch(id string) {
	w.changes[id]++
	delete(w.notebooks, id)
}

func (w *Workspace) name(kind Kind, id string) (string, error) {
	name, known := w.index[kind][id]
	if !known {
		return "", fmt.Errorf("that %s %w", strings.TrimSuffix(string(kind), "s"), ErrGone)
	}
	return name, nil
}

// Name returns what an owner is called now.
func (w *Workspace) Name(kind Kind, id string) (string, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.name(kind, id)
}

// discover gives an ID to each name that has a file and none.
func (w *Workspace) discover(kind Kind) error {
	for _, s := range kind.shelves() {
		entries, err := os.ReadDir(filepath.Join(w.dir, s.folder))
		if err != nil {
			return err
		}
		for _, entry := range entries {
			name, ours := strings.CutSuffix(entry.Name(), s.extension)
			if !ours || !listable(name) || w.owned(kind, s, name) {
				continue
			}
			if err := w.setName(kind, newID(), name); err != nil {
				return err
			}
		}
	}
	return nil
}

// owned reports whether a file is some owner's, if only because the file system takes two spellings for one.
func (w *Workspace) owned(kind Kind, s shelf, name string) bool {
	if slices.Contains(slices.Collect(maps.Values(w.index[kind])), name) {
		return true
	}
	holder := w.holder(kind, name)
	found, _ := os.Stat(w.path(s, name))
	held, _ := os.Stat(w.path(s, w.index[kind][holder]))
	return holder != "" && os.SameFile(found, held)
}
