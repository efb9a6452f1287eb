package signature

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
)

// maxNameLength is the most characters that an invented signature spells.
const maxNameLength = 60

// CheckName returns an error if no signature can be invented for the name in the hand, which may be nil.
func CheckName(name string, hand *model.Hand) error {
	if length := utf8.RuneCountInString(name); length > maxNameLength {
		return fmt.Errorf("the name has %d characters; give at most %d", length, maxNameLength)
	}
	if !strings.ContainsFunc(name, unicode.IsLetter) {
		return errors.New(`the name has no letters; give one such as "Ada Quill"`)
	}
	if hand == nil {
		hand = model.Bundled(model.DefaultName)
	}
	return hand.Check(name)
}

// Invent returns a signer who belongs to nobody, with a signature made from the name: spelt out, slurred, or cut down
// to its initials, and often with a flourish. The letters are the hand's, or with a nil hand a random writer's.
// The signer's ink is in millimetres, at 100 Hz, with pressure and tilt.
func Invent(name string, hand *model.Hand, rng *rand.Rand) (*Signer, error) {
	last := monogram
	if hand != nil {
		last = slurring // whoever chooses a hand means it to show
	}
	s, err := newDesign(name, hand, last, rng)
	if err != nil {
		return nil, err
	}
	return s.signer(nil)
}

// signer returns the design's signer, or a forger of it who has caught the signer's tempo and grip.
func (s design) signer(forger *copyist) (*Signer, error) {
	ink, err := s.written(forger, channels{pressure: true, tilt: true})
	if err != nil {
		return nil, err
	}
	return Learn([]samples.Ink{ink})
}

func (s design) written(forger *copyist, recorded channels) (samples.Ink, error) {
	ink, err := s.draw(forger)
	if err != nil {
		return samples.Ink{}, err
	}
	rng := chance.New(s.seed, 1)
	ink = habitual(ink, between(rng, 1.05, 1.7), rng)
	hold(ink, recorded, chance.New(s.seed, 2))
	return ink, nil
}

// Guess forges a signature from the name alone. Of like it takes only what the tablet decides: which channels are
// recorded and how often, and a size and place that suit its unit.
func Guess(name string, like samples.Ink, rng *rand.Rand) (samples.Ink, error) {
	if err := Check(like); err != nil {
		return samples.Ink{}, describe(like, err)
	}
	s, err := newDesign(name, nil, slurring, rng)
	if err != nil {
		return samples.Ink{}, err
	}
	ink, err := s.written(nil, channelsOf(like))
	if err != nil {
		return samples.Ink{}, err
	}
	own, goal := ink.Bounds(), like.Bounds()
	scale := goal.Max.Distance(goal.Min) / own.Max.Distance(own.Min) * math.Exp(0.2*rng.NormFloat64())
	ink.Transform(samples.Translation(own.Centre().Scale(-1)).Then(samples.Scaling(scale, scale)).Then(samples.Translation(goal.Centre())))
	return onTabletOf(like, ink), nil
}

// signingHand returns the hand as it writes when signing: tall, joined and without tremor.
func signingHand(hand *model.Hand, rng *rand.Rand) (*model.Hand, error) {
	controls := model.Controls{"flourish": 0, "tremor": 0, "tails": 1}
	if hand == nil {
		// Most people sign in cursive, even if they otherwise print.
		for range 8 {
			if hand = model.Random(rng.Uint64()); hand.Style.Joining > 0.8 {
				break
			}
		}
		controls["slant"], controls["width"] = between(rng, -6, 40), between(rng, 0.75, 1.25)
		controls["joining"], controls["neatness"] = math.Sqrt(hand.Style.Joining), 0.8
	}
	controls["ascender"] = min(5, hand.Style.Ascender*between(rng, 1.15, 1.6))
	controls["descender"] = min(4, hand.Style.Descender*between(rng, 1.2, 2))
	return hand.With(controls)
}

func between(rng *rand.Rand, low, high float64) float64 { return low + (high-low)*rng.Float64() }

// RandomName returns a name as someone might sign it, made by pairing common given names with made-up surnames.
func RandomName(rng *rand.Rand) string {
	pick := func(choices string) string {
		words := strings.Fields(choices)
		return words[rng.IntN(len(words))]
	}
	given := pick(`Ada Alan Amir Anna Ben Carla Chen Dana David Elena Emil Farah Felix Grace Hana Hugo Ines Ivan Jane Jonas
		Karim Kate Lena Luis Maya Milo Nadia Noel Olga Omar Paul Priya Rosa Ryan Sam Sofia Tara Theo Uma Vera Will Yara Zoe`)
	surname := pick(`Ash Bel Brin Cal Cor Dal Dun El Fen Gal Hal Jar Kel Lan Lor Mar Mel Nor Or Pel Quin Ros Sel Tal Var Wen`) +
		pick(`ander berly bury dale ego etti field ford gren holm ington kin ley lund mont ova rick sby stead way wick worth`)
	switch form := rng.Float64(); {
	case form < 0.15:
		return given + " " + pick("A B C D E H J K L M R S T W") + ". " + surname
	case form < 0.5:
		return given + " " + surname
	case form < 0.7:
		return given[:1] + ". " + surname
	case form < 0.87:
		return given[:1] + " " + surname
	}
	return surname
}
