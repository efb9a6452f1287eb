package prompts

// The printed sheet has a row for each line of Page, made of three rules. A photograph of it is known by their spacing.
// The heights are millimetres.
const (
	SheetTop   = 20  // down to the first row
	SheetBand  = 4.1 // between the two rules that hold the printed line
	SheetAbove = 7.5 // from there down to the rule that is written on
	SheetBelow = 5.1 // from there down to the next row
)
