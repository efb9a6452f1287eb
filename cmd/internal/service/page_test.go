package service

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/ductus/ductus/cmd/internal/browsertest"
)

var screenshots = flag.String("screenshots", "", "a folder for pictures of the signing page")

func TestSigningPage(t *testing.T) {
	page, r := browsertest.Open(t), newRig(t)
	shoot := func(name string) {
		if *screenshots != "" {
			check(t, os.WriteFile(filepath.Join(*screenshots, name+".png"), page.Screenshot(), 0o600))
		}
	}
	enter := func(token string) {
		page.Fill("#token", token)
		page.Press(kb.Enter)
	}
	const name = `<img src=x onerror=alert(1)> O'Neil`
	must(r.enroller.Enroll(t.Context(), name, stranger()[:1], EnrollOptions{}))

	page.Go(r.server.URL)
	enter("guess")
	page.WaitText("#outcome", "is not this server's")
	shoot("token")
	enter(r.enroller.token)
	page.Fill("#name", name)
	for _, reference := range ada()[:5] {
		page.Draw("#pad", inkOf(reference))
		page.Click("#submit")
	}
	page.WaitText("#outcome", "already enrolled")
	shoot("enrol")
	page.Click("#replace")
	page.WaitText("#outcome", name+" is enrolled")

	page.Click("#leave")
	enter(r.verifier.token)
	page.WaitText("#title", "Verify")
	page.Draw("#pad", inkOf(ada()[5]))
	page.Click("#submit")
	page.WaitText("#outcome", "Accepted. This is the signature of "+name)
	if browsertest.Eval[bool](page, `Boolean(document.querySelector("#outcome img"))`) {
		t.Error("a name became markup")
	}

	page.Resize(390, 760)
	page.Draw("#pad", inkOf(stranger()[1]))
	shoot("phone-signed")
	page.Click("#submit")
	page.WaitText("#outcome", "Not accepted")
	shoot("phone-refused")
	if browsertest.Eval[bool](page, "document.documentElement.scrollWidth > innerWidth") {
		t.Error("the page is wider than a phone")
	}
}
