package segment

import (
	"slices"
	"testing"

	"github.com/ductus/ductus/samples/copybook"
)

func TestTranscriptsOutOfStepAreAllDoubted(t *testing.T) {
	inks := newScribe(copybook.Cursive).writeAll(proseWords())
	shifted := slices.Clone(inks)
	for i := range shifted {
		shifted[i].Text = inks[(i+1)%len(inks)].Text
	}
	for _, s := range mustCut(t, shifted).Samples {
		if s.Err == nil && !s.Doubtful {
			t.Errorf("another word's ink passed for %q", s.Ink.Text)
		}
	}
}
