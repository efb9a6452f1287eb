package dataset

import (
	"crypto/sha256"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/image/draw"

	"github.com/ductus/ductus/internal/limited"
	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/render/scan"
)

const (
	// maxBackgrounds are held in memory, at up to 4 MB each.
	maxBackgrounds = 200
	// backgroundSide is the pixels that a background's longer side is reduced to.
	backgroundSide = 1800
)

// readBackgrounds loads the recipe's folder of pictures, in the order of their names.
func (s *Set) readBackgrounds() error {
	folder := s.recipe.Backgrounds
	if folder == "" {
		return nil
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return fmt.Errorf("cannot read the backgrounds: %w; give a folder of pictures", err)
	}
	var paths []string
	for _, entry := range entries {
		if name := entry.Name(); picture.Named(name) && !entry.IsDir() && !strings.HasPrefix(name, ".") {
			paths = append(paths, filepath.Join(folder, name))
		}
	}
	if len(paths) == 0 || len(paths) > maxBackgrounds {
		return fmt.Errorf("%s holds %d pictures; give a folder with from 1 to %d", folder, len(paths), maxBackgrounds)
	}
	sum := sha256.New()
	for _, path := range paths { // one at a time, since a photograph takes much memory to decode
		data, err := limited.ReadFile(path, picture.MaxBytes, "save a smaller copy")
		if err != nil {
			return err
		}
		sum.Write(data)
		if err := picture.Decode(data, s.addBackground); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	s.backgroundsSum = fmt.Sprintf("%x", sum.Sum(nil))
	return nil
}

func (s *Set) addBackground(p picture.Picture) error {
	var img image.Image = p.Colour()
	if size := p.Size(); max(size.X, size.Y) > backgroundSide {
		size = size.Mul(backgroundSide).Div(max(size.X, size.Y))
		reduced := image.NewRGBA(image.Rect(0, 0, max(1, size.X), max(1, size.Y)))
		draw.ApproxBiLinear.Scale(reduced, reduced.Rect, img, img.Bounds(), draw.Src, nil)
		img = reduced
	}
	surface := scan.NewSurface(img)
	if s.recipe.Unit != Form { // it is written on, where a form only lies on it
		surface.Lighten()
	}
	s.backgrounds = append(s.backgrounds, surface)
	return nil
}
