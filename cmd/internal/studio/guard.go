package studio

import (
	"crypto/subtle"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"github.com/ductus/ductus/cmd/internal/pad"
)

// guard lets through only the studio's own page and, where there is a token, only a browser that has shown it.
type guard struct {
	host  string // that the studio listens on
	token string // or empty
	next  http.Handler
}

func (g guard) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	pad.Protect(w.Header())
	address := url.URL{Host: r.Host}
	// A browser sends a cookie to every port of its host, so each studio has its own.
	cookie := "ductus-studio-" + address.Port()
	switch {
	case !g.owns(address.Hostname()):
		http.Error(w, "This is not the studio's address. Open the link that ductus studio printed.", http.StatusForbidden)
	case foreign(r):
		http.Error(w, "Other sites may not use the studio. Open the link that ductus studio printed.", http.StatusForbidden)
	case g.token == "" && r.Context().Value(strangerKey{}) == true:
		http.Error(w, "This studio belongs to another account. Start your own with ductus studio.", http.StatusForbidden)
	case g.token == "":
		g.next.ServeHTTP(w, r)
	case r.Method == http.MethodGet && g.accepts(r.URL.Query().Get("token")):
		http.SetCookie(w, &http.Cookie{Name: cookie, Value: g.token, Path: "/", HttpOnly: true, Secure: true, SameSite: http.SameSiteLaxMode})
		http.Redirect(w, r, "/", http.StatusSeeOther)
	default:
		if shown, err := r.Cookie(cookie); err != nil || !g.accepts(shown.Value) {
			http.Error(w, "The studio needs its current link. Scan the code that ductus studio printed.", http.StatusUnauthorized)
			return
		}
		g.next.ServeHTTP(w, r)
	}
}

// owns is false for any name that a stranger's DNS could point at this machine.
func (g guard) owns(host string) bool { return isLoopback(host) || strings.EqualFold(host, g.host) }

func (g guard) accepts(token string) bool {
	return subtle.ConstantTimeCompare([]byte(token), []byte(g.token)) == 1
}

func isLoopback(host string) bool {
	address, _ := netip.ParseAddr(host)
	return address.IsLoopback() || strings.EqualFold(host, "localhost")
}

// foreign reports whether another site made the request, other than by a link to the page.
// http.CrossOriginProtection lets every GET through, and here those read samples and start learning.
func foreign(r *http.Request) bool {
	own := url.URL{Scheme: "http", Host: r.Host}
	if r.TLS != nil {
		own.Scheme = "https"
	}
	if origin := r.Header.Get("Origin"); origin != "" && origin != own.String() {
		return true
	}
	site := r.Header.Get("Sec-Fetch-Site")
	return (site == "cross-site" || site == "same-site") && r.URL.Path != "/"
}
