package main

import (
	"errors"
	"image"
	"image/jpeg"
	"io"
	"path/filepath"

	"github.com/ductus/ductus/internal/atomicfile"
	"github.com/ductus/ductus/internal/raster"
	"github.com/ductus/ductus/render/scan"
	"github.com/ductus/ductus/synth/dataset"
)

// drawSets saves the previews of a set of scanned lines, and of photographs of a layout.
func drawSets(folder, layout string) error {
	lines, linesErr := preview(dataset.Recipe{Count: 12, Seed: 1}, "scan")
	forms, formsErr := preview(dataset.Recipe{Count: 3, Seed: 2, Layout: layout}, "photo")
	if err := errors.Join(linesErr, formsErr); err != nil {
		return err
	}
	encoder := raster.PNG{Text: []raster.Text{raster.SyntheticMark}}
	return errors.Join(
		atomicfile.Write(filepath.Join(folder, "training-set.png"), atomicfile.Shared, func(w io.Writer) error { return encoder.Encode(w, lines) }),
		atomicfile.Write(filepath.Join(folder, "training-forms.jpg"), atomicfile.Shared, func(w io.Writer) error {
			return jpeg.Encode(w, forms, &jpeg.Options{Quality: 85})
		}),
	)
}

func preview(recipe dataset.Recipe, effects string) (sheet image.Image, err error) {
	if recipe.Effects, err = scan.Preset(effects); err != nil {
		return nil, err
	}
	set, err := dataset.Open(recipe)
	if err != nil {
		return nil, err
	}
	return set.Preview()
}
