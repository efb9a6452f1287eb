package stress

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth/signature"
	"github.com/ductus/ductus/verify"
)

// inventCorpus writes a small corpus and returns its folder of one kind, "online" or "scans".
func inventCorpus(t *testing.T, signers int, kind string) string {
	t.Helper()
	folder := t.TempDir()
	if err := (signature.Corpus{Signers: signers, Genuine: 5, Forged: 2, Sittings: 1, Variation: 1, Seed: 1}).Save(folder, nil); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(folder, kind)
}

func smallOptions() Options {
	return Options{References: 3, Attempts: 2, Budget: 8, Altered: 1, Seed: 1}
}

func mustRun(t *testing.T, root string, verifier Verifier, options Options) (*Report, string) {
	t.Helper()
	report, err := Run(root, verifier, options)
	if err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	if err := report.WriteHTML(&out); err != nil {
		t.Fatal(err)
	}
	if err := report.WriteJSON(&out); err != nil {
		t.Fatal(err)
	}
	for _, flaw := range []string{"NaN%", "Inf%", "ZgotmplZ", "<script"} {
		if strings.Contains(out.String(), flaw) {
			t.Errorf("the report contains %s", flaw)
		}
	}
	return report, out.String()
}

func TestRunScoresEveryGradeAndRepeats(t *testing.T) {
	root := inventCorpus(t, 3, "online")
	report, first := mustRun(t, root, Bundled{}, smallOptions())
	for _, result := range report.Grades {
		want := 6
		if result.Grade == Climbed {
			want = 3
		}
		if result.Scored != want || result.Rate.Low > result.Percent() || result.Rate.High < result.Percent() {
			t.Errorf("%s: %d scored, at %+v", result.Grade, result.Scored, result.Rate)
		}
	}
	if stolen, name := report.Result(One).Scores, report.Result(Name).Scores; slices.Min(stolen) <= slices.Max(name) {
		t.Errorf("a stolen signature scores %v and a name alone %v", stolen, name)
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	if _, again := mustRun(t, root, Bundled{}, smallOptions()); again != first {
		t.Error("the same seed gave another report")
	}
}

// spy accepts everything, and keeps the probes.
type spy struct {
	sync.Mutex
	probes []Specimen
}

func (*spy) Name() string { return "<script>alert(1)</script>" }

func (s *spy) Enroll(_ []Specimen, use func(Scorer) error) error {
	return use(func(probe Specimen) (float64, error) {
		s.Lock()
		defer s.Unlock()
		s.probes = append(s.probes, probe)
		return 1, nil
	})
}

func TestForgersNeverSeeTheReferences(t *testing.T) {
	root := inventCorpus(t, 1, "online")
	probes := func() (all [][]samples.Stroke) {
		var verifier spy
		if _, err := Run(root, &verifier, smallOptions()); err != nil {
			t.Fatal(err)
		}
		for _, probe := range verifier.probes {
			all = append(all, probe.Ink.Strokes)
		}
		return all
	}
	before := probes()
	for _, number := range []string{"01", "02", "03"} {
		file := filepath.Join(root, "invented-01", "genuine", "synthetic-"+number+".jsonl")
		if err := os.WriteFile(file, []byte(`{"strokes":[{"x":[0,5,9],"y":[0,7,1]}]}`), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if len(before) < 10 || !reflect.DeepEqual(before, probes()) {
		t.Errorf("changing the references changed the %d probes", len(before))
	}
}

func TestScansAreAttackedWithScans(t *testing.T) {
	for _, kind := range []string{"scans", "online"} {
		var verifier spy
		report, page := mustRun(t, inventCorpus(t, 1, kind), &verifier, Options{References: 3, Attempts: 1, Budget: 1, Scanned: true})
		for _, probe := range verifier.probes {
			if _, err := verify.DecodeImage(probe.Image); err != nil {
				t.Errorf("%s: a probe is no scan: %v", kind, err)
			}
		}
		if report.Kind != verify.Offline || report.Result(Traced).Scored != 1 || report.Result(Several).Scored != 1 || !strings.Contains(page, "data:image/jpeg") {
			t.Errorf("%s gave\n%s", kind, report.Table())
		}
	}
}

func TestClimbingRaisesTheScoreWithinItsBudget(t *testing.T) {
	person, err := signature.Corpus{Signers: 1, Genuine: 1, Sittings: 1}.Person(0)
	if err != nil {
		t.Fatal(err)
	}
	width, queries := person.Genuine[0].Bounds().Width(), 0
	widening := func(probe Specimen) (float64, error) {
		queries++
		return probe.Ink.Bounds().Width() / width, nil
	}
	for goal, passes := range map[float64]bool{1.3: true, 9: false} {
		queries = 0
		forger := Forger{Seen: person.Genuine, Budget: 80, Threshold: goal}
		attempt, err := forger.Attempt(Climbed, widening, chance.New(1))
		if err != nil || attempt.Queries != queries || attempt.Score < 1.3 || attempt.passes(goal) != passes || (queries == 80) == passes {
			t.Errorf("towards %g: score %.2f after %d queries, %d reported (%v)", goal, attempt.Score, queries, attempt.Queries, err)
		}
	}
}
