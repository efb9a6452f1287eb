package service

import (
	"cmp"
	"context"
	"crypto/sha256"
	"embed"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/ductus/ductus/cmd/internal/pad"
	"github.com/ductus/ductus/cmd/internal/service/store"
	"github.com/ductus/ductus/internal/limited"
	"github.com/ductus/ductus/verify"
)

//go:embed openapi.yaml web
var files embed.FS

// queueTimeout bounds a request's wait for memory.
const queueTimeout = 20 * time.Second

// operation is one entry of openapi.yaml.
type operation struct {
	method, name string
	role         Role // empty for either
	answer       func(*call) (any, error)
}

func operations() []operation {
	return []operation{
		{http.MethodPost, "enroll", Enroller, (*call).enroll},
		{http.MethodPost, "check", Enroller, (*call).check},
		{http.MethodPost, "verify", Verifier, (*call).verify},
		{http.MethodPost, "delete", Enroller, (*call).delete},
		{http.MethodPost, "unlock", Enroller, (*call).unlock},
		{http.MethodGet, "signers", Enroller, (*call).signers},
		{http.MethodGet, "audit", Enroller, (*call).audit},
		{http.MethodGet, "role", "", func(c *call) (any, error) { return roleAnswer{c.role}, nil }},
	}
}

// Handler serves the API, its description and the signing page.
func (s *Service) Handler() http.Handler {
	mux := http.NewServeMux()
	for _, op := range operations() {
		mux.HandleFunc(op.method+" /v1/"+op.name, func(w http.ResponseWriter, r *http.Request) { s.handle(op, w, r) })
	}
	for path, file := range map[string]string{
		"/{$}": "web/sign.html", "/web/sign.js": "web/sign.js", "/web/sign.css": "web/sign.css", "/openapi.yaml": "openapi.yaml",
	} {
		mux.HandleFunc("GET "+path, func(w http.ResponseWriter, r *http.Request) { http.ServeFileFS(w, r, files, file) })
	}
	mux.Handle("GET "+pad.Prefix, pad.Handler())
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		pad.Protect(w.Header())
		mux.ServeHTTP(w, r)
	})
}

// call is one request to the API.
type call struct {
	*Service
	request *http.Request
	role    Role
	event   store.Event       // for the audit log
	digest  [sha256.Size]byte // of the body
	logged  bool              // the event is stored already, though the request is refused
	held    int64             // of Service.bodies
	after   func() error      // runs once the answer has gone
}

func (s *Service) handle(op operation, w http.ResponseWriter, r *http.Request) {
	client, _, _ := net.SplitHostPort(r.RemoteAddr)
	c := &call{Service: s, request: r, event: store.Event{Time: s.now(), Action: op.name, Client: client}}
	defer func() { s.bodies.Release(c.held) }()
	var answer any
	var err error
	if c.role, err = s.tokens.admit(r, op.role); err == nil {
		answer, err = op.answer(c)
	}
	if err != nil {
		c.refuse(w, err)
		return
	}
	reply(w, http.StatusOK, answer)
	if c.after != nil {
		c.report(c.after())
	}
}

// reply sends the whole answer at once.
func reply(w http.ResponseWriter, status int, answer any) {
	body, _ := json.Marshal(answer) // answers hold only text, integers and times
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Length", strconv.Itoa(len(body)+1))
	w.WriteHeader(status)
	_, _ = w.Write(append(body, '\n'))
	_ = http.NewResponseController(w).Flush()
}

func (c *call) refuse(w http.ResponseWriter, err error) {
	refusal, ok := errors.AsType[*Refusal](err)
	if !ok {
		c.report(err)
		refusal = Internal.errorf("the server failed; its operator will find the cause in its error output")
	}
	if refusal.Code == Unauthorized {
		w.Header().Set("WWW-Authenticate", "Bearer")
		// One entry a second shows an attack, and does not let a stranger fill the disk.
		c.logged = c.lastStranger.Swap(c.event.Time.Unix()) == c.event.Time.Unix()
	}
	if refusal.RetryAfter > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(refusal.RetryAfter))
	}
	if !c.logged {
		c.report(c.store.Log(c.event.With(string(refusal.Code))))
	}
	if c.held == 0 && c.request.ContentLength != 0 {
		w.Header().Set("Connection", "close") // or net/http would wait for the unread body
	}
	reply(w, refusal.Code.status(), refusal)
}

// report tells the operator of a fault, if there is one.
func (c *call) report(err error) {
	if err != nil {
		c.config.Log.Error("request failed", "action", c.event.Action, "signer", c.event.Signer, "cause", err)
	}
}

// read decodes the request's body, and returns the name of the signer that it is about.
func (c *call) read(into interface{ name() (string, error) }) (string, error) {
	body, err := c.body()
	if err != nil {
		return "", err
	}
	c.digest = sha256.Sum256(body)
	err = decodeStrictly(body, into)
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return "", refusal
	} else if err != nil {
		return "", Invalid.errorf("cannot read the request: %.300v; send one JSON object, as /openapi.yaml describes", err)
	}
	c.event.Signer, err = into.name()
	return c.event.Signer, err
}

func (c *call) body() ([]byte, error) {
	size := c.request.ContentLength
	if size > MaxBodyBytes {
		return nil, tooLarge()
	} else if size < 0 {
		size = MaxBodyBytes
	}
	ctx, cancel := context.WithTimeout(c.request.Context(), queueTimeout)
	defer cancel()
	if c.bodies.Acquire(ctx, size) != nil {
		return nil, Busy.errorf("the server is busy with other large requests; try again")
	}
	c.held = size
	body, err := limited.Read(c.request.Body, MaxBodyBytes, "")
	if _, over := errors.AsType[*limited.Error](err); over {
		return nil, tooLarge()
	} else if err != nil {
		return nil, Invalid.errorf("the request broke off (%v); send it again", err)
	}
	return body, nil
}

// signature decodes a specimen. Messages call it by its label, or else by the given one.
func (s *Service) signature(from specimen, label string) (*verify.Signature, error) {
	label = cmp.Or(from.Label, label)
	s.decoders <- struct{}{}
	defer func() { <-s.decoders }()
	signature, err := from.signature()
	if err != nil {
		return nil, Invalid.errorf("%.300s: %v", label, err)
	}
	signature.Source = label
	return signature, nil
}
