package font

import (
	"math"
	"math/rand/v2"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth"
)

// scribe makes glyphs by writing each letter between neighbours and cutting it out, so that they are the hand's own writing.
type scribe struct {
	*lettering
	writer *synth.Writer
}

func (s *scribe) at(l *lettering) *scribe {
	if s.lettering == nil {
		*s = scribe{l, synth.NewWriter(l.joining)}
	}
	return s
}

// piece is the strokes that hold some of a letter's ink, whole and upright.
type piece struct {
	strokes     []samples.Stroke
	spans       [][2]int // of the letter's own points in each
	first, last int      // the strokes by which the pen arrives and leaves
}

func (s *scribe) writeBetween(before string, char rune, after string, rng *rand.Rand) piece {
	word, _ := s.writer.Word(before+string(char)+after, rng) // the repertoire is what the hand can write
	word.Ink.Transform(s.upright)
	index := utf8.RuneCountInString(before)
	p := piece{last: -1}
	for _, stroke := range word.Ink.Strokes {
		from := slices.Index(stroke.Char, index)
		if from < 0 {
			continue
		}
		to := from
		for to < len(stroke.Char) && stroke.Char[to] == index {
			to++
		}
		if to < len(stroke.Char) {
			p.last = len(p.strokes)
		}
		stroke.Char = nil
		p.strokes, p.spans = append(p.strokes, stroke), append(p.spans, [2]int{from, to})
	}
	if p.last < 0 { // the pen would leave from the rightmost end among the small letters
		nearness := func(i int) float64 {
			tip := p.strokes[i].Points[p.spans[i][1]-1]
			return tip.X - 3*max(0, -1.2-tip.Y, tip.Y-0.2)
		}
		p.last = 0
		for i := range p.strokes {
			if nearness(i) > nearness(p.last) && len(p.strokes[i].Points) > 3 {
				p.last = i
			}
		}
	}
	return p
}

func (p *piece) tail() end {
	from, to := p.spans[p.last][0], p.spans[p.last][1]
	return end{p.strokes[p.last].Slice(from, len(p.strokes[p.last].Points)), to - from}
}

func (p *piece) head() end {
	from, to := p.spans[p.first][0], p.spans[p.first][1]
	return end{reversed(p.strokes[p.first].Slice(0, to)), to - from}
}

func reversed(stroke samples.Stroke) samples.Stroke {
	stroke = stroke.Clone()
	slices.Reverse(stroke.Points)
	slices.Reverse(stroke.P)
	return stroke
}

// runsOn reports whether the pen stays down into the next letter.
func (p *piece) runsOn() bool { return p.spans[p.last][1] < len(p.strokes[p.last].Points) }

func (s *scribe) writeFamily(f *family) {
	f.glyphs = map[form]*glyph{}
	for _, fo := range f.forms {
		if f.base == nil && f.run == nil || f.base != nil && fo == (form{lift, lift, 0}) {
			f.glyphs[fo] = s.write(f, fo)
		}
	}
}

// neighbours returns the text on each side of a letter that calls forth a form. Nothing joins into a capital,
// or out of one that follows another.
func (s *scribe) neighbours(f *family, fo form, rng *rand.Rand) (before, after string) {
	switch {
	case fo.entry == printed:
		return "H", ""
	case f.script == nil || f.base != nil:
		return "", ""
	case fo.entry.joined():
		before = "n"
		if leaders := s.connectors[fo.entry].leaders[f.script]; leaders != nil {
			before = string(pick(leaders, rng))
		} else if fo.entry == high {
			before = "o"
		}
	case fo.entry == lift && !f.isCapital():
		before = "HH"
	}
	switch {
	case fo.exit.joined():
		after = string(pick(f.followers, rng))
	case fo.exit == lift && !f.isCapital():
		after = "H"
	}
	return before, after
}

// write returns the best of a few tries at a form: the one whose ends need the least bending.
func (s *scribe) write(f *family, fo form) *glyph {
	const tries, goodEnough = 5, 2.0
	rng := chance.New(s.seed, uint64(f.char), uint64(fo.entry), uint64(fo.exit), uint64(fo.writing))
	var best piece
	exit, least := fo.exit, math.Inf(1)
	for try := 0; try < tries && least > goodEnough; try++ {
		before, after := s.neighbours(f, fo, rng)
		p := s.writeBetween(before, f.char, after, rng)
		cost, kind := 0.0, fo.exit
		if c := s.connectors[fo.entry]; c != nil {
			_, cost = p.head().cut(c.y, c.heading.Scale(-1))
		}
		if fo.exit.joined() {
			_, lowCost := p.tail().cut(s.connectors[low].y, s.connectors[low].heading)
			_, highCost := p.tail().cut(s.connectors[high].y, s.connectors[high].heading)
			if cost += min(lowCost, highCost); highCost < lowCost {
				kind = high
			}
		}
		if cost < least {
			best, exit, least = p, kind, cost
		}
	}
	return s.cutOut(f, best, fo.entry, exit)
}

// cutOut makes a glyph of a piece: its joined ends meet the connectors at the edges, and its free sides have half a gap.
func (s *scribe) cutOut(f *family, p piece, entry, exit link) *glyph {
	g := &glyph{entry: joint{entry, p.first}, exit: joint{exit, p.last}}
	if c := s.connectors[exit]; c != nil {
		lead := p.strokes[p.last].Slice(0, p.spans[p.last][0])
		stroke := p.tail().bent(c.y, c.heading)
		p.strokes[p.last] = samples.Stroke{Points: slices.Concat(lead.Points, stroke.Points), P: slices.Concat(lead.P, stroke.P)}
		p.spans[p.last][1] = len(p.strokes[p.last].Points)
	}
	if c := s.connectors[entry]; c != nil {
		p.strokes[p.first] = reversed(p.head().bent(c.y, c.heading.Scale(-1)))
		p.spans[p.first] = [2]int{0, len(p.strokes[p.first].Points)}
	}
	for i, stroke := range p.strokes {
		g.strokes = append(g.strokes, stroke.Slice(p.spans[i][0], p.spans[i][1]))
	}
	left, right := s.sides(f, g)
	if entry.joined() {
		left = g.strokes[p.first].Points[0].X
	}
	if points := g.strokes[p.last].Points; exit.joined() {
		right = points[len(points)-1].X
	}
	g.advance = max(right-left, 0.1)
	samples.Ink{Strokes: g.strokes}.Transform(samples.Translation(samples.Point{X: -left}))
	g.outline = outlineOf(g.strokes)
	return g
}

// outlineOf returns the outline of a letter, whose optical edges are those of its first and its long strokes.
func outlineOf(strokes []samples.Stroke) model.Outline {
	var body, marks samples.Path
	for i, stroke := range strokes {
		box := stroke.Points.Bounds()
		if isMark := i > 0 && (box.Max.Y < -1.1 || box.Height() < 0.35); isMark {
			marks = append(marks, stroke.Points...)
		} else {
			body = append(body, stroke.Points...)
		}
	}
	outline := model.OutlineOf(body)
	outline.Include(marks)
	return outline
}

// sides returns where a glyph's cell would begin and end between lifts. Only a small letter's ink may overhang much,
// since a program that does not kern must still keep the rest apart.
func (s *scribe) sides(f *family, g *glyph) (left, right float64) {
	const overhang, edgeOverhang, leastGap = 0.3, 0.25, 0.28 // x-heights; a share of a space; x-heights
	style := s.hand.Style
	outline, box := outlineOf(g.strokes), samples.Ink{Strokes: g.strokes}.Bounds()
	if !f.isLetter() || unicode.IsUpper(f.char) {
		gap := max(style.LetterSpacing, leastGap+s.hand.Pen.Width/2) / 2
		return min(outline.Left-gap, box.Min.X-leastGap/2), max(outline.Right+gap, box.Max.X+leastGap/2-overhang*float64(count(f.isLetter())))
	}
	widening := style.Width / s.hand.Natural.Width
	bearing := func(side model.Side) float64 {
		return max(min(style.LetterSpacing/2+widening*side.Gap, 0.3*style.WordSpacing), s.hand.Rhythm.Clearance/2)
	}
	left, right = outline.Left-bearing(f.letter.Left), outline.Right+bearing(f.letter.Right)
	return min(left, box.Min.X+max(overhang, edgeOverhang*style.WordSpacing)), max(right, box.Max.X-max(overhang, edgeOverhang*style.WordSpacing))
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

// choosePlain picks the forms for programs that apply no features. A hand that mostly joins gets low joins on both sides,
// as classic script fonts have, and any other stays unjoined.
func (l *lettering) choosePlain(families []*family) {
	const mostly = 0.6
	if l.hand.Style.Joining < mostly {
		return
	}
	for _, f := range families {
		if f.entered {
			f.plain.entry = low
		}
		for writing := range f.writings {
			fo := f.nearest(form{f.plain.entry, low, writing})
			if g := f.glyphs[fo]; g != nil && g.exit.link == low && !f.isCapital() {
				f.plain = fo
				break
			}
		}
	}
}
