package picture

import (
	"bytes"
	"image"

	"github.com/bep/imagemeta"
)

// orientation is the EXIF code for how a picture is stored. Anything but 2 to 8 means upright.
type orientation uint16

func orientationOf(data []byte, format string) (code orientation) {
	kind, ok := map[string]imagemeta.ImageFormat{
		"jpeg": imagemeta.JPEG, "tiff": imagemeta.TIFF, "png": imagemeta.PNG, "webp": imagemeta.WebP,
	}[format]
	if !ok {
		return code
	}
	// As in any viewer, a picture with damaged metadata is taken as it is stored.
	_, _ = imagemeta.Decode(imagemeta.Options{
		R: bytes.NewReader(data), ImageFormat: kind, Sources: imagemeta.EXIF,
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool { return tag.Tag == "Orientation" },
		HandleTag: func(tag imagemeta.TagInfo) error {
			value, _ := tag.Value.(uint16)
			code = orientation(value)
			return imagemeta.ErrStopWalking
		},
	})
	return code
}

// undo returns stored pixels, of depth bytes each, turned upright, and their new size.
func (o orientation) undo(pix []uint8, size image.Point, depth int) ([]uint8, image.Point) {
	if o < 2 || o > 8 {
		return pix, size
	}
	origin, right, down := 0, depth, depth*size.X // in pix
	if o >= 5 {
		right, down = down, right
		size = image.Pt(size.Y, size.X)
		o -= 4
	}
	if o == 2 || o == 3 {
		origin += right * (size.X - 1)
		right = -right
	}
	if o == 3 || o == 4 {
		origin += down * (size.Y - 1)
		down = -down
	}
	upright := make([]uint8, len(pix))
	for y := range size.Y {
		for x := range size.X {
			copy(upright[(y*size.X+x)*depth:][:depth], pix[origin+y*down+x*right:])
		}
	}
	return upright, size
}
