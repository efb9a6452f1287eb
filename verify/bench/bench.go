// Package bench measures the verifier's error rates on a corpus. It sets nothing from what it tests:
// each signer is enrolled and scored exactly as by the enroll and verify commands.
package bench

import (
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/verify"
	"github.com/ductus/ductus/verify/internal/corpus"
)

// randomForgers is the number of other signers whose first signature is tried against each template.
const randomForgers = 10

// Options choose the protocol.
type Options struct {
	References int      // a signer's first so many genuine signatures enrol, and the rest test
	Matchers   []string // nil for all
	Identify   bool     // also name the signer of each genuine test signature, among all
	Progress   func(done, total int)

	Reader      verify.Reader
	Calibration *verify.Calibration // nil for the one that ships with Ductus
}

// subject is one signer under test.
type subject struct {
	corpus.Signer
	reader   verify.Reader
	template *verify.Template // nil if the signer has too few usable signatures
	tests    []string         // genuine files that did not enrol
	scores   []trials         // for each matcher
	named    tally            // identifications
	skipped  []string
}

// trials are one signer's results under one matcher.
type trials struct{ genuine, skilled, random, hurried []verify.Result }

type tally struct{ hits, total int }

// Run measures the corpus in a folder, which holds SIGNER/genuine and SIGNER/forged, or files named as in SVC2004, CEDAR or BHSig260.
func Run(root string, options Options) (*Report, error) {
	if options.References < 1 || options.References > verify.MaxReferences {
		return nil, fmt.Errorf("cannot enrol from %d references; choose from 1 to %d", options.References, verify.MaxReferences)
	}
	signers, err := corpus.Find(root)
	if err != nil {
		return nil, err
	}
	subjects := make([]*subject, len(signers))
	err = parallel.Try(len(signers), func(i int) error {
		subjects[i] = &subject{Signer: signers[i], reader: options.Reader}
		return subjects[i].enroll(options.References)
	})
	if err != nil {
		return nil, err
	}
	enrolled := slices.DeleteFunc(slices.Clone(subjects), func(s *subject) bool { return s.template == nil })
	if len(enrolled) == 0 {
		return nil, fmt.Errorf("no signer can be tested: %s", subjects[0].skipped[0])
	}
	kind := enrolled[0].template.Kind()
	if slices.ContainsFunc(enrolled, func(s *subject) bool { return s.template.Kind() != kind }) {
		return nil, errors.New("the corpus has both pen signatures and images; give the folder of one kind")
	}
	if len(options.Matchers) == 0 {
		options.Matchers = kind.Matchers()
	}
	templates := make([]*verify.Template, len(enrolled))
	for i, s := range enrolled {
		templates[i] = s.template
	}
	gallery := verify.NewGallery(templates...)
	var done atomic.Int64
	err = parallel.Try(len(enrolled), func(i int) error {
		err := enrolled[i].test(slices.Concat(enrolled[i+1:], enrolled[:i]), gallery, options)
		if options.Progress != nil {
			options.Progress(int(done.Add(1)), len(enrolled))
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	report := summarise(enrolled, kind, options)
	for _, s := range subjects {
		report.Skipped = append(report.Skipped, s.skipped...)
	}
	return report, nil
}

// read returns the usable signatures in the files, and notes the rest.
func (s *subject) read(files ...string) (signatures []*verify.Signature) {
	for _, file := range files {
		if found, err := s.reader.ReadAll([]string{file}); err != nil {
			s.skipped = append(s.skipped, err.Error())
		} else {
			signatures = append(signatures, found...)
		}
	}
	return signatures
}

func (s *subject) enroll(count int) (err error) {
	var references []*verify.Signature
	for s.tests = s.Genuine; len(references) < count && len(s.tests) > 0; s.tests = s.tests[1:] {
		references = append(references, s.read(s.tests[0])...)
	}
	if len(s.tests) == 0 {
		s.skipped = append(s.skipped, fmt.Sprintf("signer %s has %d usable genuine signatures, which leaves none to test; enrol from fewer", s.Name, len(references)))
		return nil
	}
	if s.template, err = verify.Enroll(references); err != nil {
		return err
	}
	s.template.Name = s.Name
	return nil
}

func (s *subject) test(others []*subject, gallery *verify.Gallery, options Options) error {
	genuine, skilled := s.read(s.tests...), s.read(s.Forged...)
	var random []*verify.Signature
	for _, other := range others[:min(len(others), randomForgers)] {
		random = append(random, other.template.References()[0])
	}
	hurried := hurry(skilled, s.template.References())
	var failure error
	for _, matcher := range options.Matchers {
		score := func(probes []*verify.Signature) (results []verify.Result) {
			for _, probe := range probes {
				result, err := s.template.Verify(probe, verify.Options{Matcher: matcher, Calibration: options.Calibration})
				if err != nil {
					failure = err
				}
				results = append(results, result)
			}
			return results
		}
		s.scores = append(s.scores, trials{score(genuine), score(skilled), score(random), score(hurried)})
	}
	if failure != nil || !options.Identify {
		return failure
	}
	return s.identify(genuine, gallery)
}

func (s *subject) identify(probes []*verify.Signature, gallery *verify.Gallery) error {
	for _, probe := range probes {
		found, err := gallery.Identify(probe, verify.Options{})
		if err != nil {
			return err
		}
		s.named.total++
		if found.Signer == s.Name {
			s.named.hits++
		}
	}
	return nil
}
