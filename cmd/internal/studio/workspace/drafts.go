package workspace

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/ductus/ductus/samples"
)

// Pad is a place to write. Each keeps its unfinished ink, a draft, for every hand or signer.
type Pad string

// The pads.
const (
	Word      Pad = "word"
	Rewrite   Pad = "rewrite"
	Signature Pad = "signature"
)

func (p Pad) shelf() shelf { return shelf{filepath.Join("drafts", string(p)), ".jsonl"} }

func (p Pad) check() error {
	if p != Word && p != Rewrite && p != Signature {
		return fmt.Errorf("there is no pad called %.20q", string(p))
	}
	return nil
}

// Draft returns the ink that was left on a pad, which may be blank.
func (w *Workspace) Draft(pad Pad, name string) (ink samples.Ink, err error) {
	path, err := w.path(pad.shelf(), name)
	if err := errors.Join(err, pad.check()); err != nil {
		return ink, err
	}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return ink, nil
	}
	if err == nil {
		err = ink.UnmarshalJSON(data)
	}
	if err != nil {
		return ink, fmt.Errorf("%s: %w; delete that file", path, err)
	}
	return ink, nil
}

// SaveDraft replaces the ink on a pad.
func (w *Workspace) SaveDraft(pad Pad, name string, ink samples.Ink) error {
	if err := errors.Join(pad.check(), CheckName(name)); err != nil {
		return err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(ink.Strokes) == 0 {
		return w.remove(name, pad.shelf())
	}
	return w.save(pad.shelf(), name, func(file io.Writer) error { return samples.WriteJSONL(file, ink) })
}
