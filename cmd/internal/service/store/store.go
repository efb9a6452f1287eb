// Package store keeps the verification service's signers and audit log in SQLite. Whatever is biometric is encrypted,
// and a change is on the disk before its method returns.
package store

import (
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
	patience      = "busy_timeout(5000)"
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
	lock, err := hold(path)
	if err != nil {
		return nil, err
	}
	// SQLite would make a file that everyone can read, and gives its logs the same mode.
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, atomicfile.Private)
	isNew := err == nil
	if isNew {
		_ = file.Close()
	} else if !errors.Is(err, fs.ErrExist) {
		return nil, errors.Join(err, lock.Unlock())
	}
	s, err := connect(path, "rw")
	if err != nil {
		return nil, errors.Join(err, lock.Unlock())
	}
	s.lock = lock
	if err := s.prepare(path, keyFile, isNew); err != nil {
		if err = errors.Join(err, s.Close()); isNew {
			_ = os.Remove(path) // or the next start would take it for a database that has been emptied
		}
		return nil, err
	}
	return s, nil
}

func hold(path string) (*flock.Flock, error) {
	lock := flock.New(path + ".lock")
	held, err := lock.TryLock()
	if err == nil && !held {
		err = fmt.Errorf("another ductus serve is using %s; stop it, or give another --data folder", path)
	}
	return lock, err
}

func fileURI(path string) string { return "file:" + url.PathEscape(path) }

// connect opens a file in SQLite's mode "ro" or "rw". On macOS, only fullfsync gets past the disk's own cache.
func connect(path, mode string) (*Store, error) {
	settings := url.Values{"mode": {mode}, "_pragma": {
		patience, "foreign_keys(1)", "secure_delete(1)", "synchronous(full)", "fullfsync(1)", "checkpoint_fullfsync(1)",
	}}
	db, err := sql.Open("sqlite", fileURI(path)+"?"+settings.Encode())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	return &Store{db: db}, nil
}

// LostError refuses to start afresh where a key shows that there was a database.
func LostError(path, keyFile string) error {
	return fmt.Errorf("%s is missing or empty, though its key is there; bring it back with ductus serve restore, "+
		"or move the key %s away to start with no signers", path, keyFile)
}

// Close releases the database.
func (s *Store) Close() error { return errors.Join(s.db.Close(), s.lock.Unlock()) }

// identify refuses a file that is neither empty nor a database that this release can read.
func (s *Store) identify(path string) (empty bool, err error) {
	var application, stored, tables int
	err = s.db.QueryRow(`SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version`).
		Scan(&application, &stored, &tables)
	switch {
	case err != nil:
		return false, fmt.Errorf("cannot read %s: %w; restore it from a backup, or give another --data folder", path, err)
	case tables > 0 && application != applicationID:
		return false, fmt.Errorf("%s is another program's database; give another --data folder", path)
	case stored > version:
		return false, fmt.Errorf("%s has version %d, and this release reads up to %d; update ductus", path, stored, version)
	}
	return tables == 0, nil
}

func (s *Store) prepare(path, keyFile string, isNew bool) error {
	empty, err := s.identify(path)
	if err != nil {
		return err
	}
	if empty {
		if _, err := os.Stat(keyFile); err == nil && !isNew {
			return LostError(path, keyFile)
		}
		return s.create(keyFile)
	}
	if err := s.loadKey(path, keyFile); err != nil {
		return err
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
	return errors.New("a backup or another program is reading the database, so deleted data stays in its log until that ends")
}

type statement struct {
	query string
	args  []any
}

func do(query string, args ...any) statement { return statement{query, args} }

func (s *Store) transact(statements ...statement) error {
	return s.within(func(tx *sql.Tx) error { return run(tx, statements...) })
}

func run(tx *sql.Tx, statements ...statement) error {
	for _, each := range statements {
		if _, err := tx.Exec(each.query, each.args...); err != nil {
			return err
		}
	}
	return nil
}

// within takes no context, so that a client cannot undo its failed attempt by hanging up.
func (s *Store) within(work func(*sql.Tx) error) error {
	tx, err := s.db.Begin()
	if err != nil {
		return err
	}
	if err := work(tx); err != nil {
		_ = tx.Rollback() // SQLite may have rolled back already
		return err
	}
	if err := tx.Commit(); err != nil {
		return err
	}
	// The log is emptied at once, so that after a kill the database's one file is whole, and no old log lies in wait for
	// a file that is copied over it. The log serves only to let a backup read meanwhile, so that is not waited for.
	_, _ = s.db.Exec(`PRAGMA busy_timeout(0); PRAGMA wal_checkpoint(truncate); PRAGMA ` + patience)
	return nil
}

// querier is a database or a transaction.
type querier interface {
	Query(query string, args ...any) (*sql.Rows, error)
}

// collect returns what scan makes of each row, in a slice that is never nil.
func collect[T any](from querier, q statement, scan func(*sql.Rows) (T, error)) ([]T, error) {
	rows, err := from.Query(q.query, q.args...)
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
