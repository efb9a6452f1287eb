package service

import (
	"errors"
	"log/slog"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ductus/ductus/cmd/internal/service/secret"
	"github.com/ductus/ductus/cmd/internal/service/store"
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

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Both signers are invented, and their first five signatures are for enrolling. Ada's twelve are kept in a file,
// since the version-1 database was made from them.
var (
	ada      = sync.OnceValue(func() []*verify.Signature { return must(verify.ReadAll([]string{"testdata/ada.jsonl"})) })
	stranger = sync.OnceValue(func() (all []*verify.Signature) {
		for _, ink := range must(signature.Corpus{Signers: 1, Genuine: 40, Sittings: 1, Variation: 1, Seed: 7}.Person(0)).Genuine {
			all = append(all, must(verify.FromInk(ink)))
		}
		return all
	})
)

func inkOf(s *verify.Signature) samples.Ink {
	ink, _ := s.Ink()
	return ink
}

// clients holds one client for each role.
type clients struct{ enroller, verifier *Client }

func connect(url, dir, caFile string) clients {
	as := func(role Role) *Client { return must(NewClient(url, must(secret.Read(role.TokenFile(dir))), caFile)) }
	return clients{as(Enroller), as(Verifier)}
}

func testConfig(dir string) Config {
	return Config{Dir: dir, Limit: DefaultLimit(), Learn: true, Log: slog.Default()}
}

// rig is a service on a port of 127.0.0.1, with a clock that tests can put forward.
type rig struct {
	clients
	t       testing.TB
	config  Config
	service *Service
	server  *httptest.Server
	ahead   atomic.Int64
}

// newRig starts a service on which Ada is enrolled.
func newRig(t testing.TB) *rig {
	r := &rig{t: t, config: testConfig(t.TempDir())}
	r.start()
	t.Cleanup(r.stop)
	must(r.enroller.Enroll(t.Context(), "Ada", ada()[:5], EnrollOptions{}))
	return r
}

func (r *rig) start() {
	r.service = must(Open(r.config))
	r.service.now = func() time.Time { return time.Now().Add(time.Duration(r.ahead.Load())) }
	r.server = httptest.NewServer(r.service.Handler())
	r.clients = connect(r.server.URL, r.config.Dir, "")
}

func (r *rig) stop() {
	r.server.Close()
	check(r.t, r.service.Close())
}

func (r *rig) restart() {
	r.stop()
	r.start()
}

// outcome returns the decision, the code of the refusal, or the text of any other error.
func outcome(decision verify.Decision, err error) string {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return string(refusal.Code)
	} else if err != nil {
		return err.Error()
	}
	return string(decision)
}

func (r *rig) expect(name string, probe *verify.Signature, want string) {
	r.t.Helper()
	if got := outcome(r.verifier.Verify(r.t.Context(), name, probe)); got != want {
		r.t.Fatalf("verifying as %q gave %s, want %s", name, got, want)
	}
}

func (c clients) signers(t *testing.T) (all []store.Status) {
	t.Helper()
	check(t, c.enroller.Signers(t.Context(), func(s store.Status) error { all = append(all, s); return nil }))
	return all
}

func (c clients) events(t *testing.T) (all []store.Event) {
	t.Helper()
	check(t, c.enroller.Audit(t.Context(), func(e store.Event) error { all = append(all, e); return nil }))
	return all
}
