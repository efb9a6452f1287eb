package service

import (
	"cmp"
	"strconv"
	"time"

	"github.com/ductus/ductus/cmd/internal/service/store"
)

func (c *call) delete() (any, error) { return c.change((*store.Signer).Delete) }

func (c *call) unlock() (any, error) { return c.change((*store.Signer).Unlock) }

func (c *call) change(apply func(*store.Signer, store.Event) error) (any, error) {
	name, err := c.read(new(subject))
	if err != nil {
		return nil, err
	}
	return subject{name}, c.withSigner(name, func(d *desk, signer *store.Signer) error {
		d.forget(name)
		return apply(signer, c.event.With(store.Done))
	})
}

func (c *call) signers() (any, error) {
	signers, err := c.store.Signers(c.request.URL.Query().Get("after"), pageLength)
	for i := range signers {
		if !c.event.Time.Before(signers[i].LockedUntil) {
			signers[i].LockedUntil = time.Time{}
		}
	}
	return signersAnswer{signers}, err
}

func (c *call) audit() (any, error) {
	after, err := strconv.ParseInt(cmp.Or(c.request.URL.Query().Get("after"), "0"), 10, 64)
	if err != nil {
		return nil, Invalid.errorf(`"after" is not a whole number; give the id of the last event that you have`)
	}
	events, err := c.store.Events(after, pageLength)
	return auditAnswer{events}, err
}
