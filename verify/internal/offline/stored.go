package offline

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"

	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/verify/internal/document"
)

// MarshalBinary returns the cleaned ink as a PNG file with a palette: paper, and then black or each of the shades.
func (s *Signature) MarshalBinary() ([]byte, error) {
	stored := s.ink.Image()
	if s.shades != nil {
		stored.Pix, stored.Palette = s.shades.Pix, make(color.Palette, document.DarkestShade+1)
		for shade := range stored.Palette {
			stored.Palette[shade] = color.Gray{Y: uint8(255 - 255*shade/document.DarkestShade)}
		}
	}
	var file bytes.Buffer
	err := png.Encode(&file, stored)
	return file.Bytes(), err
}

// Restore returns the scan of what MarshalBinary returned, without cleaning it again. Unless the ink is known to be
// a signature alone, it is searched for print.
func Restore(data []byte, alone bool) (*Scan, error) {
	ink, shades, err := storedInk(data)
	if err != nil {
		return nil, fmt.Errorf("a stored reference is damaged (%w); enrol again", err)
	}
	if alone {
		return scanOf(newSignature(ink, shades)), nil
	}
	return NewScan(document.FromCleaned(ink, shades)), nil
}

func storedInk(data []byte) (ink *picture.Bitmap, shades *image.Gray, err error) {
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, nil, err
	}
	if max(config.Width, config.Height) > picture.MaxSide || config.Width*config.Height > 2*picture.WorkingPixels {
		return nil, nil, errors.New("too large")
	}
	img, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, nil, err
	}
	switch stored, _ := img.(*image.Paletted); {
	case stored != nil && len(stored.Palette) == 2:
		ink = &picture.Bitmap{Width: config.Width, Height: config.Height, Pix: stored.Pix}
	case stored != nil && len(stored.Palette) == document.DarkestShade+1:
		shades = &image.Gray{Pix: stored.Pix, Stride: stored.Stride, Rect: stored.Rect}
		ink = picture.Above(shades, 1)
	default:
		return nil, nil, errors.New("not cleaned ink")
	}
	return ink, shades, document.CheckShape(ink)
}
