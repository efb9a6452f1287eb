// Package atomicfile writes files that are either whole or absent.
package atomicfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// Modes for new files, before the umask. Whatever lets someone write or sign as a person is Private.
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
	file, err := begin(path, mode)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w; choose a folder that exists and that you may write to", path, errors.Unwrap(err))
	}
	defer func() {
		if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Path == file.Name() {
			err = &fs.PathError{Op: failure.Op, Path: path, Err: failure.Err} // the name that the user knows
		}
		end(file, err != nil)
	}()
	buffered := bufio.NewWriterSize(file, 64<<10)
	if err := fill(buffered); err != nil {
		return err
	}
	if err := errors.Join(buffered.Flush(), file.Sync()); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	if runtime.GOOS == "windows" { // it cannot rename an open file; elsewhere the file keeps its lock to the last
		_ = file.Close()
	}
	return os.Rename(file.Name(), path)
}

// SyncFolder makes the names in a folder outlast a power cut, on systems that can.
func SyncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}
