package online

import (
	"math"
	"slices"

	"github.com/ductus/ductus/internal/parallel"
)

// Bounds on comparison.movement between two references.
const (
	duplicate = 0.08 // below this they are one signing, which says nothing about how the signer varies
	unrelated = 0.44 // above this they are different signatures
)

// Style is one way of signing: references that resemble each other.
type Style struct {
	references []*Signature
	members    []int        // their indices among all the references
	pairs      []comparison // each reference with each earlier one
}

// References returns the signatures in this style, which must not be changed.
func (s *Style) References() []*Signature { return s.references }

// Upright returns the probe turned to lie as the references do.
func (s *Style) Upright(probe *Signature) *Signature { return probe.turnedLike(s.references[0]) }

// findStyles groups the references into one or two styles, and returns the indices of those that fit neither.
// A lone reference beside a group is more likely a slip, or someone else's, than a style, so it is not used.
func findStyles(given []*Signature) (styles []*Style, misfits []int) {
	references := slices.Clone(given)
	table := make([][]comparison, len(given)) // [i][j] for j < i
	parallel.For(len(given), func(i int) {
		if i > 0 {
			references[i] = given[i].turnedLike(given[0])
		}
	})
	parallel.For(len(given), func(i int) {
		for _, earlier := range references[:i] {
			table[i] = append(table[i], compare(earlier, references[i]))
		}
	})
	var distinct []int
	for i, row := range table {
		if !slices.ContainsFunc(row, func(c comparison) bool { return c.movement < duplicate }) {
			distinct = append(distinct, i)
		}
	}
	groups := cluster(distinct, func(i, j int) float64 { return table[max(i, j)][min(i, j)].movement })
	for rank, group := range groups {
		if rank > 1 || rank == 1 && len(group) == 1 {
			misfits = append(misfits, group...)
			if rank > 1 || len(groups[0]) > 1 {
				continue
			}
		}
		var members []*Signature
		var pairs []comparison
		for k, i := range group {
			members = append(members, references[i])
			for _, j := range group[:k] {
				pairs = append(pairs, table[i][j])
			}
		}
		styles = append(styles, &Style{members, group, pairs})
	}
	slices.Sort(misfits)
	return styles, misfits
}

// cluster merges the two groups that are nearest on average, until all are unrelated. The largest comes first.
func cluster(items []int, distance func(i, j int) float64) (groups [][]int) {
	for _, item := range items {
		groups = append(groups, []int{item})
	}
	for {
		nearest, into, from := math.Inf(1), 0, 0
		for b := range groups {
			for a := range b {
				sum := 0.0
				for _, i := range groups[a] {
					for _, j := range groups[b] {
						sum += distance(i, j)
					}
				}
				if average := sum / float64(len(groups[a])*len(groups[b])); average < nearest {
					nearest, into, from = average, a, b
				}
			}
		}
		if nearest > unrelated {
			slices.SortStableFunc(groups, func(a, b []int) int { return len(b) - len(a) })
			return groups
		}
		groups[into] = slices.Sorted(slices.Values(slices.Concat(groups[into], groups[from])))
		groups = slices.Delete(groups, from, from+1)
	}
}
