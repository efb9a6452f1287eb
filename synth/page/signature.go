package page

import (
	"slices"
	"sync"

	"gonum.org/v1/gonum/stat"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth/signature"
)

// fieldSigner is who signs in a field: one learned from references, or the last that was invented for it.
type fieldSigner struct {
	learned *signature.Signer

	mu       sync.Mutex
	invented *signature.Signer
	name     string
	hand     *model.Hand
}

// of returns the signer. The same name in the same hand is the same person on every sheet, whatever the seed.
func (s *fieldSigner) of(name string, hand *model.Hand) (*signature.Signer, error) {
	if s.learned != nil {
		return s.learned, nil
	}
	s.mu.Lock()
	signer, known := s.invented, s.name == name && s.hand == hand
	s.mu.Unlock()
	if known {
		return signer, nil
	}
	signer, err := signature.Invent(name, hand, chance.New(chance.Key(name), keyOf(hand)))
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.invented, s.name, s.hand = signer, name, hand
	return signer, nil
}

func (c *layoutChecker) checkSignature(f *formField) {
	if v := f.Variation; v != nil && !(*v >= 0 && *v <= signature.MaxVariation) {
		c.refuse(f.index, "variation", "variation is %g; give from 0 to %g", *v, signature.MaxVariation)
	}
	if f.References == nil {
		return
	}
	if f.Text != "" {
		c.refuse(f.index, "text", "a signature comes from references or is invented from text; remove one of them")
	}
	var references []samples.Ink
	for _, name := range f.References {
		inks, err := c.assets.ink(name)
		if !c.note(f.index, "references", err) {
			return
		}
		references = append(references, inks...)
	}
	var err error
	f.signer.learned, err = signature.Learn(references)
	c.note(f.index, "references", err)
}

// sign writes a fresh variant of a signature, nearly as large as its box allows.
func (f *filler) sign(e entry) error {
	page := &Page{}
	if e.signer.learned == nil && isBlank(e.text) {
		f.add(e, page, FilledField{})
		return nil
	}
	signer, err := e.signer.of(e.text, e.hand)
	if err != nil {
		return err
	}
	variation := 1.0
	if e.Variation != nil {
		variation = *e.Variation
	}
	rng := chance.New(e.options.Seed, keyOf(e.hand))
	ink := signer.Variant(variation, rng)

	room, bounds := grown(e.box, -e.pen.Width, -e.pen.Width), ink.Bounds()
	if room.Width() <= 0 || room.Height() <= 0 {
		return noRoom("the pen is wider than the box; choose a finer pen, or enlarge the box")
	}
	scale := min(room.Width()/bounds.Width(), room.Height()/bounds.Height()) * (0.86 + 0.12*rng.Float64())
	across := map[Align]float64{Left: 0.1, Justify: 0.1, Centre: 0.4, Right: 0.8}[e.options.Align] + 0.2*rng.Float64()
	down := 0.5 + 0.5*rng.Float64() // people sign on the line at the foot of the box
	corner := samples.Point{
		X: room.Min.X + across*(room.Width()-scale*bounds.Width()),
		Y: room.Min.Y + down*(room.Height()-scale*bounds.Height()),
	}
	ink.Transform(samples.Translation(bounds.Min.Scale(-1)).Then(samples.Scaling(scale, scale)).Then(samples.Translation(corner)))
	page.Ink.Strokes = asWriting(ink.Strokes, e.hand.Style.Pressure)
	f.add(e, page, FilledField{Text: e.text})
	return nil
}

// asWriting gives a signature's strokes the channels and the mean pressure of the writing beside it, whatever tablet recorded them.
func asWriting(strokes []samples.Stroke, pressure float64) []samples.Stroke {
	var recorded []float64
	for _, stroke := range strokes {
		recorded = append(recorded, stroke.P...)
	}
	mean := stat.Mean(recorded, nil)
	for i, stroke := range strokes {
		count := len(stroke.Points)
		strokes[i] = samples.Stroke{Points: stroke.Points, P: slices.Repeat([]float64{pressure}, count), Char: slices.Repeat([]int{samples.NoChar}, count)}
		for k, p := range stroke.P {
			strokes[i].P[k] = number.Clamp(pressure+p-mean, 0.05, 1)
		}
	}
	return strokes
}
