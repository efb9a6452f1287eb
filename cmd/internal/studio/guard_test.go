package studio

import (
	"context"
	"crypto/tls"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/ductus/ductus/cmd/internal/browsertest"
)

func serve(t *testing.T, tablet bool) *url.URL {
	server := must(Listen(Options{Dir: t.TempDir(), Addr: "127.0.0.1:0", Tablet: tablet}))
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() { stopped <- server.Serve(ctx) }()
	t.Cleanup(func() {
		stop()
		if err := <-stopped; err != nil {
			t.Error(err)
		}
	})
	return must(url.Parse(server.URL))
}

// visitWith sends a request to the studio at link, whatever Host the headers claim.
func visitWith(link *url.URL, request string, headers map[string]string) *http.Response {
	method, path, _ := strings.Cut(request, " ")
	r := must(http.NewRequest(method, link.Scheme+"://"+link.Host+path, nil))
	for name, value := range headers {
		r.Header.Set(name, value)
	}
	r.Host = headers["Host"]
	transport := http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}, DisableKeepAlives: true}
	response := must(transport.RoundTrip(r))
	_ = response.Body.Close()
	return response
}

func TestHostAndOrigin(t *testing.T) {
	link := serve(t, false)
	for _, c := range []struct {
		request, header, value string
		want                   int
	}{
		{"GET /", "Host", link.Host, 200},
		{"GET /", "Host", "localhost:9000", 200}, // through a forwarded port
		{"GET /", "Host", "other.example:" + link.Port(), 403},
		{"GET /api/roster", "Host", "localhost.example", 403},
		{"GET /api/roster", "Host", "127.0.0.1.example", 403},
		{"GET /api/roster", "Origin", "http://" + link.Host, 200},
		{"DELETE /api/hands/Ann", "Origin", "http://other.example", 403},
		{"DELETE /api/hands/Ann", "Origin", "http://127.0.0.1:1", 403},
		{"POST /api/preview", "Origin", "null", 403},
		{"GET /api/roster", "Origin", "http://other.example", 403},
		{"GET /api/roster", "Sec-Fetch-Site", "cross-site", 403},
		{"GET /api/roster", "Sec-Fetch-Site", "same-site", 403},
		{"GET /", "Sec-Fetch-Site", "cross-site", 200}, // a link
	} {
		response := visitWith(link, c.request, map[string]string{c.header: c.value})
		if response.StatusCode != c.want || !strings.Contains(response.Header.Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%s with %s %s: %s, want %d and a policy", c.request, c.header, c.value, response.Status, c.want)
		}
	}
}

func TestToken(t *testing.T) {
	link, other := serve(t, true), serve(t, true)
	cookie := visitWith(link, "GET /?"+link.RawQuery, nil).Cookies()[0]
	shown := cookie.Name + "=" + cookie.Value
	for _, c := range []struct {
		request string
		headers map[string]string
		want    int
	}{
		{"GET /", nil, 401},
		{"GET /api/roster", nil, 401},
		{"GET /?token=", nil, 401},
		{"GET /?" + other.RawQuery, nil, 401},
		{"GET /api/roster", map[string]string{"Cookie": shown + "x"}, 401},
		{"GET /api/roster", map[string]string{"Cookie": shown}, 200},
		{"GET /api/roster", map[string]string{"Cookie": shown, "Host": "other.example:" + link.Port()}, 403},
		{"DELETE /api/hands/Ann", map[string]string{"Cookie": shown, "Origin": "https://other.example"}, 403},
	} {
		if response := visitWith(link, c.request, c.headers); response.StatusCode != c.want {
			t.Errorf("%s with %v: %s, want %d", c.request, c.headers, response.Status, c.want)
		}
	}
}

func TestTabletOpensByItsLink(t *testing.T) {
	page, link := browsertest.Open(t), serve(t, true)
	page.Go("https://" + link.Host)
	page.WaitText("body", "Scan the code")
	page.Go(link.String())
	page.WaitText("#word-count", "0 of 20")
	page.Draw("#word-pad", written("a"))
	page.WaitText("#word-tools", "Saved")
	if address := browsertest.Eval[string](page, "location.href"); strings.Contains(address, "token") {
		t.Errorf("the token stays in the address %s", address)
	}
}

func TestOnlyLoopbackWithoutTablet(t *testing.T) {
	for addr, want := range map[string]string{
		"": "127.0.0.1", ":80": "127.0.0.1", "[::1]:80": "::1", "localhost:80": "localhost",
		"0.0.0.0:80": "", "[::]:80": "", "192.0.2.1:80": "", "other.example:80": "", "80": "",
	} {
		if host, _, err := resolve(Options{Addr: addr}); (err != nil) != (want == "") || err == nil && host != want {
			t.Errorf("%q resolves to %q, %v; want %q", addr, host, err, want)
		}
	}
}

func TestOtherAccountsAreRefused(t *testing.T) {
	response := httptest.NewRecorder()
	ctx := context.WithValue(t.Context(), strangerKey{}, true)
	guard{}.ServeHTTP(response, httptest.NewRequestWithContext(ctx, "GET", "http://127.0.0.1/api/hands", nil))
	if response.Code != http.StatusForbidden {
		t.Errorf("another account gets %d", response.Code)
	}

	if runtime.GOOS != "linux" {
		t.Skip("only Linux tells whose a connection is")
	}
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	defer must(net.Dial("tcp", listener.Addr().String())).Close()
	conn := must(listener.Accept())
	defer conn.Close()
	if got := peerAccounts(conn); !slices.Contains(got, os.Getuid()) {
		t.Errorf("this test's own connection belongs to %v", got)
	}
}
