// Package offline verifies and identifies scanned or photographed signatures.
//
// A Scan holds the marks of a document that may be signatures, and a Signature is one mark's two-level ink. Enroll turns
// a person's references into a Model, which locates their signature in a scan, and whose styles the Methods compare
// with it. Nothing depends on grey levels, on resolution, or on other people's signatures.
package offline

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"sync"

	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/verify/internal/document"
	"github.com/ductus/ductus/verify/internal/offline/elastic"
	"github.com/ductus/ductus/verify/internal/offline/feature"
)

// Signature is one cleaned signature. It computes each feature once, and is safe for concurrent use.
type Signature struct {
	ink   *picture.Bitmap // at the scan's own resolution
	drawn bool            // from pen ink, so its line has no width of its own
	pose                  // as scanned

	level func() *feature.Form
}

// pose is a signature turned by some angle, with the features that the fusion compares.
type pose struct {
	turn  float64 // radians, clockwise
	form  func() *feature.Form
	shape func() *elastic.Shape
	grid  func() feature.Vector
	hinge func() feature.Vector
}

func newPose(ink *picture.Bitmap, turn float64) pose {
	form := sync.OnceValue(func() *feature.Form { return feature.NewForm(feature.WithNarrowGaps(ink), turn) })
	return pose{
		turn: turn, form: form,
		shape: sync.OnceValue(func() *elastic.Shape { return elastic.NewShape(form()) }),
		grid:  sync.OnceValue(func() feature.Vector { return feature.Gradients(form()).Bytes().Vector() }),
		hinge: sync.OnceValue(func() feature.Vector { return feature.Hinge(form()).Bytes().Vector() }),
	}
}

func newSignature(ink *picture.Bitmap) *Signature {
	level := sync.OnceValue(func() *feature.Form { return feature.NewForm(ink, -feature.BaselineAngle(ink)) })
	return &Signature{ink: ink, pose: newPose(ink, 0), level: level}
}

// turned returns the signature after some clockwise quarter turns.
func (s *Signature) turned(quarters int) *Signature {
	if quarters%4 == 0 {
		return s
	}
	grey := picture.Turned(&image.Gray{Pix: s.ink.Pix, Stride: s.ink.Width, Rect: image.Rect(0, 0, s.ink.Width, s.ink.Height)}, quarters)
	turned := newSignature(&picture.Bitmap{Width: grey.Rect.Dx(), Height: grey.Rect.Dy(), Pix: grey.Pix})
	turned.drawn = s.drawn
	return turned
}

// Level returns the form with its baseline level.
func (s *Signature) Level() *feature.Form { return s.level() }

// Image returns the cleaned ink, black on white. The caller must not change it.
func (s *Signature) Image() image.Image { return s.ink.Image() }

// MarshalBinary returns the cleaned ink as a two-level PNG file.
func (s *Signature) MarshalBinary() ([]byte, error) {
	var file bytes.Buffer
	err := png.Encode(&file, s.ink.Image())
	return file.Bytes(), err
}

// Restore returns the scan of what MarshalBinary returned, without cleaning it again. Unless the ink is known to be
// a signature alone, it is searched for print.
func Restore(data []byte, alone bool) (*Scan, error) {
	ink, err := storedInk(data)
	if err != nil {
		return nil, fmt.Errorf("a stored reference is damaged (%w); enrol again", err)
	}
	if alone {
		return scanOf(newSignature(ink)), nil
	}
	return NewScan(document.FromCleaned(ink)), nil
}

func storedInk(data []byte) (*picture.Bitmap, error) {
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if max(config.Width, config.Height) > picture.MaxSide || config.Width*config.Height > 2*picture.WorkingPixels {
		return nil, errors.New("too large")
	}
	img, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	stored, ok := img.(*image.Paletted)
	if !ok || len(stored.Palette) != 2 {
		return nil, errors.New("not two-level")
	}
	ink := &picture.Bitmap{Width: config.Width, Height: config.Height, Pix: stored.Pix}
	return ink, document.CheckShape(ink)
}
