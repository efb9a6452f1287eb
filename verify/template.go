package verify

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/ductus/ductus/verify/internal/plot"
)

// MaxReferences bounds the references of one enrolment.
const MaxReferences = 100

const unsignedReason = "the template's references hold print, and no signature can be told from it; enrol again"

// Template holds one signer's references and the matchers built from them. It is safe for concurrent use.
type Template struct {
	Name       string  // the signer, for Identify
	Strictness float64 // this signer's own threshold; see Options.Strictness

	references []*Signature // as enrolled
	learned    []*Signature // by Adapt, oldest first
	model      model
	unsigned   bool // an earlier release enrolled it from forms in which no signature can be told from the print
}

// Decision is the verdict on a probe.
type Decision string

// The decisions. Forgery means that a signature was seen, and differs. Unknown means that it is too near the threshold
// to call, or else has a Result.Reason: ask for another signature.
const (
	Genuine Decision = "genuine"
	Forgery Decision = "forgery"
	Unknown Decision = "unknown"
)

// Options change how a probe is judged. The zero value is the calibrated default.
type Options struct {
	Matcher    string  // one of Kind.Matchers; empty for DefaultMatcher
	Strictness float64 // added to the template's threshold: each +1 asks for e times the odds, and below 0 is laxer
	Details    bool    // fill Result.Matchers, which builds and runs every matcher

	Calibration *Calibration // nil for the one that ships with Ductus
}

// Result is the outcome of a verification.
type Result struct {
	// Score is the log-odds of genuine against skilled forgery: higher is more genuine, 0 is near the
	// equal-error point, and signers are comparable.
	Score    float64            `json:"score"`
	Decision Decision           `json:"decision"`
	Reason   string             `json:"reason,omitempty"` // why it is Unknown, if the cause is not just a close score
	Found    *Place             `json:"found,omitempty"`  // what was taken for the signature in a document
	Matchers map[string]float64 `json:"matchers,omitempty"`
}

// Enroll makes a template from one or more references of one kind, in one or two styles. In documents it takes the
// handwriting that they have in common for the signature: see the Place of each of the template's References.
func Enroll(references []*Signature) (*Template, error) {
	if err := checkReferences(references, nil); err != nil {
		return nil, err
	}
	located, err := locateReferences(references)
	if err != nil {
		return nil, err
	}
	return &Template{references: located, model: newModel(located, nil)}, nil
}

func checkReferences(enrolled, learned []*Signature) error {
	if len(enrolled) == 0 {
		return errors.New("no references; give at least one signature, and five if you can")
	}
	if len(enrolled) > MaxReferences {
		return fmt.Errorf("%d references are more than the limit of %d; give only one signer's, and fewer", len(enrolled), MaxReferences)
	}
	for _, reference := range slices.Concat(enrolled, learned) {
		if reference.Kind() != enrolled[0].Kind() {
			return fmt.Errorf("%s and %s are pen ink and an image; enrol from one kind", enrolled[0].Source, reference.Source)
		}
	}
	return nil
}

// Kind returns the kind of the references.
func (t *Template) Kind() Kind { return t.references[0].Kind() }

// References returns the enrolled signatures, and after them those that Adapt has added.
func (t *Template) References() []*Signature { return slices.Concat(t.references, t.learned) }

// Misfits returns the indices of the references that do not fit the rest.
func (t *Template) Misfits() []int { return t.model.Misfits() }

// Styles returns the indices of the references in each way of signing that the template accepts, the commonest first.
func (t *Template) Styles() [][]int { return t.model.Members() }

// TwoStyles reports whether the references are of two designs. They may be one person's name and initials, or two
// people's signatures, and the template accepts both: ask whoever enrols.
func (t *Template) TwoStyles() bool { return len(t.Styles()) > 1 && !t.unsigned }

// Warnings returns what the person who enrols should know, one sentence each. That of TwoStyles, if any, is the first.
func (t *Template) Warnings() []string {
	var warnings []string
	references := t.References()
	name := func(i int) string { return cmp.Or(references[i].Source, fmt.Sprint("reference ", i+1)) }
	if t.unsigned {
		return []string{unsignedReason}
	}
	if t.TwoStyles() {
		var second []string
		for _, i := range t.Styles()[1] {
			second = append(second, name(i))
		}
		warnings = append(warnings, "the references are in two styles, and both will be accepted; unless one person signs both ways, leave out "+strings.Join(second, ", "))
	}
	for _, i := range t.Misfits() {
		warnings = append(warnings, name(i)+" does not fit the other references; replace it, or add another like it if it is a second style")
	}
	for i, reference := range references {
		if flaw := reference.flaw(); flaw != "" {
			warnings = append(warnings, name(i)+" is a poor reference: "+flaw)
		}
	}
	return warnings
}

// flaw says what makes a located signature unfit to be a reference, or returns "".
func (s *Signature) flaw() string {
	if s.pen != nil {
		return s.pen.Coarseness()
	}
	return s.scan.Best().Flaw()
}

// Check returns the error that Verify would give for these options with any probe.
func (t *Template) Check(options Options) error {
	if threshold := t.Strictness + options.Strictness; math.IsNaN(threshold) || math.IsInf(threshold, 0) {
		return errors.New("the strictness is not a finite number; try one from -3 to 3")
	}
	if matchers := t.Kind().Matchers(); options.Matcher != "" && !slices.Contains(matchers, options.Matcher) {
		return fmt.Errorf("there is no %s matcher %q; choose from %s", t.Kind(), options.Matcher, strings.Join(matchers, ", "))
	}
	return nil
}

// Locate returns the probe as the template judges it. Of a document, that is the mark most like the references, upright.
func (t *Template) Locate(probe *Signature) (*Signature, error) { return t.model.locate(probe) }

// Verify scores a probe and decides. Ink may be checked against an Offline template, but no image against an Online one.
func (t *Template) Verify(probe *Signature, options Options) (Result, error) {
	if err := t.Check(options); err != nil {
		return Result{}, err
	}
	probe, err := t.Locate(probe)
	if err != nil {
		return Result{}, err
	}
	result := Result{Score: t.score(cmp.Or(options.Matcher, DefaultMatcher), probe, options.Calibration)}
	result.Decision, result.Reason = t.decide(probe, result.Score-t.Strictness-options.Strictness)
	if place, ok := probe.Place(); ok {
		result.Found = &place
	}
	if options.Details {
		result.Matchers = map[string]float64{}
		for _, name := range t.Kind().Matchers() {
			result.Matchers[name] = t.score(name, probe, options.Calibration)
		}
	}
	return result, nil
}

// decide calls no probe a forgery whose low score has another likely cause.
func (t *Template) decide(probe *Signature, aboveThreshold float64) (decision Decision, reason string) {
	if t.unsigned {
		return Unknown, unsignedReason
	}
	decision = t.Kind().Decide(aboveThreshold)
	if decision == Genuine {
		return decision, ""
	}
	doubt := t.model.doubt(probe)
	if t.Kind().Decide(aboveThreshold+doubt.Allowance) == Forgery {
		return Forgery, ""
	}
	return Unknown, doubt.Reason
}

// score returns the log-odds in the style that suits a located probe best.
func (t *Template) score(name string, probe *Signature, calibration *Calibration) float64 {
	constants := calibration.orBundled()
	best := math.Inf(-1)
	for _, e := range t.model.measure(name, probe, constants) {
		best = max(best, t.Kind().weights(constants)[name].Score(e))
	}
	return best - caution*float64(len(t.learned))
}

// Decide returns the decision for a score alone, at the default strictness.
func (k Kind) Decide(score float64) Decision {
	switch {
	case score >= k.Margin():
		return Genuine
	case score <= k.rejection():
		return Forgery
	}
	return Unknown
}

// Panel is one picture of an explanation, an Image with no text in it, and its Caption.
type Panel = plot.Panel

// Panels show what was taken for the signature, if the probe is a document, and where it departs from the references.
func (t *Template) Panels(probe *Signature) ([]Panel, error) {
	probe, err := t.Locate(probe)
	if err != nil {
		return nil, err
	}
	return t.model.panels(probe), nil
}

// Explain draws the Panels and their captions as one picture.
func (t *Template) Explain(probe *Signature) (image.Image, error) {
	panels, err := t.Panels(probe)
	if err != nil {
		return nil, err
	}
	return plot.Stack(panels), nil
}
