package synth_test

import (
	"testing"

	"github.com/ductus/ductus/model"
)

func TestAJoinFromTheXLineEntersAnEWithoutDropping(t *testing.T) {
	for _, name := range []string{"clara", "iris", "jonas", "edmund"} {
		hand, err := model.Bundled(name).With(model.Controls{"joining": 1, "slant": 0})
		if err != nil {
			t.Fatal(err)
		}
		for seed := range uint64(40) {
			e := inkOf(line(t, hand, "ve", seed), 1, 2)
			if box := e.Bounds(); box.Max.Y-e[0].Y < 0.45*box.Height() {
				t.Errorf("%s, seed %d: the join sinks to %.2f in an e that fills %v", name, seed, e[0].Y, box)
			}
		}
	}
}
