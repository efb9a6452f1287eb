package outdir

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
)

// Companions describes the files that Ductus names after the one that the user named, such as its later pages.
// The zero value is none.
type Companions struct {
	Match func(name string) bool // whether a name, without its folder, is one of theirs
	Mark  string                 // what each that Ductus wrote holds in its first 4 KB
	Sure  []string               // those that the run is sure to write, so that a refusal comes before the work
}

// FillBeside writes the file at path together with its companions. The function fill writes the file at the path that
// it is given, and the companions beside that. If it fails, or the run is refused, nothing changes.
//
// The companions of an earlier run go with the file that they belonged to. A run is refused if it would replace
// a file that only has a companion's name.
func FillBeside(path string, companions Companions, fill func(path string) error) error {
	folder, named := filepath.Dir(path), filepath.Base(path)
	s, err := newStage(folder, named)
	if err != nil {
		return err
	}
	defer s.release()
	if err := companions.admit(folder, named, companions.Sure); err != nil {
		return err
	}
	if err := fill(filepath.Join(s.hidden, named)); err != nil {
		return s.show(err)
	}
	names, err := s.files()
	if err != nil {
		return err
	}
	if err := companions.admit(folder, named, names); err != nil {
		return err
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	var earlier []string
	for _, entry := range entries {
		if name := entry.Name(); name != named && companions.Match != nil && companions.Match(name) && companions.marks(filepath.Join(folder, name)) {
			earlier = append(earlier, name)
		}
	}
	// The named file goes first, so that no new companion ever stands beside the old one.
	if i := slices.Index(names, named); i > 0 {
		names[0], names[i] = names[i], names[0]
	}
	return s.show(s.publish(earlier, names, func() error { return nil }))
}

func (c Companions) admit(folder, named string, names []string) error {
	for _, name := range names {
		path := filepath.Join(folder, name)
		if _, err := os.Lstat(path); err == nil && name != named && !c.marks(path) {
			return fmt.Errorf("%s goes with %s, but another file has that name; move it away, or choose another name", path, named)
		}
	}
	return nil
}

func (c Companions) marks(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head := make([]byte, 4<<10)
	n, _ := io.ReadFull(file, head)
	return bytes.Contains(head[:n], []byte(c.Mark))
}
