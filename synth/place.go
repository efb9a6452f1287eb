package synth

import (
	"math"
	"math/rand/v2"
	"unicode"

	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
)

// place sets the glyphs side by side, trims the ends that will be joined, and returns the word's optical edges.
func (w *Writer) place(rng *rand.Rand) (leftEdge, rightEdge float64) {
	const bridgeRoom, bridgeShare = 0.12, 0.6
	written := model.OutlineOf(w.glyphs[0].drawn())
	for i := 1; i < len(w.glyphs); i++ {
		left, g := &w.glyphs[i-1], &w.glyphs[i]
		l := g.head
		if l == ligature {
			w.placeJoined(left, g)
		}
		outline := model.OutlineOf(g.drawn())
		switch l {
		case ligature:
		case bridged:
			g.offset.X = written.Right + max(bridgeRoom, bridgeShare*w.gap(left, g, rng)) - outline.Left
		default:
			g.offset.X = max(written.Right+w.gap(left, g, rng)-outline.Left, w.clearance(left, g)-written.Clearance(&outline))
		}
		if l.joined() {
			written.Right = math.Inf(-1) // a tail that was trimmed away must not push the next lift out
		}
		written.Extend(&outline, g.offset.X)
	}
	return written.Left, written.Right
}

// gap draws the room at a lift. It stays well short of a space.
func (w *Writer) gap(left, right *glyph, rng *rand.Rand) float64 {
	const rememberedShare, shareOfSpace = 0.35, 0.6
	gap := w.hand.Natural.LetterSpacing + left.letter.Right.Gap + right.letter.Left.Gap +
		rememberedShare*(left.example.Tail.Gap+right.example.Head.Gap) +
		w.hand.Rhythm.LetterGap*w.manner.unevenness*boundedNormal(rng, 2)
	return min(gap, shareOfSpace*w.hand.Natural.WordSpacing) + w.manner.spacing
}

// clearance is the floor against collisions. Only a writer's own small letters may run as close as they did.
func (w *Writer) clearance(left, right *glyph) float64 {
	const apart = 0.16
	if unicode.IsLower(left.letter.Char) && unicode.IsLower(right.letter.Char) {
		return w.hand.Rhythm.Clearance + min(0, w.manner.spacing)
	}
	return max(w.hand.Rhythm.Clearance, apart)
}

// placeJoined puts two cells edge to edge, and trims the tail and head to where they meet best.
// Ends that stay too far apart to bend get a bridge.
func (w *Writer) placeJoined(left, right *glyph) {
	const (
		alongSigma, acrossSigma = 0.25, 0.1
		tangentSigma, trimCost  = 0.6, 0.12
		bodyRoom                = 0.12 // the least between the two bodies
		furthestBend            = 0.75
	)
	tail := left.tailArm()
	head := right.headArm()
	right.offset.X = left.offset.X + tail.At(0).X + left.example.Tail.Cell + w.manner.spacing - head.At(0).X - right.example.Head.Cell
	right.offset.X += max(0, bodyRoom-left.example.Tail.Reach-right.example.Head.Reach)
	between := right.offset.Sub(left.offset)

	var headDirections [32]samples.Point
	headSpare := min(right.example.Head.Spare, len(headDirections)-1)
	for j := 0; j <= headSpare; j++ {
		headDirections[j] = head.Chord(j).Unit()
	}
	best := math.Inf(1)
	miss := 0.0
	for i := 0; i <= min(left.example.Tail.Spare, len(left.points)-left.headTrim-4); i++ {
		// A gap is cheap to close along the tail, or by sliding the letter, and dear across it.
		t := tail.Chord(i).Unit()
		const along, across = alongSigma * alongSigma, acrossSigma * acrossSigma
		xx := across + (along-across)*t.X*t.X + slideSigma*slideSigma
		xy, yy := (along-across)*t.X*t.Y, across+(along-across)*t.Y*t.Y
		scale := 1 / (xx*yy - xy*xy)
		from := tail.At(i).Sub(between)
		for j := 0; j <= headSpare; j++ {
			gap := head.At(j).Sub(from)
			cost := scale*(yy*gap.X*gap.X-2*xy*gap.X*gap.Y+xx*gap.Y*gap.Y) +
				2*(1-t.Dot(headDirections[j]))/(tangentSigma*tangentSigma) + trimCost*float64(i+j)
			if cost < best {
				best = cost
				miss = gap.Dot(gap)
				left.tailTrim = i
				right.headTrim = j
			}
		}
	}
	if miss > furthestBend*furthestBend {
		left.tail, right.head = bridged, bridged
	}
}
