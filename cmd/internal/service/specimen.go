package service

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/verify"
)

// specimen is a signature in transit, in one of three forms.
type specimen struct {
	Ink   json.RawMessage `json:"ink,omitempty"`
	Image []byte          `json:"image,omitempty"` // a picture file, as scanned
	Scan  []byte          `json:"scan,omitempty"`  // a picture that the client has cleaned
	Label string          `json:"label,omitempty"` // for messages only
}

type specimens []specimen

// UnmarshalJSON counts first, since millions of empty objects fit in a request, and would take gigabytes.
func (s *specimens) UnmarshalJSON(data []byte) error {
	var each []struct{}
	if err := json.Unmarshal(data, &each); err != nil {
		return err
	}
	if len(each) > verify.MaxReferences {
		return Invalid.errorf("%d references are over the limit of %d; send fewer", len(each), verify.MaxReferences)
	}
	return decodeStrictly(data, (*[]specimen)(s))
}

// specimenOf sends a scan as its cleaned ink alone, so the rest of the document stays with the client.
func specimenOf(signature *verify.Signature) (specimen, error) {
	if ink, ok := signature.Ink(); ok {
		data, err := samples.AppendJSONL(nil, bare(ink))
		return specimen{Ink: data, Label: signature.Source}, err
	}
	data, err := signature.MarshalBinary()
	return specimen{Scan: data, Label: signature.Source}, err
}

// bare returns the strokes alone: a template has no use for a text or a writer.
func bare(ink samples.Ink) samples.Ink {
	strokes := make([]samples.Stroke, len(ink.Strokes))
	for i, stroke := range ink.Strokes {
		stroke.Char = nil
		strokes[i] = stroke
	}
	return samples.Ink{Strokes: strokes}
}

func (s specimen) signature() (*verify.Signature, error) {
	switch ink, image, scan := s.Ink != nil, s.Image != nil, s.Scan != nil; {
	case ink && !image && !scan:
		return decodeInk(s.Ink)
	case image && !ink && !scan:
		return verify.DecodeImage(s.Image)
	case scan && !ink && !image:
		cleaned := new(verify.Signature)
		if cleaned.UnmarshalBinary(s.Scan) != nil {
			return nil, errors.New(`"scan" is not a cleaned signature; send an ordinary picture as "image"`)
		}
		return cleaned, nil
	}
	return nil, errors.New(`give exactly one of "ink", "image" and "scan"`)
}

func decodeInk(data []byte) (*verify.Signature, error) {
	if len(data) > maxInkBytes {
		return nil, fmt.Errorf("the ink is over the limit of %d MB; send the signature alone", maxInkBytes>>20)
	}
	var ink samples.Ink
	if err := ink.UnmarshalJSON(data); err != nil {
		return nil, err
	}
	if count := ink.PointCount(); count > maxPoints {
		return nil, fmt.Errorf("%d points are over the limit of %d; send the signature alone", count, maxPoints)
	}
	return verify.FromInk(bare(ink))
}
