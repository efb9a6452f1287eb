// Package stress measures where a signature verifier breaks. It enrols the signers of a corpus, fixes a threshold
// on their real signatures, and then presents synthetic forgeries in grades of the forger's knowledge, and genuine
// signatures under the conditions in which they are really captured.
package stress

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/verify"
)

// Specimen is a signature as a verifier receives it: a scan if Image is set, and otherwise pen ink.
type Specimen struct {
	Ink   samples.Ink // of a scan in an Attempt, the ink that it shows, where that is known
	Image []byte      // the content of an image file

	altered bool // by a condition
}

// blind drops whatever would give away a specimen's label.
func blind(s Specimen) Specimen {
	if s.Image != nil {
		return Specimen{Image: s.Image, altered: s.altered}
	}
	return Specimen{Ink: blindInk(s.Ink), altered: s.altered}
}

// blindInk returns a copy without the text, the writer, the file's name, the synthetic mark and the time of day.
func blindInk(ink samples.Ink) samples.Ink {
	ink = samples.Ink{Strokes: ink.Clone().Strokes}
	var start float64
	for k, stroke := range ink.Strokes {
		ink.Strokes[k].Char = nil
		if k == 0 && len(stroke.T) > 0 {
			start = stroke.T[0]
		}
		for i := range stroke.T {
			stroke.T[i] -= start
		}
	}
	return ink
}

func (s Specimen) signature() (*verify.Signature, error) {
	if s.Image != nil {
		return verify.DecodeImage(s.Image)
	}
	return verify.FromInk(s.Ink)
}

// Verifier is the system under test. It is safe for concurrent use.
type Verifier interface {
	// Name says in a report what was tested.
	Name() string
	// Enroll learns a signer and calls use, whose scorer is valid until it returns.
	Enroll(references []Specimen, use func(Scorer) error) error
}

// Scorer scores a probe against one signer; higher is more genuine. An error that is a *Failure is recorded against
// the probe, and any other ends the test.
type Scorer func(probe Specimen) (float64, error)

// Fault is a way of giving no score.
type Fault string

// The faults. None of them counts as a rejection.
const (
	Refused  Fault = "refused"  // the verifier said that it could not score the input
	Hung     Fault = "hung"     // it did not answer in time
	Crashed  Fault = "crashed"  // it exited
	Nonsense Fault = "nonsense" // its answer broke the protocol
)

// Failure is a request that got no score.
type Failure struct {
	Fault  Fault  `json:"fault"`
	Detail string `json:"detail"`
}

func (f *Failure) Error() string {
	verb := string(f.Fault)
	if f.Fault == Nonsense {
		verb = "answered nonsense"
	}
	return fmt.Sprintf("the verifier %s: %s", verb, f.Detail)
}

// split separates a failure, which is a finding, from an error that ends the test.
func split(err error) (*Failure, error) {
	if failure, ok := errors.AsType[*Failure](err); ok {
		return failure, nil
	}
	return nil, err
}

// Bundled is the verifier of package verify.
type Bundled struct {
	Matcher string // empty for the default
}

// Name implements Verifier.
func (b Bundled) Name() string {
	if b.Matcher == "" {
		b.Matcher = verify.DefaultMatcher
	}
	return "Ductus (" + b.Matcher + ")"
}

// Enroll implements Verifier.
func (b Bundled) Enroll(references []Specimen, use func(Scorer) error) error {
	signatures := make([]*verify.Signature, len(references))
	for i, reference := range references {
		var err error
		if signatures[i], err = reference.signature(); err != nil {
			return &Failure{Refused, err.Error()}
		}
	}
	template, err := verify.Enroll(signatures)
	if err != nil {
		return &Failure{Refused, err.Error()}
	}
	if known := template.Kind().Matchers(); b.Matcher != "" && !slices.Contains(known, b.Matcher) {
		return fmt.Errorf("no %s matcher is called %q; choose from %s", template.Kind(), b.Matcher, strings.Join(known, ", "))
	}
	return use(TemplateScorer(template, verify.Options{Matcher: b.Matcher}))
}

// TemplateScorer scores probes against a template that is already enrolled.
func TemplateScorer(template *verify.Template, options verify.Options) Scorer {
	return func(probe Specimen) (float64, error) {
		signature, err := probe.signature()
		if err != nil {
			return 0, &Failure{Refused, err.Error()}
		}
		result, err := template.Verify(signature, options)
		if err != nil {
			return 0, &Failure{Refused, err.Error()}
		}
		if probe.altered && result.Decision == verify.Unknown && result.Reason != "" {
			return 0, &Failure{Refused, result.Reason}
		}
		return result.Score, nil
	}
}
