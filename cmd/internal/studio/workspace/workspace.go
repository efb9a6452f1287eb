// Package workspace keeps what a person makes in the studio, as files that the commands read too.
package workspace

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gofrs/flock"

	"github.com/ductus/ductus/internal/atomicfile"
)

// shelf is a folder of files of one kind, each named after its hand or signer.
type shelf struct{ folder, extension string }

var (
	sampleShelf   = shelf{"samples", ".jsonl"}
	handShelf     = shelf{"hands", ".hand"}
	templateShelf = shelf{"signatures", ".template"}
)

// Workspace is a folder that only its owner can read. It is safe for concurrent use.
type Workspace struct {
	dir  string
	lock *flock.Flock

	mu        sync.Mutex // held while any file changes
	notebooks map[string]*notebook
}

// DefaultDir returns the workspace of the user who runs the program.
func DefaultDir() (string, error) {
	config, err := os.UserConfigDir()
	return filepath.Join(config, "ductus", "studio"), err
}

// Open creates the folder if need be, and keeps other studios out of it until Close.
func Open(dir string) (*Workspace, error) {
	for _, s := range []shelf{sampleShelf, handShelf, templateShelf, Word.shelf(), Rewrite.shelf(), Signature.shelf()} {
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
	return &Workspace{dir: dir, lock: lock, notebooks: map[string]*notebook{}}, nil
}

// Close lets another studio open the folder.
func (w *Workspace) Close() error { return w.lock.Close() }

// Dir returns the folder.
func (w *Workspace) Dir() string { return w.dir }

// plainName leaves out whatever has a meaning in a path, or in the name of a blend.
var plainName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[\pL\pN][\pL\pM\pN '’._-]{0,49}$`)
})

// CheckName returns an error unless a hand or a signer can have the name.
func CheckName(name string) error {
	if !plainName().MatchString(name) || !filepath.IsLocal(name) {
		return fmt.Errorf("%.60q cannot be a name; use up to 50 letters, digits, spaces and . ' _ -, starting with a letter or digit", name)
	}
	return nil
}

func (w *Workspace) path(s shelf, name string) (string, error) {
	if err := CheckName(name); err != nil {
		return "", err
	}
	return filepath.Join(w.dir, s.folder, name+s.extension), nil
}

// names lists, in order, the names that have a file on any of the shelves.
func (w *Workspace) names(shelves ...shelf) ([]string, error) {
	names := []string{}
	for _, s := range shelves {
		entries, err := os.ReadDir(filepath.Join(w.dir, s.folder))
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if name, ok := strings.CutSuffix(entry.Name(), s.extension); ok && CheckName(name) == nil {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

func (w *Workspace) save(s shelf, name string, fill func(io.Writer) error) error {
	path, err := w.path(s, name)
	if err != nil {
		return err
	}
	return atomicfile.Write(path, atomicfile.Private, fill)
}

// remove deletes the name's file, if it has one, from each shelf.
func (w *Workspace) remove(name string, shelves ...shelf) error {
	for _, s := range shelves {
		path, err := w.path(s, name)
		if err == nil {
			err = os.Remove(path)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
