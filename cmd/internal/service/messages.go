package service

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/ductus/ductus/cmd/internal/service/store"
	"github.com/ductus/ductus/verify"
)

// Limits on a request.
const (
	MaxBodyBytes  = 16 << 20
	maxNameLength = 200     // code points
	maxInkBytes   = 4 << 20 // of one signature's JSON, which is checked before it is parsed
	maxPoints     = 30_000  // in one signature: half a minute at 1,000 Hz
	pageLength    = 1000    // signers or events in one answer
)

// decodeStrictly refuses unknown fields, so that a misspelt option is not ignored.
func decodeStrictly(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if err == nil && decoder.More() {
		return errors.New("more follows the object")
	}
	return err
}

// subject names a signer. Names travel in bodies, where any text is safe and no proxy logs them, and never in paths.
type subject struct {
	Signer string `json:"signer"`
}

// name returns the one spelling under which the signer is stored.
func (s subject) name() (string, error) {
	name := norm.NFC.String(strings.TrimSpace(s.Signer))
	unfit := func(r rune) bool {
		return r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp)
	}
	if name == "" || utf8.RuneCountInString(name) > maxNameLength || strings.ContainsFunc(name, unfit) {
		return "", Invalid.errorf("the signer's name is missing or unfit; give one line of 1 to %d characters, in UTF-8", maxNameLength)
	}
	return name, nil
}

type enrollRequest struct {
	subject
	References specimens `json:"references"`
	Strictness float64   `json:"strictness,omitempty"`
	Replace    bool      `json:"replace,omitempty"`
	TwoStyles  bool      `json:"twoStyles,omitempty"`
	retry
}

type checkRequest struct {
	subject
	References specimens `json:"references,omitempty"`
}

type checkAnswer struct {
	Enrolled  string `json:"enrolled,omitempty"` // the name as it is stored
	Misfits   []int  `json:"misfits"`
	TwoStyles bool   `json:"twoStyles"`
}

// Enrolment is the answer to enrolling.
type Enrolment struct {
	Signer     string      `json:"signer"`
	Kind       verify.Kind `json:"kind"`
	References int         `json:"references"`
	Replaced   bool        `json:"replaced"`
	Warnings   []string    `json:"warnings,omitempty"`
}

type verifyRequest struct {
	subject
	Signature specimen `json:"signature"`
	retry
}

// verdict has no score, nor anything else that varies with it: a forger could climb that.
type verdict struct {
	Decision verify.Decision `json:"decision"`
	// These two are set if the attempt has locked the signer.
	RetryAfter int    `json:"retryAfter,omitempty"`
	Message    string `json:"message,omitempty"`
}

type roleAnswer struct {
	Role Role `json:"role"`
}

type signersAnswer struct {
	Signers []store.Status `json:"signers"`
}

type auditAnswer struct {
	Events []store.Event `json:"events"`
}
