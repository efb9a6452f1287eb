package offline

import (
	"image"
	"slices"
	"sync"

	"github.com/ductus/ductus/verify/internal/document"
	"github.com/ductus/ductus/verify/internal/offline/feature"
)

// Scan is a picture's candidates for the signature. It is safe for concurrent use.
type Scan struct {
	Document   *document.Document // nil once the signature is settled and its page forgotten
	candidates []Candidate        // the most prominent first
	grids      func() [][4]feature.Vector
	located    bool
}

// Candidate is a mark of a document, taken for a signature.
type Candidate struct {
	*Signature
	Mark     document.Mark
	Quarters int // the clockwise quarter turns that brought it upright

	// Once a model has located it:
	Unlike bool // it is not of the signer's design at all
	Broad  bool // its line is much broader than the references', for its size
	Rivals bool // there is other handwriting on the document
}

// NewScan prepares a document's marks for matching.
func NewScan(d *document.Document) *Scan {
	candidates := make([]Candidate, len(d.Marks))
	for i, mark := range d.Marks {
		candidates[i] = Candidate{Signature: newSignature(mark.Ink, mark.Shades), Mark: mark}
	}
	return newScan(d, candidates)
}

func scanOf(s *Signature) *Scan {
	mark := document.Mark{Ink: s.ink, Box: image.Rect(0, 0, s.ink.Width, s.ink.Height), Alone: true}
	return newScan(nil, []Candidate{{Signature: s, Mark: mark}})
}

func newScan(d *document.Document, candidates []Candidate) *Scan {
	grids := sync.OnceValue(func() [][4]feature.Vector {
		return each(candidates, func(c Candidate) (grids [4]feature.Vector) {
			grids[0] = c.grid()
			for q := 1; q < len(grids); q++ {
				grids[q] = feature.Gradients(c.form().Outline(q))
			}
			return grids
		})
	})
	return &Scan{Document: d, candidates: candidates, grids: grids}
}

// Best returns the signature if it has been located, and otherwise the most prominent mark.
func (s *Scan) Best() Candidate {
	return s.candidates[max(slices.IndexFunc(s.candidates, func(c Candidate) bool { return !c.Mark.Spare }), 0)]
}

// Alone returns a scan of nothing but the Best candidate.
func (s *Scan) Alone() *Scan { return newScan(nil, []Candidate{s.Best()}) }

// Sketches returns a rough description of each candidate at each quarter turn, to compare with Model.Sketches.
func (s *Scan) Sketches() (sketches [][]byte) {
	for _, grids := range s.grids() {
		for _, grid := range grids {
			sketches = append(sketches, grid.Bytes())
		}
	}
	return sketches
}

// reading is one candidate of a scan at one quarter turn.
type reading struct {
	candidate, quarters int
	distance            float64
}

// take returns the candidate that a reading names.
func (s *Scan) take(r reading) Candidate {
	c := s.candidates[r.candidate]
	c.Signature = c.turned(r.quarters)
	c.Quarters = (c.Quarters + r.quarters) % 4
	return c
}
