package offline

import (
	"image"

	"github.com/ductus/ductus/internal/picture"
)

// FromImage returns the signature in an upright picture.
func FromImage(img image.Image) (*Signature, error) { return fromPicture(picture.Upright(img)) }

// Decode returns the signature in the bytes of a picture file.
func Decode(data []byte) (signature *Signature, err error) {
	err = picture.Decode(data, func(scan picture.Picture) error {
		signature, err = fromPicture(scan)
		return err
	})
	return signature, err
}

func fromPicture(scan picture.Picture) (*Signature, error) {
	ink, err := clean(scan)
	if err != nil {
		return nil, err
	}
	return newSignature(ink), nil
}
