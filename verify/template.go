package verify

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
)

// MaxReferences bounds the references of one enrolment.
const MaxReferences = 100

// Template holds one signer's references and the matchers built from them. It is safe for concurrent use.
type Template struct {
	Name       string  // the signer, for Identify
	Strictness float64 // this signer's own threshold; see Options.Strictness

	references []*Signature // as enrolled
	learned    []*Signature // by Adapt, oldest first
	model      model
}

// Decision is the verdict on a probe.
type Decision string

// The decisions. Unknown means too near the threshold to call: ask for another signature.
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
	Matchers map[string]float64 `json:"matchers,omitempty"`
}

// Enroll makes a template from one or more references of one kind, in one or two styles.
func Enroll(references []*Signature) (*Template, error) {
	return build(Template{references: slices.Clone(references)})
}

// build checks the signatures of t, and gives it their model.
func build(t Template) (*Template, error) {
	if len(t.references) == 0 {
		return nil, errors.New("no references; give at least one signature, and five if you can")
	}
	if len(t.references) > MaxReferences {
		return nil, fmt.Errorf("%d references are more than the limit of %d; give only one signer's, and fewer", len(t.references), MaxReferences)
	}
	all := t.References()
	for _, reference := range all {
		if reference.Kind() != t.Kind() {
			return nil, fmt.Errorf("%s and %s are pen ink and an image; enrol from one kind", all[0].Source, reference.Source)
		}
	}
	t.model = newModel(all)
	return &t, nil
}

// Kind returns the kind of the references.
func (t *Template) Kind() Kind { return t.references[0].Kind() }

// References returns the enrolled signatures, and after them those that Adapt has added.
func (t *Template) References() []*Signature { return slices.Concat(t.references, t.learned) }

// Misfits returns the indices of the references that do not fit the rest.
func (t *Template) Misfits() []int { return t.model.Misfits() }

// Warnings returns what the person who enrols should know, one sentence each.
func (t *Template) Warnings() []string {
	var warnings []string
	references := t.References()
	for _, i := range t.Misfits() {
		name := cmp.Or(references[i].Source, fmt.Sprint("reference ", i+1))
		warnings = append(warnings, name+" does not fit the other references; replace it, or add another like it if it is a second style")
	}
	return warnings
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

// Verify scores a probe and decides. Ink may be checked against an Offline template, but no image against an Online one.
func (t *Template) Verify(probe *Signature, options Options) (Result, error) {
	if err := t.Check(options); err != nil {
		return Result{}, err
	}
	score, err := t.score(cmp.Or(options.Matcher, DefaultMatcher), probe, options.Calibration)
	if err != nil {
		return Result{}, err
	}
	result := Result{Score: score, Decision: t.Kind().Decide(score - t.Strictness - options.Strictness)}
	if options.Details {
		result.Matchers = map[string]float64{}
		for _, matcher := range t.Kind().Matchers() {
			if result.Matchers[matcher], err = t.score(matcher, probe, options.Calibration); err != nil {
				return Result{}, err
			}
		}
	}
	return result, nil
}

// score returns the log-odds in the style that suits the probe best.
func (t *Template) score(name string, probe *Signature, calibration *Calibration) (float64, error) {
	constants := calibration.orBundled()
	evidence, err := t.model.measure(name, probe, constants)
	if err != nil {
		return 0, err
	}
	best := math.Inf(-1)
	for _, e := range evidence {
		best = max(best, t.Kind().weights(constants)[name].Score(e))
	}
	return best - caution*float64(len(t.learned)), nil
}

// Decide returns the decision for a score at the default strictness.
func (k Kind) Decide(score float64) Decision {
	switch {
	case score >= k.Margin():
		return Genuine
	case score <= -k.Margin():
		return Forgery
	}
	return Unknown
}

// Explain draws the probe beside the references, marking where it departs from them.
func (t *Template) Explain(probe *Signature) (image.Image, error) { return t.model.explain(probe) }
