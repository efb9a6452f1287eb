package verify

import (
	"fmt"
	"image"
	"slices"

	"github.com/ductus/ductus/internal/limited"
	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/samples/inkfile"
	"github.com/ductus/ductus/verify/internal/document"
	"github.com/ductus/ductus/verify/internal/offline"
)

// maxFilePoints is some 5,000 pen signatures. A point takes about 100 bytes once it is ready to match.
const maxFilePoints = 2_000_000

// ErrNoSignature is wrapped by the error for a picture that is blank, or holds only print, dots or clutter.
var ErrNoSignature = document.ErrNoSignature

// Reader turns files into signatures. The zero value searches every page of a picture, and follows each ink format's rules.
type Reader struct {
	Region image.Rectangle // of a picture as it is shown, in pixels: where the signature is; empty for anywhere
	Page   int             // of a picture file, from 1; 0 for any
	Ink    inkfile.Options
}

// Read reads the one signature in an image or ink file.
func Read(path string) (*Signature, error) { return only(Reader{}.readFile(path)) }

// ReadAll reads every signature in the files and folders, in order.
func ReadAll(paths []string) ([]*Signature, error) { return Reader{}.ReadAll(paths) }

// Decode reads the one signature in the content of an image or ink file. The name appears in errors.
func Decode(data []byte, name string) (*Signature, error) { return only(DecodeAll(data, name)) }

// DecodeAll is the zero Reader's.
func DecodeAll(data []byte, name string) ([]*Signature, error) { return Reader{}.DecodeAll(data, name) }

// DecodeImage reads the signature in the content of a picture file.
func DecodeImage(data []byte) (*Signature, error) { return Reader{}.decodeImage(data) }

func (r Reader) decodeImage(data []byte) (*Signature, error) {
	found, err := document.Decode(data, document.Scope{Page: r.Page, Region: r.Region})
	if err != nil {
		return nil, err
	}
	return &Signature{scan: offline.NewScan(found)}, nil
}

// readFile reads an image, or every sample of an ink file.
func (r Reader) readFile(path string) ([]*Signature, error) {
	data, err := limited.ReadFile(path, picture.MaxBytes, "give a file that holds only the signature")
	if err != nil {
		return nil, err
	}
	return r.DecodeAll(data, path)
}

// ReadAll reads every signature in the files and folders, in order.
func (r Reader) ReadAll(paths []string) ([]*Signature, error) {
	files, err := expand(paths...)
	if err != nil {
		return nil, err
	}
	read := make([][]*Signature, len(files))
	err = parallel.Try(len(files), func(i int) (err error) {
		read[i], err = r.readFile(files[i])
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
func (r Reader) DecodeAll(data []byte, name string) ([]*Signature, error) {
	if isTemplateName(name) {
		return nil, fmt.Errorf("%s is a template; give a signature, as ink or an image", name)
	}
	if picture.Is(data) || picture.Named(name) {
		scan, err := r.decodeImage(data)
		if err != nil {
			return nil, named(name, err)
		}
		scan.Source, scan.File = name, name
		return []*Signature{scan}, nil
	}
	inks, err := r.Ink.Decode(data, name)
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
