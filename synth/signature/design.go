package signature

import (
	"math"
	"math/rand/v2"
	"strings"
	"unicode"

	"gonum.org/v1/gonum/floats"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth"
)

// form is how much of the name a signature keeps.
type form int

const (
	legible  form = iota
	slurring      // the letters flatten towards the end of each word
	trailing      // each initial runs on into a wave
	monogram      // large initials that overlap
	abstract      // loops and sweeps that spell nothing
)

// formShares are in the order of the forms.
var formShares = []float64{0.22, 0.2, 0.2, 0.12, 0.26}

// design is all that an invented signer intends. Drawing it twice gives the same ink.
type design struct {
	name string
	hand *model.Hand
	form form
	seed uint64
}

// newDesign chooses a form, no further from the name than the last.
func newDesign(name string, hand *model.Hand, last form, rng *rand.Rand) (design, error) {
	if err := CheckName(name, hand); err != nil {
		return design{}, err
	}
	hand, err := signingHand(hand, rng)
	return design{name, hand, form(weighted(rng, formShares[:last+1]...)), rng.Uint64()}, err
}

// weighted returns the index of one of the weights.
func weighted(rng *rand.Rand, weights ...float64) int {
	left := rng.Float64() * floats.Sum(weights)
	for i, weight := range weights {
		if left -= weight; left < 0 {
			return i
		}
	}
	return len(weights) - 1
}

// dice make a design's choices. A forger makes the same ones, but misjudges each measure.
type dice struct {
	*rand.Rand
	forger *copyist // nil for the signer
}

func (d dice) between(low, high float64) float64 {
	share := d.Float64()
	if d.forger != nil {
		share = number.Clamp(share+d.forger.misjudgement(), 0, 1)
	}
	return low + (high-low)*share
}

// fork returns dice whose use leaves d's later throws as they were.
func (d dice) fork() dice { return dice{chance.New(d.Uint64()), d.forger} }

// draw returns the signature in millimetres, without times, as the forger writes it, or with nil as the signer does.
func (s design) draw(forger *copyist) (samples.Ink, error) {
	d := dice{chance.New(s.seed), forger}
	ink, err := s.body(d.fork())
	if err == nil {
		err = Check(ink)
	}
	if err != nil {
		return samples.Ink{}, err
	}
	flourish(&ink, s.form, d.fork())
	ink.Text = s.name

	const steepShare = 0.14
	rise := d.between(-0.03, 0.17)
	if d.Float64() < steepShare {
		rise = d.between(0.25, 0.7)
	}
	ink.Transform(samples.Rotation(-rise))

	// A signature is 2 to 3.5 mm to the x-height, unless that would run out of the room for it.
	box := ink.Bounds()
	scale := min(d.between(2, 3.5), 80/box.Width(), 36/box.Height())
	ink.Transform(samples.Translation(box.Min.Scale(-1)).Then(samples.Scaling(scale, scale)).
		Then(samples.Translation(samples.Point{X: 20, Y: 20})))
	return ink, nil
}

// body returns the signature without its flourish, in x-heights on the baseline y = 0.
func (s design) body(d dice) (samples.Ink, error) {
	words := strings.Fields(s.name)
	slant := math.Tan(s.hand.Style.Slant * math.Pi / 180)
	p := penman{synth.NewWriter(s.hand), slant}
	if s.form == monogram && len(words) == 1 {
		s.form = trailing // one capital is no signature
	}
	switch s.form {
	case legible:
		return p.spell(words, d.between(0, 0.4), d)
	case slurring:
		return p.spell(words, d.between(0.5, 1.4), d)
	case trailing:
		return p.trail(words, d)
	case monogram:
		return p.initials(words, d)
	}
	return abstractScrawl(slant, d), nil
}

// penman writes the letters of a signature.
type penman struct {
	writer *synth.Writer
	slant  float64 // tangent
}

func (p penman) word(text string, d dice) (synth.Word, error) {
	word, err := p.writer.Word(text, d.fork().Rand)
	if err == nil && d.forger != nil {
		word.Ink = d.forger.misspell(text, word.Ink)
	}
	return word, err
}

// initial returns the first letter of a word, enlarged, or no ink if it has none.
func (p penman) initial(word string, size float64, d dice) (ink samples.Ink, rest string, err error) {
	at := strings.IndexFunc(word, unicode.IsLetter)
	if at < 0 {
		return samples.Ink{}, "", nil
	}
	first := samples.AppendCharacters(nil, word[at:])[0]
	written, err := p.word(first.String(), d)
	for _, stroke := range written.Ink.Strokes {
		ink.Strokes = append(ink.Strokes, samples.Stroke{Points: stroke.Points.Resampled(scrawlStep).Smoothed(3)})
	}
	ink.Transform(samples.Scaling(size, size))
	return ink, string([]rune(word[at:])[first.End:]), err
}

// trail writes each word as its initial and a wave, in which only the tall and the deep letters still show.
func (p penman) trail(words []string, d dice) (samples.Ink, error) {
	size, gap := d.between(1.2, 2), d.between(-0.6, 0.7)
	habit := newRipple(d)
	var line row
	for _, word := range words {
		part, rest, err := p.initial(word, size*d.between(0.85, 1.15), d)
		if err != nil {
			return samples.Ink{}, err
		}
		if rest = strings.TrimFunc(rest, unicode.IsPunct); rest != "" {
			left, width := middleZone(part)
			g := gestures{x: left + width}
			g.wave(rest, habit, d.fork())
			runOn(&part, g.path(p.slant, d.fork()))
		}
		line.add(part, gap, d)
	}
	return line.Ink, nil
}

// runOn adds a path to the last stroke if that ends near its start, and otherwise lifts the pen.
func runOn(ink *samples.Ink, path samples.Path) {
	const reach = 2.0
	last := &ink.Strokes[len(ink.Strokes)-1]
	if last.Points[len(last.Points)-1].Distance(path[0]) > reach {
		ink.Strokes = append(ink.Strokes, samples.Stroke{Points: path})
		return
	}
	last.Points = append(last.Points, path...).Resampled(scrawlStep).Smoothed(3)
}

// initials writes up to three capitals into each other, often without lifting the pen between them.
func (p penman) initials(words []string, d dice) (samples.Ink, error) {
	const most = 3
	size, overlap, joined := d.between(1.3, 1.9), d.between(0, 1.1), d.Float64() < 0.6
	var line row
	for _, word := range words[max(0, len(words)-most):] {
		part, _, err := p.initial(word, size*d.between(0.75, 1.25), d)
		if err != nil {
			return samples.Ink{}, err
		}
		part.Transform(samples.Translation(samples.Point{Y: d.between(-0.3, 0.7)}))
		line.add(part, -overlap, d)
	}
	line.Transform(samples.Scaling(d.between(1.1, 1.7), 1).Then(samples.Shear(d.between(0, 0.3))))
	if joined && len(line.Strokes) > 0 {
		var path samples.Path
		for _, stroke := range line.Strokes {
			path = append(path, stroke.Points...)
		}
		line.Strokes = []samples.Stroke{{Points: path.Resampled(scrawlStep).Smoothed(d.between(4, 9))}}
	}
	return line.Ink, nil
}

// row is words that are set side by side.
type row struct {
	samples.Ink
	right float64
}

func (r *row) add(part samples.Ink, gap float64, d dice) {
	if len(part.Strokes) == 0 {
		return
	}
	left, width := middleZone(part)
	part.Transform(samples.Translation(samples.Point{X: r.right - left, Y: d.between(-0.15, 0.15)}))
	r.right += max(width+gap, width/2)
	r.Strokes = append(r.Strokes, part.Strokes...)
}
