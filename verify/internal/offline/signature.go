// Package offline verifies and identifies scanned or photographed signatures.
//
// A Signature is cleaned two-level ink. Enroll turns a person's references into a Model, whose styles the
// Methods compare with a probe. Nothing depends on grey levels, on resolution, or on other people's signatures.
package offline

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"sync"

	"github.com/ductus/ductus/internal/picture"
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
	form := sync.OnceValue(func() *feature.Form { return feature.NewForm(ink, turn) })
	return pose{turn, form, lazily(elastic.NewShape, form), lazily(feature.Gradients, form), lazily(feature.Hinge, form)}
}

func newSignature(ink *picture.Bitmap) *Signature {
	level := sync.OnceValue(func() *feature.Form { return feature.NewForm(ink, -feature.BaselineAngle(ink)) })
	return &Signature{ink: ink, pose: newPose(ink, 0), level: level}
}

// Level returns the form with its baseline level.
func (s *Signature) Level() *feature.Form { return s.level() }

func lazily[T any](measure func(*feature.Form) T, form func() *feature.Form) func() T {
	return sync.OnceValue(func() T { return measure(form()) })
}

// Image returns the cleaned ink, black on white. The caller must not change it.
func (s *Signature) Image() image.Image { return s.ink.Image() }

// MarshalBinary returns the cleaned ink as a two-level PNG file.
func (s *Signature) MarshalBinary() ([]byte, error) {
	var file bytes.Buffer
	err := png.Encode(&file, s.ink.Image())
	return file.Bytes(), err
}

// UnmarshalBinary restores what MarshalBinary returned, without cleaning it again.
func (s *Signature) UnmarshalBinary(data []byte) error {
	ink, err := storedInk(data)
	if err != nil {
		return fmt.Errorf("a stored reference is damaged (%w); enrol again", err)
	}
	*s = *newSignature(ink)
	return nil
}

func storedInk(data []byte) (*picture.Bitmap, error) {
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if max(config.Width, config.Height) > picture.MaxSide || config.Width*config.Height > picture.WorkingPixels {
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
	return ink, checkShape(ink)
}
