package service

import (
	"errors"
	"fmt"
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

// lockOf describes a signer's lock, or returns nil if they may try now.
func lockOf(name string, failures store.Failures, now time.Time) *Refusal {
	if !now.Before(failures.LockedUntil) {
		return nil
	}
	seconds := int(math.Ceil(failures.LockedUntil.Sub(now).Seconds()))
	refusal := Locked.errorf("%q is locked after %s; try again in %s, or ask whoever enrols signers to lift the lock",
		name, counted(failures.Count, "failed attempt"), inWords(seconds))
	refusal.RetryAfter = seconds
	return refusal
}

// inWords rounds a wait up to a unit that people use.
func inWords(seconds int) string {
	switch minutes := (seconds + 59) / 60; {
	case seconds < 60:
		return counted(seconds, "second")
	case minutes < 120:
		return counted(minutes, "minute")
	default:
		return counted((minutes+59)/60, "hour")
	}
}

func counted(count int, thing string) string {
	if count == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", count, thing)
}
