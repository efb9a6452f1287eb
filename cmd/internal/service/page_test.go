package service

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/ductus/ductus/cmd/internal/browsertest"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/verify"
)

var screenshots = flag.String("screenshots", "", "a folder for pictures of the signing page")

// signingPage is a person at the page of a service on which Ada is enrolled.
type signingPage struct {
	*browsertest.Page
	*rig
}

func (p signingPage) enter(token string) {
	p.Fill("#token", token)
	p.Press(kb.Enter)
}

func (p signingPage) open(token, name string) {
	p.Go(p.server.URL)
	p.enter(token)
	p.Fill("#name", name)
}

func (p signingPage) sign(signatures ...*verify.Signature) {
	for _, signature := range signatures {
		p.Draw("#pad", inkOf(signature))
		p.Click("#submit")
		p.Wait("document.body.ariaBusy == 'false'")
	}
}

func (p signingPage) shoot(name string) {
	if *screenshots != "" {
		check(p.t, os.WriteFile(filepath.Join(*screenshots, name+".png"), p.Screenshot(), 0o600))
	}
}

func TestSigningPage(t *testing.T) {
	defer browsertest.Share()()
	for name, test := range map[string]func(*testing.T, signingPage){
		"EnrolAndVerify": enrolAndVerify, "NewNameStartsAgain": newNameStartsAgain,
		"EachSignatureIsJudged": eachSignatureIsJudged, "Lock": lockClearsThePad, "LostAnswer": lostAnswerIsAskedAgain,
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			test(t, signingPage{browsertest.Open(t), r})
		})
	}
}

func enrolAndVerify(t *testing.T, p signingPage) {
	const name = `<img src=x onerror=alert(1)> O'Neil`
	must(p.enroller.Enroll(t.Context(), name, stranger()[:1], EnrollOptions{}))
	p.Go(p.server.URL)
	p.enter("guess")
	p.WaitText("#outcome", "is not this server's")
	p.enter("“" + p.enroller.token + "” ")
	p.Fill("#name", name)
	p.WaitText("#outcome", "already enrolled")
	p.shoot("enrolled")
	p.Click("#replace")
	p.sign(ada()[:5]...)
	p.WaitText("#outcome", name+" is enrolled")

	p.Click("#leave")
	p.enter(p.verifier.token)
	p.WaitText("#title", "Verify")
	p.sign(ada()[5])
	p.WaitText("#outcome", "Accepted. This is the signature of "+name)
	if p.Count("#outcome img") > 0 {
		t.Error("a name became markup")
	}
	p.sign(stranger()[1])
	p.WaitText("#outcome", "Not accepted")
}

func newNameStartsAgain(_ *testing.T, p signingPage) {
	p.open(p.enroller.token, "Dan")
	p.sign(stranger()[:3]...)
	p.WaitText("#prompt", "Signature 4 of 5")
	p.Fill("#name", "Eve")
	p.WaitText("#prompt", "Signature 1 of 5")
	p.sign(ada()[:5]...)
	p.WaitText("#outcome", "Eve is enrolled")
	p.expect("Eve", stranger()[4], string(verify.Forgery))
}

func eachSignatureIsJudged(_ *testing.T, p signingPage) {
	p.open(p.enroller.token, "Dan")
	p.DrawAt("#pad", samples.Ink{Strokes: []samples.Stroke{{Points: samples.Path{{}}}}}, samples.Translation(p.Box("#pad").Centre()))
	p.Click("#submit")
	p.WaitFor("#outcome.bad")
	p.WaitText("#prompt", "Signature 1 of 5")
	p.Click("#clear")
	p.sign(stranger()[0], stranger()[1], stranger()[2], ada()[0])
	p.WaitText("#outcome", "Signature 4 does not look like the others")
	p.shoot("odd")
	p.Click("#drop")
	p.sign(stranger()[3:5]...)
	p.WaitText("#outcome", "Dan is enrolled")
	p.expect("Dan", ada()[5], string(verify.Forgery))
}

func lockClearsThePad(t *testing.T, p signingPage) {
	p.Resize(390, 760, true)
	p.open(p.verifier.token, "Ada")
	p.sign(stranger()[:DefaultLimit().Failures]...)
	p.WaitText("#outcome", "15 minutes")
	p.sign(ada()[5])
	p.WaitText("#outcome", "locked")
	p.shoot("phone-locked")
	if browsertest.Eval[bool](p.Page, "document.documentElement.scrollWidth > innerWidth") {
		t.Error("the page is wider than a phone")
	}
	p.Click("#unlock")
	p.enter(p.enroller.token)
	p.WaitText("#outcome", "Ada is unlocked")
	p.WaitText("#title", "Verify")
	if p.Count("#submit:disabled") == 0 {
		t.Error("the ink that was given while locked can still be sent")
	}
	p.sign(ada()[6])
	p.WaitText("#outcome", "Accepted")
}

func lostAnswerIsAskedAgain(t *testing.T, p signingPage) {
	p.open(p.verifier.token, "Ada")
	browsertest.Eval[any](p.Page, `((fetch) => { window.fetch = async (...request) => {
		window.fetch = fetch;
		await fetch(...request);
		throw new TypeError("lost");
	} })(window.fetch.bind(window))`)
	p.sign(ada()[5])
	p.WaitText("#outcome", "did not answer")
	if p.Count("#submit:disabled") == 0 {
		t.Error("the ink is still on the pad")
	}
	p.Click("#again")
	p.WaitText("#outcome", "Accepted")
}
