package picture

import "image"

// orientation is the EXIF code for how a picture is stored. Anything but 2 to 8 means upright.
type orientation uint16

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
	const band = 64 // columns at a time, so that a quarter turn stays in the cache
	for left := 0; left < size.X; left += band {
		for y := range size.Y {
			row := upright[(y*size.X+left)*depth:][:min(band, size.X-left)*depth]
			from := origin + y*down + left*right
			if depth == 1 {
				for x := range row {
					row[x] = pix[from+x*right]
				}
				continue
			}
			for x := range len(row) / depth {
				copy(row[x*depth:][:depth], pix[from+x*right:])
			}
		}
	}
	return upright, size
}
