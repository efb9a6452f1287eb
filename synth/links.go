package synth

import (
	"math/rand/v2"
	"unicode"
)

// drawJoins draws join or lift for each pair, and whether the word has a lead-in and a tail.
func (w *Writer) drawJoins(rng *rand.Rand) {
	for i := 1; i < len(w.glyphs); i++ {
		left, right := &w.glyphs[i-1], &w.glyphs[i]
		left.joinChance = w.hand.JoinChance(left.letter, right.letter)
		if rng.Float64() < left.joinChance {
			left.tail, right.head = ligature, ligature
		}
	}
	style, natural := &w.hand.Style, &w.hand.Natural
	first, last := &w.glyphs[0], &w.glyphs[len(w.glyphs)-1]
	for i := len(w.glyphs) - 1; i > 0 && !unicode.IsLetter(last.letter.Char); i-- {
		last = &w.glyphs[i-1]
	}
	first.head = drawEdge(first, style.LeadIns, natural.LeadIns, rng.Float64())
	if !last.tail.joined() {
		last.tail = drawEdge(last, style.Tails, natural.Tails, rng.Float64())
	}
	// Nobody leads in over the top of a round letter.
	if arm := first.letter.Examples[0]; first.head == trailing && first.letter.Borrowed && arm.Head.Bare > 0 &&
		arm.Points[arm.Head.Bare+1].X < arm.Points[arm.Head.Bare].X-0.04 && arm.Points[arm.Head.Bare].Y > -1.2 {
		first.head = bare
	}
}

// drawEdge decides a word's lead-in or tail. The writer's own letters bring theirs, except as far as a control differs.
func drawEdge(g *glyph, wanted, natural, draw float64) link {
	switch {
	case g.letter.Apart:
		return bare
	case g.letter.Borrowed && draw < wanted, wanted > natural && draw < (wanted-natural)/(1-natural):
		return trailing
	case wanted < natural && draw < (natural-wanted)/natural:
		return bare
	}
	return lifted
}

// settleLinks revises the drawn joins where the chosen examples cannot follow them.
func (w *Writer) settleLinks() {
	const plausible, likely, usual = 0.2, 0.45, 0.6 // chances of joining
	forced := w.hand.Style.Joining > w.hand.Natural.Joining
	for i := 1; i < len(w.glyphs); i++ {
		left, right := &w.glyphs[i-1], &w.glyphs[i]
		tail, head := &left.example.Tail, &right.example.Head
		drawn := left.tail.joined()
		l := lifted
		own := !left.letter.Borrowed || !right.letter.Borrowed // a copybook form that has no lead or tail is not meant to join
		switch {
		case tail.Joins && head.Joins && (drawn || !tail.Lifts && !head.Lifts && left.joinChance > plausible):
			l = ligature
		case drawn && (forced || own && left.joinChance > usual || tail.Joins && !right.letter.Borrowed && left.joinChance > likely) && canBridge(left, right):
			l = bridged
		case !drawn:
			continue
		}
		left.tail, right.head = l, l
	}
}

// canBridge rules out the bridges that would strike through a letter or come down from an ascender.
func canBridge(left, right *glyph) bool {
	from, to := left.example, right.example
	exit, entry := from.Points[len(from.Points)-1], to.Points[0]
	return unicode.IsLower(right.letter.Char) && exit.Y > -1.2 && exit.Y < 0.4 && entry.Y < 0.2 &&
		from.Tail.Direction.X > 0 && from.Points.Bounds().Max.X-exit.X < 0.3 && entry.X-to.Points.Bounds().Min.X < 0.9
}
