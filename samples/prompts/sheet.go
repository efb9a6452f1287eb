package prompts

// The printed sheet has a row for each line of Page, made of three rules. A photograph of it is known by their spacing.
// The heights are millimetres.
const (
	SheetBand  = 3.8 // between the two rules that hold the printed line
	SheetAbove = 7.6 // from there down to the rule that is written on
	SheetBelow = 5.1 // from there down to the next row
)
