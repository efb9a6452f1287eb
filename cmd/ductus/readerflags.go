package main

import (
	"errors"
	"fmt"
	"image"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/ductus/ductus/verify"
)

// readerFlagNames are those that addReaderFlags adds.
var readerFlagNames = []string{"region", "page", "columns", "y-axis", "time-unit", "angle-unit", "full-pressure"}

// addReaderFlags adds the flags that say how to read signatures. Call the result once they are parsed.
func addReaderFlags(cmd *cobra.Command) func() verify.Reader {
	var reader verify.Reader
	ink := addInkFlags(cmd)
	cmd.Flags().Func("region", "where the signature is in each picture: `LEFT,TOP,WIDTH,HEIGHT` in pixels", func(text string) error {
		const largest = 1 << 20
		var left, top, width, height int
		_, err := fmt.Sscanf(text+"\n", "%d,%d,%d,%d\n", &left, &top, &width, &height)
		if err != nil || min(left, top) < 0 || min(width, height) < 1 || max(left, top, width, height) > largest {
			return errors.New("give four whole numbers of pixels, such as 1400,500,450,200")
		}
		reader.Region = image.Rect(left, top, left+width, top+height)
		return nil
	})
	cmd.Flags().Func("page", "look only at page `N` of each PDF or TIFF, from 1", func(text string) (err error) {
		if reader.Page, err = strconv.Atoi(text); err != nil || reader.Page < 1 {
			return errors.New("give a page's number, from 1")
		}
		return nil
	})
	return func() verify.Reader {
		reader.Ink = *ink
		return reader
	}
}

// describePlace gives a place in the words of --region and --page.
func describePlace(p verify.Place) string {
	text := fmt.Sprintf("region %d,%d,%d,%d", p.Left, p.Top, p.Width, p.Height)
	if p.Page > 1 {
		text += fmt.Sprintf(" of page %d", p.Page)
	}
	if p.Turn != 0 {
		text += fmt.Sprintf(", turned by %d°", p.Turn)
	}
	return text
}
