package stress

import (
	"bufio"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kballard/go-shellquote"
)

// TestMain lets the test binary stand in for a user's verifier.
func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == "as-verifier" {
		actAsVerifier(os.Args[2])
		return
	}
	os.Exit(m.Run())
}

// actAsVerifier scores by duration, and misbehaves in one way when it is shown a tracing.
func actAsVerifier(misbehaviour string) {
	const tracing = 2.6 // times the usual duration
	duration := func(s blindSample) float64 { return slices.Max(s.Ink.Strokes[len(s.Ink.Strokes)-1].T) }
	var usual float64
	lines := bufio.NewScanner(os.Stdin)
	lines.Buffer(nil, 1<<24)
	for lines.Scan() {
		var asked request
		if json.Unmarshal(lines.Bytes(), &asked) != nil || strings.Contains(lines.Text(), "synthetic") || misbehaviour == "die" {
			panic("no use")
		}
		switch {
		case asked.Op == opEnroll:
			usual = duration(asked.References[0])
			fmt.Printf("{\"id\":%d}\n", asked.ID)
		case usual == 0:
			panic("not enrolled")
		case duration(*asked.Probe) < tracing*usual:
			fmt.Printf("{\"id\":%d,\"score\":%g}\r\n", asked.ID, -math.Abs(duration(*asked.Probe)-usual))
		case misbehaviour == string(Hung):
			time.Sleep(time.Minute)
		case misbehaviour == string(Crashed):
			os.Exit(3)
		case misbehaviour == string(Refused):
			fmt.Printf("{\"id\":%d,\"error\":\"<script>too slow\"}\n", asked.ID)
		default:
			fmt.Printf("{\"id\":%d,\"score\":NaN}\n", asked.ID)
		}
	}
}

func misbehaving(t *testing.T, how string) *Program {
	t.Helper()
	program, err := NewProgram(shellquote.Join(os.Args[0], "as-verifier", how), 2*time.Second)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(program.Close)
	return program
}

func TestFailuresAreReportedAndNeverRejections(t *testing.T) {
	root := inventCorpus(t, 1, "online")
	for _, fault := range []Fault{Hung, Crashed, Nonsense, Refused} {
		report, page := mustRun(t, root, misbehaving(t, string(fault)), Options{References: 3, Attempts: 1, Budget: 1, Seed: 1})
		if traced := report.Result(Traced); traced.Scored != 0 || traced.Unscored != 1 || traced.Rate != nil {
			t.Errorf("%s: tracings gave %+v", fault, traced)
		}
		if len(report.Incidents) != 1 || report.Incidents[0].Fault != fault || !strings.Contains(page, `id="failures"`) {
			t.Errorf("%s: reported as %+v", fault, report.Incidents)
		}
		if report.Result(One).Scored != 1 {
			t.Errorf("%s: the test did not go on:\n%s", fault, report.Table())
		}
	}
}

func TestAVerifierThatNeverWorksEndsTheTest(t *testing.T) {
	_, err := Run(inventCorpus(t, 4, "online"), misbehaving(t, "die"), smallOptions())
	if err == nil || !strings.Contains(err.Error(), "the verifier crashed: exit status 2") {
		t.Errorf("got %v", err)
	}
}

func FuzzParseAnswer(f *testing.F) {
	for _, line := range []string{`{"id":1,"score":0.5}`, `{"id":2,"score":0.5}`, `{"id":1,"score":null}`, `{"id":1,"score":"1"}`, `{"id":1,"score":1e308}`, `{"id":1}`, `null`, `0.5`, ``} {
		f.Add([]byte(line))
	}
	f.Fuzz(func(t *testing.T, line []byte) {
		score, failure := parseAnswer(line, request{ID: 1, Op: opVerify})
		if failure != nil {
			return
		}
		var answer struct{ ID, Score any }
		if json.Unmarshal(line, &answer) != nil || answer.ID != 1.0 || answer.Score != score || math.Abs(score) > 1e100 {
			t.Errorf("%q was taken as the score %g", line, score)
		}
	})
}

func TestThePythonExampleTellsSignersApart(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("there is no python3")
	}
	program, err := NewProgram("python3 ../../examples/verifier.py", DefaultTimeout)
	if err != nil {
		t.Fatal(err)
	}
	defer program.Close()
	report, _ := mustRun(t, inventCorpus(t, 2, "online"), program, smallOptions())
	if len(report.Incidents) > 0 || *report.Result(Other).EER > 0 {
		t.Errorf("%v\n%s", report.Incidents, report.Table())
	}
}
