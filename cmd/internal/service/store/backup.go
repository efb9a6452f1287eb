package store

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/ductus/ductus/cmd/internal/service/secret"
	"github.com/ductus/ductus/internal/atomicfile"
	"github.com/ductus/ductus/internal/outdir"
)

// Backup copies the database, as it stands at one moment, into one file, and returns how many signers that holds.
// A server may be using the database, or may have been killed. It needs no key, and the copy stays encrypted.
func Backup(path, file string) (signers int, err error) {
	defer atomicfile.SyncFolder(filepath.Dir(file))
	err = outdir.FillBeside(file, outdir.Companions{}, func(staged string) (err error) {
		signers, err = snapshot(path, staged)
		return err
	})
	return signers, err
}

// snapshot copies a sound database, with whatever its log holds, into a new file.
func snapshot(path, file string) (signers int, err error) {
	if _, err := os.Stat(path); err != nil {
		return 0, err
	}
	source, err := connect(path, "ro")
	if err != nil {
		return 0, err
	}
	defer source.db.Close()
	if empty, err := source.identify(path); err != nil || empty {
		return 0, cmp.Or(err, fmt.Errorf("%s is empty; give the service's database, or a backup of it", path))
	}
	made, err := os.OpenFile(file, os.O_WRONLY|os.O_CREATE|os.O_EXCL, atomicfile.Private)
	if err != nil {
		return 0, err
	}
	defer made.Close()
	if _, err := source.db.Exec(`VACUUM INTO ?`, fileURI(file)); err != nil {
		return 0, fmt.Errorf("cannot copy %s: %w", path, err)
	}
	copied, err := connect(file, "ro")
	if err != nil {
		return 0, err
	}
	defer copied.db.Close()
	var verdict string
	err = copied.db.QueryRow(`SELECT *, (SELECT count(*) FROM signers) FROM pragma_integrity_check LIMIT 1`).Scan(&verdict, &signers)
	if err != nil || verdict != "ok" {
		return 0, fmt.Errorf("%s is damaged: %w; use an earlier backup", path, cmp.Or(err, errors.New(verdict)))
	}
	return signers, made.Sync()
}

// Restored says what Restore did.
type Restored struct {
	Signers  int
	SetAside string // the file that holds the database that was replaced, if there was one
}

// Restore makes a backup the database, once every signer in it has been seen to decrypt. A backup from before a change
// of key is brought under the current one. No server may be using the database.
func Restore(file, path, keyFile string, now time.Time) (done Restored, err error) {
	lock, err := hold(path)
	if err != nil {
		return done, err
	}
	defer lock.Close()
	defer atomicfile.SyncFolder(filepath.Dir(path))
	err = outdir.FillBeside(path, outdir.Companions{}, func(staged string) (err error) {
		if done.Signers, err = snapshot(file, staged); err != nil {
			return err
		}
		if err := adopt(staged, file, keyFile, now); err != nil {
			return err
		}
		done.SetAside, err = setAside(path, now)
		return err
	})
	return done, err
}

// adopt seals the copy of a backup under the current key.
func adopt(staged, file, keyFile string, now time.Time) error {
	s, err := connect(staged, "rw")
	if err != nil {
		return err
	}
	defer s.db.Close()
	if fits, err := s.loadAnyKey(keyFile); err != nil || !fits {
		return cmp.Or(err, fmt.Errorf("neither %s nor an earlier key beside it is the key of %s; name the right one with --key", keyFile, file))
	}
	key, err := secret.Read(keyFile)
	if err != nil {
		return err
	}
	return s.reseal(masterKey(key), Event{Time: now, Action: "restore", Outcome: Done})
}

// setAside takes the logs away with the database, or SQLite would play them over its successor.
func setAside(path string, now time.Time) (aside string, err error) {
	name := strings.TrimSuffix(path, ".db") + "-until-" + now.UTC().Format(timeInName) + ".db"
	for _, suffix := range []string{"", "-wal", "-shm", "-journal"} {
		if err := os.Rename(path+suffix, name+suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		} else if err == nil && suffix == "" {
			aside = name
		}
	}
	return aside, nil
}
