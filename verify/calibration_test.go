package verify_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/ductus/ductus/synth/signature"
	"github.com/ductus/ductus/verify"
)

// The scores are the bundled calibration's, and change only when it is fitted again. A weight that is mistyped,
// misnamed or lost moves some of them.
func TestBundledCalibrationGivesKnownScores(t *testing.T) {
	const tolerance = 0.1
	known := filepath.Join("testdata", "scores.json")
	got := map[string]map[string]float64{}
	for kind, extension := range map[verify.Kind]string{verify.Online: ".jsonl", verify.Offline: ".png"} {
		references := must(verify.Open(filepath.Join("testdata", "v1", string(kind)+".template"))).References()
		for _, count := range []int{1, 5} {
			template := must(verify.Enroll(references[:count]))
			for _, file := range []string{"genuine" + extension, "forgery" + extension} {
				probe := must(verify.Read(filepath.Join("testdata", "v1", file)))
				scores := must(template.Verify(probe, verify.Options{Details: true})).Matchers
				for name, score := range scores {
					scores[name] = math.Round(100*score) / 100
				}
				got[fmt.Sprintf("%s against %d", file, count)] = scores
			}
		}
	}
	if *updateScores {
		check(t, os.WriteFile(known, must(json.MarshalIndent(got, "", "  ")), 0o666))
	}
	var want map[string]map[string]float64
	check(t, json.Unmarshal(must(os.ReadFile(known)), &want))
	for trial, scores := range got {
		for name, score := range scores {
			if !(math.Abs(score-want[trial][name]) <= tolerance) {
				t.Errorf("%s, by %s: %.2f, want %.2f; after a new fit, run with -update-scores", trial, name, score, want[trial][name])
			}
		}
	}
}

var updateScores = flag.Bool("update-scores", false, "record the scores of today's calibration")

func TestFittedCalibrationSeparatesItsCorpusAndSurvivesSaving(t *testing.T) {
	folder := t.TempDir()
	check(t, signature.Corpus{Signers: 3, Genuine: 8, Forged: 4, Sittings: 1, Variation: 1, Seed: 2}.Save(folder, nil))
	fitted := must(verify.Fit([]string{filepath.Join(folder, "online")}, verify.FitOptions{Matchers: []string{"fusion", "global"}}))
	path := filepath.Join(folder, "mine.json")
	check(t, fitted.Save(path))
	options := verify.Options{Calibration: must(verify.OpenCalibration(path))}

	signer := filepath.Join(folder, "online", "invented-01")
	genuine := must(verify.ReadAll([]string{filepath.Join(signer, "genuine")}))
	forged := must(verify.ReadAll([]string{filepath.Join(signer, "forged")}))
	template := must(verify.Enroll(genuine[:5]))
	own, forgery := must(template.Verify(genuine[6], options)), must(template.Verify(forged[0], options))
	if bundled := must(template.Verify(genuine[6], verify.Options{})); own.Score <= 0 || forgery.Score >= 0 || own.Score == bundled.Score {
		t.Errorf("genuine %v, forged %v; bundled, genuine %v", own, forgery, bundled)
	}

	for damage, want := range map[[2]string]string{{`"movement"`, `"motion"`}: "other matchers", {`"pen"`, `pen`}: "damaged", {`"slant": `, `"slant": -`}: "positive"} {
		damaged := filepath.Join(folder, "damaged.json")
		check(t, os.WriteFile(damaged, bytes.Replace(must(os.ReadFile(path)), []byte(damage[0]), []byte(damage[1]), 1), 0o600))
		_, err := verify.OpenCalibration(damaged)
		wantError(t, err, want)
	}
}
