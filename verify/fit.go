package verify

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/verify/internal/corpus"
	"github.com/ductus/ductus/verify/internal/matcher"
	"github.com/ductus/ductus/verify/internal/online"
	"github.com/ductus/ductus/verify/internal/published"
)

// FitOptions choose what Fit fits.
type FitOptions struct {
	Reader   Reader
	Base     *Calibration          // gives whatever is not fitted; nil for the one that ships with Ductus
	Matchers []string              // nil for all
	Progress func(done, total int) // may be nil; called concurrently
}

// Fit returns the calibration that best tells the genuine signatures of some corpora from their forgeries.
// Each corpus is a folder as package bench reads it, of pen signatures or of scans.
func Fit(corpora []string, options FitOptions) (*Calibration, error) {
	signers := map[Kind][]fitSigner{}
	total := 0
	for _, root := range corpora {
		kind, found, err := findFitSigners(root, options.Reader)
		if err != nil {
			return nil, err
		}
		signers[kind] = append(signers[kind], found...)
		total += len(found)
	}
	advance := parallel.Counter(total, options.Progress)
	f := fitter{reader: options.Reader, constants: options.Base.orBundled().Clone(), chosen: options.Matchers, advance: advance}
	for _, name := range options.Matchers {
		fittable := func(kind Kind) bool { return len(signers[kind]) > 0 && kind.weights(f.constants)[name] != nil }
		if !fittable(Online) && !fittable(Offline) {
			return nil, fmt.Errorf("no matcher %q has weights to fit to these corpora; leave it out", name)
		}
	}
	for kind, group := range signers {
		if err := f.fit(kind, group); err != nil {
			return nil, err
		}
	}
	return &Calibration{f.constants}, nil
}

// fitSigner is a signer of a corpus, with one genuine file each of some others.
type fitSigner struct {
	corpus.Signer
	strangers []string
}

func findFitSigners(root string, reader Reader) (Kind, []fitSigner, error) {
	const strangersEach = 10
	found, err := corpus.Find(root)
	if err != nil {
		return "", nil, err
	}
	if !slices.ContainsFunc(found, func(s corpus.Signer) bool { return len(s.Genuine) > 1 && len(s.Forged) > 0 }) {
		return "", nil, fmt.Errorf("%s has no signer with two genuine signatures and a forgery; the weights are fitted against skilled forgeries, so add some", root)
	}
	first, err := reader.ReadAll(found[0].Genuine[:1])
	if err != nil {
		return "", nil, err
	}
	signers := make([]fitSigner, len(found))
	for i, signer := range found {
		signers[i].Signer = signer
		for k := 1; k <= min(strangersEach, len(found)-1); k++ {
			signers[i].strangers = append(signers[i].strangers, found[(i+k)%len(found)].Genuine[0])
		}
	}
	return first[0].Kind(), signers, nil
}

// enrolment is a run of a signer's genuine signatures that serve as references.
type enrolment struct{ first, count int }

// enrolments vary the number of references, and the sitting that they come from.
var enrolments = map[Kind][]enrolment{
	Online:  {{0, 1}, {4, 1}, {10, 1}, {15, 1}, {1, 2}, {12, 2}, {5, 3}, {0, 5}, {10, 5}, {0, 10}},
	Offline: {{0, 1}, {1, 3}, {0, 6}, {6, 6}, {3, 9}, {8, 16}},
}

// The importance of each kind of probe, for one enrolment. It is shared among the probes, so that a corpus with many
// forgeries does not raise the threshold. Genuine and forged probes weigh about the same in all.
const (
	genuineImportance  = 20
	skilledImportance  = 14
	strangerImportance = 4
	hurriedImportance  = 4 // a skilled forgery sped up to a reference's duration
	rushedImportance   = 2 // and to rushedShare of it
	rushedShare        = 0.8
)

const ridge = 0.4

type fitter struct {
	reader    Reader
	constants *matcher.Calibration
	chosen    []string
	advance   func()
}

func (f fitter) fit(kind Kind, signers []fitSigner) error {
	weights := kind.weights(f.constants)
	names := slices.DeleteFunc(kind.Matchers(), func(name string) bool {
		return weights[name] == nil || f.chosen != nil && !slices.Contains(f.chosen, name)
	})
	if slices.Contains(names, "global") {
		if err := f.fitDeviations(signers); err != nil {
			return err
		}
	}
	trials := make([]map[string][]matcher.Trial, len(signers))
	err := parallel.Try(len(signers), func(i int) (err error) {
		defer f.advance()
		trials[i], err = f.trialsOf(signers[i], kind, names)
		return err
	})
	if err != nil {
		return err
	}
	for _, name := range names {
		var all []matcher.Trial
		for _, own := range trials {
			all = append(all, own[name]...)
		}
		if weights[name], err = matcher.Fit(kind.weights(matcher.Bundled())[name], all, ridge); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

// fitDeviations takes each global parameter's usual deviation to be the median signer's, within a sitting.
func (f fitter) fitDeviations(signers []fitSigner) error {
	const sitting, least = 10, 0.001
	deviations := map[string][]float64{}
	for _, signer := range signers {
		genuine, err := f.readKind(signer.Genuine[:min(sitting, len(signer.Genuine))], Online)
		if err != nil {
			return err
		}
		for name, values := range published.ParameterValues(pensOf(genuine)) {
			if deviation := stat.StdDev(values, nil); !math.IsNaN(deviation) {
				deviations[name] = append(deviations[name], deviation)
			}
		}
	}
	for name, each := range deviations {
		slices.Sort(each)
		f.constants.PenDeviations[name] = max(matcher.Rounded(each[len(each)/2]), least)
	}
	return nil
}

func (f fitter) readKind(files []string, kind Kind) ([]*Signature, error) {
	signatures, err := f.reader.ReadAll(files)
	if err == nil && slices.ContainsFunc(signatures, func(s *Signature) bool { return s.Kind() != kind }) {
		err = errors.New("a corpus has both pen signatures and images; give the folder of each kind apart")
	}
	return signatures, err
}

// probeGroup is probes that count alike.
type probeGroup struct {
	probes     []*Signature
	genuine    bool
	importance float64
}

// trialsOf returns each matcher's trials of one signer.
func (f fitter) trialsOf(signer fitSigner, kind Kind, names []string) (map[string][]matcher.Trial, error) {
	genuine, genuineErr := f.readKind(signer.Genuine, kind)
	forged, forgedErr := f.readKind(signer.Forged, kind)
	strangers, strangersErr := f.readKind(signer.strangers, kind)
	if err := errors.Join(genuineErr, forgedErr, strangersErr); err != nil {
		return nil, err
	}
	trials := map[string][]matcher.Trial{}
	for _, run := range enrolments[kind] {
		end := run.first + run.count
		if end > len(genuine) || run.count == len(genuine) {
			continue
		}
		references := genuine[run.first:end]
		template, err := Enroll(references)
		if err != nil {
			return nil, err
		}
		for _, group := range []probeGroup{
			{slices.Concat(genuine[:run.first], genuine[end:]), true, genuineImportance},
			{forged, false, skilledImportance},
			{strangers, false, strangerImportance},
			{hurry(forged, references, 1), false, hurriedImportance},
			{hurry(forged, references, rushedShare), false, rushedImportance},
		} {
			if err := f.try(template.model, names, group, trials); err != nil {
				return nil, err
			}
		}
	}
	return trials, nil
}

// try adds each matcher's trials of some probes against the model's largest style.
func (f fitter) try(m model, names []string, group probeGroup, trials map[string][]matcher.Trial) error {
	for _, probe := range group.probes {
		probe, err := m.locate(probe)
		if err != nil {
			return err
		}
		for _, name := range names {
			evidence := m.measure(name, probe, f.constants)[0]
			evidence.Adjust = nil // it holds on to the probe
			for _, e := range append(online.PlainerDevices(evidence), evidence) {
				trials[name] = append(trials[name], matcher.Trial{Evidence: e, Genuine: group.genuine, Importance: group.importance / float64(len(group.probes))})
			}
		}
	}
	return nil
}

// hurry returns the timed forgeries, sped up to last a share of the references' durations in turn.
func hurry(forgeries, references []*Signature, share float64) (hurried []*Signature) {
	for i, forgery := range forgeries {
		ink, _ := forgery.Ink()
		reference, _ := references[i%len(references)].Ink()
		if signature, err := FromInk(corpus.Hurried(ink, reference, share)); err == nil {
			hurried = append(hurried, signature)
		}
	}
	return hurried
}
