// Package store keeps the verification service's signers and audit log in SQLite. Whatever is biometric is encrypted,
// and a change is on the disk before its method returns.
package store

import (
	"crypto/hmac"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"

	"github.com/gofrs/flock"
	_ "modernc.org/sqlite" // registers the driver

	"github.com/ductus/ductus/cmd/internal/service/secret"
	"github.com/ductus/ductus/internal/atomicfile"
)

const (
	applicationID = 0x44756374 // "Duct"
	version       = 1
	pageSize      = 4096
)

// Times are Unix milliseconds.
const schema = `
CREATE TABLE key_check (digest BLOB NOT NULL) STRICT;
CREATE TABLE signers (
	id           INTEGER PRIMARY KEY,
	name         TEXT NOT NULL UNIQUE,
	enrolled     INTEGER NOT NULL,
	failures     INTEGER NOT NULL DEFAULT 0,
	locked_until INTEGER NOT NULL DEFAULT 0,
	salt         BLOB NOT NULL
) STRICT;
CREATE TABLE templates (
	signer INTEGER PRIMARY KEY REFERENCES signers ON DELETE CASCADE,
	sealed BLOB NOT NULL
) STRICT;
CREATE TABLE fingerprints (
	signer INTEGER NOT NULL REFERENCES signers ON DELETE CASCADE,
	sealed BLOB NOT NULL
) STRICT;
CREATE INDEX fingerprints_by_signer ON fingerprints (signer);
CREATE TABLE audit (
	id      INTEGER PRIMARY KEY,
	time    INTEGER NOT NULL,
	action  TEXT NOT NULL,
	signer  TEXT NOT NULL,
	outcome TEXT NOT NULL,
	client  TEXT NOT NULL
) STRICT;`

// Store is an open database. It is safe for concurrent use, but callers take turns on any one signer.
type Store struct {
	db   *sql.DB
	lock *flock.Flock
	key  masterKey
}

// Open opens the database with the key in keyFile, and holds it against other processes. A new database is given a new
// key if that file does not exist.
func Open(path, keyFile string) (*Store, error) {
	lock := flock.New(path + ".lock")
	if held, err := lock.TryLock(); err != nil {
		return nil, err
	} else if !held {
		return nil, fmt.Errorf("another ductus serve is using %s; stop it, or give another --data folder", path)
	}
	// SQLite would make a file that everyone can read, and gives its logs the same mode.
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, atomicfile.Private)
	if err != nil {
		return nil, errors.Join(err, lock.Unlock())
	}
	_ = file.Close()
	settings := url.Values{"_pragma": {"busy_timeout(5000)", "foreign_keys(1)", "secure_delete(1)", "synchronous(full)"}}
	db, err := sql.Open("sqlite", "file:"+url.PathEscape(path)+"?"+settings.Encode())
	if err != nil {
		return nil, errors.Join(err, lock.Unlock())
	}
	db.SetMaxOpenConns(1)
	s := &Store{db: db, lock: lock}
	if err := s.prepare(path, keyFile); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Close releases the database.
func (s *Store) Close() error { return errors.Join(s.db.Close(), s.lock.Unlock()) }

func (s *Store) prepare(path, keyFile string) error {
	var application, stored, tables int
	err := s.db.QueryRow(`SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version`).
		Scan(&application, &stored, &tables)
	switch {
	case err != nil:
		return fmt.Errorf("cannot read %s: %w; restore it from a backup, or give another --data folder", path, err)
	case tables == 0:
		return s.create(keyFile)
	case application != applicationID:
		return fmt.Errorf("%s is another program's database; give another --data folder", path)
	case stored > version:
		return fmt.Errorf("%s has version %d, and this release reads up to %d; update ductus", path, stored, version)
	}
	key, err := secret.Read(keyFile)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("the key %s is missing, and %s cannot be read without it; restore the key, or name it with --key", keyFile, path)
	} else if err != nil {
		return err
	}
	s.key = masterKey(key)
	var digest []byte
	if err := s.db.QueryRow(`SELECT digest FROM key_check`).Scan(&digest); err != nil {
		return fmt.Errorf("%s is damaged: %w; restore it from a backup", path, err)
	}
	if !hmac.Equal(digest, s.key.digest()) {
		return fmt.Errorf("%s is not the key of %s; name the right one with --key", keyFile, path)
	}
	// A backup may have another journal mode, and a crash may have come between a deletion and its purge.
	_, err = s.db.Exec(`PRAGMA journal_mode = wal; PRAGMA wal_checkpoint(truncate)`)
	return err
}

func (s *Store) create(keyFile string) error {
	key, err := secret.Ensure(keyFile)
	if err != nil {
		return err
	}
	s.key = masterKey(key)
	if _, err := s.db.Exec(fmt.Sprintf(`PRAGMA page_size = %d; PRAGMA journal_mode = wal`, pageSize)); err != nil {
		return err
	}
	return s.transact(
		statement{query: fmt.Sprintf(`PRAGMA application_id = %d; PRAGMA user_version = %d; %s`, applicationID, version, schema)},
		do(`INSERT INTO key_check VALUES (?)`, s.key.digest()))
}

// purge empties the write-ahead log, which holds earlier copies of the pages that secure_delete has zeroed.
func (s *Store) purge() error {
	var busy, logged, moved int
	if err := s.db.QueryRow(`PRAGMA wal_checkpoint(truncate)`).Scan(&busy, &logged, &moved); err != nil || busy == 0 {
		return err
	}
	return errors.New("another program is reading the database, so deleted data stays in its log; close that program, and restart")
}

type statement struct {
	query string
	args  []any
}

func do(query string, args ...any) statement { return statement{query, args} }

// transact takes no context, so that a client cannot undo its failed attempt by hanging up.
func (s *Store) transact(statements ...statement) error {
	tx, err := s.db.Begin()
	if err != nil {
		return err
	}
	for _, each := range statements {
		if _, err := tx.Exec(each.query, each.args...); err != nil {
			_ = tx.Rollback() // SQLite may have rolled back already
			return err
		}
	}
	return tx.Commit()
}

// collect returns what scan makes of each row, in a slice that is never nil.
func collect[T any](s *Store, q statement, scan func(*sql.Rows) (T, error)) ([]T, error) {
	rows, err := s.db.Query(q.query, q.args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	all := []T{}
	for rows.Next() {
		item, err := scan(rows)
		if err != nil {
			return nil, err
		}
		all = append(all, item)
	}
	return all, rows.Err()
}
