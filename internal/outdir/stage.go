package outdir

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/ductus/ductus/internal/atomicfile"
)

// stage is a run that gathers its files in a hidden folder, and moves them into place once all are written.
type stage struct {
	*lease
	folder, hidden string
}

func newStage(folder, scope string) (*stage, error) {
	l, err := acquire(folder, scope)
	if errors.Is(err, errBusy) {
		return nil, fmt.Errorf("%w %s; wait for it to end, or write somewhere else", err, filepath.Join(folder, scope))
	} else if err != nil {
		return nil, err
	}
	s := &stage{l, folder, staging(l.path)}
	if err := os.Mkdir(s.hidden, 0o700); err != nil {
		l.release()
		return nil, err
	}
	return s, nil
}

// shownError is an error whose message has the names that the user knows.
type shownError struct {
	cause   error
	message string
}

func (e shownError) Error() string { return e.message }
func (e shownError) Unwrap() error { return e.cause }

func (s *stage) show(err error) error {
	if err == nil || !strings.Contains(err.Error(), s.hidden) {
		return err
	}
	return shownError{err, strings.ReplaceAll(err.Error(), s.hidden, filepath.Clean(s.folder))}
}

// files returns the names of the gathered files, with slashes.
func (s *stage) files() (names []string, err error) {
	err = fs.WalkDir(os.DirFS(s.hidden), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	})
	return names, err
}

// publish removes the earlier run's files before it moves any of its own, so not even a kill leaves some of each.
// Between the two it calls cleared.
func (s *stage) publish(earlier, names []string, cleared func() error) error {
	held.Lock()
	defer held.Unlock()
	if s.lost() {
		return fmt.Errorf("another run of ductus took over %s while this one was paused; run this one again", s.folder)
	}
	for _, name := range names {
		if err := s.inheritMode(name); err != nil {
			return err
		}
	}
	for _, name := range earlier {
		if err := os.Remove(filepath.Join(s.folder, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if err := cleared(); err != nil {
		return err
	}
	for _, name := range names {
		if err := move(filepath.Join(s.hidden, name), filepath.Join(s.folder, name)); err != nil {
			return err
		}
	}
	return nil
}

// inheritMode sees to it that replacing a file never widens who can read it.
func (s *stage) inheritMode(name string) error {
	path := filepath.Join(s.folder, name)
	if old, err := os.Stat(path); err == nil {
		if !old.Mode().IsRegular() {
			return fmt.Errorf("cannot write %s: it is not an ordinary file; choose another name", path)
		}
		if made, err := os.Stat(filepath.Join(s.hidden, name)); err == nil && made.Mode()&^old.Mode() != 0 {
			_ = os.Chmod(filepath.Join(s.hidden, name), made.Mode()&old.Mode()) // some file systems have no modes
		}
	}
	return nil
}

// move copies where it cannot rename: through a link, or onto another disk.
func move(from, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return err
	}
	if _, notLink := os.Readlink(to); notLink != nil && os.Rename(from, to) == nil {
		return nil
	}
	file, err := os.Open(from)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	return atomicfile.Write(to, info.Mode().Perm(), func(w io.Writer) error {
		_, err := io.Copy(w, file)
		return err
	})
}
