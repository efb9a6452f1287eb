package service

import (
	"bytes"
	"fmt"
	"image/png"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ductus/ductus/cmd/internal/service/store"
	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth/signature"
	"github.com/ductus/ductus/verify"
)

func TestEveryStepIsAudited(t *testing.T) {
	r := newRig(t)
	r.config.Learn = false
	r.restart()
	r.expect("Ada", ada()[5], "genuine")
	r.expect("Ada", stranger()[0], "forgery")
	r.expect("Ada", ada()[5], "replay")
	check(t, r.enroller.Unlock(t.Context(), "Ada"))
	check(t, r.enroller.Delete(t.Context(), "Ada"))
	r.expect("Ada", ada()[6], "no_signer")
	var got []string
	for _, e := range r.events(t) {
		if got = append(got, e.Action+" "+e.Outcome); e.Signer != "Ada" || e.Client != "127.0.0.1" || time.Since(e.Time).Abs() > time.Hour {
			t.Errorf("event %+v", e)
		}
	}
	want := []string{"enroll done", "verify genuine", "verify forgery", "verify replay", "unlock done", "delete done", "verify no_signer"}
	if !slices.Equal(got, want) {
		t.Errorf("the log holds %q, want %q", got, want)
	}
}

func TestEnrollingAgainNeedsReplace(t *testing.T) {
	r := newRig(t)
	if _, err := r.enroller.Enroll(t.Context(), " Ada ", stranger()[:5], EnrollOptions{}); outcome("", err) != "enrolled" {
		t.Fatalf("enrolling again: %v", err)
	}
	if _, err := r.enroller.Enroll(t.Context(), "Ada", nil, EnrollOptions{Replace: true}); outcome("", err) != "invalid" {
		t.Fatalf("replacing with nothing: %v", err)
	}
	r.expect("Ada", ada()[5], "genuine")
	if _, err := r.enroller.Enroll(t.Context(), "Many", slices.Repeat(ada()[:1], 101), EnrollOptions{}); outcome("", err) != "invalid" {
		t.Fatalf("enrolling from too many: %v", err)
	}
	if !must(r.enroller.Enroll(t.Context(), "Ada", stranger()[:5], EnrollOptions{Replace: true})).Replaced {
		t.Error("a replacement is not reported")
	}
	r.expect("Ada", ada()[6], "forgery")
	r.expect("Ada", ada()[5], "replay")
	r.restart()
	r.expect("Ada", ada()[7], "forgery")

	must(r.enroller.Enroll(t.Context(), "Strict", ada()[:5], EnrollOptions{Strictness: 100}))
	r.restart()
	r.expect("Strict", ada()[5], "forgery")
}

func TestReplaysAreRefusedAcrossRestarts(t *testing.T) {
	r := newRig(t)
	r.expect("Ada", ada()[5], "genuine")
	r.expect("Ada", stranger()[0], "forgery")
	r.restart()
	moved := inkOf(ada()[5]).Clone()
	moved.Transform(samples.Scaling(1.7, 1.7).Then(samples.Translation(samples.Point{X: 30, Y: -9})))
	for _, copied := range []*verify.Signature{ada()[0], ada()[5], must(verify.FromInk(moved)), stranger()[0]} {
		r.expect("Ada", copied, "replay")
	}
	r.expect("Ada", ada()[6], "locked") // replays are failures
}

// together tries all the probes at once, and counts each outcome.
func (r *rig) together(probes []*verify.Signature) map[string]int {
	outcomes := make([]string, len(probes))
	var group sync.WaitGroup
	for i, probe := range probes {
		group.Go(func() { outcomes[i] = outcome(r.verifier.Verify(r.t.Context(), "Ada", probe)) })
	}
	group.Wait()
	counts := map[string]int{}
	for _, each := range outcomes {
		counts[each]++
	}
	return counts
}

func TestConcurrentCopiesAreAcceptedOnce(t *testing.T) {
	got := newRig(t).together(slices.Repeat(ada()[5:6], 16))
	if want := map[string]int{"genuine": 1, "replay": 5, "locked": 10}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFailureLimit(t *testing.T) {
	r := newRig(t)
	if got := r.together(stranger()[:32]); got["locked"] != 27 || got["forgery"]+got["replay"] != 5 {
		t.Fatalf("32 guesses at once gave %v", got)
	}
	wait := func(d time.Duration) { r.ahead.Add(int64(d)) }
	r.restart()
	wait(14 * time.Minute)
	r.expect("Ada", ada()[5], "locked")
	wait(time.Minute)
	r.expect("Ada", stranger()[32], "forgery")
	wait(29 * time.Minute)
	r.expect("Ada", ada()[5], "locked")
	wait(time.Minute)
	if status := r.signers(t)[0]; status.Count != 6 || !status.LockedUntil.IsZero() {
		t.Errorf("once the lock has ended, the status is %+v", status)
	}
	r.expect("Ada", ada()[5], "genuine")

	if got := r.together(stranger()[33:39]); got["locked"] != 1 {
		t.Fatalf("after an accepted signature, 6 guesses gave %v", got)
	}
	check(t, r.enroller.Unlock(t.Context(), "Ada"))
	r.expect("Ada", ada()[6], "genuine")
}

func TestGuessesInADay(t *testing.T) {
	var failures store.Failures
	start := time.Now()
	now := start
	for now.Sub(start) < 24*time.Hour {
		if failures = DefaultLimit().fail(failures, now); !failures.LockedUntil.IsZero() {
			now = failures.LockedUntil
		}
	}
	if last := DefaultLimit().fail(store.Failures{Count: 5000}, now); failures.Count != 11 || last.LockedUntil.Sub(now) != longestLockout {
		t.Errorf("%d guesses in the first day, and a last lock of %s", failures.Count, last.LockedUntil.Sub(now))
	}
}

func TestLearnsOnlyFromAcceptedSignatures(t *testing.T) {
	r := newRig(t)
	references := func() int {
		r.restart()
		return len(must(must(r.service.store.Signer("Ada")).Template()).References())
	}
	r.expect("Ada", stranger()[0], "forgery")
	r.expect("Ada", ada()[0], "replay")
	if got := references(); got != 5 {
		t.Fatalf("%d references after a forgery and a replay", got)
	}
	for _, probe := range ada()[5:8] {
		r.expect("Ada", probe, "genuine")
	}
	if got := references(); got <= 5 {
		t.Fatalf("%d references after three genuine signatures", got)
	}
}

func TestScans(t *testing.T) {
	r := newRig(t)
	var files [][]byte
	var scans []*verify.Signature
	for i, each := range slices.Concat(ada()[:7], stranger()[:1]) {
		var file bytes.Buffer
		check(t, png.Encode(&file, signature.Paper{}.Scan(inkOf(each), chance.New(1, uint64(i)))))
		files, scans = append(files, file.Bytes()), append(scans, must(verify.Decode(file.Bytes(), "scan.png")))
	}
	if kind := must(r.enroller.Enroll(t.Context(), "Paper", scans[:5], EnrollOptions{})).Kind; kind != verify.Offline {
		t.Errorf("scans make an %s template", kind)
	}
	local := must(must(verify.Enroll(scans[:5])).Verify(scans[5], verify.Options{}))
	var answer verdict
	check(t, r.verifier.post(t.Context(), "verify", verifyRequest{subject{"Paper"}, specimen{Image: files[5]}, retry{}}, &answer))
	if answer.Decision != local.Decision {
		t.Errorf("the server says %s, and a local template %s", answer.Decision, local.Decision)
	}
	r.expect("Paper", scans[5], "replay")
	r.expect("Paper", scans[7], "forgery")
	r.expect("Ada", scans[6], "invalid")
}

func TestNamesStayText(t *testing.T) {
	r := newRig(t)
	names := []string{
		"Robert'); DROP TABLE signers;--", "../../key", "..", `C:\a/b?c=%2F#d&after=z`, "<script>alert(1)</script>",
		"%", "A_a", "1e3", "李 \u200cمی", strings.Repeat("é", maxNameLength),
	}
	for _, name := range names {
		must(r.enroller.Enroll(t.Context(), name, stranger()[:1], EnrollOptions{}))
	}
	var listed []string
	for _, status := range r.signers(t) {
		listed = append(listed, status.Name)
	}
	if want := slices.Sorted(slices.Values(append(names, "Ada"))); !slices.Equal(listed, want) {
		t.Errorf("the signers are %q, want %q", listed, want)
	}
	r.expect(strings.Repeat("e\u0301", maxNameLength), stranger()[0], "replay")
	for _, name := range names {
		check(t, r.enroller.Delete(t.Context(), name))
	}
	for _, name := range []string{"", " ", "a\nb", "a\x00b", "\x1b[2J", "Zo\xeb", strings.Repeat("a", maxNameLength+1)} {
		r.expect(name, ada()[5], "invalid")
	}
	r.expect("Ada", ada()[5], "genuine")
}

func TestLongListsComeWhole(t *testing.T) {
	r := newRig(t)
	for i := range pageLength {
		check(t, r.service.store.Log(store.Event{Time: time.Now(), Signer: fmt.Sprint(i)}))
	}
	if events := r.events(t); len(events) != pageLength+1 || events[pageLength].Signer != fmt.Sprint(pageLength-1) {
		t.Errorf("got %d events, want %d", len(events), pageLength+1)
	}
}
