package service

import (
	"bufio"
	"bytes"
	"context"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// These checks open no socket.
func TestPlainTextStaysOnLoopback(t *testing.T) {
	for host, loopback := range map[string]bool{
		"127.0.0.1": true, "LocalHost": true, "::1": true,
		"": false, "0.0.0.0": false, "::": false, "192.0.2.1": false, "127.0.0.1.invalid": false, "localhost.invalid": false,
	} {
		address := net.JoinHostPort(host, "8750")
		if _, err := (Endpoint{Address: address}).check(); (err == nil) != loopback {
			t.Errorf("listening on %s without TLS: %v", address, err)
		}
		if _, err := ParseServer("http://" + address); (err == nil) != loopback {
			t.Errorf("a client of %s without TLS: %v", address, err)
		}
		must(Endpoint{address, "cert.pem", "cert.key"}.check())
		must(ParseServer("https://" + address))
	}
}

// serve runs a service as the command does, until the function that it returns.
func serve(t *testing.T, endpoint Endpoint, dir string) (url string, stop func() error) {
	service := must(Open(testConfig(dir)))
	listener, url, err := endpoint.Listen()
	check(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error, 1)
	go func() { ended <- service.Serve(ctx, listener) }()
	return url, func() error {
		cancel()
		defer service.Close()
		return <-ended
	}
}

func TestTLS(t *testing.T) {
	donor := httptest.NewTLSServer(nil) // its certificate is for 127.0.0.1
	donor.Close()
	dir := t.TempDir()
	write := func(name, kind string, der []byte) string {
		path := filepath.Join(dir, name)
		check(t, os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600))
		return path
	}
	cert := write("cert.pem", "CERTIFICATE", donor.Certificate().Raw)
	key := write("cert.key", "PRIVATE KEY", must(x509.MarshalPKCS8PrivateKey(donor.TLS.Certificates[0].PrivateKey)))
	url, stop := serve(t, Endpoint{"127.0.0.1:0", cert, key}, dir)
	enrol := func(url, ca string) error {
		_, err := connect(url, dir, ca).enroller.Enroll(t.Context(), "Ada", ada()[:1], EnrollOptions{})
		return err
	}
	if err := enrol(url, ""); err == nil || !strings.Contains(err.Error(), "--ca") {
		t.Errorf("with an untrusted certificate: %v", err)
	}
	if enrol(strings.Replace(url, "https", "http", 1), "") == nil {
		t.Error("plain HTTP is served beside TLS")
	}
	check(t, enrol(url, cert))
	check(t, stop())
}

func TestShutdownFinishesRequests(t *testing.T) {
	dir := t.TempDir()
	url, stop := serve(t, Endpoint{Address: "127.0.0.1:0"}, dir)
	address := strings.TrimPrefix(url, "http://")
	body := must(json.Marshal(enrollRequest{subject: subject{"Ada"}, References: []specimen{must(specimenOf(ada()[0]))}}))
	conn := must(net.Dial("tcp", address))
	defer conn.Close()
	fmt.Fprintf(conn, "POST /v1/enroll HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\nExpect: 100-continue\r\n\r\n",
		address, connect(url, dir, "").enroller.token, len(body))
	answers := bufio.NewReader(conn)
	must(http.ReadResponse(answers, nil)) // the handler is now waiting for the body

	stopped := make(chan error)
	go func() { stopped <- stop() }()
	select {
	case err := <-stopped:
		t.Fatalf("stopped with a request in hand: %v", err)
	case <-time.After(100 * time.Millisecond):
	}
	must(conn.Write(body))
	if response := must(http.ReadResponse(answers, nil)); response.StatusCode != http.StatusOK {
		t.Errorf("the request in hand got %s", response.Status)
	}
	check(t, <-stopped)
}

func TestClientFollowsNoRedirect(t *testing.T) {
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the request was sent on") }))
	defer elsewhere.Close()
	server := httptest.NewServer(http.RedirectHandler(elsewhere.URL, http.StatusTemporaryRedirect))
	defer server.Close()
	if _, err := must(NewClient(server.URL, "token", "")).Verify(t.Context(), "Ada", ada()[0]); err == nil {
		t.Error("a redirect passes for an answer")
	}
}

func TestBadBodies(t *testing.T) {
	r := newRig(t)
	post := func(body io.Reader) (refusal Refusal) {
		request := httptest.NewRequest(http.MethodPost, "/v1/verify", body)
		request.Header.Set("Authorization", "bearer "+r.verifier.token)
		recorder := httptest.NewRecorder()
		r.service.Handler().ServeHTTP(recorder, request)
		check(t, json.Unmarshal(recorder.Body.Bytes(), &refusal))
		return refusal
	}
	if got := post(io.MultiReader(bytes.NewReader(make([]byte, 2*MaxBodyBytes)))); got.Code != TooLarge {
		t.Errorf("a huge body of unstated length: %+v", got)
	}
	long := "[" + strings.Repeat("1,", maxPoints) + "2]"
	for signature, want := range map[string]string{
		`{`: "cannot read", `{}} {`: "more follows", `{}`: "exactly one", `{"image": "AAAA", "scan": "AAAA"}`: "exactly one",
		`{"image": "AAAA"}`: "not a PNG", `{"scan": "AAAA"}`: "not a cleaned", `{"image": "!"}`: "base64",
		`{"ink": {"strokes": []}, "label": "pad 2"}`:                     "pad 2: the signature is blank",
		`{"ink": {"strokes": [{"x": [1], "y": [1]}]}}`:                   "a dot",
		`{"ink": {"strokes": [{"x": [1, 2], "y": [1]}]}}`:                "one value a point",
		`{"ink": {"text": "` + strings.Repeat("a", maxInkBytes) + `"}}`:  "4 MB",
		`{"ink": {"strokes": [{"x": ` + long + `, "y": ` + long + `}]}}`: "over the limit",
	} {
		got := post(strings.NewReader(`{"signer": "Ada", "signature": ` + signature + `}`))
		if got.Code != Invalid || !strings.Contains(got.Message, want) {
			t.Errorf("%.60s: got %+v, want %q", signature, got, want)
		}
	}
	r.expect("Ada", ada()[5], "genuine") // none of those was a failed attempt
}

func TestStrangersCannotFloodTheLog(t *testing.T) {
	r := newRig(t)
	now := time.Now()
	r.service.now = func() time.Time { return now }
	for range 20 {
		_ = must(NewClient(r.server.URL, "guess", "")).Delete(t.Context(), "Ada")
	}
	if events := r.events(t); len(events) != 2 || events[1].Outcome != string(Unauthorized) {
		t.Errorf("the log holds %+v", events)
	}
}
