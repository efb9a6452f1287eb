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

// extent is the stretch of the line that a word takes up, and the widest gap within it.
type extent struct{ left, right, widestGap float64 }

// place sets the glyphs side by side, trims the ends that will be joined, and returns the word's optical extent.
func (w *Writer) place(rng *rand.Rand) extent {
	const bridgeRoom, bridgeShare = 0.12, 0.6
	bodies := model.OutlineOf(w.glyphs[0].drawn())
	// Beside a capital, digit or sign, the marks must keep clear too.
	mixed := slices.ContainsFunc(w.glyphs, func(g glyph) bool { return !g.small })
	var whole, own model.Outline
	if mixed {
		whole = w.glyphs[0].withMarks(bodies)
	}
	widest := 0.0
	for i := 1; i < len(w.glyphs); i++ {
		left, g := &w.glyphs[i-1], &w.glyphs[i]
		l := g.head
		if l == ligature {
			w.placeJoined(left, g)
		}
		outline := model.OutlineOf(g.drawn())
		if mixed {
			own = g.withMarks(outline)
		}
		switch l {
		case ligature:
		case bridged:
			g.offset.X = bodies.Right + max(bridgeRoom, bridgeShare*w.gap(left, g, rng)) - outline.Left
		default:
			floor := w.hand.Rhythm.Clearance + min(0, w.manner.spacing) - bodies.Clearance(&outline)
			if !left.small || !g.small {
				floor = max(floor, w.roomBetween(left, g)-whole.Clearance(&own))
			}
			g.offset.X = max(bodies.Right+w.gap(left, g, rng)-outline.Left, floor)
			widest = max(widest, g.offset.X+outline.Left-bodies.Right)
		}
		if l.joined() {
			bodies.Right = math.Inf(-1) // a tail that was trimmed away must not push the next lift out
		}
		bodies.Extend(&outline, g.offset.X)
		if mixed {
			whole.Extend(&own, g.offset.X)
		}
	}
	return extent{bodies.Left, bodies.Right, widest}
}

// upperOutline returns the outline of what the glyph has above the small letters.
func upperOutline(g *glyph) model.Outline {
	const height = -1.25
	outline := model.OutlineOf(nil)
	points := g.drawn()
	for k, point := range points {
		if point.Y < height {
			outline.Include(points[k : k+1])
		}
	}
	return outline
}

// withMarks returns the outline of the glyph's body, widened by its marks.
func (g *glyph) withMarks(outline model.Outline) model.Outline {
	for _, m := range g.marks {
		outline.Include(m.path)
	}
	return outline
}

// daylightOf returns how far apart two paths must be for paper to show between them, in upright x-heights.
// Slant and narrowing will bring them closer than they are placed.
func daylightOf(hand *model.Hand, m manner) float64 {
	const usualPen, widestPen, paper = 0.13, 0.26, 0.09
	pen := number.Clamp(hand.Pen.Width, usualPen, widestPen)
	if hand.PenName() != "" { // a calligrapher's
		pen = widestPen
	}
	return (pen + paper) * math.Sqrt(1+m.slant*m.slant) / min(1, m.width)
}

// roomBetween is the least between two glyphs that must not touch. No context mends a misread digit, so digits get more.
func (w *Writer) roomBetween(left, right *glyph) float64 {
	const forDigits = 1.25
	if unicode.IsDigit(left.letter.Char) || unicode.IsDigit(right.letter.Char) {
		return forDigits * w.manner.daylight
	}
	return w.manner.daylight
}

// makeRoom widens a word's extent so that the spaces beside it read as spaces: no ink hangs far into them,
// and they are plainly wider than any gap within the word.
func (w *Writer) makeRoom(room *extent, r *run) {
	const (
		overhang, lowOverhang = 0.14, 0.28 // shares of a space; the eye forgives more below the line
		belowLine             = 0.3        // x-heights
		contrast              = 1.6        // of the narrowest space to the widest gap
		tallMargin            = 0.2        // x-heights; between printed capitals or digits, a space looks narrower
		ownShare              = 0.7        // of what is lacking; the neighbour will often give the rest
	)
	space := w.hand.Style.WordSpacing / w.manner.width
	for _, point := range w.trace.points[w.trace.start(r.firstStroke):] {
		if point.X > room.left && point.X < room.right {
			continue
		}
		allowed := overhang * space
		if point.Y > belowLine {
			allowed = lowOverhang * space
		}
		room.left, room.right = min(room.left, point.X+allowed), max(room.right, point.X-allowed)
	}
	space = max(space, w.hand.Natural.WordSpacing) // a user who asks for narrow spaces gets them
	margins := [2]float64{}
	for side, neighbour := range [...]int{r.start - 1, r.end} {
		if neighbour >= 0 && neighbour < len(w.spelling) && w.spelling[neighbour].Letter != nil {
			margins[side] = max(w.hand.Style.LetterSpacing/2, w.manner.daylight) // the word goes on in another direction
		} else {
			margins[side] = ownShare * max(0, contrast*(room.widestGap-max(0, w.manner.spacing))-narrowestSpace*space)
			if edge := &w.glyphs[side*(len(w.glyphs)-1)]; edge.letter.Apart || unicode.IsDigit(edge.letter.Char) {
				margins[side] += tallMargin
			}
		}
	}
	room.left -= margins[0]
	room.right += margins[1]
}

// gap draws the room at a lift. It stays well short of a space.
func (w *Writer) gap(left, right *glyph, rng *rand.Rand) float64 {
	const rememberedShare, shareOfSpace, often = 0.35, 0.5, 0.3
	gap := w.hand.Natural.LetterSpacing + left.letter.Right.Gap + right.letter.Left.Gap +
		rememberedShare*(left.example.Tail.Gap+right.example.Head.Gap) +
		w.hand.Rhythm.LetterGap*w.manner.unevenness*boundedNormal(rng, 2)
	if left.example.Tail.Bar && left.joinChance > often { // a bar that often joins all but reaches the next letter when it does not
		gap = min(gap, w.manner.daylight)
	}
	return min(gap, shareOfSpace*w.hand.Natural.WordSpacing) + w.manner.spacing
}

// trimCost is that of each point trimmed at a join. A copybook form's lead and tail are there to be trimmed, and a writer's own are not.
func (g *glyph) trimCost() float64 {
	if g.letter.Borrowed {
		return 0.12
	}
	return 0.4
}

// placeJoined puts two cells edge to edge, and trims the tail and head to where they meet best.
// Ends that stay too far apart to bend get a bridge.
func (w *Writer) placeJoined(left, right *glyph) {
	const (
		alongSigma, acrossSigma = 0.25, 0.1
		tangentSigma            = 0.6
		bodyRoom                = 0.25 // the least between the two bodies
		furthestBend            = 0.75
	)
	tail := left.tailArm()
	head := right.headArm()
	right.offset.X = left.offset.X + tail.At(0).X + left.example.Tail.Cell + w.manner.spacing - head.At(0).X - right.example.Head.Cell
	right.offset.X += max(0, bodyRoom-left.example.Tail.Reach-right.example.Head.Reach)
	if !left.small { // a capital may lean over its neighbour's place
		over, under := upperOutline(left), upperOutline(right)
		right.offset.X = max(right.offset.X, left.offset.X+w.manner.daylight-over.Clearance(&under))
	}
	between := right.offset.Sub(left.offset)

	var headDirections [32]samples.Point
	headSpare := min(right.example.Head.Spare, len(headDirections)-1)
	for j := 0; j <= headSpare; j++ {
		headDirections[j] = head.Chord(j).Unit()
	}
	tailCost, headCost := left.trimCost(), right.trimCost()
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
				2*(1-t.Dot(headDirections[j]))/(tangentSigma*tangentSigma) + tailCost*float64(i) + headCost*float64(j)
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
