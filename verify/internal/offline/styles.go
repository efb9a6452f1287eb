package offline

import (
	"bytes"
	"slices"
)

const (
	mostStyles = 2
	// sameStyleCost is the alignment cost under which two signatures are of the same design.
	sameStyleCost = 92
	// sameScanCost is the cost under which they are two pictures of one signature.
	sameScanCost = 8
	// reprintCost is the cost under which they are the same print. Hardly any two signings come under 35.
	reprintCost = 26
)

func samePixels(a, b *Signature) bool {
	return a.ink.Width == b.ink.Width && bytes.Equal(a.ink.Pix, b.ink.Pix)
}

func sameInk(a, b *Signature) bool {
	return samePixels(a, b) || a.grid().SquaredDistance(b.grid()) < 0.02 && mutualCost(a, b) < sameScanCost
}

// isReprint reports whether two marks are more alike than a hand writes twice, even if they were scanned apart.
func isReprint(a, b *Signature) bool {
	return a.grid().SquaredDistance(b.grid()) < 0.2 && mutualCost(a, b) < reprintCost
}

// distinct drops repeated references, which would make their signer seem perfectly steady.
func distinct(references []*Signature) (kept []*Signature) {
	for _, r := range references {
		if !slices.ContainsFunc(kept, func(k *Signature) bool { return sameInk(k, r) }) {
			kept = append(kept, r)
		}
	}
	return kept
}

// groupByStyle chains together references of the same design, and returns the largest groups. A reference
// that stands alone is a style only if all do: otherwise it is more likely the wrong file.
func groupByStyle(references []*Signature) (groups [][]*Signature) {
	limit := styleLimit(references)
	for _, r := range references {
		var joined []*Signature
		groups = slices.DeleteFunc(groups, func(group []*Signature) bool {
			alike := slices.ContainsFunc(likeliest(r, group, 4), func(other *Signature) bool { return mutualCost(r, other) < limit })
			if alike {
				joined = append(joined, group...)
			}
			return alike
		})
		groups = append(groups, append(joined, r))
	}
	slices.SortStableFunc(groups, func(a, b []*Signature) int { return len(b) - len(a) })
	if len(groups[0]) > 1 {
		groups = slices.DeleteFunc(groups, func(group []*Signature) bool { return len(group) == 1 })
	}
	return groups[:min(len(groups), mostStyles)]
}

// styleLimit returns the cost under which two references are of one design. Simple signatures all resemble
// each other, so it is lower for a person whose references lie very close.
func styleLimit(references []*Signature) float64 {
	if len(references) < 3 {
		return sameStyleCost
	}
	costs := each(references, func(r *Signature) float64 {
		others := likeliest(r, references, 3)[1:]
		return min(mutualCost(r, others[0]), mutualCost(r, others[1]))
	})
	slices.Sort(costs)
	return min(sameStyleCost, 1.7*costs[len(costs)/2])
}
