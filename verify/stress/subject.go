package stress

import (
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/internal/textfile"
	"github.com/ductus/ductus/synth/signature"
	"github.com/ductus/ductus/verify/internal/corpus"
)

// mostRecovered is the scans of one signer that a forger recovers strokes from.
const mostRecovered = 8

// subject is one signer of the corpus, and what became of the presentations made in their name.
type subject struct {
	corpus.Signer
	index     uint64
	enrolment *Failure            // why the verifier could not enrol them
	attempts  map[Grade][]Attempt // without their specimens
	best      map[Grade]Attempt   // the highest scoring of each grade, whole
	needs     map[Grade]string

	formEnrolment *Failure // why it could not enrol them from forms
	altered       map[Condition][]Attempt
	examples      map[Condition]Attempt
}

func newSubject(signer corpus.Signer, index int) *subject {
	return &subject{
		Signer: signer, index: uint64(index), attempts: map[Grade][]Attempt{}, best: map[Grade]Attempt{}, needs: map[Grade]string{},
		altered: map[Condition][]Attempt{}, examples: map[Condition]Attempt{},
	}
}

func (s *subject) record(grade Grade, attempt Attempt) {
	if best, ok := s.best[grade]; !ok || attempt.beats(best) {
		s.best[grade] = attempt
	}
	attempt.Specimen = Specimen{}
	s.attempts[grade] = append(s.attempts[grade], attempt)
}

// load reads the signatures in files. A file always gives the same specimens, even when its ink is scanned.
func (t *test) load(files ...string) ([]Specimen, error) {
	var specimens []Specimen
	for _, file := range files {
		if picture.Named(file) != t.images {
			return nil, fmt.Errorf("%s: the corpus mixes ink with scans; give a folder that holds one kind", file)
		}
		if t.images {
			if info, err := os.Stat(file); err == nil && (info.Size() == 0 || info.Size() > picture.MaxBytes) {
				return nil, fmt.Errorf("%s is empty or over %d MB; scan it again, or remove it", file, picture.MaxBytes>>20)
			}
			data, err := os.ReadFile(file)
			if err != nil {
				return nil, err
			}
			specimens = append(specimens, Specimen{Image: rewritten(data)})
			continue
		}
		inks, err := t.Ink.Read(file)
		if err != nil {
			return nil, err
		}
		key := chance.Key(filepath.ToSlash(strings.TrimPrefix(file, t.root)))
		for i, ink := range inks {
			specimens = append(specimens, present(ink, t.paper, chance.New(t.Seed, key, uint64(i))))
		}
	}
	return specimens, nil
}

// rewritten returns a real picture as a made one would be saved. One that cannot be read is the verifier's to refuse.
func rewritten(file []byte) []byte {
	source, err := decodeScan(file)
	if err != nil || source.pages > 1 {
		return file
	}
	return source.encode(source.pixels)
}

// genuine returns the signatures of a subject that are enrolled, and the others.
func (t *test) genuine(s *subject) (references, rest []Specimen, err error) {
	all, err := t.load(s.Genuine...)
	if err != nil {
		return nil, nil, err
	}
	count := min(t.References, len(all))
	return all[:count], all[count:], nil
}

// strangers returns one signature each, as far as they go round, of the signers that follow s.
func (t *test) strangers(s *subject, count int) ([]Specimen, error) {
	var strangers []Specimen
	others := slices.Concat(t.subjects[s.index+1:], t.subjects[:s.index])
	for i := range count {
		if len(others) == 0 {
			break
		}
		files, round := others[i%len(others)].Genuine, i/len(others)
		if round >= len(files) {
			continue
		}
		specimens, err := t.load(files[len(files)-1-round])
		if err != nil {
			return nil, err
		}
		strangers = append(strangers, specimens[len(specimens)-1])
	}
	return strangers, nil
}

// forger returns a forger who knows the subject's name and some of the signatures that were not enrolled.
func (t *test) forger(s *subject, rest []Specimen, rng *rand.Rand) *Forger {
	f := &Forger{Name: nameBeside(s.Genuine[0]), Paper: t.paper, Budget: t.Budget, Threshold: t.threshold}
	for _, i := range rng.Perm(len(rest)) {
		if !t.images {
			if ink := rest[i].Ink; signature.Check(ink) == nil {
				f.Name = cmp.Or(f.Name, ink.Text)
				f.Seen = append(f.Seen, ink)
			}
		} else if len(f.Seen) < min(mostRecovered, max(2, t.Attempts)) {
			// A forger has no use for a scan that shows nothing, and the verifier's own refusal of it is reported.
			if ink, m, err := newMould(rest[i].Image); err == nil {
				f.Seen, f.moulds = append(f.Seen, ink), append(f.moulds, m)
			}
		}
	}
	fixedSize := len(f.moulds) > 1 && !slices.ContainsFunc(f.moulds, func(m *mould) bool { return m.blank.Rect != f.moulds[0].blank.Rect })
	for _, m := range f.moulds {
		m.fixedSize = m.fixedSize || fixedSize
	}
	return f
}

// nameBeside returns the content of the name file in the folder above a signature's, or "".
func nameBeside(file string) string {
	opened, err := os.Open(filepath.Join(filepath.Dir(file), "..", signature.NameFile))
	if err != nil {
		return ""
	}
	defer opened.Close()
	name, _ := io.ReadAll(io.LimitReader(textfile.NewReader(opened), 1024))
	return strings.TrimSpace(string(name))
}
