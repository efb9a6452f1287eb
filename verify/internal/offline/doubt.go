package offline

import (
	"math"

	"github.com/ductus/ductus/verify/internal/matcher"
)

// Doubt returns what, other than forgery, could make a located signature score low.
func (c Candidate) Doubt() matcher.Doubt {
	const lineOfText = 8 // times as long as it is high
	size := c.Mark.Box.Size()
	switch {
	case c.Unlike && (c.Rivals || max(size.X, size.Y) > lineOfText*min(size.X, size.Y)):
		return matcher.Doubt{Allowance: math.Inf(1),
			Reason: "nothing on the page resembles this signer's signature; it may be unsigned, or give the signature's region"}
	case c.Mark.Stamped:
		return matcher.Doubt{Allowance: math.Inf(1), Reason: "a stamp covers the signature; scan it in colour, or compare it by eye"}
	case c.Mark.Faxed:
		return matcher.Doubt{Allowance: 5, Reason: "a fax drops fine strokes; ask for a scan of the original"}
	case c.Mark.Covered:
		return matcher.Doubt{Allowance: 5, Reason: "print, a line or a stamp runs through the signature; compare it by eye, or ask for a clean one"}
	case c.Mark.Coarse:
		return matcher.Doubt{Allowance: 5, Reason: "the signature has too few pixels to judge; scan it at 200 dots an inch or more"}
	case c.Rivals:
		return matcher.Doubt{Allowance: 3, Reason: "the signature is hard to tell from the other marks on the page; give its region"}
	case c.Broad:
		return matcher.Doubt{Allowance: 2, Reason: "the pen is much broader than in the references, and hides detail; ask for a signature with a finer one"}
	case !c.shape().ShowsPressure():
		return matcher.Doubt{Allowance: 2, Reason: "the line is too even to show where the pen pressed, so only its shape was judged; a ballpoint tells more"}
	}
	return matcher.Doubt{}
}

// Flaw says what makes a signature a poor reference, or returns "".
func (c Candidate) Flaw() string {
	if c.Mark.Coarse {
		return "it has too few pixels; scan it at 200 dots an inch or more"
	}
	return ""
}
