package synth

import (
	"math"
	"sync"

	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/model/lognormal"
	"github.com/ductus/ductus/samples"
)

// ligatureReach is how many points on each side of a join the two strokes share.
const ligatureReach = 5

// progress is how far the tail's and the head's strokes have each come, from 0 to 1.
type progress struct{ tail, head float64 }

const overlapSteps = 64

// overlap tabulates two delta-lognormal strokes, the second commanded before the first has ended,
// at even steps of the distance that they cover together.
var overlap = sync.OnceValue(func() *[overlapSteps + 1]progress {
	const delay, duration = 42.0, 400.0 // ms
	stroke := lognormal.Delta{
		Arc:        lognormal.Arc{Length: 1},
		Agonist:    lognormal.Profile{Mu: math.Log(120), Sigma: 0.22},
		Antagonist: lognormal.Profile{Mu: math.Log(150), Sigma: 0.14},
		Braking:    0.05,
	}
	var table [overlapSteps + 1]progress
	next := 1
	for t := 0.0; t < duration && next < overlapSteps; t += 0.1 {
		now := progress{min(1, stroke.Distance(t)), min(1, stroke.Distance(t-delay))}
		if (now.tail+now.head)/2 >= float64(next)/overlapSteps {
			table[next] = now
			next++
		}
	}
	table[overlapSteps] = progress{1, 1}
	return &table
})

// ligate redraws the join in front of stroke[at] as the sum of the tail's and the head's movements.
// They overlap in time, which rounds what angle is left, and they carry the pen over what gap is left.
func ligate(stroke samples.Path, at int) {
	reach := min(ligatureReach, at, len(stroke)-at)
	if reach < 2 {
		return
	}
	var store [2 * ligatureReach]samples.Point
	window := stroke[at-reach : at+reach]
	copy(store[:], window)
	tail, head := samples.Path(store[:reach]), samples.Path(store[reach:2*reach])
	gap := head[0].Sub(tail[reach-1])
	last := float64(reach - 1)
	table := overlap()
	for k := 1; k < len(window)-1; k++ {
		u := float64(k) / float64(len(window)-1)
		p := table[int(u*overlapSteps+0.5)]
		window[k] = tail.At(p.tail * last).Add(head.At(p.head * last).Sub(head[0])).Add(gap.Scale(u * u * (3 - 2*u)))
	}
}

// appendBridge appends the inner points of a cubic from a tail to a head, after Lin and Wan.
// It arrives along the head if that runs on the same way, and otherwise meets it in a cusp.
func appendBridge(dst samples.Path, from, leaving, to, arriving samples.Point) samples.Path {
	chord := to.Sub(from)
	length := chord.Norm()
	straight := chord.Unit()
	if agreement := arriving.Dot(straight); agreement < 0.2 {
		arriving = straight.Sub(arriving.Scale(0.7 * max(0, -agreement))).Unit()
	}
	if leaving.Dot(straight) < 0 {
		leaving = leaving.Add(straight).Unit()
	}
	out := from.Add(leaving.Scale(length / 3))
	in := to.Sub(arriving.Scale(length / 3))
	count := int(length/model.Step + 0.5)
	for k := 1; k < count; k++ {
		u := float64(k) / float64(count)
		dst = append(dst, samples.Bezier(from, out, in, to, u))
	}
	return dst
}
