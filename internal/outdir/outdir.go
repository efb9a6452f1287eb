// Package outdir holds the one rule for output of more than one file: it never mixes two runs, never replaces what
// the user did not name, is safe against a second run at the same time, and clears what a killed run left.
//
// Fill writes a folder, and FillBeside a named file with its companions. Both publish only a run that is complete.
// A run that is too long to start again uses Claim and Lock, and writes in place.
package outdir

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ductus/ductus/internal/atomicfile"
)

// Lock makes the folder if need be, and holds it until unlock is called. While another run holds it, Lock waits,
// and first calls waiting unless that is nil.
func Lock(ctx context.Context, folder string, waiting func()) (unlock func(), err error) {
	if err := makeFolder(folder); err != nil {
		return nil, err
	}
	l, err := await(ctx, folder, func() bool {
		if waiting != nil {
			waiting()
			waiting = nil
		}
		return true
	})
	if err != nil {
		return nil, err
	}
	atomicfile.Sweep(folder)
	return l.release, nil
}

// Claim makes sure that a folder has the file called record, which says whose run the folder holds. It writes the
// file into a new or empty folder, leaves one that is there, and refuses any other folder. Of runs that start together
// only one writes it, so each must read it afterwards to see whether it is its own.
func Claim(ctx context.Context, folder, record string, fill func(io.Writer) error) error {
	if err := makeFolder(folder); err != nil {
		return err
	}
	path := filepath.Join(folder, record)
	unclaimed := func() bool {
		_, err := os.Stat(path)
		return err != nil
	}
	if !unclaimed() {
		return nil
	}
	l, err := await(ctx, folder, unclaimed)
	if errors.Is(err, errBusy) {
		return nil
	} else if err != nil {
		return err
	}
	defer l.release()
	atomicfile.Sweep(folder)
	entries, err := os.ReadDir(folder)
	if err != nil || !unclaimed() {
		return err
	}
	if i := slices.IndexFunc(entries, func(entry fs.DirEntry) bool { return !isClutter(entry.Name()) }); i >= 0 {
		return fmt.Errorf("%s holds other files, such as %s; choose a new or empty folder", folder, entries[i].Name())
	}
	return atomicfile.Write(path, atomicfile.Shared, fill)
}

// isClutter tells what systems and Ductus itself keep in a folder from what a user would call its content.
func isClutter(name string) bool {
	return strings.HasPrefix(name, ".ductus") || strings.HasPrefix(name, "._") || strings.HasPrefix(name, ".nfs") ||
		slices.Contains([]string{"lost+found", ".DS_Store", "Thumbs.db", "desktop.ini"}, name)
}

func makeFolder(folder string) error {
	if folder == "-" {
		return errors.New("a folder of files cannot go to standard output; name a folder")
	}
	return os.MkdirAll(folder, 0o777)
}
