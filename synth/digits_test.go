package synth_test

import (
	"testing"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth"
)

// With a short top, either reads as a 1 with a flag.
func TestTwosAndSevensHaveBroadTops(t *testing.T) {
	const leastTop = 0.23 // of the height
	for seed := range uint64(200) {
		hand := upright(t, model.Random(seed), model.Controls{})
		for _, digit := range []string{"2", "7"} {
			word, err := synth.NewWriter(hand).Word(digit, chance.New(seed))
			if err != nil {
				t.Fatal(err)
			}
			whole, top := word.Ink.Bounds(), samples.EmptyBox()
			for _, p := range word.Ink.Strokes[0].Points {
				if p.Y < whole.Min.Y+0.4*whole.Height() {
					top = top.With(p)
				}
			}
			if share := top.Width() / whole.Height(); share < leastTop {
				t.Errorf("writer %d: the top of %s is %.2f of its height", seed, digit, share)
			}
		}
	}
}
