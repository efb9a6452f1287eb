package verify

import (
	"image"
	"slices"

	"github.com/ductus/ductus/verify/internal/matcher"
	"github.com/ductus/ductus/verify/internal/offline"
	"github.com/ductus/ductus/verify/internal/online"
	"github.com/ductus/ductus/verify/internal/published"
)

// DefaultMatcher fuses several measures, for both kinds.
const DefaultMatcher = matcher.Default

var (
	penMethods  = slices.Concat(online.Methods(), published.PenMethods())
	scanMethods = slices.Concat(offline.Methods(), published.ScanMethods())
)

// Matchers returns the names that Options.Matcher takes for a kind of template, the default first.
func (k Kind) Matchers() []string {
	names, _ := k.methods()
	return names
}

// MatcherTitle says in plain words what one of the Matchers compares.
func (k Kind) MatcherTitle(name string) string {
	_, titles := k.methods()
	return titles[name]
}

func (k Kind) methods() (names []string, titles map[string]string) {
	if k == Online {
		return matcher.List(penMethods)
	}
	return matcher.List(scanMethods)
}

// Margin returns how far from the threshold a score must be to decide anything.
func (k Kind) Margin() float64 {
	if k == Online {
		return online.Margin
	}
	return offline.Margin
}

// model is what a template's references say about their signer.
type model interface {
	// measure returns one matcher's evidence under each of the signer's styles.
	measure(name string, probe *Signature, calibration *matcher.Calibration) ([]matcher.Evidence, error)
	// affinity ranks models by how likely it is that their signer made the probe.
	affinity(probe *Signature) (float64, error)
	explain(probe *Signature) (image.Image, error)
	Misfits() []int
}

func newModel(references []*Signature) model {
	if references[0].Kind() == Online {
		return newPenModel(references)
	}
	return newScanModel(references)
}
