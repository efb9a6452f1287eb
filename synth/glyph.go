package synth

import (
	"math"
	"math/rand/v2"
	"slices"
	"unicode"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
)

// link is what the pen does at one end of a glyph.
type link uint8

const (
	lifted   link = iota // it leaves the paper, however the example does
	bare                 // it leaves the paper, with no lead-in or tail
	trailing             // it leaves the paper, with a lead-in or tail
	ligature             // it stays down, and head and tail are bent to meet
	bridged              // it stays down, along a polynomial between them
)

func (l link) joined() bool { return l >= ligature }

// glyph is one letter of the word being written.
type glyph struct {
	letter  *model.Letter
	index   int // of its character in the text
	example *model.Example
	shape   *model.Shape
	weights model.Weights // b
	points  samples.Path
	// head and tail say how the pen arrives and leaves, and the trims how many points each end has lost.
	head, tail         link
	headTrim, tailTrim int
	joinChance         float64       // with the next glyph
	offset             samples.Point // from points to the word
	extension          int           // points by which its tail is carried on
	marks              []mark
	// small is set for the letters of running text, which may join and nest. Capitals, digits and signs keep clear.
	small bool
}

func (g *glyph) headArm() model.Arm { return g.example.Arm(g.points, false).Trimmed(g.headTrim) }

func (g *glyph) tailArm() model.Arm { return g.example.Arm(g.points, true).Trimmed(g.tailTrim) }

// drawn returns the points that the trims leave.
func (g *glyph) drawn() samples.Path { return g.points[g.headTrim : len(g.points)-g.tailTrim] }

// addModes moves the glyph along its modes, as far as keeps it within three standard deviations of each.
func (g *glyph) addModes(changes model.Weights) {
	for m, change := range changes {
		changes[m] = number.Clamp(g.weights[m]+change, -3, 3) - g.weights[m]
		g.weights[m] += changes[m]
	}
	g.shape.Displace(g.points, &changes)
}

// drawShapes gives each glyph points: its model's mean, part of the example's own departure from that, and a PCA sample.
func (w *Writer) drawShapes(rng *rand.Rand) {
	const ownShare, sampleShare = 0.45, 0.4
	own := min(1, ownShare*w.manner.unevenness)
	sample := sampleShare * w.manner.unevenness
	total := 0
	for i := range w.glyphs {
		total += len(w.glyphs[i].example.Points)
	}
	w.arena = slices.Grow(w.arena[:0], total)[:total]
	free := w.arena
	for i := range w.glyphs {
		g := &w.glyphs[i]
		g.shape = g.example.Shape()
		g.points, free = free[:len(g.shape.Mean)], free[len(g.shape.Mean):]
		for k, mean := range g.shape.Mean {
			g.points[k] = mean.Lerp(g.example.Points[k], own)
		}
		var drawn model.Weights
		for m := range drawn {
			drawn[m] = sample * boundedNormal(rng, 2.2)
		}
		g.addModes(drawn)
		w.embellish(g, i)
		w.fitOpening(g, i == 0)
		g.small = unicode.IsLetter(g.letter.Char) && !unicode.IsUpper(g.letter.Char) && !g.letter.Apart
		g.headTrim = g.liftTrim(g.head, &g.example.Head, g.example.Before, i == 0, w.opensLine)
		g.tailTrim = g.liftTrim(g.tail, &g.example.Tail, g.example.After, i == len(w.glyphs)-1, w.closesLine)
		if g.small && i == 0 {
			w.fitLead(g, rng)
		}
		if g.small && i == len(w.glyphs)-1 {
			w.fitTail(g, rng)
		}
		if g.headTrim+g.tailTrim >= len(g.points)-1 {
			g.headTrim, g.tailTrim = 0, 0
		}
	}
}

// liftTrim returns how many points an end loses where the pen leaves the paper. It was written beside neighbour,
// and is now at the word's edge or not. A sweep belongs at the edge, and is whole only if that ends the line too.
func (g *glyph) liftTrim(l link, end *model.End, neighbour rune, atEdge, endsLine bool) int {
	switch {
	case l == ligature:
		return 0
	case l == bare, g.letter.Apart, l == lifted && (neighbour == model.AnyNeighbour || !end.Lifts):
		return max(end.Bare, end.Sweep)
	case !atEdge && (neighbour == model.WordEdge || unicode.IsUpper(g.letter.Char)):
		return end.Sweep
	case atEdge && endsLine:
		return 0
	}
	return end.Overlong
}

// embellish enlarges a capital that opens a word, and lets a careless hand flatten its small letters towards the end.
func (w *Writer) embellish(g *glyph, position int) {
	const enlargement, flattening, fullAfter = 0.4, 0.4, 6
	if position == 0 && w.manner.flourish != 0 && !g.letter.Apart && unicode.IsUpper(g.letter.Char) {
		scale := 1 + enlargement*w.manner.flourish
		g.points.Transform(samples.Scaling(scale, scale))
	}
	if w.manner.neglect > 0 && !g.letter.Apart && unicode.IsLower(g.letter.Char) {
		loss := flattening * w.manner.neglect * float64(min(position, fullAfter)) / fullAfter
		for k := range g.points {
			g.points[k].Y *= 1 - loss
		}
	}
}

// fitOpening gives a small letter the size of its place: people write the first of a word larger than the rest.
func (w *Writer) fitOpening(g *glyph, opens bool) {
	growth := w.hand.Rhythm.Opening
	if growth == 0 || opens == (g.example.Before == model.WordEdge) || !unicode.IsLower(g.letter.Char) || g.letter.Apart {
		return
	}
	if !opens {
		growth = -growth
	}
	// It is the middle zone that grows, about a point low in it; ascenders and descenders only move with it.
	const centre, acrossShare = -0.35, 0.7
	change := math.Exp(growth) - 1
	for k, p := range g.points {
		g.points[k] = samples.Point{X: p.X + acrossShare*change*p.X, Y: p.Y + change*(number.Clamp(p.Y, -1, 0)-centre)}
	}
}

// drawLength draws the number of points in a lead-in or tail of a mean length.
func drawLength(mean float64, rng *rand.Rand) int {
	const shortest, longest = 0.4, 1.6 // shares of the mean
	return int(mean / model.Step * (shortest + (longest-shortest)*rng.Float64()))
}

// fitLead keeps as much of a ligature as the writer's lead-ins are long, when an example from within a word opens one.
func (w *Writer) fitLead(g *glyph, rng *rand.Rand) {
	const highest = -0.7 // a ligature from the top of an o is no lead-in
	head := &g.example.Head
	if mean := w.hand.Rhythm.Lead; mean > 0 && g.head == lifted && head.Joins && head.Y > highest && g.example.Before != model.WordEdge {
		excess := g.example.Arm(g.points, false).Onward() - drawLength(mean, rng)
		g.headTrim = max(0, min(excess, head.Bare))
	}
}

// fitTail is fitLead for an example that closes a word. Its ligature is carried on if it is too short.
func (w *Writer) fitTail(g *glyph, rng *rand.Rand) {
	const mostAdded, restOfBar = 14, 3 // points
	tail := &g.example.Tail
	if mean := w.hand.Rhythm.Tail; mean > 0 && g.tail != bare && tail.Joins && g.example.After != model.WordEdge {
		excess := g.example.Arm(g.points, true).Onward() - drawLength(mean, rng)
		g.tailTrim = max(0, min(excess, tail.Bare))
		if !unicode.Is(unicode.Greek, g.letter.Char) { // a long tail would make υ of ι
			g.extension = max(0, min(-excess, mostAdded))
		}
	}
	if tail.Bar && !tail.Lifts { // the rest of the bar went to the next letter in cutting
		g.extension = max(g.extension, restOfBar)
	}
}
