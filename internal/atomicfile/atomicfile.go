// Package atomicfile writes files that are either whole or absent.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// Modes for new files, before the umask.
const (
	Shared  fs.FileMode = 0o666
	Private fs.FileMode = 0o600
)

// Write streams what fill writes into a file beside path, then renames it over path.
// On any error, path is as it was. (renameio cannot stream on Windows.)
func Write(path string, mode fs.FileMode, fill func(io.Writer) error) (err error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if old, err := os.Stat(path); err == nil {
		if !old.Mode().IsRegular() {
			return fmt.Errorf("cannot write %s: it is not an ordinary file; choose another name", path)
		}
		mode &= old.Mode().Perm() // replacing a file never widens who can read it
	}
	temporary := filepath.Join(filepath.Dir(path), ".ductus-"+rand.Text()[:10]+".tmp")
	file, err := begin(temporary, mode)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w; choose a folder that exists and that you may write to", path, errors.Unwrap(err))
	}
	defer func() {
		if err != nil {
			discard(file)
			if failure := (*fs.PathError)(nil); errors.As(err, &failure) && failure.Path == temporary {
				err = &fs.PathError{Op: failure.Op, Path: path, Err: failure.Err} // the name that the user knows
			}
		}
		forget(file)
	}()
	buffered := bufio.NewWriterSize(file, 64<<10)
	if err := fill(buffered); err != nil {
		return err
	}
	if err := errors.Join(buffered.Flush(), file.Sync(), file.Close()); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return os.Rename(temporary, path)
}

// unfinished holds the temporary file of every Write under way.
var unfinished = struct {
	sync.Mutex
	files map[*os.File]bool
}{files: map[*os.File]bool{}}

func begin(path string, mode fs.FileMode) (*os.File, error) {
	unfinished.Lock()
	defer unfinished.Unlock()
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err == nil {
		unfinished.files[file] = true
	}
	return file, err
}

func forget(file *os.File) {
	unfinished.Lock()
	defer unfinished.Unlock()
	delete(unfinished.files, file)
}

func discard(file *os.File) {
	_ = file.Close() // Windows cannot remove an open file
	_ = os.Remove(file.Name())
}

// Abandon removes every temporary file, for a process that is about to end. No Write starts or returns after it.
func Abandon() {
	unfinished.Lock()
	for file := range unfinished.files {
		discard(file)
	}
}
