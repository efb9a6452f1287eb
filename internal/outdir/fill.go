package outdir

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ductus/ductus/internal/atomicfile"
	"github.com/ductus/ductus/internal/filename"
)

// Fill writes a run's files into a folder, which it makes if need be. The function fill writes them, subfolders and
// all, into the empty folder that it is given. If it fails, or the run is refused, the folder is as it was.
//
// A run may replace an earlier run whole. It is refused if it would leave one of that run's files among its own, or if
// the folder holds a file of a kind that it writes which Ductus did not put there, or which has been changed since.
//
// Planned, which may be nil, names the files in advance, so that a refusal comes before the work and not after it.
// It need not name their later pages.
func Fill(folder string, planned []string, fill func(dir string) error) (err error) {
	if _, absent := os.Stat(folder); absent != nil {
		defer func() {
			if err != nil {
				_ = os.Remove(folder) // only if it is still empty
			}
		}()
	}
	if err := makeFolder(folder); err != nil {
		return err
	}
	s, err := newStage(folder, wholeFolder)
	if err != nil {
		return err
	}
	defer s.release()
	atomicfile.Sweep(folder)
	earlier, err := readLedger(folder)
	if err != nil {
		return err
	}
	if planned != nil {
		if err := earlier.admit(folder, planned, filename.FirstPage); err != nil {
			return err
		}
	}
	if err := fill(s.hidden); err != nil {
		return s.show(err)
	}
	return s.show(s.replace(earlier))
}

func (s *stage) replace(earlier ledger) error {
	names, err := s.files()
	if err != nil || names == nil {
		return err
	}
	if err := earlier.admit(s.folder, names, path.Clean); err != nil {
		return err
	}
	made, err := newLedger(s.hidden, names)
	if err != nil {
		return err
	}
	return s.publish(slices.Collect(maps.Keys(earlier)), names, func() error { return made.save(s.folder) })
}

// admit says why the files called names may not replace the ledger's. An earlier file counts as replaced if its
// successor is among them.
func (l ledger) admit(folder string, names []string, successor func(name string) string) error {
	written, kinds, subfolders := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, name := range names {
		written[name] = true
		kinds[kindOf(name)] = true
		if top, _, nested := strings.Cut(name, "/"); nested {
			subfolders[top] = true
		}
	}
	for _, name := range slices.Sorted(maps.Keys(l)) {
		switch sum, err := checksum(filepath.Join(folder, name)); {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return err
		case !written[successor(name)]:
			return fmt.Errorf("%s holds %s from an earlier run, which would be left among this run's files; delete that run's files, or choose another folder", folder, name)
		case sum != l[name]:
			return fmt.Errorf("%s has been changed since ductus wrote it; move it away, or choose another folder", filepath.Join(folder, name))
		}
	}
	return fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		top, _, _ := strings.Cut(name, "/")
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && !subfolders[top]:
			return fs.SkipDir
		case !entry.IsDir() && l[name] == "" && kinds[kindOf(name)] && !isClutter(entry.Name()):
			return fmt.Errorf("%s holds %s, which this run would replace or be mixed with; move it away, or choose a new folder", folder, name)
		}
		return nil
	})
}

// kindOf is a file's extension, and whether it lies in a subfolder.
func kindOf(name string) string {
	if strings.Contains(name, "/") {
		return "/" + strings.ToLower(path.Ext(name))
	}
	return strings.ToLower(path.Ext(name))
}
