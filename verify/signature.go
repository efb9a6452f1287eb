// Package verify decides whether a signature is a signer's own.
//
// A Signature is pen ink or a scan. Enroll makes a Template from a signer's references, and the template scores
// probes and decides. A Gallery of templates names the signer.
package verify

import (
	"fmt"
	"image"

	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/verify/internal/offline"
	"github.com/ductus/ductus/verify/internal/online"
)

// Kind tells pen signatures from scanned ones.
type Kind string

// The kinds of signature and of template.
const (
	Online  Kind = "online"
	Offline Kind = "offline"
)

// Signature is checked, usable ink or what may be a signature in a picture. It caches what matchers derive from it, so read it once
// to score it many times. It is safe for concurrent use.
type Signature struct {
	Source string // where it came from, for messages
	File   string // the path or name as given, if it was read or decoded
	Sample int    // its place in that file from 1, or 0 if it is alone there

	pen  *online.Signature // exactly one of these is set
	scan *offline.Scan
}

// FromInk returns an error if the ink is blank, a dot, motionless or not finite.
func FromInk(ink samples.Ink) (*Signature, error) {
	pen, err := online.New(ink)
	if err != nil {
		return nil, named(ink.Source, err)
	}
	return &Signature{Source: ink.Source, pen: pen}, nil
}

// MarshalBinary returns the cleaned ink of a scan as a small PNG file, without the rest of its document.
func (s *Signature) MarshalBinary() ([]byte, error) {
	scan, err := s.asScan()
	if err != nil {
		return nil, err
	}
	return scan.Best().MarshalBinary()
}

// UnmarshalBinary restores what MarshalBinary returned, without cleaning it again.
func (s *Signature) UnmarshalBinary(data []byte) error {
	scan, err := offline.Restore(data, false)
	if err == nil {
		*s = Signature{scan: scan}
	}
	return err
}

// Image returns the cleaned scan, or the ink drawn as one, black on white. It must not be changed.
// Of a document it is the likeliest signature, until a template has located its signer's.
func (s *Signature) Image() (image.Image, error) {
	scan, err := s.asScan()
	if err != nil {
		return nil, err
	}
	return scan.Best().Image(), nil
}

// Place is where a signature lies in a picture, in the pixels of the page as it is shown.
type Place struct {
	Page   int `json:"page"` // from 1
	Left   int `json:"left"`
	Top    int `json:"top"`
	Width  int `json:"width"`
	Height int `json:"height"`
	Turn   int `json:"turn"` // the degrees clockwise that bring it upright: 0, 90, 180 or 270
}

// Place returns where Image was taken from. It is false for ink, and for a picture of nothing but an upright signature.
func (s *Signature) Place() (Place, bool) {
	if s.scan == nil {
		return Place{}, false
	}
	c := s.scan.Best()
	box := c.Mark.Box
	place := Place{c.Mark.Page + 1, box.Min.X, box.Min.Y, box.Dx(), box.Dy(), 90 * c.Quarters}
	return place, !c.Mark.Alone || c.Quarters != 0 || c.Mark.Page != 0
}

// alone returns a located signature without the rest of its document.
func (s *Signature) alone() *Signature {
	if s.scan == nil {
		return s
	}
	return s.withScan(s.scan.Alone())
}

// withScan returns the signature as a scan.
func (s *Signature) withScan(scan *offline.Scan) *Signature {
	return &Signature{Source: s.Source, File: s.File, Sample: s.Sample, scan: scan}
}

// Kind returns Online for ink and Offline for a scan.
func (s *Signature) Kind() Kind {
	if s.pen != nil {
		return Online
	}
	return Offline
}

// Ink returns the ink of an Online signature, which must not be changed.
func (s *Signature) Ink() (ink samples.Ink, ok bool) {
	if s.pen == nil {
		return samples.Ink{}, false
	}
	return s.pen.Ink(), true
}

// asScan returns the cleaned scan, or the ink drawn as one.
func (s *Signature) asScan() (*offline.Scan, error) {
	if s.scan != nil {
		return s.scan, nil
	}
	scan, err := offline.FromInk(s.pen.Ink())
	return scan, named(s.Source, err)
}

// named puts the source, if there is one, before an error, if there is one.
func named(source string, err error) error {
	if err == nil || source == "" {
		return err
	}
	return fmt.Errorf("%s: %w", source, err)
}
