package font

import (
	"cmp"
	"math"
	"math/rand/v2"
	"strings"
	"unicode"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/copybook"
)

// connector is the height and direction at which all joins of one kind pass from glyph to glyph.
type connector struct {
	y       float64
	heading samples.Point
	leaders map[*unicode.RangeTable][]rune // letters that readily join on at about that height
}

// lettering is what all of a font's glyphs are written from.
type lettering struct {
	hand       *model.Hand
	joining    *model.Hand // the same, keeping to the line and never lifting the pen
	upright    samples.Affine
	seed       uint64
	connectors map[link]*connector
}

func newLettering(hand *model.Hand, seed uint64) *lettering {
	joining := *hand
	joining.Style.Joining = 1
	joining.Rhythm.Size, joining.Rhythm.Skew, joining.Rhythm.Tilt = 0, 0, 0
	return &lettering{hand: hand, joining: &joining, upright: samples.Shear(-math.Tan(hand.Style.Slant * math.Pi / 180)), seed: seed}
}

// likelyJoin holds, for each writing, the chance from which it joins. So a pair that the hand joins at times is joined at times.
var likelyJoin = [mostWritings]float64{0.42, 0.7, 0.3, 0.58}

// commonLetters are those of each script that other letters are written beside.
var commonLetters = map[*unicode.RangeTable]string{
	unicode.Latin: "aeinouclmrhdvwt", unicode.Cyrillic: "аеинпкутоь", unicode.Greek: "αειουμκσ",
}

// planJoins decides which pairs join, at what heights, and so which forms each family needs.
func (l *lettering) planJoins(families []*family) {
	roots, kin := rootsOf(families)
	entered, left := make([]bool, len(roots)), make([]bool, len(roots))
	parallel.With(len(roots), func(s *scribe, i int) { entered[i], left[i] = s.at(l).canJoin(roots[i]) })
	for i, first := range roots {
		for k, second := range roots {
			if !left[i] || !entered[k] || first.script != second.script {
				continue
			}
			chance := l.hand.JoinChance(first.letter, second.letter)
			for writing := range first.writings {
				if chance < likelyJoin[writing] {
					continue
				}
				first.joinsOn[writing] = append(first.joinsOn[writing], kin[second]...)
				second.entered = true
				if strings.ContainsRune(commonLetters[first.script], second.char) {
					first.followers = append(first.followers, second.char)
				}
			}
		}
	}
	for _, root := range roots {
		for _, f := range kin[root] {
			f.followers, f.joinsOn, f.entered = root.followers, root.joinsOn, root.entered
		}
	}
	for _, f := range families {
		f.forms, f.plain = f.listForms(), form{entry: lift, exit: lift}
	}
	l.findConnectors(roots)
}

// rootsOf returns the letters without accents, and for each the letters that join as it does.
func rootsOf(families []*family) (roots []*family, kin map[*family][]*family) {
	byChar := map[rune]*family{}
	for _, f := range families {
		if f.script != nil && !f.rare {
			byChar[f.char] = f
		}
	}
	kin = map[*family][]*family{}
	for _, f := range families {
		if f.script == nil || f.rare {
			continue
		}
		char, _, _ := copybook.Decompose(cmp.Or(f.base, f).char)
		root := cmp.Or(byChar[char], f)
		if kin[root] = append(kin[root], f); root == f {
			roots = append(roots, f)
		}
	}
	return roots, kin
}

// canJoin reports whether the hand's writings of a letter can be joined from the left, and to the right.
func (s *scribe) canJoin(f *family) (entered, left bool) {
	const trials = 4
	rng := chance.New(s.seed, uint64(f.char))
	entries, exits := 0, 0
	for range trials {
		p := s.writeBetween("u", f.char, "i", rng)
		entries += count(p.spans[p.first][0] > 0)
		exits += count(p.runsOn())
	}
	return 2*entries >= trials, 2*exits >= trials
}

// findConnectors sets the connectors where the hand's own joins pass from letter to letter.
func (l *lettering) findConnectors(roots []*family) {
	const (
		highFrom         = -0.62
		trials, readily  = 6, 4
		steepest, lowest = -1.1, 0.15 // radians
	)
	l.connectors = map[link]*connector{
		low:  {y: -0.4, heading: samples.Point{X: 0.7, Y: -0.7}, leaders: map[*unicode.RangeTable][]rune{}},
		high: {y: -0.85, heading: samples.Point{X: 1}, leaders: map[*unicode.RangeTable][]rune{}},
	}
	heights, angles := map[link][]float64{}, map[link][]float64{}
	s := new(scribe).at(l)
	for _, f := range roots {
		if f.followers == nil || !strings.ContainsRune(commonLetters[f.script], f.char) {
			continue
		}
		rng, counts := chance.New(l.seed, uint64(f.char)), map[link]int{}
		for range trials {
			p := s.writeBetween("", f.char, string(pick(f.followers, rng)), rng)
			if !p.runsOn() {
				continue
			}
			tail, kind := p.tail(), low
			y, heading := tail.stroke.Points[tail.own].Y, tail.stroke.Points.Tangent(tail.own)
			if y < highFrom {
				kind = high
			}
			if counts[kind]++; f.script == unicode.Latin || f.learned {
				heights[kind] = append(heights[kind], y)
				angles[kind] = append(angles[kind], math.Atan2(heading.Y, heading.X))
			}
		}
		for kind, c := range l.connectors {
			if counts[kind] >= readily {
				c.leaders[f.script] = append(c.leaders[f.script], f.char)
			}
		}
	}
	for kind, c := range l.connectors {
		c.y = number.Median(heights[kind], c.y)
		angle := number.Median(angles[kind], math.Atan2(c.heading.Y, c.heading.X))
		c.heading.Y, c.heading.X = math.Sincos(number.Clamp(angle, steepest, lowest))
	}
}

func pick(chars []rune, rng *rand.Rand) rune { return chars[rng.IntN(len(chars))] }
