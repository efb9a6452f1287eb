package workspace

import (
	"errors"
	"io/fs"
	"os"
	"slices"

	"github.com/ductus/ductus/verify"
)

// Signers lists the people who are enrolled, or have begun to sign.
func (w *Workspace) Signers() ([]string, error) { return w.names(templateShelf, Signature.shelf()) }

// Template returns a signer's template, or nil if they have no references.
func (w *Workspace) Template(name string) (*verify.Template, error) {
	path, err := w.path(templateShelf, name)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return verify.Open(path)
}

// Enroll adds references to a signer's template. One that it has already is passed over.
func (w *Workspace) Enroll(name string, signatures ...*verify.Signature) error {
	return w.reenroll(name, func(references []*verify.Signature) ([]*verify.Signature, error) {
		for _, signature := range signatures {
			mark := signature.Fingerprint()
			if !slices.ContainsFunc(references, func(r *verify.Signature) bool { return mark.Matches(r.Fingerprint()) }) {
				references = append(references, signature)
			}
		}
		return references, nil
	})
}

// RemoveReference takes one reference, counted from 0, from a signer's template.
func (w *Workspace) RemoveReference(name string, index int) error {
	return w.reenroll(name, func(references []*verify.Signature) ([]*verify.Signature, error) {
		if index < 0 || index >= len(references) {
			return nil, errors.New("that reference has been deleted; reload the page")
		}
		return slices.Delete(references, index, index+1), nil
	})
}

// DeleteSigner deletes a signer's template and draft.
func (w *Workspace) DeleteSigner(name string) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.remove(name, templateShelf, Signature.shelf())
}

func (w *Workspace) reenroll(name string, change func([]*verify.Signature) ([]*verify.Signature, error)) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	old, err := w.Template(name)
	if err != nil {
		return err
	}
	var references []*verify.Signature
	var strictness float64
	if old != nil {
		references, strictness = old.References(), old.Strictness
	}
	if references, err = change(references); err != nil {
		return err
	}
	if len(references) == 0 {
		return w.remove(name, templateShelf)
	}
	template, err := verify.Enroll(references)
	if err != nil {
		return err
	}
	template.Name, template.Strictness = name, strictness
	path, _ := w.path(templateShelf, name)
	return template.Save(path)
}
