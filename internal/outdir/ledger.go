package outdir

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ductus/ductus/internal/atomicfile"
	"github.com/ductus/ductus/internal/limited"
)

// ledgerName is the file in which a folder lists its last run, in the format of sha256sum.
const ledgerName = ".ductus.sha256"

// ledger gives the checksum of each file of a run, by its name within the folder.
type ledger map[string]string

func newLedger(folder string, names []string) (l ledger, err error) {
	l = ledger{}
	for _, name := range names {
		if l[name], err = checksum(filepath.Join(folder, name)); err != nil {
			return nil, err
		}
	}
	return l, nil
}

func readLedger(folder string) (ledger, error) {
	data, err := limited.ReadFile(filepath.Join(folder, ledgerName), 1<<30, "choose another folder")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	l := ledger{}
	for line := range strings.Lines(string(data)) {
		if sum, name, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "  "); filepath.IsLocal(name) {
			l[name] = sum
		}
	}
	return l, nil
}

func (l ledger) save(folder string) error {
	return atomicfile.Write(filepath.Join(folder, ledgerName), atomicfile.Shared, func(w io.Writer) error {
		for _, name := range slices.Sorted(maps.Keys(l)) {
			if _, err := fmt.Fprintf(w, "%s  %s\n", l[name], name); err != nil {
				return err
			}
		}
		return nil
	})
}

func checksum(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return fmt.Sprintf("%x", hash.Sum(nil)), err
}
