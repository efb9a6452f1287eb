package verify

import (
	"fmt"
	"slices"

	"github.com/ductus/ductus/verify/internal/published"

	"github.com/ductus/ductus/verify/internal/offline"
)

// Identifier returns the way of naming signers that a matcher stands for: Identify for DefaultMatcher, or for
// "moments" a perceptron, which it trains on the gallery's scans.
func (g *Gallery) Identifier(matcher string) (func(probe *Signature, options Options) (Identity, error), error) {
	const (
		moments     = "moments"
		mostTrained = 200 // signers, all of whose templates stay in memory
	)
	switch matcher {
	case DefaultMatcher:
		return g.Identify, nil
	case moments:
	default:
		return nil, fmt.Errorf("no matcher %q for naming signers; choose %s or %s", matcher, DefaultMatcher, moments)
	}
	rivals := g.ofKind(Offline)
	if len(rivals) == 0 || len(rivals) > mostTrained {
		return nil, fmt.Errorf("the %s matcher needs from 1 to %d templates enrolled from images; use %s", moments, mostTrained, DefaultMatcher)
	}
	templates := make([]*Template, len(rivals))
	signers := make([][]*offline.Signature, len(rivals))
	for i, e := range rivals {
		var err error
		if templates[i], err = g.templateOf(e); err != nil {
			return nil, err
		}
		for _, reference := range templates[i].References() {
			signers[i] = append(signers[i], reference.scan.Best().Signature)
		}
	}
	network := published.NewIdentifier(signers)
	return func(probe *Signature, options Options) (Identity, error) {
		scan, err := probe.asScan()
		if err != nil {
			return Identity{}, err
		}
		scores := network.Scores(scan.Best().Signature)
		likeliest := templates[slices.Index(scores, slices.Max(scores))]
		result, err := likeliest.Verify(probe, options)
		return Identity{likeliest.Name, result}, err
	}, nil
}
