package verify

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ductus/ductus/verify/internal/offline"

	"github.com/ductus/ductus/internal/atomicfile"
	"github.com/ductus/ductus/internal/limited"
	"github.com/ductus/ductus/samples"
)

const (
	templateFormat   = "ductus-template"
	templateVersion  = 2        // whose scans may have shades, where those of 1 are two-level
	derivedRevision  = 3        // rises whenever a feature changes: see TestStoredDigestIsCurrent
	maxTemplateBytes = 64 << 20 // 100 references of a minute each take about 25 MB
)

// templateJSON holds signatures, from which every release can build its own matchers.
type templateJSON struct {
	Format     string          `json:"format"`
	Version    int             `json:"version"`
	Name       string          `json:"name,omitempty"`
	Strictness float64         `json:"strictness,omitempty"`
	Derived    *derivedJSON    `json:"derived,omitempty"`
	References []signatureJSON `json:"references"`
}

// derivedJSON only saves time, and is ignored unless it has this release's revision. Any revision shows that the
// references are signatures alone: a template without one may hold the print of its documents.
type derivedJSON struct {
	Revision int             `json:"revision"`
	Kind     Kind            `json:"kind"`
	Sketches [][]byte        `json:"sketches"`
	Scans    *offline.Digest `json:"scans,omitempty"`
}

func (d *derivedJSON) current() bool { return d != nil && d.Revision == derivedRevision }

func (t *Template) derived() *derivedJSON {
	d := &derivedJSON{Revision: derivedRevision, Kind: t.Kind(), Sketches: t.model.Sketches()}
	if m, ok := t.model.(*scanModel); ok {
		d.Scans = m.Digest()
	}
	return d
}

type signatureJSON struct {
	Ink     *samples.Ink `json:"ink,omitempty"`
	Scan    []byte       `json:"scan,omitempty"`
	Learned bool         `json:"learned,omitempty"`
}

// MarshalBinary returns the content of a template file. It is biometric data: keep it private.
func (t *Template) MarshalBinary() ([]byte, error) {
	if err := t.Check(Options{}); err != nil {
		return nil, err
	}
	out := templateJSON{Format: templateFormat, Version: templateVersion, Name: t.Name, Strictness: t.Strictness}
	if !t.unsigned {
		out.Derived = t.derived()
	}
	for i, reference := range t.References() {
		stored := signatureJSON{Learned: i >= len(t.references)}
		if ink, ok := reference.Ink(); ok {
			stored.Ink = &ink
		} else {
			var err error
			if stored.Scan, err = reference.MarshalBinary(); err != nil {
				return nil, err
			}
		}
		out.References = append(out.References, stored)
	}
	data, err := json.Marshal(out)
	if len(data) >= maxTemplateBytes {
		return nil, fmt.Errorf("the template would be larger than %d MB; enrol from fewer or shorter signatures", maxTemplateBytes>>20)
	}
	return data, err
}

// DecodeTemplate reads what MarshalBinary wrote, in this release or an earlier one.
func DecodeTemplate(data []byte) (*Template, error) {
	var in struct {
		templateJSON
		// An array, unlike a slice, takes no memory for the references past its end.
		References [MaxReferences + maxLearned + 1]*signatureJSON `json:"references"`
	}
	err := json.Unmarshal(data, &in)
	if in.Format == templateFormat && in.Version > templateVersion {
		return nil, fmt.Errorf("the template has version %d, and this release reads up to %d; update ductus", in.Version, templateVersion)
	}
	if err != nil || in.Format != templateFormat || in.Version < 1 || in.References[len(in.References)-1] != nil {
		return nil, errors.New("not a template, or a damaged one; make one with ductus enroll")
	}
	t := Template{Name: in.Name, Strictness: in.Strictness}
	for i, stored := range in.References {
		if stored == nil {
			continue
		}
		signature, err := stored.signature(in.Derived != nil)
		if err != nil {
			return nil, fmt.Errorf("reference %d is damaged, so enrol again: %w", i+1, err)
		}
		if stored.Learned {
			t.learned = append(t.learned, signature)
		} else {
			t.references = append(t.references, signature)
		}
	}
	if err := checkReferences(t.references, t.learned); err != nil {
		return nil, err
	}
	if in.Derived == nil {
		t.removePrint()
	}
	var digest *offline.Digest
	if in.Derived.current() {
		digest = in.Derived.Scans
	}
	t.model = newModel(t.References(), digest)
	return &t, nil
}

// removePrint finds the signatures in references that were stored with their documents' print. If they hold nothing
// else, the template opens all the same, but it warns of them and judges nothing.
func (t *Template) removePrint() {
	located, err := locateReferences(t.References())
	if err != nil || slices.ContainsFunc(located, func(s *Signature) bool { return s.scan != nil && s.scan.Best().Mark.Printed }) {
		t.unsigned = true
		return
	}
	t.references, t.learned = slices.Clip(located[:len(t.references)]), located[len(t.references):]
}

func (s signatureJSON) signature(alone bool) (*Signature, error) {
	if s.Ink != nil {
		return FromInk(*s.Ink)
	}
	scan, err := offline.Restore(s.Scan, alone)
	return &Signature{scan: scan}, err
}

func isTemplateName(path string) bool { return strings.EqualFold(filepath.Ext(path), ".template") }

// Save writes the template atomically, readable only by its owner. Under a name that does not end in
// .template, it replaces nothing but another template.
func (t *Template) Save(path string) error {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() > 0 && !isTemplateName(path) {
		if _, err := Open(path); err != nil {
			return fmt.Errorf("%s holds something else, which the template would replace; choose a name that ends in .template", path)
		}
	}
	data, err := t.MarshalBinary()
	if err != nil {
		return err
	}
	return atomicfile.Write(path, atomicfile.Private, func(w io.Writer) error {
		_, err := w.Write(slices.Concat(data, []byte("\n")))
		return err
	})
}

// Open reads a template file. A template without a name takes the file's, less its extension.
func Open(path string) (*Template, error) {
	data, err := readTemplateFile(path)
	if err != nil {
		return nil, err
	}
	t, err := DecodeTemplate(data)
	if err != nil {
		return nil, named(path, err)
	}
	if t.Name == "" {
		t.Name = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	}
	return t, nil
}

func readTemplateFile(path string) ([]byte, error) {
	return limited.ReadFile(path, maxTemplateBytes, "give a file that enrolling wrote")
}
