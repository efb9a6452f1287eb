package verify

import (
	"encoding/binary"
	"image"
	"math"
	"math/cmplx"
	"slices"

	"golang.org/x/image/draw"
	"gonum.org/v1/gonum/stat"
)

// Fingerprint is a few hundred bytes that recognise one act of signing, even after it was moved, scaled, turned,
// sped up or resampled. It holds the signature's rough shape, so store it as privately as a template.
type Fingerprint []byte

const (
	coursePoints                    = 96
	thumbnailWidth, thumbnailHeight = 48, 16
	courseTag, thumbnailTag         = 1, 2

	// A replay differs from its source by less than these shares of its own spread. Two real signings differ
	// by at least 0.15 in SVC2004, and 0.58 in CEDAR.
	courseTolerance    = 0.13
	thumbnailTolerance = 0.3
)

// Fingerprint returns the pen's position at equal steps of time, or a scan's thumbnail.
// Of a document, take that of Template.Locate.
func (s *Signature) Fingerprint() Fingerprint {
	if s.pen == nil {
		scan := s.scan.Best().Image()
		thumbnail := image.NewGray(image.Rect(0, 0, thumbnailWidth, thumbnailHeight))
		draw.BiLinear.Scale(thumbnail, thumbnail.Rect, scan, scan.Bounds(), draw.Src, nil)
		return append(Fingerprint{thumbnailTag}, thumbnail.Pix...)
	}
	course := s.pen.Course(coursePoints)
	box := course.Bounds()
	scale := math.MaxUint16 / max(box.Width(), box.Height())
	f := Fingerprint{courseTag}
	for _, point := range course {
		point = point.Sub(box.Min).Scale(scale)
		f = binary.BigEndian.AppendUint32(f, uint32(point.X+0.5)<<16|uint32(point.Y+0.5))
	}
	return f
}

// Matches reports whether the two are more alike than a person can sign twice. A copy that was
// bent or retimed unevenly is not recognised: that is a forgery, for the matchers to judge.
func (f Fingerprint) Matches(other Fingerprint) bool {
	if len(f) < 2 || len(f) != len(other) || f[0] != other[0] {
		return false
	}
	if f[0] == courseTag {
		return residual(courseCorrelation(f[1:], other[1:])) < courseTolerance
	}
	return residual(max(0, stat.Correlation(levels(f[1:]), levels(other[1:]), nil))) < thumbnailTolerance
}

// Replays reports whether the probe is a copy of one of the template's references.
func (t *Template) Replays(probe *Signature) bool {
	if located, err := t.Locate(probe); err == nil && located.Kind() == probe.Kind() {
		probe = located
	}
	fingerprint := probe.Fingerprint()
	return slices.ContainsFunc(t.References(), func(r *Signature) bool { return fingerprint.Matches(r.Fingerprint()) })
}

func residual(correlation float64) float64 { return math.Sqrt(max(0, 1-correlation*correlation)) }

// courseCorrelation compares the steps of two courses as complex numbers, which leaves out place, size and rotation.
func courseCorrelation(a, b []byte) float64 {
	const pointBytes = 4
	at := func(course []byte, i int) complex128 {
		return complex(float64(binary.BigEndian.Uint16(course[i:])), float64(binary.BigEndian.Uint16(course[i+2:])))
	}
	var ab, aa, bb complex128
	for i := pointBytes; i+pointBytes <= len(a); i += pointBytes {
		p := at(a, i) - at(a, i-pointBytes)
		q := at(b, i) - at(b, i-pointBytes)
		ab += p * cmplx.Conj(q)
		aa += p * cmplx.Conj(p)
		bb += q * cmplx.Conj(q)
	}
	return cmplx.Abs(ab) / math.Sqrt(real(aa)*real(bb))
}

func levels(pixels []byte) []float64 {
	values := make([]float64, len(pixels))
	for i, pixel := range pixels {
		values[i] = float64(pixel)
	}
	return values
}
