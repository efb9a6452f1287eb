package service

import (
	"crypto/sha256"
	"maps"
	"time"
)

// A client that has lost an answer sends the same request again. Without a retry key that is a replay; with one, it gets
// the same answer and nothing is judged or counted twice. Someone who has captured a whole request can do the same,
// so only a signer's latest answer is kept, and not for long.
const retryWindow = 5 * time.Minute

const shortestRetryKey, longestRetryKey = 16, 128

// retry is the part of a request that allows it to be sent again.
type retry struct {
	RetryKey string `json:"retryKey,omitempty"`
}

// keptAnswer is what the last request about a signer was told.
type keptAnswer struct {
	request [sha256.Size]byte
	time    time.Time
	answer  any
}

func (r retry) checkKey() error {
	if length := len(r.RetryKey); length > 0 && (length < shortestRetryKey || length > longestRetryKey) {
		return Invalid.errorf(`"retryKey" has %d characters; give a new random text of %d to %d`, length, shortestRetryKey, longestRetryKey)
	}
	return nil
}

// once does the work, at the signer's desk, unless the request is a retry of one that has been answered.
func (c *call) once(d *desk, r retry, work func() (any, error)) (any, error) {
	if err := r.checkKey(); err != nil {
		return nil, err
	}
	name, now := c.event.Signer, c.now()
	maps.DeleteFunc(d.answers, func(_ string, kept keptAnswer) bool { return now.Sub(kept.time) > retryWindow })
	if kept, ok := d.answers[name]; ok && kept.request == c.digest {
		return kept.answer, c.store.Log(c.event.With("repeated"))
	}
	answer, err := work()
	if err != nil {
		return nil, err
	}
	if delete(d.answers, name); r.RetryKey != "" {
		if d.answers == nil {
			d.answers = map[string]keptAnswer{}
		}
		d.answers[name] = keptAnswer{c.digest, now, answer}
	}
	return answer, nil
}
