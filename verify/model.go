package verify

import (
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

// Margin returns how far above the threshold a score must be for Genuine.
func (k Kind) Margin() float64 {
	if k == Online {
		return online.Margin
	}
	return offline.Accept
}

// rejection returns the score from which a probe is a Forgery.
func (k Kind) rejection() float64 {
	if k == Online {
		return -online.Margin
	}
	return offline.Reject
}

// EnoughReferences returns the number of references past which a template improves only slowly.
func (k Kind) EnoughReferences() int {
	if k == Online {
		return 5
	}
	return 8
}

// model is what a template's references say about their signer.
type model interface {
	// locate returns what the other methods take for a probe: of a document, the mark most like the references.
	locate(probe *Signature) (*Signature, error)
	// measure returns one matcher's evidence under each of the signer's styles, and each reading of the probe.
	measure(name string, probe *Signature, calibration *matcher.Calibration) []matcher.Evidence
	doubt(probe *Signature) matcher.Doubt
	// affinity ranks models by how likely it is that their signer made the probe.
	affinity(probe *Signature) float64
	panels(probe *Signature) []Panel
	Members() [][]int
	Misfits() []int
	Sketches() [][]byte
}

// newModel takes located references, and their digest if they are scans and have one.
func newModel(references []*Signature, digest *offline.Digest) model {
	if references[0].Kind() == Online {
		return newPenModel(references)
	}
	return newScanModel(references, digest)
}
