package segment

import (
	"errors"

	"github.com/ductus/ductus/samples"
)

func splitLines(ink samples.Ink, text [][]glyph) ([][]int, error) {
	places, err := inked(ink, text)
	if err == nil && len(text) > 1 {
		err = errors.New("its text has several lines; give one sample a line")
	}
	return [][]int{places}, err
}
