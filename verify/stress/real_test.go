package stress

import (
	"path/filepath"
	"testing"

	"github.com/ductus/ductus/internal/corpora"
	"github.com/ductus/ductus/synth/signature"
)

// The bounds are a factor of three, since either rate rests on about ten errors.
func TestAnInventedCorpusStandsInForARealOne(t *testing.T) {
	recorded, invented := corpora.Path(t, "signatures", "svc-task2"), t.TempDir()
	if err := (signature.Corpus{Signers: 40, Genuine: 20, Forged: 20, Sittings: 2, Variation: 1, Seed: 1}).Save(invented, nil); err != nil {
		t.Fatal(err)
	}
	eer := func(root string) float64 {
		report, _ := mustRun(t, root, Bundled{}, Options{References: 5, Attempts: 1, Budget: 1})
		return *report.Result(Skilled).EER
	}
	if want, got := eer(recorded), eer(filepath.Join(invented, "online")); got > 3*want || got < want/3 {
		t.Errorf("the EER is %.1f%% on invented signers and %.1f%% on real ones", got, want)
	}
}
