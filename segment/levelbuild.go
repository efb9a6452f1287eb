package segment

import (
	"math"
	"slices"

	"github.com/ductus/ductus/samples"
)

// span is the frames that level building gave to a letter. It has no form if the letter was left out.
type span struct {
	form               *form
	start, end         int
	bodyStart, bodyEnd int     // without lead and tail
	states             []uint8 // of each frame
	cost               float64 // of its frames under its HMM
	code               ScriptCode
	ends               [2]samples.Point // its top and foot, in level coordinates
}

// boundary is the cheapest way to have written the letters before some level with the frames before some time.
type boundary struct {
	cost  float32
	start int32 // when the last step began
	by    int16 // which of the last letter's HMMs took that step, or omitted, or passedOver
}

const (
	omitted    = -1 // the writer left the letter out
	passedOver = -2 // a whole stroke belongs to no letter's body
)

// row locates the boundaries of one time, which cover the levels from low on.
type row struct{ low, from, to int }

// builder holds one worker's memory for level building.
type builder struct {
	line       *line
	gaps       gaps
	rescoring  bool // the script-code level is on
	boundaries []boundary
	rows       []row
	cells      []cell
	offsets    []int     // of each level's cells
	costs      []float32 // of each level's cheapest cell
	remaining  []float64 // frames expected from each level on
	columns    []cell
	rescorer   rescorer
}

// Costs, as negative log-likelihoods.
const (
	beam       = 36  // paths dearer than the best by this are dropped
	omitLetter = 24  // leaving out a letter
	omitSign   = 7   // or punctuation
	strayCost  = 6   // passing over a stroke of a letter's size
	strayFrame = 5.5 // and each of its frames
	dotCost    = 2   // passing over a low dot
	dotFrame   = 2   // and each frame of any dot or accent
)

// maxLevels bounds how many letters are in play at once, which keeps time linear in a line's length.
const maxLevels = 24

// build cuts the line: level k of the dynamic programme ends the transcript's k-th letter.
// All levels advance together, a frame at a time, so that hopeless ones can be dropped.
func (b *builder) build(l *line) {
	b.reset(l)
	frames := l.trace.frames
	low, high := 0, 0 // the levels whose cells are alive
	limit := float32(beam)
	for t := 0; ; t++ {
		r := b.join(t, low, high, limit)
		if t == len(frames) {
			break
		}
		s := step{frame: &frames[t], time: int32(t), limit: impossible / 2}
		if s.frame.offset == 0 {
			s.inside = b.gaps.inside(s.frame.gap)
		}
		low = r.low
		high = min(r.low+r.to-r.from, len(l.letters))
		best := impossible
		for k := low; k < high; k++ {
			ahead := b.lookAhead(k, t)
			if s.frame.offset > 0 { // a lift can cost every path dearly, so nothing is dropped across one
				s.limit = limit - ahead
			}
			entry := b.boundaries[r.from+k-low].cost
			if entry < s.limit {
				entry += b.gaps.before(l.letters, k, s.frame)
			}
			b.costs[k] = impossible
			b.eachHMM(k, func(_ int, c *hmm, cells []cell) {
				b.costs[k] = min(b.costs[k], c.advance(cells, entry, &s)+ahead)
			})
			best = min(best, b.costs[k])
		}
		limit = best + beam
		for high-low > 1 && (b.costs[low] > limit || high-low > maxLevels && b.costs[low] > b.costs[high-1]) {
			b.drop(low)
			low++
		}
		for high-low > 1 && (b.costs[high-1] > limit || high-low > maxLevels) {
			high--
			b.drop(high)
		}
	}
	b.traceBack()
}

func (b *builder) reset(l *line) {
	b.line = l
	b.boundaries = b.boundaries[:0]
	b.rows = b.rows[:0]
	levels := len(l.letters)
	b.offsets = resized(b.offsets, levels+1)
	b.costs = resized(b.costs, levels)
	b.remaining = resized(b.remaining, levels+1)
	b.offsets[0], b.remaining[levels] = 0, 0
	for k := range levels {
		b.offsets[k+1] = b.offsets[k]
		for _, c := range b.hmms(k) {
			b.offsets[k+1] += len(c.states)
		}
	}
	for k := levels - 1; k >= 0; k-- {
		var frames, shares float64
		for _, c := range b.hmms(k) {
			share := math.Exp(-float64(c.cost))
			frames += share * (math.Exp(c.length.mean) - lengthSlack)
			shares += share
		}
		b.remaining[k] = b.remaining[k+1] + max(1, frames/shares)
	}
	scale := float64(len(l.trace.frames)) / b.remaining[0]
	b.cells = resized(b.cells, b.offsets[levels])
	for k := range levels {
		b.remaining[k] *= scale
		b.drop(k)
	}
	b.rescorer.reset(l)
}

func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

func (b *builder) hmms(k int) []hmm { return b.line.letters[k].character.hmms[b.line.fold] }

func (b *builder) eachHMM(k int, visit func(i int, c *hmm, cells []cell)) {
	cells := b.cells[b.offsets[k]:]
	hmms := b.hmms(k)
	for i := range hmms {
		n := len(hmms[i].states)
		visit(i, &hmms[i], cells[:n])
		cells = cells[n:]
	}
}

func (b *builder) drop(k int) {
	for j := b.offsets[k]; j < b.offsets[k+1]; j++ {
		b.cells[j].cost = impossible
	}
}

const aheadWeight = 0.4

// lookAhead guesses the extra cost of fitting the rest of the text to the rest of the ink, from within level k
// at time t. It only steers the dropping of levels.
func (b *builder) lookAhead(k, t int) float32 {
	left := float64(len(b.line.trace.frames) - t)
	excess := max(0, left-b.remaining[k], b.remaining[k+1]-left)
	return float32(aheadWeight * excess * excess / (left + b.remaining[k+1] + 1))
}
