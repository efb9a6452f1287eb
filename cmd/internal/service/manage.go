package service

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/ductus/ductus/cmd/internal/service/store"
	"github.com/ductus/ductus/verify"
)

func (c *call) enroll() (any, error) {
	var request enrollRequest
	name, err := c.read(&request)
	if err != nil {
		return nil, err
	}
	template, err := c.template(request)
	if err != nil {
		return nil, err
	}
	d := c.queue(name)
	defer d.Unlock()
	replaced, err := c.store.Enroll(template, request.Replace, c.event)
	if errors.Is(err, store.ErrEnrolled) {
		return nil, Enrolled.errorf("%q is already enrolled; choose another name, or ask to replace their template", name)
	} else if err != nil {
		return nil, err
	}
	d.name, d.template = name, template
	return Enrolment{name, template.Kind(), len(request.References), replaced, template.Warnings()}, nil
}

func (c *call) template(request enrollRequest) (*verify.Template, error) {
	references := make([]*verify.Signature, len(request.References))
	for i, reference := range request.References {
		var err error
		if references[i], err = c.signature(reference, fmt.Sprint("signature ", i+1)); err != nil {
			return nil, err
		}
	}
	template, err := verify.Enroll(references)
	if err != nil {
		return nil, Invalid.errorf("%v", err)
	}
	template.Strictness = request.Strictness
	return template, nil
}

func (c *call) delete() (any, error) { return c.change((*store.Signer).Delete) }

func (c *call) unlock() (any, error) { return c.change((*store.Signer).Unlock) }

func (c *call) change(apply func(*store.Signer, store.Event) error) (any, error) {
	name, err := c.read(new(subject))
	if err != nil {
		return nil, err
	}
	return subject{name}, c.withSigner(name, func(d *desk, signer *store.Signer) error {
		d.clear()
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
