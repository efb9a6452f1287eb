package service

import (
	"fmt"
	"testing"
	"time"

	"github.com/ductus/ductus/cmd/internal/service/store"
	"github.com/ductus/ductus/verify"
)

// The replay check reads every signature that a signer has ever given.
func BenchmarkReplayCheck(b *testing.B) {
	service := must(Open(testConfig(b.TempDir())))
	defer service.Close()
	must(service.store.Enroll(must(verify.Enroll(ada()[:1])), false, store.Event{Signer: "Ada"}))
	signer, earlier, probe := must(service.store.Signer("Ada")), ada()[1].Fingerprint(), ada()[2].Fingerprint()
	stored := 1
	for _, history := range []int{100, 10_000} {
		for ; stored < history; stored++ {
			check(b, signer.Attempt(earlier, store.Failures{}, store.Event{}))
		}
		b.Run(fmt.Sprint(history), func(b *testing.B) {
			for b.Loop() {
				must(signer.Seen(probe))
			}
		})
	}
}

// One client's round of TestLoad, with client and server in one process.
func BenchmarkVisit(b *testing.B) {
	r := newRig(b)
	for b.Loop() {
		check(b, r.visit(b.Context(), "Visitor", false, func(time.Duration) {}))
	}
}
