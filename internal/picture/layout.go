package picture

import (
	"bytes"
	"encoding/binary"
	"image"
	"math"

	"golang.org/x/image/draw"
)

// layout is what a file says of how its pixels are to be shown.
type layout struct {
	orientation  orientation
	across, down float64 // pixels in a unit of length; 0 if not stated
}

// layoutOf reads the metadata of a file of one picture. As in any viewer, damaged metadata is passed over.
func layoutOf(data []byte, format string) (l layout) {
	big, little := binary.BigEndian, binary.LittleEndian
	switch format {
	case "jpeg":
		const startOfScan, jfif, exif = 0xda, 0xe0, 0xe1
		for rest := data[2:]; len(rest) > 4 && rest[0] == 0xff && rest[1] != startOfScan; {
			length := int(big.Uint16(rest[2:]))
			switch body := part(rest, 4, length-2); {
			case rest[1] == jfif && len(body) >= 12 && bytes.HasPrefix(body, []byte("JFIF")):
				l.across, l.down = float64(big.Uint16(body[8:])), float64(big.Uint16(body[10:]))
			case rest[1] == exif && bytes.HasPrefix(body, []byte("Exif")):
				l.orientation = exifOrientation(body)
			}
			rest = part(rest, 2+length, len(rest))
		}
	case "png":
		for rest := data[8:]; len(rest) > 12; rest = part(rest, 12+int(big.Uint32(rest)), len(rest)) {
			switch kind, body := string(rest[4:8]), part(rest, 8, int(big.Uint32(rest))); {
			case kind == "pHYs" && len(body) >= 8:
				l.across, l.down = float64(big.Uint32(body)), float64(big.Uint32(body[4:]))
			case kind == "eXIf":
				l.orientation = exifOrientation(body)
			}
		}
	case "webp":
		for rest := data[12:]; len(rest) > 8; {
			length := int(little.Uint32(rest[4:]))
			if string(rest[:4]) == "EXIF" {
				l.orientation = exifOrientation(part(rest, 8, length))
			}
			rest = part(rest, 8+length+length%2, len(rest))
		}
	case "bmp":
		l.across, l.down = float64(little.Uint32(data[38:])), float64(little.Uint32(data[42:]))
	}
	return l
}

// exifOrientation reads only the first directory, since the second describes the thumbnail.
func exifOrientation(exif []byte) orientation {
	for first := range directories(bytes.TrimPrefix(exif, []byte("Exif\x00\x00"))) {
		return first.layout().orientation
	}
	return 0
}

// picture returns stored pixels as they are to be shown. Oblong pixels, such as a fax's, are made square.
func (l layout) picture(stored image.Image) Picture {
	const mostOblong = 4.5 // anything further from square is a slip in the metadata
	size := stored.Bounds().Size()
	stretch := l.across / l.down
	if oblong := max(stretch, 1/stretch); !(oblong > 1.03 && oblong < mostOblong) {
		return Picture{stored: stored, orientation: l.orientation}
	}
	width, height := float64(size.X)*max(1, 1/stretch), float64(size.Y)*max(1, stretch)
	zoom := min(1, math.Sqrt(MaxPixels/2/(width*height)))
	square := image.NewRGBA(image.Rect(0, 0, int(math.Ceil(width*zoom)), int(math.Ceil(height*zoom))))
	draw.ApproxBiLinear.Scale(square, square.Rect, stored, stored.Bounds(), draw.Src, nil)
	return Picture{stored: square, orientation: l.orientation, stretched: true}
}
