package render

import (
	"encoding/hex"
	"fmt"
	"image/color"
	"strings"

	"golang.org/x/image/colornames"
)

// stationery holds the shades that inks and papers are sold in, which are quieter than CSS's of the same names.
var stationery = map[string]color.NRGBA{
	"black":     {0x15, 0x15, 0x1a, 0xff},
	"blue":      {0x14, 0x26, 0x82, 0xff},
	"blueblack": {0x12, 0x1e, 0x46, 0xff},
	"red":       {0xb8, 0x17, 0x22, 0xff},
	"green":     {0x0b, 0x60, 0x38, 0xff},
	"purple":    {0x4b, 0x1a, 0x7e, 0xff},
	"brown":     {0x54, 0x2e, 0x16, 0xff},
	"sepia":     {0x48, 0x2c, 0x1a, 0xff},
	"graphite":  {0x30, 0x31, 0x36, 0xff},
	"cream":     {0xfb, 0xf6, 0xe9, 0xff},
	"kraft":     {0xd2, 0xb4, 0x8a, 0xff},
}

// ParseColour reads #rgb, #rrggbb (the # is optional), a stationery shade such as blue-black or cream, or a CSS name.
func ParseColour(text string) (color.NRGBA, error) {
	name := strings.NewReplacer("-", "", " ", "", "#", "").Replace(strings.ToLower(text))
	if c, ok := stationery[name]; ok {
		return c, nil
	}
	if c, ok := colornames.Map[name]; ok {
		return color.NRGBA(c), nil
	}
	if len(name) == 3 {
		name = string([]byte{name[0], name[0], name[1], name[1], name[2], name[2]})
	}
	if rgb, err := hex.DecodeString(name); err == nil && len(rgb) == 3 {
		return color.NRGBA{rgb[0], rgb[1], rgb[2], 0xff}, nil
	}
	return color.NRGBA{}, fmt.Errorf("%q is not a colour; give a name such as blue-black, or a code such as #1a2b80", text)
}

func hexColour(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

// Palette returns the i-th of a cycle of colours in which neighbours are easy to tell apart.
func Palette(i int) color.NRGBA {
	cycle := [...]color.NRGBA{
		{0x00, 0x62, 0xb0, 0xff}, {0xd5, 0x4e, 0x00, 0xff}, {0x00, 0x8a, 0x5c, 0xff},
		{0xb0, 0x30, 0x90, 0xff}, {0xb8, 0x8a, 0x00, 0xff}, {0x30, 0x30, 0x38, 0xff},
	}
	return cycle[uint(i)%uint(len(cycle))]
}
