// Package matcher is what all matchers share: their interface, the evidence that they give, and the fitted
// constants that turn evidence into a score.
package matcher

import "sync"

// Matcher compares probes, which are signatures of type S, with the references in one of a signer's styles.
// It is safe for concurrent use.
type Matcher[S any] interface {
	Measure(probe S, calibration *Calibration) Evidence
}

// Func is a Matcher that needs only a function.
type Func[S any] func(probe S, calibration *Calibration) Evidence

// Measure implements Matcher.
func (f Func[S]) Measure(probe S, calibration *Calibration) Evidence { return f(probe, calibration) }

// Method makes a Matcher for each style.
type Method[Style, S any] struct {
	Name    string // as users choose it, and as a Calibration lists its weights
	Title   string // what it compares, in plain words
	Prepare func(Style) Matcher[S]
}

// List returns the methods' names in order, and their titles by name.
func List[Style, S any](methods []Method[Style, S]) (names []string, titles map[string]string) {
	titles = make(map[string]string, len(methods))
	for _, method := range methods {
		names = append(names, method.Name)
		titles[method.Name] = method.Title
	}
	return names, titles
}

// Default names the matcher that decides unless another is chosen.
const Default = "fusion"

// Set holds one style's matchers by name. Each is prepared at its first use.
type Set[S any] map[string]func() Matcher[S]

// NewSet returns the matchers of a style.
func NewSet[Style, S any](methods []Method[Style, S], style Style) Set[S] {
	set := make(Set[S], len(methods))
	for _, method := range methods {
		set[method.Name] = sync.OnceValue(func() Matcher[S] { return method.Prepare(style) })
	}
	return set
}

// Evidence is what a matcher measured of one probe.
type Evidence struct {
	References int   // how many it was compared with
	Cues       []Cue // one that cannot be had, such as pressure from a finger, is left out

	// Adjust, if set, has the last word on the score of a matcher that builds on others' scores.
	Adjust func(weighed float64) float64
}

// Two cues say nothing of the probe, and so set the threshold.
const (
	bias       = "bias"       // always 1
	Experience = "experience" // grows from 0 towards 1 with the number of references
)

// Doubt is a cause, other than forgery, for which a probe might score low.
type Doubt struct {
	Reason    string  // with its remedy; empty if there is no doubt
	Allowance float64 // how much of the score it could have cost
}

// Cue is one number that bears on a probe. A Calibration weighs it by its name.
type Cue struct {
	Name  string
	Value float64
}

// NewEvidence starts with the cue that is always 1.
func NewEvidence(references int) Evidence {
	return Evidence{References: references, Cues: []Cue{{bias, 1}}}
}

// Add records a cue.
func (e *Evidence) Add(name string, value float64) { e.Cues = append(e.Cues, Cue{name, value}) }
