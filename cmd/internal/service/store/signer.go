package store

import (
	"crypto/rand"
	"database/sql"
	"errors"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/ductus/ductus/verify"
)

// Errors about who is enrolled.
var (
	ErrNoSigner = errors.New("no such signer")
	ErrEnrolled = errors.New("already enrolled")
)

// Status is what is known of a signer without the key.
type Status struct {
	Name     string    `json:"signer"`
	Enrolled time.Time `json:"enrolled"`
	Failures
}

// Failures counts a signer's attempts since the last that was accepted.
type Failures struct {
	Count       int       `json:"failures"`
	LockedUntil time.Time `json:"lockedUntil,omitzero"`
}

// Signer is an enrolled signer, as they stood when they were looked up.
type Signer struct {
	Status
	store  *Store
	sealer sealer
}

// signerID is the id of the signer whose name is the statement's first argument.
const signerID = `(SELECT id FROM signers WHERE name = ?)`

const statusColumns = `name, enrolled, failures, locked_until`

func (s *Status) fields() []any {
	return []any{&s.Name, (*instant)(&s.Enrolled), &s.Count, (*instant)(&s.LockedUntil)}
}

// Signer looks a signer up, or returns ErrNoSigner.
func (s *Store) Signer(name string) (*Signer, error) {
	signer := &Signer{store: s}
	var salt []byte
	err := s.db.QueryRow(`SELECT `+statusColumns+`, salt FROM signers WHERE name = ?`, name).Scan(append(signer.fields(), &salt)...)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, ErrNoSigner
	} else if err != nil {
		return nil, err
	}
	signer.sealer, err = s.key.sealer(name, salt)
	return signer, err
}

// Signers returns, in order, up to limit signers whose names sort after the given one.
func (s *Store) Signers(after string, limit int) ([]Status, error) {
	return collect(s.db, do(`SELECT `+statusColumns+` FROM signers WHERE name > ? ORDER BY name LIMIT ?`, after, limit),
		func(rows *sql.Rows) (status Status, err error) {
			err = rows.Scan(status.fields()...)
			return status, err
		})
}

// Namesake returns the name if it is enrolled, or else one that is and differs only in case, or else "".
func (s *Store) Namesake(name string) (string, error) {
	// SQLite knows the cases of ASCII alone, so it is left to match the rest by length.
	pattern := strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII || r == '%' {
			return '_'
		}
		return r
	}, name)
	alike, err := collect(s.db, do(`SELECT name FROM signers WHERE name LIKE ? ORDER BY name <> ?`, pattern, name),
		func(rows *sql.Rows) (other string, err error) {
			err = rows.Scan(&other)
			return other, err
		})
	if i := slices.IndexFunc(alike, func(other string) bool { return strings.EqualFold(other, name) }); i >= 0 {
		return alike[i], nil
	}
	return "", err
}

// Enroll stores the template of event.Signer, and reports whether it replaced one. Unless replace is set, that is
// ErrEnrolled. A replacement forgets the signer's failures, but not the signatures that have been seen.
func (s *Store) Enroll(template *verify.Template, replace bool, event Event) (replaced bool, err error) {
	name := event.Signer
	var row statement
	signer, err := s.Signer(name)
	switch {
	case errors.Is(err, ErrNoSigner):
		salt := make([]byte, saltBytes)
		rand.Read(salt)
		signer = &Signer{Status: Status{Name: name}}
		signer.sealer, err = s.key.sealer(name, salt)
		row = do(`INSERT INTO signers (name, enrolled, salt) VALUES (?, ?, ?)`, name, instant(event.Time), salt)
		event.Outcome = Done
	case err == nil && replace:
		row = do(`UPDATE signers SET enrolled = ?, failures = 0, locked_until = 0 WHERE name = ?`, instant(event.Time), name)
		replaced, event.Outcome = true, Replaced
	case err == nil:
		err = ErrEnrolled
	}
	if err != nil {
		return false, err
	}
	keep, err := signer.keep(template)
	if err != nil {
		return false, err
	}
	statements := []statement{row, keep, event.insert()}
	for _, reference := range template.References() {
		statements = append(statements, signer.remember(reference.Fingerprint()))
	}
	return replaced, s.transact(statements...)
}

// Template decrypts the signer's template.
func (s *Signer) Template() (*verify.Template, error) {
	var sealed []byte
	if err := s.store.db.QueryRow(`SELECT sealed FROM templates WHERE signer = `+signerID, s.Name).Scan(&sealed); err != nil {
		return nil, err
	}
	plain, err := s.sealer.open(forTemplate, sealed)
	if err != nil {
		return nil, err
	}
	return verify.DecodeTemplate(plain)
}

// Seen reports whether the fingerprint matches any signature that was enrolled or tried for this signer.
func (s *Signer) Seen(fingerprint verify.Fingerprint) (bool, error) {
	rows, err := s.store.db.Query(`SELECT sealed FROM fingerprints WHERE signer = `+signerID, s.Name)
	if err != nil {
		return false, err
	}
	defer rows.Close()
	var sealed []byte
	for rows.Next() {
		if err := rows.Scan(&sealed); err != nil {
			return false, err
		}
		earlier, err := s.sealer.open(forFingerprint, sealed)
		if err != nil {
			return false, err
		}
		if fingerprint.Matches(earlier) {
			return true, nil
		}
	}
	return false, rows.Err()
}

// Attempt records a signature that was tried, the failures that now stand, and the event: all of them or none.
func (s *Signer) Attempt(fingerprint verify.Fingerprint, failures Failures, event Event) error {
	return s.store.transact(s.remember(fingerprint), s.count(failures), event.insert())
}

// Unlock forgets the signer's failures.
func (s *Signer) Unlock(event Event) error {
	return s.store.transact(s.count(Failures{}), event.insert())
}

// Learn stores a template that has adapted.
func (s *Signer) Learn(template *verify.Template, event Event) error {
	keep, err := s.keep(template)
	if err != nil {
		return err
	}
	return s.store.transact(keep, event.insert())
}

// Delete erases the signer from the database's files. Only the audit log's entries stay.
func (s *Signer) Delete(event Event) error {
	if err := s.store.transact(do(`DELETE FROM signers WHERE name = ?`, s.Name), event.insert()); err != nil {
		return err
	}
	return s.store.purge()
}

func (s *Signer) keep(template *verify.Template) (statement, error) {
	plain, err := template.MarshalBinary()
	return do(`REPLACE INTO templates VALUES (`+signerID+`, ?)`, s.Name, s.sealer.seal(forTemplate, plain)), err
}

func (s *Signer) remember(fingerprint verify.Fingerprint) statement {
	return do(`INSERT INTO fingerprints VALUES (`+signerID+`, ?)`, s.Name, s.sealer.seal(forFingerprint, fingerprint))
}

func (s *Signer) count(failures Failures) statement {
	return do(`UPDATE signers SET failures = ?, locked_until = ? WHERE name = ?`, failures.Count, instant(failures.LockedUntil), s.Name)
}
