// Package verify decides whether a signature is a signer's own.
//
// A Signature is pen ink or a scan. Enroll makes a Template from a signer's references, and the template scores
// probes and decides. A Gallery of templates names the signer.
package verify

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/ductus/ductus/internal/limited"
	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/inkfile"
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

// maxFilePoints is some 5,000 pen signatures. A point takes about 100 bytes once it is ready to match.
const maxFilePoints = 2_000_000

// Signature is checked, usable ink or a cleaned scan. It caches what matchers derive from it, so read it once
// to score it many times. It is safe for concurrent use.
type Signature struct {
	Source string // where it came from, for messages
	File   string // the path or name as given, if it was read or decoded
	Sample int    // its place in that file from 1, or 0 if it is alone there

	pen  *online.Signature // exactly one of these is set
	scan *offline.Signature
}

// FromInk returns an error if the ink is blank, a dot, motionless or not finite.
func FromInk(ink samples.Ink) (*Signature, error) {
	pen, err := online.New(ink)
	if err != nil {
		return nil, named(ink.Source, err)
	}
	return &Signature{Source: ink.Source, pen: pen}, nil
}

// DecodeImage reads the signature in the content of a picture file.
func DecodeImage(data []byte) (*Signature, error) {
	scan, err := offline.Decode(data)
	if err != nil {
		return nil, err
	}
	return &Signature{scan: scan}, nil
}

// MarshalBinary returns the cleaned ink of a scan as a small two-level PNG file, without the rest of its document.
func (s *Signature) MarshalBinary() ([]byte, error) {
	scan, err := s.asScan()
	if err != nil {
		return nil, err
	}
	return scan.MarshalBinary()
}

// UnmarshalBinary restores what MarshalBinary returned, without cleaning it again.
func (s *Signature) UnmarshalBinary(data []byte) error {
	*s = Signature{scan: new(offline.Signature)}
	return s.scan.UnmarshalBinary(data)
}

// Image returns the cleaned scan, or the ink drawn as one, black on white. It must not be changed.
func (s *Signature) Image() (image.Image, error) {
	scan, err := s.asScan()
	if err != nil {
		return nil, err
	}
	return scan.Image(), nil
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
func (s *Signature) asScan() (*offline.Signature, error) {
	if s.scan != nil {
		return s.scan, nil
	}
	scan, err := offline.FromInk(s.pen.Ink())
	return scan, named(s.Source, err)
}

// Decode reads the one signature in the content of an image or ink file. The name appears in errors.
func Decode(data []byte, name string) (*Signature, error) { return only(DecodeAll(data, name)) }

// Read reads the one signature in an image or ink file.
func Read(path string) (*Signature, error) { return only(readFile(path)) }

// readFile reads an image, or every sample of an ink file.
func readFile(path string) ([]*Signature, error) {
	data, err := limited.ReadFile(path, picture.MaxBytes, "give a file that holds only the signature")
	if err != nil {
		return nil, err
	}
	return DecodeAll(data, path)
}

// ReadAll reads every signature in the files and folders, in order.
func ReadAll(paths []string) ([]*Signature, error) {
	files, err := expand(paths...)
	if err != nil {
		return nil, err
	}
	read := make([][]*Signature, len(files))
	err = parallel.Try(len(files), func(i int) (err error) {
		read[i], err = readFile(files[i])
		return err
	})
	return slices.Concat(read...), err
}

// expand replaces each folder by its files, less any templates that were saved among them.
func expand(paths ...string) ([]string, error) {
	files, err := inkfile.Expand(paths)
	return slices.DeleteFunc(files, func(file string) bool { return isTemplateName(file) && !slices.Contains(paths, file) }), err
}

// DecodeAll reads the signatures in the content of an image or ink file. The name, if any, appears in errors.
func DecodeAll(data []byte, name string) ([]*Signature, error) {
	if isTemplateName(name) {
		return nil, fmt.Errorf("%s is a template; give a signature, as ink or an image", name)
	}
	if _, _, err := image.DecodeConfig(bytes.NewReader(data)); !errors.Is(err, image.ErrFormat) || picture.Named(name) {
		scan, err := DecodeImage(data)
		if err != nil {
			return nil, named(name, err)
		}
		scan.Source, scan.File = name, name
		return []*Signature{scan}, nil
	}
	inks, err := inkfile.Decode(data, name)
	if err != nil {
		return nil, err
	}
	points := 0
	for _, ink := range inks {
		points += ink.PointCount()
	}
	if points > maxFilePoints {
		return nil, fmt.Errorf("%s has %d points, over the limit of %d; split its signatures among several files", name, points, maxFilePoints)
	}
	signatures := make([]*Signature, len(inks))
	for i, ink := range inks {
		if len(inks) == 1 || name == "" {
			ink.Source = name
		}
		if signatures[i], err = FromInk(ink); err != nil {
			return nil, err
		}
		if signatures[i].File = name; len(inks) > 1 {
			signatures[i].Sample = i + 1
		}
	}
	return signatures, nil
}

func only(signatures []*Signature, err error) (*Signature, error) {
	if err != nil {
		return nil, err
	}
	if len(signatures) > 1 {
		return nil, fmt.Errorf("%s: one of %d samples, where one signature is wanted; give each a file of its own",
			signatures[0].Source, len(signatures))
	}
	return signatures[0], nil
}

// named puts the source, if there is one, before an error, if there is one.
func named(source string, err error) error {
	if err == nil || source == "" {
		return err
	}
	return fmt.Errorf("%s: %w", source, err)
}
