package verify

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/buger/jsonparser"

	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/samples/inkfile"
)

const (
	// shortlisted is how many signers are compared closely, of those whose sketches lie nearest a probe's.
	shortlisted = 16
	// mostOpen bounds the templates that a gallery keeps in memory. One of scans takes up to 10 MB in use.
	mostOpen = 48
)

// Gallery is a set of enrolled signers to choose among. Of a template file it keeps only a sketch of a few hundred
// bytes, and opens the file when a probe resembles that. It is safe for concurrent use.
type Gallery struct {
	entries []*entry

	mutex sync.Mutex
	open  []*entry // of those with a path, the longest open first
}

type entry struct {
	kind     Kind
	sketches [][]byte
	path     string    // or else the template is always there
	template *Template // nil until needed
}

// NewGallery returns a gallery of templates that are in memory.
func NewGallery(templates ...*Template) *Gallery {
	var g Gallery
	for _, t := range templates {
		g.entries = append(g.entries, &entry{kind: t.Kind(), sketches: t.model.Sketches(), template: t})
	}
	return &g
}

// OpenGallery reads the .template files in a folder.
func OpenGallery(folder string) (*Gallery, error) {
	files, err := inkfile.Expand([]string{folder})
	if err != nil {
		return nil, err
	}
	files = slices.DeleteFunc(files, func(file string) bool { return !isTemplateName(file) })
	if len(files) == 0 {
		return nil, fmt.Errorf("%s holds no .template file; enrol each signer into one", folder)
	}
	g := &Gallery{entries: make([]*entry, len(files))}
	return g, parallel.Try(len(files), func(i int) (err error) {
		g.entries[i], err = readEntry(files[i])
		return err
	})
}

func readEntry(path string) (*entry, error) {
	data, err := readTemplateFile(path)
	if err != nil {
		return nil, err
	}
	// This stops at the value that it seeks, which comes before the references.
	if value, _, _, err := jsonparser.Get(data, "derived"); err == nil {
		var d derivedJSON
		if json.Unmarshal(value, &d) == nil && d.current() && len(d.Sketches) > 0 && (d.Kind == Online || d.Kind == Offline) {
			return &entry{kind: d.Kind, sketches: d.Sketches, path: path}, nil
		}
	}
	t, err := DecodeTemplate(data)
	if err != nil {
		return nil, named(path, err)
	}
	return &entry{kind: t.Kind(), sketches: t.model.Sketches(), path: path}, nil
}

func (g *Gallery) templateOf(e *entry) (*Template, error) {
	g.mutex.Lock()
	t := e.template
	g.mutex.Unlock()
	if t != nil {
		return t, nil
	}
	t, err := Open(e.path)
	if err != nil {
		return nil, err
	}
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if e.template == nil {
		e.template, g.open = t, append(g.open, e)
	}
	if len(g.open) > mostOpen {
		g.open[0].template, g.open = nil, g.open[1:]
	}
	return t, nil
}

// Identity is the likeliest signer of a probe, with the result of verifying it against their template.
type Identity struct {
	Signer string `json:"signer"`
	Result
}

// Identify always names someone: the Decision tells whether the probe is really theirs. The two kinds cannot be
// compared, so ink is sought among the Online templates if there are any, and otherwise, like a scan, among the Offline ones.
func (g *Gallery) Identify(probe *Signature, options Options) (Identity, error) {
	rivals, probe, err := g.shortlist(probe)
	if err != nil {
		return Identity{}, err
	}
	templates := make([]*Template, len(rivals))
	affinities := make([]float64, len(rivals))
	err = parallel.Try(len(rivals), func(i int) (err error) {
		if templates[i], err = g.templateOf(rivals[i]); err != nil {
			return err
		}
		located, err := templates[i].Locate(probe)
		if err == nil {
			affinities[i] = templates[i].model.affinity(located)
		}
		return err
	})
	if err != nil {
		return Identity{}, err
	}
	likeliest := templates[slices.Index(affinities, slices.Max(affinities))]
	result, err := likeliest.Verify(probe, options)
	return Identity{likeliest.Name, result}, err
}

// shortlist returns the entries whose sketches are nearest the probe's, and the probe as their kind.
func (g *Gallery) shortlist(probe *Signature) ([]*entry, *Signature, error) {
	var sketches [][]byte
	rivals := g.ofKind(Online)
	if probe.Kind() == Online && len(rivals) > 0 {
		sketches = probe.pen.Sketches()
	} else {
		scan, err := probe.asScan()
		if err != nil {
			return nil, nil, err
		}
		rivals, probe, sketches = g.ofKind(Offline), probe.withScan(scan), scan.Sketches()
	}
	if len(rivals) == 0 {
		return nil, nil, named(probe.Source, errors.New("no template was enrolled from images; give ink, or enrol from images"))
	}
	distances := make(map[*entry]int, len(rivals))
	for _, e := range rivals {
		distances[e] = nearestSketch(e.sketches, sketches)
	}
	slices.SortStableFunc(rivals, func(a, b *entry) int { return cmp.Compare(distances[a], distances[b]) })
	return rivals[:min(len(rivals), shortlisted)], probe, nil
}

// nearestSketch returns the least squared distance between any two.
func nearestSketch(these, those [][]byte) int {
	least := math.MaxInt
	for _, a := range these {
		for _, b := range those {
			if len(a) != len(b) {
				continue
			}
			sum := 0
			for i, x := range a {
				difference := int(x) - int(b[i])
				sum += difference * difference
			}
			least = min(least, sum)
		}
	}
	return least
}

func (g *Gallery) ofKind(kind Kind) []*entry {
	return slices.DeleteFunc(slices.Clone(g.entries), func(e *entry) bool { return e.kind != kind })
}
