package service

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/ductus/ductus/verify"
)

// Every release must open testdata/v1, whole. Never make it again: add a folder for a new version.
// Ada was enrolled from her first three signatures and has learned the fourth; Zoë, from scans, is locked.
func TestOpensVersion1(t *testing.T) {
	r := &rig{t: t, config: testConfig(t.TempDir())}
	for _, name := range []string{"signers.db", "key"} {
		check(t, os.WriteFile(filepath.Join(r.config.Dir, name), must(os.ReadFile(filepath.Join("testdata/v1", name))), 0o600))
	}
	r.start()
	defer r.stop()

	events := r.events(t)
	if len(events) != 10 || events[2].Action != "learn" || events[9].Signer != "Zoë" || events[9].Outcome != "locked" {
		t.Fatalf("the audit log holds %+v", events)
	}
	r.ahead.Store(int64(time.Until(events[9].Time)))
	if signers := r.signers(t); len(signers) != 2 || !signers[0].Enrolled.Equal(events[0].Time) || signers[1].Count != 5 {
		t.Errorf("the signers are %+v", signers)
	}
	pen := must(must(r.service.store.Signer("Ada")).Template())
	same := slices.EqualFunc(pen.References(), ada()[:4], func(a, b *verify.Signature) bool { return slices.Equal(a.Fingerprint(), b.Fingerprint()) })
	if !same || pen.Strictness != 0.5 {
		t.Errorf("Ada has %d references, which should be her first 4, and strictness %g", len(pen.References()), pen.Strictness)
	}
	r.expect("Ada", ada()[3], "replay")
	r.expect("Ada", ada()[4], "genuine")
	r.expect("Ada", stranger()[0], "forgery")

	paper := must(must(r.service.store.Signer("Zoë")).Template())
	if paper.Kind() != verify.Offline || len(paper.References()) != 3 {
		t.Errorf("Zoë has %d %s references", len(paper.References()), paper.Kind())
	}
	r.expect("Zoë", paper.References()[0], "locked")
	check(t, r.enroller.Unlock(t.Context(), "Zoë"))
	r.expect("Zoë", paper.References()[0], "replay")
}
