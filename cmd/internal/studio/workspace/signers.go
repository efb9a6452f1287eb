package workspace

import (
	"slices"

	"github.com/ductus/ductus/verify"
)

// ReferenceID names a reference by its shape.
func ReferenceID(reference *verify.Signature) string { return digest(reference.Fingerprint()) }

// Template returns a signer's template, or nil if they have no references.
func (w *Workspace) Template(id string) (*verify.Template, error) {
	name, err := w.Name(Signers, id)
	if err != nil {
		return nil, err
	}
	return w.template(name)
}

func (w *Workspace) template(name string) (*verify.Template, error) {
	if !w.stamp(templateShelf, name).exists() {
		return nil, nil
	}
	return verify.Open(w.path(templateShelf, name))
}

// relabelTemplate puts a signer's name into their template, where identifying reads it.
func (w *Workspace) relabelTemplate(name string) error {
	template, err := w.template(name)
	if template == nil || template.Name == name {
		return err
	}
	template.Name = name
	return template.Save(w.path(templateShelf, name))
}

// ReviseReferences replaces a signer's references with what edit makes of their list. If approve is not nil, it may
// refuse the new template. The old one is nil for a signer without references.
func (w *Workspace) ReviseReferences(
	id string, edit func([]*verify.Signature) ([]*verify.Signature, error), approve func(old, revised *verify.Template) error,
) (Undo, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	name, err := w.name(Signers, id)
	if err != nil {
		return nil, err
	}
	old, err := w.template(name)
	if err != nil {
		return nil, err
	}
	var before []*verify.Signature
	if old != nil {
		before = old.References()
	}
	after, err := edit(slices.Clone(before))
	if err != nil {
		return nil, err
	}
	if len(after) == 0 {
		err = w.remove(name, templateShelf)
	} else {
		after, err = w.enroll(name, old, after, approve)
	}
	if err != nil {
		return nil, err
	}
	w.touch(id)
	revert := reverter(before, after, ReferenceID, ReferenceID)
	return func() error {
		_, err := w.ReviseReferences(id, revert, nil)
		return err
	}, nil
}

// enroll saves a template of the references, and returns them as the file holds them, which is what their IDs come from.
func (w *Workspace) enroll(
	name string, old *verify.Template, references []*verify.Signature, approve func(old, revised *verify.Template) error,
) ([]*verify.Signature, error) {
	template, err := verify.Enroll(references)
	if err != nil {
		return nil, err
	}
	if template.Name = name; old != nil {
		template.Strictness = old.Strictness
	}
	if approve != nil {
		if err := approve(old, template); err != nil {
			return nil, err
		}
	}
	if err := template.Save(w.path(templateShelf, name)); err != nil {
		return nil, err
	}
	if template, err = w.template(name); err != nil {
		return nil, err
	}
	return template.References(), nil
}
