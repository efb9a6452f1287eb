package service

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"syscall"

	"github.com/ductus/ductus/cmd/internal/service/store"
	"github.com/ductus/ductus/verify"
)

// Client calls a service with one token. What the service refuses is a *Refusal. It is safe for concurrent use.
type Client struct {
	base  *url.URL
	token string
	http  *http.Client
}

// ParseServer returns a service's URL. It refuses plain HTTP off loopback.
func ParseServer(server string) (*url.URL, error) {
	base, err := url.Parse(server)
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return nil, fmt.Errorf("%q is not a server's URL; give one such as http://%s", server, DefaultAddress)
	}
	if base.Scheme == "http" && !IsLoopback(base.Hostname()) {
		return nil, fmt.Errorf("%s would carry signatures and the token unencrypted; use https", base.Redacted())
	}
	return base, nil
}

// NewClient returns a client that trusts the certificates in caFile, or the system's if that is empty.
func NewClient(server, token, caFile string) (*Client, error) {
	base, err := ParseServer(server)
	if err != nil {
		return nil, err
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	if IsLoopback(base.Hostname()) {
		transport.Proxy = nil
	}
	if caFile != "" {
		certificates, err := os.ReadFile(caFile)
		if err != nil {
			return nil, err
		}
		transport.TLSClientConfig = &tls.Config{RootCAs: x509.NewCertPool()}
		if !transport.TLSClientConfig.RootCAs.AppendCertsFromPEM(certificates) {
			return nil, fmt.Errorf("%s holds no certificate; give the server's, or its issuer's, in PEM", caFile)
		}
	}
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Client{base, token, &http.Client{Transport: transport, Timeout: answerTimeout, CheckRedirect: stay}}, nil
}

// EnrollOptions are the choices at enrolment.
type EnrollOptions struct {
	Strictness float64 // the signer's own threshold, as in verify.Template
	Replace    bool    // overwrite the signer's template, if there is one
	TwoStyles  bool    // one person signs in both of the references' styles
}

// Enroll makes a signer's template on the server.
func (c *Client) Enroll(ctx context.Context, name string, references []*verify.Signature, options EnrollOptions) (answer Enrolment, err error) {
	request := enrollRequest{subject{name}, make([]specimen, len(references)), options.Strictness, options.Replace, options.TwoStyles, retry{rand.Text()}}
	for i, reference := range references {
		if request.References[i], err = specimenOf(reference); err != nil {
			return answer, err
		}
	}
	err = c.post(ctx, "enroll", request, &answer)
	return answer, err
}

// Verify returns the server's decision on a signature. A signature can be tried only once.
func (c *Client) Verify(ctx context.Context, name string, probe *verify.Signature) (verify.Decision, error) {
	signature, err := specimenOf(probe)
	if err != nil {
		return "", err
	}
	var answer verdict
	err = c.post(ctx, "verify", verifyRequest{subject{name}, signature, retry{rand.Text()}}, &answer)
	return answer.Decision, err
}

// Delete erases a signer.
func (c *Client) Delete(ctx context.Context, name string) error {
	return c.post(ctx, "delete", subject{name}, new(subject))
}

// Unlock forgets a signer's failures.
func (c *Client) Unlock(ctx context.Context, name string) error {
	return c.post(ctx, "unlock", subject{name}, new(subject))
}

// Signers visits every signer, in order of name.
func (c *Client) Signers(ctx context.Context, visit func(store.Status) error) error {
	return walk(ctx, c, "signers", func(page signersAnswer) []store.Status { return page.Signers },
		func(status store.Status) (string, error) { return status.Name, visit(status) })
}

// Audit visits every event of the audit log, oldest first.
func (c *Client) Audit(ctx context.Context, visit func(store.Event) error) error {
	return walk(ctx, c, "audit", func(page auditAnswer) []store.Event { return page.Events },
		func(event store.Event) (string, error) { return strconv.FormatInt(event.ID, 10), visit(event) })
}

// walk reads a list a page at a time. Visiting an item gives the place that the next page follows.
func walk[Page, Item any](ctx context.Context, c *Client, name string, items func(Page) []Item, visit func(Item) (string, error)) error {
	for query := (url.Values{}); ; {
		var page Page
		if err := c.send(ctx, http.MethodGet, name, query, nil, &page); err != nil {
			return err
		}
		for _, item := range items(page) {
			after, err := visit(item)
			if err != nil {
				return err
			}
			query.Set("after", after)
		}
		if len(items(page)) < pageLength {
			return nil
		}
	}
}

func (c *Client) post(ctx context.Context, name string, request, answer any) error {
	body, err := json.Marshal(request)
	if err != nil {
		return err
	}
	if len(body) > MaxBodyBytes {
		return tooLarge()
	}
	err = c.send(ctx, http.MethodPost, name, nil, body, answer)
	if _, hasKey := request.(interface{ checkKey() error }); hasKey && isBrokenOff(err) {
		err = c.send(ctx, http.MethodPost, name, nil, body, answer)
	}
	return err
}

// isBrokenOff reports whether the connection ended after a request may have reached the server.
func isBrokenOff(err error) bool {
	return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, syscall.ECONNRESET)
}

func (c *Client) send(ctx context.Context, method, name string, query url.Values, body []byte, answer any) error {
	target := c.base.JoinPath("v1", name)
	target.RawQuery = query.Encode()
	request, err := http.NewRequestWithContext(ctx, method, target.String(), bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+c.token)
	request.Header.Set("Content-Type", "application/json")
	response, err := c.http.Do(request)
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); untrusted {
		return fmt.Errorf("%w; if the server has a private certificate, name it with --ca", err)
	} else if err != nil {
		return fmt.Errorf("%w; check that ductus serve is running there", err)
	}
	defer response.Body.Close()
	decoder := json.NewDecoder(io.LimitReader(response.Body, MaxBodyBytes))
	if response.StatusCode == http.StatusOK && decoder.Decode(answer) == nil {
		return nil
	}
	if refusal := new(Refusal); decoder.Decode(refusal) == nil && refusal.Code != "" {
		return refusal
	}
	return fmt.Errorf("%s answered %q, and not as ductus serve does; check the URL", c.base.Redacted(), response.Status)
}
