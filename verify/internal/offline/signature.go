// Package offline verifies and identifies scanned or photographed signatures.
//
// A Scan holds the marks of a document that may be signatures, and a Signature is one mark's cleaned ink. Enroll turns
// a person's references into a Model, which locates their signature in a scan, and whose styles the Methods compare
// with it. Nothing depends on the shade of the paper or the ink, on resolution, or on other people's signatures.
package offline

import (
	"image"
	"sync"

	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/verify/internal/offline/elastic"
	"github.com/ductus/ductus/verify/internal/offline/feature"
	"github.com/ductus/ductus/verify/internal/offline/stroke"
)

// Signature is one cleaned signature. It computes each feature once, and is safe for concurrent use.
type Signature struct {
	ink    *picture.Bitmap // at the scan's own resolution
	shades *image.Gray     // nil for a two-level picture
	pose                   // as scanned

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

func newPose(ink *picture.Bitmap, shades *image.Gray, turn float64) pose {
	form := sync.OnceValue(func() *feature.Form { return feature.NewNarrowedForm(ink, turn) })
	return pose{
		turn: turn, form: form,
		shape: sync.OnceValue(func() *elastic.Shape { return elastic.NewShape(form(), stroke.Line{Ink: ink, Shades: shades}) }),
		grid:  sync.OnceValue(func() feature.Vector { return feature.Gradients(form()).Bytes().Vector() }),
		hinge: sync.OnceValue(func() feature.Vector { return feature.Hinge(form()) }),
	}
}

func newSignature(ink *picture.Bitmap, shades *image.Gray) *Signature {
	level := sync.OnceValue(func() *feature.Form { return feature.NewForm(ink, -feature.BaselineAngle(ink)) })
	return &Signature{ink: ink, shades: shades, pose: newPose(ink, shades, 0), level: level}
}

// turned returns the signature after some clockwise quarter turns.
func (s *Signature) turned(quarters int) *Signature {
	if quarters%4 == 0 {
		return s
	}
	if s.shades != nil {
		shades := picture.Turned(s.shades, quarters)
		return newSignature(picture.Above(shades, 1), shades)
	}
	grey := picture.Turned(&image.Gray{Pix: s.ink.Pix, Stride: s.ink.Width, Rect: image.Rect(0, 0, s.ink.Width, s.ink.Height)}, quarters)
	return newSignature(picture.Above(grey, 1), nil)
}

// boldness is the width of the line at a form's size.
func (s *Signature) boldness() float64 { return s.ink.StrokeWidth() * s.form().Scale }

// Level returns the form with its baseline level.
func (s *Signature) Level() *feature.Form { return s.level() }

// Image returns the cleaned ink, black on white. The caller must not change it.
func (s *Signature) Image() image.Image { return s.ink.Image() }
