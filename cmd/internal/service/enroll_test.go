package service

import (
	"io"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ductus/ductus/verify"
)

func specimensOf(signatures ...*verify.Signature) (all specimens) {
	for _, each := range signatures {
		all = append(all, must(specimenOf(each)))
	}
	return all
}

func TestCheckJudgesAnEnrolmentUnderWay(t *testing.T) {
	r := newRig(t)
	must(r.enroller.Enroll(t.Context(), "Zoë", stranger()[:1], EnrollOptions{}))
	for _, c := range []struct {
		request checkRequest
		want    checkAnswer
	}{
		{checkRequest{subject{"ZOË"}, nil}, checkAnswer{"Zoë", []int{}, false}},
		{checkRequest{subject{"Zoé"}, specimensOf(ada()[:2]...)}, checkAnswer{"", []int{}, false}},
		{checkRequest{subject{"Eve"}, specimensOf(slices.Concat(ada()[:4], stranger()[:1])...)}, checkAnswer{"", []int{4}, false}},
		{checkRequest{subject{"Eve"}, specimensOf(slices.Concat(ada()[:3], stranger()[:2])...)}, checkAnswer{"", []int{}, true}},
	} {
		var got checkAnswer
		if check(t, r.enroller.post(t.Context(), "check", c.request, &got)); !reflect.DeepEqual(got, c.want) {
			t.Errorf("got %+v, want %+v", got, c.want)
		}
	}
	dot := checkRequest{subject{"Eve"}, specimens{{Ink: []byte(`{"strokes": [{"x": [1], "y": [1]}]}`)}}}
	if err := r.enroller.post(t.Context(), "check", dot, new(any)); outcome("", err) != "invalid" || len(r.signers(t)) != 2 {
		t.Errorf("a dot gave %v, and the signers are %v", err, r.signers(t))
	}
}

func TestTwoPeopleAreNotMergedUnasked(t *testing.T) {
	r := newRig(t)
	both := slices.Concat(ada()[:3], stranger()[:2])
	if _, err := r.enroller.Enroll(t.Context(), "Eve", both, EnrollOptions{}); outcome("", err) != "two_styles" {
		t.Errorf("two people gave %v", err)
	}
	must(r.enroller.Enroll(t.Context(), "Eve", both, EnrollOptions{TwoStyles: true}))
	if _, err := r.enroller.Enroll(t.Context(), "ADA", stranger()[:5], EnrollOptions{Replace: true}); outcome("", err) != "enrolled" {
		t.Errorf("a name in another case gave %v", err)
	}
}

func TestTheAttemptThatLocksSaysSo(t *testing.T) {
	r := newRig(t)
	for i, forgery := range specimensOf(stranger()[:5]...) {
		var answer verdict
		check(t, r.verifier.post(t.Context(), "verify", verifyRequest{subject{"Ada"}, forgery, retry{}}, &answer))
		if locked := answer.RetryAfter == 900 && strings.Contains(answer.Message, "in 15 minutes"); locked != (i == 4) {
			t.Errorf("attempt %d gave %+v", i+1, answer)
		}
	}
}

// losing drops every other answer, after the server has given it.
type losing struct{ lost bool }

func (l *losing) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := http.DefaultTransport.RoundTrip(request)
	if l.lost = !l.lost; l.lost && err == nil {
		_ = response.Body.Close()
		return nil, io.EOF
	}
	return response, err
}

func TestRetryAfterALostAnswer(t *testing.T) {
	r := newRig(t)
	request := verifyRequest{subject{"Ada"}, must(specimenOf(ada()[5])), retry{strings.Repeat("k", 16)}}
	send := func(want string) {
		t.Helper()
		var answer verdict
		err := r.verifier.post(t.Context(), "verify", request, &answer)
		if got := outcome(answer.Decision, err); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	send("genuine")
	send("genuine")
	r.expect("Ada", ada()[5], "replay") // under another key
	r.ahead.Store(int64(retryWindow + time.Second))
	send("replay")

	r.enroller.http.Transport, r.verifier.http.Transport = new(losing), new(losing)
	must(r.enroller.Enroll(t.Context(), "Bob", stranger()[:5], EnrollOptions{}))
	r.expect("Bob", ada()[6], "forgery")
	if failures := must(r.service.store.Signer("Bob")).Count; failures != 1 {
		t.Errorf("one attempt counted as %d", failures)
	}
}
