package model

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples"
)

// blend is a hand between two others.
type blend struct {
	a, b   *Hand
	weight float64 // b's share
}

// Blend returns the hand that lies a share weight, from 0 to 1, of the way from a to b.
// Letters that are built alike are morphed; of the rest, each comes from one hand or the other.
func Blend(a, b *Hand, weight float64) *Hand {
	weight = number.Clamp(weight, 0, 1)
	pen := a.Pen
	if weight > 0.5 {
		pen = b.Pen
	}
	return &Hand{
		Name:  fmt.Sprintf("%s+%s@%g", a.Name, b.Name, weight),
		Style: a.Style.towards(b.Style, weight), Natural: a.Natural.towards(b.Natural, weight),
		Rhythm: a.Rhythm.towards(b.Rhythm, weight), Pen: pen,
		blend: &blend{a, b, weight}, derived: &letterCache{},
	}
}

// towards returns the rhythm a share of the way to other.
func (r Rhythm) towards(other Rhythm, share float64) Rhythm {
	mix := func(x, y float64) float64 { return x + share*(y-x) }
	return Rhythm{
		Size:      mix(r.Size, other.Size),
		Skew:      mix(r.Skew, other.Skew),
		Tilt:      mix(r.Tilt, other.Tilt),
		LetterGap: mix(r.LetterGap, other.LetterGap),
		WordGap:   mix(r.WordGap, other.WordGap),
		Lead:      mix(r.Lead, other.Lead),
		Tail:      mix(r.Tail, other.Tail),
		Stems:     mix(r.Stems, other.Stems),
		Opening:   mix(r.Opening, other.Opening),
		Clearance: mix(r.Clearance, other.Clearance),
	}
}

func (b *blend) letter(char rune) *Letter {
	const mostBlended, mostPartners = 8, 16
	own, other := b.a, b.b
	share := b.weight // of the other hand
	if chance.New(0, uint64(char)).Float64() < b.weight && other.Letter(char) != nil || own.Letter(char) == nil {
		own, other, share = other, own, 1-share
	}
	letter, partner := own.Letter(char), other.Letter(char)
	if letter == nil || partner == nil || share == 0 {
		return letter
	}
	mix := func(x, y Side) Side { return Side{x.Join + share*(y.Join-x.Join), x.Gap + share*(y.Gap-x.Gap)} }
	blended := &Letter{Char: char, Borrowed: letter.Borrowed, Apart: letter.Apart, Left: mix(letter.Left, partner.Left), Right: mix(letter.Right, partner.Right)}

	partners := partner.cheapest(mostPartners)
	sketches := make([]sketch, len(partners))
	for i, p := range partners {
		sketches[i] = p.sketch()
	}
	target := own.Natural.towards(other.Natural, share)
	m := matchers.Get().(*matcher)
	defer matchers.Put(m)
	for _, example := range letter.cheapest(mostBlended) {
		const furthest = 0.45 // x-heights between sketches
		var nearest *Example
		least, drawn := furthest, example.sketch()
		for i, p := range partners {
			if d := drawn.distance(&sketches[i]); d < least && len(p.Ends) == len(example.Ends) {
				nearest, least = p, d
			}
		}
		var moves samples.Path
		if nearest != nil {
			moves = m.correspond(example, nearest)
			for k, point := range example.Points {
				moves[k] = moves[k].Sub(point).Scale(share)
			}
		} else {
			moves = reproportion(example.Points, own.Natural, target)
		}
		blended.Examples = append(blended.Examples, example.moved(moves))
	}
	return blended
}

// sketch is a few points at even shares of a body's length, about its centre in x. It finds a like example without DTW.
type sketch [12]samples.Point

func (e *Example) sketch() (s sketch) {
	centre := samples.Point{X: centroid(e.Points).X}
	for k := range s {
		s[k] = e.Points[(2*k+1)*len(e.Points)/(2*len(s))].Sub(centre)
	}
	return s
}

// distance is the root mean square of that between the points.
func (s *sketch) distance(other *sketch) float64 {
	sum := 0.0
	for k, point := range s {
		apart := point.Sub(other[k])
		sum += apart.Dot(apart)
	}
	return math.Sqrt(sum / float64(len(s)))
}

// cheapest returns up to count of the letter's examples, from the most typical.
func (l *Letter) cheapest(count int) []*Example {
	// Insertion into the few that are kept is several times faster than sorting them all, which blends would feel.
	kept := make([]*Example, 0, count+1)
	for _, e := range l.Examples {
		at := len(kept)
		for at > 0 && kept[at-1].Cost > e.Cost {
			at--
		}
		if at < count {
			kept = slices.Insert(kept, at, e)
			kept = kept[:min(count, len(kept))]
		}
	}
	return kept
}

// reproportion returns the moves that give points of one style the width and zones of another.
func reproportion(points samples.Path, from, to Style) samples.Path {
	zones := ZonesBetween(from, to)
	moves := make(samples.Path, len(points))
	for k, point := range points {
		moves[k] = samples.Point{X: point.X * (to.Width/from.Width - 1), Y: zones.Apply(point.Y) - point.Y}
	}
	return moves
}

// moved returns a copy of the example with each point displaced. Its marks and shape model go along.
func (e *Example) moved(moves samples.Path) *Example {
	displace := func(points samples.Path) samples.Path {
		out := make(samples.Path, len(points))
		for k, point := range points {
			out[k] = point.Add(moves[k])
		}
		return out
	}
	out := *e
	out.Points = displace(e.Points)
	out.Marks = nil
	out.kin = nil
	for _, mark := range e.Marks {
		path := slices.Clone(mark.Path)
		path.Transform(samples.Translation(moves[mark.Anchor]))
		out.Marks = append(out.Marks, Mark{path, mark.Anchor})
	}
	out.describeEnds()
	out.shape = sync.OnceValue(func() *Shape {
		shape := e.Shape()
		return newShape(displace(shape.Mean), shape.principal, shape.strength)
	})
	return &out
}
