package store

import (
	"database/sql"
	"database/sql/driver"
	"fmt"
	"time"
)

// Event is an entry of the audit log. It has no place for a signature, a fingerprint or a score.
type Event struct {
	ID      int64     `json:"id"`
	Time    time.Time `json:"time"`
	Action  string    `json:"action"`
	Signer  string    `json:"signer"`
	Outcome string    `json:"outcome"` // Done, Replaced, a decision, or the code of a refusal
	Client  string    `json:"client"`  // the address that the request came from
}

// The outcomes of a change that was made.
const (
	Done     = "done"
	Replaced = "replaced"
)

// With returns the event with an outcome.
func (e Event) With(outcome string) Event {
	e.Outcome = outcome
	return e
}

func (e Event) insert() statement {
	return do(`INSERT INTO audit (time, action, signer, outcome, client) VALUES (?, ?, ?, ?, ?)`,
		instant(e.Time), e.Action, e.Signer, e.Outcome, e.Client)
}

// Log records an event that changed nothing.
func (s *Store) Log(event Event) error { return s.transact(event.insert()) }

// Events returns, oldest first, up to limit events that follow the one with the given ID.
func (s *Store) Events(after int64, limit int) ([]Event, error) {
	return collect(s.db, do(`SELECT id, time, action, signer, outcome, client FROM audit WHERE id > ? ORDER BY id LIMIT ?`, after, limit),
		func(rows *sql.Rows) (e Event, err error) {
			err = rows.Scan(&e.ID, (*instant)(&e.Time), &e.Action, &e.Signer, &e.Outcome, &e.Client)
			return e, err
		})
}

// instant is a time as it is stored: Unix milliseconds, and 0 for the zero time.
type instant time.Time

func (i instant) Value() (driver.Value, error) {
	if time.Time(i).IsZero() {
		return int64(0), nil
	}
	return time.Time(i).UnixMilli(), nil
}

func (i *instant) Scan(value any) error {
	milliseconds, ok := value.(int64)
	if !ok {
		return fmt.Errorf("a stored time is a %T", value)
	}
	if *i = (instant{}); milliseconds != 0 {
		*i = instant(time.UnixMilli(milliseconds).UTC())
	}
	return nil
}
