package verify

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/samples/inkfile"
)

// Gallery is a set of enrolled signers to choose among.
type Gallery []*Template

// candidate is a signer who may have written a probe.
type candidate struct {
	Template *Template
	Affinity float64 // higher is likelier; comparable only within one ranking
}

// OpenGallery reads the .template files in a folder.
func OpenGallery(folder string) (Gallery, error) {
	files, err := inkfile.Expand([]string{folder})
	if err != nil {
		return nil, err
	}
	files = slices.DeleteFunc(files, func(file string) bool { return !isTemplateName(file) })
	if len(files) == 0 {
		return nil, fmt.Errorf("%s holds no .template file; make one for each signer with ductus enroll", folder)
	}
	gallery := make(Gallery, len(files))
	return gallery, parallel.Try(len(files), func(i int) (err error) {
		gallery[i], err = Open(files[i])
		return err
	})
}

// Identity is the likeliest signer of a probe, with the result of verifying it against their template.
type Identity struct {
	Signer string `json:"signer"`
	Result
}

// Identify always names someone: the Decision tells whether the probe is really theirs.
func (g Gallery) Identify(probe *Signature) (Identity, error) {
	ranking, err := g.rank(probe)
	if err != nil {
		return Identity{}, err
	}
	result, err := ranking[0].Template.Verify(probe, Options{})
	return Identity{ranking[0].Template.Name, result}, err
}

// rank orders the signers, likeliest first. Affinities of the two kinds cannot be compared, so ink is ranked among
// the Online templates if there are any, and otherwise, like a scan, among the Offline ones.
func (g Gallery) rank(probe *Signature) ([]candidate, error) {
	rivals := g.ofKind(probe.Kind())
	if len(rivals) == 0 {
		rivals = g.ofKind(Offline)
		scan, err := probe.asScan()
		if err != nil {
			return nil, err
		}
		probe = &Signature{Source: probe.Source, scan: scan}
	}
	if len(rivals) == 0 {
		return nil, named(probe.Source, errors.New("no template was enrolled from images; give ink, or enrol from images"))
	}
	ranking := make([]candidate, len(rivals))
	for i, t := range rivals {
		affinity, err := t.model.affinity(probe)
		if err != nil {
			return nil, err
		}
		ranking[i] = candidate{t, affinity}
	}
	slices.SortStableFunc(ranking, func(a, b candidate) int { return cmp.Compare(b.Affinity, a.Affinity) })
	return ranking, nil
}

func (g Gallery) ofKind(kind Kind) Gallery {
	return slices.DeleteFunc(slices.Clone(g), func(t *Template) bool { return t.Kind() != kind })
}
