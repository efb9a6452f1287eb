package service

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/ductus/ductus/internal/service/store"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/verify"
	"github.com/ductus/ductus/verify/offline"
)

// Limits on a request.
const (
	MaxBodyBytes  = 16 << 20
	maxNameLength = 200    // code points
	maxPoints     = 30_000 // in one signature: half a minute at 1,000 Hz
	pageLength    = 1000   // signers or events in one answer
)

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
	References []specimen `json:"references"`
	Strictness float64    `json:"strictness,omitempty"`
	Replace    bool       `json:"replace,omitempty"`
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
}

// verdict has no score, nor anything else that varies with it: a forger could climb that.
type verdict struct {
	Decision verify.Decision `json:"decision"`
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

// specimen is a signature in transit, in one of three forms.
type specimen struct {
	Ink   *samples.Ink `json:"ink,omitempty"`
	Image []byte       `json:"image,omitempty"` // a picture file, as scanned
	Scan  []byte       `json:"scan,omitempty"`  // a picture that the client has cleaned
	Label string       `json:"label,omitempty"` // for messages only
}

// specimenOf sends a scan as its cleaned ink alone, so the rest of the document stays with the client.
func specimenOf(signature *verify.Signature) (specimen, error) {
	if ink, ok := signature.Ink(); ok {
		return specimen{Ink: &samples.Ink{Strokes: strokesOf(ink)}, Label: signature.Source}, nil
	}
	scan, err := signature.Scan()
	if err != nil {
		return specimen{}, err
	}
	data, err := scan.MarshalBinary()
	return specimen{Scan: data, Label: signature.Source}, err
}

// strokesOf returns the strokes without their ties to a text, which a template has no use for.
func strokesOf(ink samples.Ink) []samples.Stroke {
	strokes := make([]samples.Stroke, len(ink.Strokes))
	for i, stroke := range ink.Strokes {
		stroke.Char = nil
		strokes[i] = stroke
	}
	return strokes
}

func (s specimen) signature() (*verify.Signature, error) {
	switch ink, image, scan := s.Ink != nil, s.Image != nil, s.Scan != nil; {
	case ink && !image && !scan:
		if count := s.Ink.PointCount(); count > maxPoints {
			return nil, fmt.Errorf("%d points are over the limit of %d; send the signature alone", count, maxPoints)
		}
		return verify.FromInk(samples.Ink{Strokes: strokesOf(*s.Ink)})
	case image && !ink && !scan:
		cleaned, err := offline.Decode(s.Image)
		return verify.FromScan(cleaned, ""), err
	case scan && !ink && !image:
		cleaned := new(offline.Signature)
		if cleaned.UnmarshalBinary(s.Scan) != nil {
			return nil, errors.New(`"scan" is not a cleaned signature; send an ordinary picture as "image"`)
		}
		return verify.FromScan(cleaned, ""), nil
	}
	return nil, errors.New(`give exactly one of "ink", "image" and "scan"`)
}
