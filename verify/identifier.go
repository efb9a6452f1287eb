package verify

import (
	"fmt"
	"slices"

	"github.com/ductus/ductus/verify/internal/published"

	"github.com/ductus/ductus/verify/internal/offline"
)

// Identifier returns the way of naming signers that a matcher stands for: Identify for DefaultMatcher, or for
// "moments" a perceptron, which it trains on the gallery's scans.
func (g Gallery) Identifier(matcher string) (func(probe *Signature) (Identity, error), error) {
	const moments = "moments"
	switch matcher {
	case DefaultMatcher:
		return g.Identify, nil
	case moments:
	default:
		return nil, fmt.Errorf("no matcher %q for naming signers; choose %s or %s", matcher, DefaultMatcher, moments)
	}
	rivals := g.ofKind(Offline)
	if len(rivals) == 0 {
		return nil, fmt.Errorf("the %s matcher needs templates enrolled from images; use %s", moments, DefaultMatcher)
	}
	signers := make([][]*offline.Signature, len(rivals))
	for i, t := range rivals {
		for _, reference := range t.References() {
			signers[i] = append(signers[i], reference.scan)
		}
	}
	network := published.NewIdentifier(signers)
	return func(probe *Signature) (Identity, error) {
		scan, err := probe.asScan()
		if err != nil {
			return Identity{}, err
		}
		scores := network.Scores(scan)
		likeliest := rivals[slices.Index(scores, slices.Max(scores))]
		result, err := likeliest.Verify(probe, Options{})
		return Identity{likeliest.Name, result}, err
	}, nil
}
