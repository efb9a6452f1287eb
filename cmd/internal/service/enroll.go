package service

import (
	"errors"
	"fmt"

	"github.com/ductus/ductus/cmd/internal/service/store"
	"github.com/ductus/ductus/verify"
)

func (c *call) enroll() (any, error) {
	var request enrollRequest
	name, err := c.read(&request)
	if err != nil {
		return nil, err
	}
	template, err := c.template(request.References)
	if err != nil {
		return nil, err
	}
	if template.TwoStyles() && !request.TwoStyles {
		return nil, TwoStyles.errorf("the signatures are in two styles, and may be two people's; leave out one style, or confirm that one person signs both ways")
	}
	template.Strictness = request.Strictness
	d := c.queue(name)
	defer d.Unlock()
	return c.once(d, request.retry, func() (any, error) {
		if stored, err := c.store.Namesake(name); err != nil {
			return nil, err
		} else if stored != "" && stored != name {
			return nil, Enrolled.errorf("%q is already enrolled; choose another name, or spell it so and ask to replace their template", stored)
		}
		replaced, err := c.store.Enroll(template, request.Replace, c.event)
		if errors.Is(err, store.ErrEnrolled) {
			return nil, Enrolled.errorf("%q is already enrolled; choose another name, or ask to replace their template", name)
		} else if err != nil {
			return nil, err
		}
		d.name, d.template = name, template
		return Enrolment{name, template.Kind(), len(request.References), replaced, template.Warnings()}, nil
	})
}

// check judges an enrolment that is under way, and stores nothing.
func (c *call) check() (any, error) {
	var request checkRequest
	name, err := c.read(&request)
	if err != nil {
		return nil, err
	}
	answer := checkAnswer{Misfits: []int{}}
	if len(request.References) > 0 {
		template, err := c.template(request.References)
		if err != nil {
			return nil, err
		}
		answer.Misfits, answer.TwoStyles = append(answer.Misfits, template.Misfits()...), template.TwoStyles()
	}
	answer.Enrolled, err = c.store.Namesake(name)
	return answer, err
}

func (c *call) template(given specimens) (*verify.Template, error) {
	references := make([]*verify.Signature, len(given))
	for i, reference := range given {
		var err error
		if references[i], err = c.signature(reference, fmt.Sprint("signature ", i+1)); err != nil {
			return nil, err
		}
	}
	template, err := verify.Enroll(references)
	if err != nil {
		return nil, Invalid.errorf("%v", err)
	}
	return template, nil
}
