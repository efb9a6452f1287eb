package studio

import (
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/ductus/ductus/cmd/internal/studio/workspace"
	"github.com/ductus/ductus/verify"
)

// enrolment is a signer's references.
type enrolment struct {
	References []reference `json:"references"`
	Enough     int         `json:"enough"`
	Scans      bool        `json:"scans"`
}

type reference struct {
	ID      string `json:"id"`
	Picture string `json:"picture"`
	Misfit  bool   `json:"misfit"`
}

func (a api) enrolment(r *http.Request) (any, error) {
	answer := enrolment{References: []reference{}, Enough: verify.Online.EnoughReferences()}
	template, err := a.store.Template(r.PathValue("id"))
	if template == nil {
		return answer, err
	}
	answer.Enough, answer.Scans = template.Kind().EnoughReferences(), template.Kind() == verify.Offline
	misfits := template.Misfits()
	for i, signature := range template.References() {
		picture, err := signaturePicture(signature)
		if err != nil {
			return nil, err
		}
		answer.References = append(answer.References, reference{workspace.ReferenceID(signature), picture, slices.Contains(misfits, i)})
	}
	return answer, nil
}

func signaturePicture(signature *verify.Signature) (string, error) {
	if ink, ok := signature.Ink(); ok {
		return inkPicture(ink)
	}
	scan, err := signature.Image()
	if err != nil {
		return "", err
	}
	return imagePicture(scan)
}

// enrolled is the answer to adding references.
type enrolled struct {
	changed
	Added []addedReference `json:"added"`
}

type addedReference struct {
	ID    string        `json:"id"`
	File  string        `json:"file"`
	Found *verify.Place `json:"found,omitempty"`
}

// enroll adds the references that the signer lacks, in place of the one that the field "replaces" names, if any.
func (a api) enroll(r *http.Request) (any, error) {
	f, err := readForm(r)
	if err != nil {
		return nil, err
	}
	signatures, err := decodeSignatures(f)
	if err != nil {
		return nil, err
	}
	var fresh []*verify.Signature
	add := func(references []*verify.Signature) ([]*verify.Signature, error) {
		references = slices.DeleteFunc(references, hasID(f.fields["replaces"]))
		for _, signature := range signatures {
			if len(references) > 0 && signature.Kind() != references[0].Kind() {
				return nil, mixedKinds(signature)
			}
			mark := signature.Fingerprint()
			if !slices.ContainsFunc(references, func(r *verify.Signature) bool { return mark.Matches(r.Fingerprint()) }) {
				references, fresh = append(references, signature), append(fresh, signature)
			}
		}
		return references, nil
	}
	answer := enrolled{Added: []addedReference{}}
	approve := func(old, revised *verify.Template) (err error) {
		if !f.insists() && f.fields["replaces"] == "" {
			if err := checkOnePerson(old, revised, fresh); err != nil {
				return err
			}
		}
		answer.Added, err = describeAdded(revised, fresh)
		return err
	}
	answer.changed, err = a.undoable(a.store.ReviseReferences(r.PathValue("id"), add, approve))
	return answer, err
}

func hasID(id string) func(*verify.Signature) bool {
	return func(reference *verify.Signature) bool { return workspace.ReferenceID(reference) == id }
}

func mixedKinds(signature *verify.Signature) error {
	is, others := "pen ink", "pictures"
	if signature.Kind() == verify.Offline {
		is, others = "a picture", "pen ink"
	}
	return fmt.Errorf("%s is %s, and the other references are %s; keep to one kind, or make a new signer for it", signature.Source, is, others)
}

// checkOnePerson returns a doubt if the fresh references, which are the revised template's last, seem another person's.
func checkOnePerson(old, revised *verify.Template, fresh []*verify.Signature) error {
	const risk = "If it is another person's, both will be accepted as"
	first, misfits := len(revised.References())-len(fresh), revised.Misfits()
	for i, signature := range fresh {
		odd := slices.Contains(misfits, first+i)
		if old != nil && !odd {
			result, err := old.Verify(signature, verify.Options{})
			if err != nil {
				return err
			}
			odd = result.Decision == verify.Forgery
		}
		if odd {
			return doubt("%s does not look like the other references. %s %s", signature.Source, risk, revised.Name)
		}
	}
	if revised.TwoStyles() && (old == nil || !old.TwoStyles()) {
		return doubt("these look like two different signatures. If they are two people's, both will be accepted as %s", revised.Name)
	}
	return nil
}

// describeAdded gives the template's last references, which came from the fresh signatures, the IDs that they have once saved.
func describeAdded(template *verify.Template, fresh []*verify.Signature) ([]addedReference, error) {
	data, err := template.MarshalBinary()
	if err != nil {
		return nil, err
	}
	saved, err := verify.DecodeTemplate(data)
	if err != nil {
		return nil, err
	}
	added := []addedReference{}
	first := len(template.References()) - len(fresh)
	for i, signature := range fresh {
		described := addedReference{ID: workspace.ReferenceID(saved.References()[first+i]), File: signature.File}
		if place, found := template.References()[first+i].Place(); found {
			described.Found = &place
		}
		added = append(added, described)
	}
	return added, nil
}

func (a api) removeReference(r *http.Request) (any, error) {
	return a.undoable(a.store.ReviseReferences(r.PathValue("id"), func(references []*verify.Signature) ([]*verify.Signature, error) {
		at := slices.IndexFunc(references, hasID(r.PathValue("reference")))
		if at < 0 {
			return nil, fmt.Errorf("that reference %w already", workspace.ErrGone)
		}
		return slices.Delete(references, at, at+1), nil
	}, nil))
}

func (a api) template(r *http.Request) (*verify.Template, error) {
	template, err := a.store.Template(r.PathValue("id"))
	if template == nil && err == nil {
		err = errors.New("there are no references yet; enrol a signature first")
	}
	return template, err
}

func (a api) templateFile(r *http.Request) (any, error) {
	name, _ := a.store.Name(workspace.Signers, r.PathValue("id")) // its error is the template's too
	template, err := a.template(r)
	if err != nil {
		return nil, err
	}
	data, err := template.MarshalBinary()
	return attachment{name + ".template", "application/octet-stream", data}, err
}
