package service

import (
	"cmp"
	"errors"

	"github.com/ductus/ductus/cmd/internal/service/store"
	"github.com/ductus/ductus/verify"
)

func (c *call) verify() (any, error) {
	var request verifyRequest
	name, err := c.read(&request)
	if err != nil {
		return nil, err
	}
	probe, err := c.signature(request.Signature, "the signature")
	if err != nil {
		return nil, err
	}
	var answer any
	err = c.withSigner(name, func(d *desk, signer *store.Signer) (err error) {
		answer, err = c.once(d, request.retry, func() (any, error) { return c.judge(d, signer, probe) })
		return err
	})
	return answer, err
}

// judge returns a decision only once the attempt is on the disk, so that no crash or full disk gives a free guess.
func (c *call) judge(d *desk, signer *store.Signer, probe *verify.Signature) (verdict, error) {
	now := c.now()
	if lock := lockOf(signer.Name, signer.Failures, now); lock != nil {
		return verdict{}, lock
	}
	template, err := d.load(signer)
	if err != nil {
		return verdict{}, err
	}
	if located, err := template.Locate(probe); err == nil && located.Kind() == probe.Kind() {
		probe = located // so that a copy is recognised on any document
	}
	result, err := template.Verify(probe, verify.Options{})
	if err != nil {
		return verdict{}, Invalid.errorf("%v", err)
	}
	fingerprint := probe.Fingerprint()
	replayed, err := signer.Seen(fingerprint)
	if err != nil {
		return verdict{}, err
	}
	failures, outcome := c.config.Limit.fail(signer.Failures, now), string(result.Decision)
	if replayed {
		outcome = string(Replay)
	} else if result.Decision == verify.Genuine {
		failures = store.Failures{}
	}
	if err := signer.Attempt(fingerprint, failures, c.event.With(outcome)); err != nil {
		return verdict{}, err
	}
	answer := verdict{Decision: result.Decision}
	if lock := lockOf(signer.Name, failures, now); lock != nil {
		answer.RetryAfter, answer.Message = lock.RetryAfter, lock.Message
	}
	if replayed {
		c.logged = true
		refusal := Replay.errorf("%.300s is a copy of one that was given before; %s", probe.Source, cmp.Or(answer.Message, "sign again"))
		refusal.RetryAfter = answer.RetryAfter
		return verdict{}, refusal
	}
	if answer.Decision == verify.Genuine && c.config.Learn {
		// Only high scores are learned from, so the time that it takes must not delay the answer.
		c.after = func() error { return c.learn(signer.Name, probe) }
	}
	return answer, nil
}

// learn offers an accepted signature to the template as it now stands, which judges it afresh.
func (c *call) learn(name string, probe *verify.Signature) error {
	err := c.withSigner(name, func(d *desk, signer *store.Signer) error {
		template, err := d.load(signer)
		if err != nil {
			return err
		}
		adapted, learned, err := template.Adapt(probe)
		if !learned {
			return err
		}
		event := c.event.With(store.Done)
		event.Action = "learn"
		if err := signer.Learn(adapted, event); err != nil {
			return err
		}
		d.template = adapted
		return nil
	})
	if _, deleted := errors.AsType[*Refusal](err); deleted {
		return nil
	}
	return err
}
