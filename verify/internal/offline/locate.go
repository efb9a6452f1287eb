package offline

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/ductus/ductus/verify/internal/document"

	"github.com/ductus/ductus/internal/parallel"

	"github.com/ductus/ductus/verify/internal/offline/feature"
)

// Handicaps multiply the distance of a less likely reading. Without them, each further try would help a forger.
const (
	turnHandicap       = 1.15
	prominenceHandicap = 0.06 // for each unit by which a mark is less prominent than the first
)

// broadPen is how many times as bold as its nearest reference a line must be for its small loops to fill.
const broadPen = 1.35

// Locate returns the scan with only that candidate, at that quarter turn, which most resembles the references.
func (m *Model) Locate(s *Scan) *Scan {
	if s.located {
		return s
	}
	chosen := s.likest(m.kept, func(int) bool { return true })
	if !chosen.Mark.Alone && (s.Document == nil || !s.Document.InRegion) {
		if resemblance(chosen.Signature, m.kept) > sameStyleCost && !s.hasRivals(s.Best().Mark) {
			chosen = s.Best() // the only writing, whole, and not whichever part of it is least unlike
		}
		chosen.Unlike = resemblance(chosen.Signature, m.kept) > sameStyleCost
		chosen.Rivals = s.hasRivals(chosen.Mark)
	}
	chosen.Broad = chosen.boldness() > broadPen*likeliest(chosen.Signature, m.kept, 1)[0].boldness()
	located := newScan(s.Document, []Candidate{chosen})
	located.located = true
	return located
}

func (s *Scan) hasRivals(mark document.Mark) bool {
	return slices.ContainsFunc(s.candidates, func(c Candidate) bool { return c.Mark.Page != mark.Page || !c.Mark.Box.Overlaps(mark.Box) })
}

func (s *Scan) handicap(r reading) float64 {
	handicap := 1 + prominenceHandicap*min(s.candidates[0].Mark.Prominence-s.candidates[r.candidate].Mark.Prominence, 2)
	if r.quarters != 0 {
		handicap *= turnHandicap
	}
	return handicap
}

// readings orders the allowed candidates' turns by a cheap distance from the nearest of some grids.
func (s *Scan) readings(grids []feature.Vector, allowed func(candidate int) bool) (all []reading) {
	for candidate, turns := range s.grids() {
		for quarters, own := range turns {
			if allowed(candidate) {
				r := reading{candidate, quarters, slices.Min(each(grids, own.SquaredDistance))}
				r.distance *= s.handicap(r)
				all = append(all, r)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b reading) int { return cmp.Compare(a.distance, b.distance) })
	return all
}

// likest aligns the few readings that the cheap distance cannot tell apart. At least one candidate must be allowed.
func (s *Scan) likest(references []*Signature, allowed func(candidate int) bool) Candidate {
	const mostAligned, clearlyWorse = 5, 1.35
	readings := s.readings(each(references, func(r *Signature) feature.Vector { return r.grid() }), allowed)
	limit := clearlyWorse * readings[0].distance
	readings = slices.DeleteFunc(readings[:min(len(readings), mostAligned)], func(r reading) bool { return r.distance > limit })
	best := s.take(readings[0])
	if len(readings) == 1 {
		return best
	}
	least := resemblance(best.Signature, references) * s.handicap(readings[0])
	for _, r := range readings[1:] {
		c := s.take(r)
		if cost := resemblance(c.Signature, references) * s.handicap(r); cost < least {
			best, least = c, cost
		}
	}
	return best
}

// resemblance returns the cost of aligning a signature both ways with the better of its two likeliest references.
func resemblance(s *Signature, references []*Signature) float64 {
	return slices.Min(each(likeliest(s, references, 2), func(r *Signature) float64 { return mutualCost(s, r) }))
}

var errNothingInCommon = fmt.Errorf("%w: the references have no handwriting in common; give the signature's region, or darker scans", document.ErrNoSignature)

// UnsignedError says that every mark of one reference is on the other references too.
type UnsignedError struct{ Reference int }

func (e *UnsignedError) Error() string {
	return fmt.Sprintf("%v: all that is on it is print that the other references have too; leave it out, or give the signature's region", document.ErrNoSignature)
}

func (e *UnsignedError) Unwrap() error { return document.ErrNoSignature }

// LocateReferences finds the signature in each of one person's documents: the prominent handwriting that they have
// in common. What repeats exactly is print. It turns each signature to lie as most of them do.
func LocateReferences(scans []*Scan) ([]*Scan, error) {
	allowed := make([]func(candidate int) bool, len(scans))
	for i := range scans {
		possible := handwrittenIn(scans, i)
		if !slices.Contains(possible, true) {
			return nil, &UnsignedError{i}
		}
		allowed[i] = func(candidate int) bool { return possible[candidate] }
	}
	pivot := commonMark(scans, allowed)
	chosen := make([]Candidate, len(scans))
	agrees := make([]bool, len(scans))
	parallel.For(len(scans), func(i int) {
		s := scans[i]
		chosen[i] = s.likest([]*Signature{pivot}, allowed[i])
		first := s.candidates[s.firstAllowed(allowed[i])]
		agrees[i] = chosen[i].Signature == first.Signature && first.Mark.Alone || mutualCost(chosen[i].Signature, pivot) < sameStyleCost
		if !agrees[i] {
			chosen[i] = first // it is in another style, so the pivot says nothing of it
		}
	})
	if agreeing := slices.DeleteFunc(slices.Clone(agrees), func(agrees bool) bool { return !agrees }); len(scans) > 2 && 2*len(agreeing) < len(scans) && !chosen[0].Mark.Alone {
		return nil, errNothingInCommon
	}
	var votes [4]int
	for i, c := range chosen {
		votes[(4+c.Quarters-scans[i].candidates[0].Quarters)%4]++
	}
	back := (4 - slices.Index(votes[:], slices.Max(votes[:]))) % 4
	return each(chosen, func(c Candidate) *Scan {
		c.Signature, c.Quarters = c.turned(back), (c.Quarters+back)%4
		return newScan(nil, []Candidate{c})
	}), nil
}

func (s *Scan) firstAllowed(allowed func(candidate int) bool) int {
	candidate := 0
	for !allowed(candidate) {
		candidate++
	}
	return candidate
}

// handwrittenIn tells which candidates of scans[i] may be its signature.
func handwrittenIn(scans []*Scan, i int) []bool {
	const mostAsked = 4
	own := scans[i]
	// The same document given twice repeats in everything, and so shows nothing.
	others := slices.DeleteFunc(without(scans, i), func(other *Scan) bool {
		return slices.EqualFunc(own.candidates, other.candidates, func(a, b Candidate) bool { return samePixels(a.Signature, b.Signature) })
	})
	others = others[:min(len(others), mostAsked)]
	return each(own.candidates, func(c Candidate) bool {
		if c.Mark.Spare || c.Mark.Alone {
			return !c.Mark.Spare
		}
		repeats := 0
		for _, other := range others {
			if slices.ContainsFunc(other.candidates, func(o Candidate) bool { return isReprint(c.Signature, o.Signature) }) {
				repeats++
			}
		}
		return 2*repeats <= len(others)
	})
}

// commonMark returns the candidate, of the first few scans, that is prominent and has its like in the other scans.
func commonMark(scans []*Scan, allowed []func(candidate int) bool) (pivot *Signature) {
	const mostTried, mostAsked, prominenceWeight = 3, 8, 0.15
	// Signatures agree about this well. To agree better earns nothing, or a payee's name would beat the signature.
	const agreeing = 0.3
	least := math.Inf(1)
	for i, s := range scans[:min(len(scans), mostTried)] {
		for k, c := range s.candidates {
			if !allowed[i](k) {
				continue
			}
			cost := prominenceWeight * (s.candidates[0].Mark.Prominence - c.Mark.Prominence)
			asked := scans[:min(len(scans), mostAsked)]
			for j, other := range asked {
				if j != i {
					distance := other.readings([]feature.Vector{c.grid()}, allowed[j])[0].distance
					cost += max(distance, agreeing) / float64(len(asked)-1)
				}
			}
			if cost < least {
				pivot, least = c.Signature, cost
			}
		}
	}
	return pivot
}
