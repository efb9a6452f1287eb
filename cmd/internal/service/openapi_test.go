package service

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
)

// contract is a transport that holds each exchange to the OpenAPI description, and notes the responses it has met.
type contract struct {
	t   *testing.T
	doc *openapi3.T
	met map[string]bool
}

func (c *contract) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	body := must(io.ReadAll(response.Body))
	_ = response.Body.Close()
	response.Body = io.NopCloser(bytes.NewReader(body))

	ctx, item := request.Context(), c.doc.Paths.Value(request.URL.Path)
	route := &routers.Route{Spec: c.doc, PathItem: item, Method: request.Method, Operation: item.GetOperation(request.Method)}
	options := &openapi3filter.Options{IncludeResponseStatus: true, AuthenticationFunc: openapi3filter.NoopAuthenticationFunc}
	sent := &openapi3filter.RequestValidationInput{Request: request.Clone(ctx), Route: route, Options: options}
	if response.StatusCode == http.StatusOK {
		sent.Request.Body = must(request.GetBody())
		check(c.t, openapi3filter.ValidateRequest(ctx, sent))
	}
	received := &openapi3filter.ResponseValidationInput{RequestValidationInput: sent, Status: response.StatusCode, Header: response.Header, Options: options}
	check(c.t, openapi3filter.ValidateResponse(ctx, received.SetBodyBytes(body)))
	c.met[strings.Replace(fmt.Sprint(request.URL.Path, " ", response.StatusCode), "500", "5XX", 1)] = true
	return response, nil
}

func describe(t *testing.T, r *rig) *openapi3.T {
	response := must(http.Get(r.server.URL + "/openapi.yaml"))
	defer response.Body.Close()
	doc := must(openapi3.NewLoader().LoadFromData(must(io.ReadAll(response.Body))))
	check(t, doc.Validate(t.Context()))
	return doc
}

func TestDescriptionListsTheOperations(t *testing.T) {
	described, served := map[string]Role{}, map[string]Role{}
	for path, item := range describe(t, newRig(t)).Paths.Map() {
		for method, op := range item.Operations() {
			described[method+" "+path] = ""
			if either := *op.Security; len(either) == 1 {
				described[method+" "+path] = Role(slices.Collect(maps.Keys(either[0]))[0])
			}
		}
	}
	for _, op := range operations() {
		served[op.method+" /v1/"+op.name] = op.role
	}
	if !maps.Equal(described, served) {
		t.Errorf("described: %v\nserved: %v", described, served)
	}
}

// The description forbids any field that it does not name, so this also shows that no score gets out.
func TestEveryDescribedResponseIsGivenAndNoOther(t *testing.T) {
	r := newRig(t)
	c := &contract{t, describe(t, r), map[string]bool{}}
	r.enroller.http.Transport, r.verifier.http.Transport = c, c
	ctx := t.Context()
	send := func(client *Client, op operation, body []byte, want string) {
		t.Helper()
		if op.method == http.MethodGet {
			body = nil
		}
		if got := outcome("ok", client.send(ctx, op.method, op.name, nil, body, new(any))); got != want {
			t.Errorf("%s gave %s, want %s", op.name, got, want)
		}
	}
	right := map[Role]*Client{Enroller: r.enroller, Verifier: r.verifier, "": r.verifier}
	wrong := map[Role]*Client{Enroller: r.verifier, Verifier: r.enroller}
	for _, op := range operations() {
		for _, token := range []string{"", "guess", r.enroller.token[1:]} {
			send(&Client{r.enroller.base, token, r.enroller.http}, op, nil, "unauthorized")
		}
		if op.role != "" {
			send(wrong[op.role], op, nil, "forbidden")
		}
		if op.method == http.MethodGet {
			send(right[op.role], op, nil, "ok")
			continue
		}
		send(right[op.role], op, []byte(`{"signer": "Ada", "score": true}`), "invalid")
		request := must(http.NewRequest(op.method, r.server.URL+"/v1/"+op.name, bytes.NewReader(make([]byte, MaxBodyBytes+1))))
		request.Header = http.Header{"Authorization": {"Bearer " + right[op.role].token}, "Expect": {"100-continue"}}
		check(t, must(c.RoundTrip(request)).Body.Close())
	}

	must(r.enroller.Enroll(ctx, "Bob", slices.Concat(stranger()[:4], ada()[:1]), EnrollOptions{Strictness: 1, Replace: true}))
	_, _ = r.enroller.Enroll(ctx, "Bob", stranger()[:1], EnrollOptions{})
	send(r.enroller, operation{method: http.MethodPost, name: "check"}, []byte(`{"signer": "ADA"}`), "ok")
	r.expect("Ada", ada()[5], "genuine")
	r.expect("Nobody", ada()[5], "no_signer")
	for range 5 {
		r.expect("Ada", ada()[0], "replay")
	}
	r.expect("Ada", ada()[6], "locked")
	r.signers(t)
	r.events(t)
	_ = r.enroller.send(ctx, http.MethodGet, "audit", map[string][]string{"after": {"x"}}, nil, nil)
	for _, name := range []string{"Bob", "Nobody"} {
		_, _ = r.enroller.Unlock(ctx, name), r.enroller.Delete(ctx, name)
	}

	check(t, r.service.store.Close())
	probe := must(specimenOf(ada()[7]))
	bodies := map[string]any{
		"enroll": enrollRequest{subject: subject{"Eve"}, References: []specimen{probe}},
		"verify": verifyRequest{subject{"Ada"}, probe, retry{}}, "check": subject{"Ada"}, "delete": subject{"Ada"}, "unlock": subject{"Ada"},
	}
	for _, op := range operations() {
		if op.role != "" {
			send(right[op.role], op, must(json.Marshal(bodies[op.name])), "internal")
		}
	}

	for path, item := range c.doc.Paths.Map() {
		for _, op := range item.Operations() {
			for status := range op.Responses.Map() {
				if !c.met[path+" "+status] {
					t.Errorf("%s never answered %s", path, status)
				}
			}
		}
	}
}
