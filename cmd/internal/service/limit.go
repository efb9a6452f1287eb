package service

import (
	"errors"
	"math"
	"time"

	"github.com/ductus/ductus/cmd/internal/service/store"
)

// Limit bounds the guesses at one signer. Any attempt that is not accepted is a failure, and an accepted one clears them.
type Limit struct {
	Failures int           // in a row, that lock the signer
	Lockout  time.Duration // the first lock; each further failure doubles it, up to a day
}

// DefaultLimit allows 11 guesses in the first day, and then one a day.
func DefaultLimit() Limit { return Limit{Failures: 5, Lockout: 15 * time.Minute} }

const longestLockout = 24 * time.Hour

func (l Limit) check() error {
	if l.Failures < 1 || l.Lockout < time.Second || l.Lockout > longestLockout {
		return errors.New("the failure limit is out of range; give --max-failures of 1 or more, and --lockout from 1s to 24h")
	}
	return nil
}

// fail returns the failures after one more.
func (l Limit) fail(before store.Failures, now time.Time) store.Failures {
	after := store.Failures{Count: before.Count + 1}
	if excess := after.Count - l.Failures; excess >= 0 {
		after.LockedUntil = now.Add(time.Duration(min(math.Ldexp(float64(l.Lockout), excess), float64(longestLockout))))
	}
	return after
}

// refuseIfLocked returns nil if the signer may try now.
func refuseIfLocked(signer store.Status, now time.Time) error {
	if !now.Before(signer.LockedUntil) {
		return nil
	}
	seconds := int(math.Ceil(signer.LockedUntil.Sub(now).Seconds()))
	refusal := Locked.errorf("%q is locked after %d failed attempts; try again in %s, or have the signer unlocked",
		signer.Name, signer.Count, time.Duration(seconds)*time.Second)
	refusal.RetryAfter = seconds
	return refusal
}
