package store

import (
	"crypto/hmac"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/ductus/ductus/cmd/internal/service/secret"
	"github.com/ductus/ductus/internal/atomicfile"
)

// Beside the key file stand the next key, while it is being changed, and the keys that it has replaced.
const (
	nextKey    = ".next"
	retiredKey = ".until-"
)

// timeInName is the layout of a time within a file's name.
const timeInName = "2006-01-02T150405.000Z"

func followLinks(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// fits reports whether a file holds the database's key, and if so starts to use it.
func (s *Store) fits(keyFile string) (bool, error) {
	key, err := secret.Read(keyFile)
	if errors.Is(err, fs.ErrNotExist) {
		return false, fmt.Errorf("the key %s is missing, and no template can be read without it; restore the key, or name it with --key", keyFile)
	} else if err != nil {
		return false, err
	}
	var digest []byte
	if err := s.db.QueryRow(`SELECT digest FROM key_check`).Scan(&digest); err != nil {
		return false, fmt.Errorf("the database is damaged: %w; restore it from a backup", err)
	}
	s.key = masterKey(key)
	return hmac.Equal(digest, s.key.digest()), nil
}

// loadKey also finishes a change of key that was cut short after the database had taken the next one.
func (s *Store) loadKey(path, keyFile string) error {
	if fits, err := s.fits(keyFile); fits || err != nil {
		return err
	}
	keyFile = followLinks(keyFile)
	if fits, _ := s.fits(keyFile + nextKey); fits {
		_, err := promoteNextKey(keyFile)
		return err
	}
	return fmt.Errorf("%s is not the key of %s; name the right one with --key", keyFile, path)
}

// loadAnyKey takes the current key or a retired one, whichever fits.
func (s *Store) loadAnyKey(keyFile string) (bool, error) {
	if fits, err := s.fits(keyFile); fits || err != nil {
		return fits, err
	}
	keyFile = followLinks(keyFile)
	entries, _ := os.ReadDir(filepath.Dir(keyFile))
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), filepath.Base(keyFile)+retiredKey) {
			if fits, err := s.fits(filepath.Join(filepath.Dir(keyFile), entry.Name())); fits || err != nil {
				return fits, err
			}
		}
	}
	return false, nil
}

// RotateKey encrypts everything under a new key, and returns the file that now holds the old one. At every moment one
// of the key files on the disk opens the database, and Open finds it.
func (s *Store) RotateKey(keyFile string, now time.Time) (retired string, err error) {
	keyFile = followLinks(keyFile)
	next, err := secret.Ensure(keyFile + nextKey)
	if err != nil {
		return "", err
	}
	if err := s.reseal(masterKey(next), Event{Time: now, Action: "rotate-key", Outcome: Done}); err != nil {
		return "", err
	}
	return promoteNextKey(keyFile)
}

func promoteNextKey(keyFile string) (retired string, err error) {
	old, err := secret.Read(keyFile)
	if err != nil {
		return "", err
	}
	retired = keyFile + retiredKey + time.Now().UTC().Format(timeInName)
	if err := atomicfile.Write(retired, atomicfile.Private, func(w io.Writer) error {
		_, err := fmt.Fprintln(w, old)
		return err
	}); err != nil {
		return "", err
	}
	defer atomicfile.SyncFolder(filepath.Dir(keyFile))
	return retired, os.Rename(keyFile+nextKey, keyFile)
}

// reseal opens every sealed value and seals it again under a key, in one transaction. Salts change too,
// so that no stray copy of a row opens with the old key.
func (s *Store) reseal(key masterKey, event Event) error {
	signers, err := s.Signers("", -1)
	if err != nil {
		return err
	}
	err = s.within(func(tx *sql.Tx) error {
		for _, signer := range signers {
			if err := resealSigner(tx, signer.Name, s.key, key); err != nil {
				return err
			}
		}
		return run(tx, do(`UPDATE key_check SET digest = ?`, key.digest()), event.insert())
	})
	if err == nil {
		s.key = key
	}
	return err
}

func resealSigner(tx *sql.Tx, name string, oldKey, newKey masterKey) error {
	var salt []byte
	if err := tx.QueryRow(`SELECT salt FROM signers WHERE name = ?`, name).Scan(&salt); err != nil {
		return err
	}
	from, errFrom := oldKey.sealer(name, salt)
	rand.Read(salt)
	to, errTo := newKey.sealer(name, salt)
	if err := errors.Join(errFrom, errTo); err != nil {
		return err
	}
	changes := []statement{do(`UPDATE signers SET salt = ? WHERE name = ?`, salt, name)}
	for table, use := range map[string]purpose{"templates": forTemplate, "fingerprints": forFingerprint} {
		more, err := collect(tx, do(`SELECT rowid, sealed FROM `+table+` WHERE signer = `+signerID, name), func(rows *sql.Rows) (statement, error) {
			var row int64
			var sealed []byte
			if err := rows.Scan(&row, &sealed); err != nil {
				return statement{}, err
			}
			plain, err := from.open(use, sealed)
			return do(`UPDATE `+table+` SET sealed = ? WHERE rowid = ?`, to.seal(use, plain), row), err
		})
		if err != nil {
			return err
		}
		changes = append(changes, more...)
	}
	return run(tx, changes...)
}
