package verify_test

import (
	"bytes"
	"image"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth/signature"
	"github.com/ductus/ductus/verify"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("want an error with %q, got %v", text, err)
	}
}

var people = sync.OnceValue(func() (inks [2][]samples.Ink) {
	for i := range inks {
		inks[i] = must(signature.Corpus{Signers: len(inks), Genuine: 14, Sittings: 1, Variation: 1, Seed: 1}.Person(i)).Genuine
	}
	return inks
})

func pens(person, from, to int) (signatures []*verify.Signature) {
	for _, ink := range people()[person][from:to] {
		signatures = append(signatures, must(verify.FromInk(ink)))
	}
	return signatures
}

func scanOf(picture image.Image) *verify.Signature {
	return must(verify.Decode(pngOf(picture), "upload"))
}

func scans(count int) (signatures []*verify.Signature) {
	for _, ink := range people()[0][:count] {
		signatures = append(signatures, scanOf(signature.Paper{}.Scan(ink, chance.New(1))))
	}
	return signatures
}

func TestTemplateFileIsPrivateAndScoresTheSame(t *testing.T) {
	for kind, signatures := range map[verify.Kind][]*verify.Signature{verify.Online: pens(0, 0, 4), verify.Offline: scans(4)} {
		template, path := must(verify.Enroll(signatures[:3])), filepath.Join(t.TempDir(), "ada.template")
		template.Strictness = 0.5
		check(t, template.Save(path))
		if mode := must(os.Stat(path)).Mode().Perm(); mode != 0o600 && runtime.GOOS != "windows" {
			t.Errorf("the file's mode is %v", mode)
		}
		opened := must(verify.Open(path))
		before, after := must(template.Verify(signatures[3], verify.Options{})), must(opened.Verify(signatures[3], verify.Options{}))
		if math.Abs(before.Score-after.Score) > 1e-6 || opened.Kind() != kind || opened.Name != "ada" || opened.Strictness != 0.5 {
			t.Errorf("%s: %v became %v, as %s %q", kind, before, after, opened.Kind(), opened.Name)
		}
	}
}

// The files in testdata/v1 were all made by the first release: the templates, and probes that they do not hold.
func TestVersionOneTemplatesJudgeFreshProbes(t *testing.T) {
	for kind, extension := range map[verify.Kind]string{verify.Online: ".jsonl", verify.Offline: ".png"} {
		template := must(verify.Open(filepath.Join("testdata", "v1", string(kind)+".template")))
		if count := len(template.References()); template.Kind() != kind || template.Name != "Ada" || template.Strictness != 0.5 || count != 5 {
			t.Fatalf("%s opens as %s %q, with %d references", kind, template.Kind(), template.Name, count)
		}
		for _, want := range []verify.Decision{verify.Genuine, verify.Forgery} {
			probe := must(verify.Read(filepath.Join("testdata", "v1", string(want)+extension)))
			if got := must(template.Verify(probe, verify.Options{})); got.Decision != want || template.Replays(probe) {
				t.Errorf("%s: a fresh %s gives %v", kind, want, got)
			}
		}
	}
}

func TestMisuseIsExplained(t *testing.T) {
	ink, scan := pens(0, 0, 1)[0], scans(1)[0]
	template := must(verify.Enroll([]*verify.Signature{ink}))
	second := func(_ any, err error) error { return err }
	wantError(t, second(verify.Enroll(nil)), "no references")
	wantError(t, second(verify.Enroll([]*verify.Signature{ink, scan})), "one kind")
	wantError(t, second(template.Verify(scan, verify.Options{})), "image cannot be checked")
	wantError(t, second(template.Verify(ink, verify.Options{Matcher: "svm"})), "choose from")
	wantError(t, second(template.Verify(ink, verify.Options{Strictness: math.NaN()})), "finite")
	wantError(t, second(verify.DecodeTemplate([]byte(`{"format":"ductus-template","version":3,"references":7}`))), "update")
	wantError(t, second(verify.DecodeTemplate(must(template.MarshalBinary())[:200])), "damaged")
	crowded := `{"format":"ductus-template","version":1,"references":[` + strings.Repeat("{},", 1000) + "{}]}"
	wantError(t, second(verify.DecodeTemplate([]byte(crowded))), "a damaged one")
}

func TestStrictnessMovesOnlyTheDecision(t *testing.T) {
	template, probe := must(verify.Enroll(pens(0, 0, 3))), pens(0, 3, 4)[0]
	score := must(template.Verify(probe, verify.Options{})).Score
	template.Strictness = score
	for strictness, want := range map[float64]verify.Decision{-2: verify.Genuine, 0: verify.Unknown, 2: verify.Forgery} {
		if got := must(template.Verify(probe, verify.Options{Strictness: strictness})); got.Decision != want || got.Score != score {
			t.Errorf("strictness %g gives %v", strictness, got)
		}
	}
}

func TestInkAgainstAnImageTemplate(t *testing.T) {
	template := must(verify.Enroll(scans(4)))
	own, other := must(template.Verify(pens(0, 4, 5)[0], verify.Options{})), must(template.Verify(pens(1, 4, 5)[0], verify.Options{}))
	if own.Score <= other.Score || other.Decision != verify.Forgery {
		t.Errorf("the signer's ink gives %v, and another's %v", own, other)
	}
}

func TestAdaptIsBoundedAndKeepsTheEnrolment(t *testing.T) {
	enrolled := pens(0, 0, 3)
	template, lessons := must(verify.Enroll(enrolled)), 0
	for _, probe := range pens(0, 3, 14) {
		next, learned, err := template.Adapt(probe)
		check(t, err)
		if template = next; learned {
			lessons++
		}
	}
	references := template.References()
	if lessons < 6 || len(references) != 8 || references[0] != enrolled[0] || references[2] != enrolled[2] {
		t.Errorf("%d lessons left %d references", lessons, len(references))
	}
	reopened := must(verify.DecodeTemplate(must(template.MarshalBinary())))
	for name, probe := range map[string]*verify.Signature{"a stranger": pens(1, 0, 1)[0], "a replay": references[7]} {
		if _, learned, err := reopened.Adapt(probe); learned || err != nil {
			t.Errorf("%s: learned %v, %v", name, learned, err)
		}
	}
}

func TestReplaysAreRecognised(t *testing.T) {
	template := must(verify.Enroll(pens(0, 0, 3)))
	for name, disguise := range map[string]func(*samples.Stroke){
		"moved":     func(s *samples.Stroke) { s.Points.Transform(samples.Translation(samples.Point{X: 900, Y: -40})) },
		"turned":    func(s *samples.Stroke) { s.Points.Transform(samples.Rotation(0.5).Then(samples.Scaling(7, 7))) },
		"resampled": func(s *samples.Stroke) { *s = s.ResampledInTime(16) },
		"hurried": func(s *samples.Stroke) {
			for i := range s.T {
				s.T[i] *= 0.9
			}
		},
	} {
		ink := people()[0][1].Clone()
		for i := range ink.Strokes {
			disguise(&ink.Strokes[i])
		}
		if !template.Replays(must(verify.FromInk(ink))) {
			t.Errorf("a %s copy is not recognised", name)
		}
	}
	for _, fresh := range pens(0, 3, 14) {
		if template.Replays(fresh) {
			t.Error("a new signing is taken for a replay")
		}
	}
	paper := scans(2)
	template = must(verify.Enroll(paper[:1]))
	if !template.Replays(scanOf(must(paper[0].Image()))) || template.Replays(paper[1]) {
		t.Error("a copied scan is not told from a new one")
	}
}

func TestIdentifyNamesTheSigner(t *testing.T) {
	var templates []*verify.Template
	for person, name := range []string{"ada", "bob"} {
		template := must(verify.Enroll(pens(person, 0, 3)))
		template.Name, templates = name, append(templates, template)
	}
	gallery := verify.NewGallery(templates...)
	if found := must(gallery.Identify(pens(1, 5, 6)[0], verify.Options{})); found.Signer != "bob" || found.Decision != verify.Genuine {
		t.Errorf("got %v", found)
	}
	_, err := gallery.Identify(scans(1)[0], verify.Options{})
	wantError(t, err, "enrolled from images")
}

func FuzzDecodeTemplate(f *testing.F) {
	f.Add([]byte(`{"format":"ductus-template","version":1,"references":[{"ink":{"strokes":[{"x":[0,1,2,3,4],"y":[0,2,1,3,0],"t":[0,9,18,27,36],"p":[0,1,1,1,0]}]}}]}`))
	f.Add([]byte(`{"format":"ductus-template","version":1,"references":[{"scan":"AAAA","learned":true}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		template, err := verify.DecodeTemplate(data)
		if err != nil {
			return
		}
		result, err := template.Verify(template.References()[0], verify.Options{Details: true})
		check(t, err)
		for matcher, score := range result.Matchers {
			if math.IsNaN(score) || math.IsInf(score, 0) {
				t.Errorf("%s scores %g", matcher, score)
			}
		}
	})
}

func TestEachReportsEveryProbeOfALongFileInOrder(t *testing.T) {
	count := 20*runtime.GOMAXPROCS(0) + 1
	var file bytes.Buffer
	for range count {
		check(t, samples.WriteJSONL(&file, people()[0][0]))
	}
	path := filepath.Join(t.TempDir(), "probes.jsonl")
	check(t, os.WriteFile(path, file.Bytes(), 0o600))
	reported := 0
	check(t, verify.Each(verify.Reader{}, []string{path, path},
		func(probe *verify.Signature) (int, error) { return probe.Sample, nil },
		func(_ *verify.Signature, sample int) error {
			if want := reported%count + 1; sample != want {
				t.Errorf("sample %d came in place of %d", sample, want)
			}
			reported++
			return nil
		}))
	if reported != 2*count {
		t.Errorf("%d of %d probes were reported", reported, 2*count)
	}
}
