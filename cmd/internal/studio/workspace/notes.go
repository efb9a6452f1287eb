package workspace

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
)

// noteKind says where unfinished work of one kind is kept, and whose it is.
type noteKind struct {
	shelf
	owners Kind // empty if the studio has just one
}

var noteKinds = map[string]noteKind{
	"word":      {shelf{filepath.Join("drafts", "word"), ".jsonl"}, Hands},
	"rewrite":   {shelf{filepath.Join("drafts", "rewrite"), ".jsonl"}, Hands},
	"photo":     {shelf{filepath.Join("drafts", "photo"), ".json"}, Hands},
	"signature": {shelf{filepath.Join("drafts", "signature"), ".jsonl"}, Signers},
	"letter":    {shelf: shelf{"drafts", ".json"}},
	"layout":    {shelf: shelf{"drafts", ".json"}},
	"font":      {shelf: shelf{"drafts", ".json"}},
	"recipe":    {shelf: shelf{"drafts", ".json"}},
}

// Note is unfinished work, such as a letter or the ink on a pad. Only the page knows what its value means.
type Note struct {
	Version string          `json:"version"` // empty if there is no value
	Value   json.RawMessage `json:"value"`
}

func (w *Workspace) notePath(kind, owner string) (string, error) {
	k, known := noteKinds[kind]
	if !known {
		return "", fmt.Errorf("there is no note called %.20q", kind)
	}
	if k.owners == "" {
		return w.path(k.shelf, kind), nil
	}
	name, err := w.name(k.owners, owner)
	return w.path(k.shelf, name), err
}

func readNote(path string) (Note, error) {
	data, err := readIfAny(path)
	if data == nil {
		return Note{}, err
	}
	if !json.Valid(data) {
		return Note{}, fmt.Errorf("%s is damaged; delete that file", path)
	}
	return Note{digest(data), data}, nil
}

// Note returns an owner's note of a kind.
func (w *Workspace) Note(kind, owner string) (Note, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	path, err := w.notePath(kind, owner)
	if err != nil {
		return Note{}, err
	}
	return readNote(path)
}

// SaveNote replaces the note of the given version, and reports whether that was the current one.
// Either way it returns the note as it then is.
func (w *Workspace) SaveNote(kind, owner string, note Note) (_ Note, saved bool, _ error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	path, err := w.notePath(kind, owner)
	if err != nil {
		return Note{}, false, err
	}
	current, err := readNote(path)
	if err != nil || current.Version != note.Version {
		return current, false, err
	}
	var line bytes.Buffer
	if err := json.Compact(&line, note.Value); err != nil {
		return current, false, err
	}
	line.WriteByte('\n')
	w.noteSaves++
	return Note{digest(line.Bytes()), line.Bytes()}, true, writeFile(path, line.Bytes())
}
