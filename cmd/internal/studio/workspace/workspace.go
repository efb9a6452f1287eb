// Package workspace keeps what a person makes in the studio, as files that the commands read too.
//
// Hands, signers, samples and references are named by IDs, which outlast renaming and are never given to anything
// else. Every change that destroys something returns an Undo.
package workspace

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/ductus/ductus/internal/atomicfile"
)

// shelf is a folder of files of one kind, each named after its hand or signer.
type shelf struct{ folder, extension string }

var (
	sampleShelf   = shelf{"samples", ".jsonl"}
	handShelf     = shelf{"hands", ".hand"}
	originalShelf = shelf{"originals", ".hand"} // hand files that samples extend
	templateShelf = shelf{"signatures", ".template"}
)

// Undo takes a change back, and leaves later changes to other things as they are.
type Undo func() error

// Workspace is a folder that only its owner can read. It is safe for concurrent use.
type Workspace struct {
	dir  string
	lock *flock.Flock

	mu        sync.Mutex // held while any file changes
	index     index
	notebooks map[string]*notebook // by hand
	opening   string               // tells this opening's versions from an earlier one's
	changes   map[string]int       // by owner
	noteSaves int
}

// DefaultDir returns the workspace of the user who runs the program.
func DefaultDir() (string, error) {
	config, err := os.UserConfigDir()
	return filepath.Join(config, "ductus", "studio"), err
}

// Open creates the folder if need be, and keeps other studios out of it until Close.
func Open(dir string) (*Workspace, error) {
	for _, s := range slices.Concat(Hands.shelves(), Signers.shelves(), []shelf{uploadShelf}) {
		if err := os.MkdirAll(filepath.Join(dir, s.folder), 0o700); err != nil {
			return nil, fmt.Errorf("%w; choose a folder that you may write to", err)
		}
	}
	lock := flock.New(filepath.Join(dir, ".lock"))
	switch locked, err := lock.TryLock(); {
	case err != nil:
		return nil, err
	case !locked:
		return nil, fmt.Errorf("another studio is using %s; stop that one, or choose another folder", dir)
	}
	w := &Workspace{dir: dir, lock: lock, notebooks: map[string]*notebook{}, opening: newID(), changes: map[string]int{}}
	if err := w.readIndex(); err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return w, nil
}

// Close deletes the uploads that nothing uses, and lets another studio open the folder.
func (w *Workspace) Close() error { return errors.Join(w.sweepUploads(), w.lock.Close()) }

// Dir returns the folder.
func (w *Workspace) Dir() string { return w.dir }

func newID() string { return rand.Text()[:12] }

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:8])
}

func (w *Workspace) path(s shelf, name string) string {
	return filepath.Join(w.dir, s.folder, name+s.extension)
}

// stamp tells one state of a file from another. That of a missing file is zero.
type stamp struct{ modified, size int64 }

func (w *Workspace) stamp(s shelf, name string) stamp {
	info, err := os.Stat(w.path(s, name))
	if err != nil {
		return stamp{}
	}
	return stamp{info.ModTime().UnixNano(), info.Size()}
}

func (s stamp) exists() bool { return s != stamp{} }

func (s stamp) time() time.Time { return time.Unix(0, s.modified) }

// readIfAny returns nil for a file that does not exist.
func readIfAny(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}

func writeFile(path string, data []byte) error {
	return atomicfile.Write(path, atomicfile.Private, func(file io.Writer) error {
		_, err := file.Write(data)
		return err
	})
}

// remove deletes the name's file, if it has one, from each shelf.
func (w *Workspace) remove(name string, shelves ...shelf) error {
	for _, s := range shelves {
		if err := os.Remove(w.path(s, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
