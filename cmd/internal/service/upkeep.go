package service

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/ductus/ductus/cmd/internal/service/store"
)

// Backup copies the database into a file, whether or not a server is running, and returns how many signers it holds.
func (c Config) Backup(file string) (signers int, err error) {
	folder, _ := os.Stat(filepath.Dir(file))
	old, _ := os.Stat(file)
	isFile := func(path string) bool {
		info, _ := os.Stat(path)
		return os.SameFile(info, old)
	}
	if dir, _ := os.Stat(c.Dir); os.SameFile(dir, folder) || slices.ContainsFunc([]string{c.Database(), c.Key()}, isFile) {
		return 0, fmt.Errorf("%s is among the service's own files; keep the backup in another folder", file)
	}
	return store.Backup(c.Database(), file)
}

// Restore replaces the database by a backup. The server must be stopped.
func (c Config) Restore(file string) (store.Restored, error) {
	if err := c.makeDir(); err != nil {
		return store.Restored{}, err
	}
	return store.Restore(file, c.Database(), c.Key(), time.Now())
}

// RotateKey changes the database's key, and returns the file that now holds the old one. The server must be stopped.
func (c Config) RotateKey() (retired string, err error) {
	if _, err := os.Stat(c.Database()); err != nil {
		return "", err
	}
	db, err := store.Open(c.Database(), c.Key())
	if err != nil {
		return "", err
	}
	retired, err = db.RotateKey(c.Key(), time.Now())
	return retired, errors.Join(err, db.Close())
}

func (c Config) makeDir() error {
	if err := os.MkdirAll(c.Dir, 0o700); err != nil {
		return fmt.Errorf("%w; give another folder with --data", err)
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// checkNotLost refuses a folder that has been served from, but whose database has gone.
// A key that is kept elsewhere may have been made in advance, so it shows nothing by itself.
func (c Config) checkNotLost() error {
	used := exists(filepath.Join(c.Dir, filepath.Base(c.Key()))) || exists(Enroller.TokenFile(c.Dir))
	if used && exists(c.Key()) && !exists(c.Database()) {
		return store.LostError(c.Database(), c.Key())
	}
	return nil
}
