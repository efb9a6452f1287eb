// Package dataset makes labelled pictures of handwriting for training recognisers.
//
// A Recipe describes a set, and Open prepares it. Set.Samples then yields its samples, and Set.Write stores them.
// A sample depends only on the recipe, its split and its index: not on the count, the workers or the sharding.
package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render/scan"
	"github.com/ductus/ductus/synth/page"
)

// Unit is how much writing one sample holds.
type Unit string

// The units.
const (
	Word Unit = "word"
	Line Unit = "line"
	Page Unit = "page"
	Form Unit = "form" // a sheet of a layout
)

// Units names those that need no layout.
func Units() []string { return []string{string(Word), string(Line), string(Page)} }

// Limits on a recipe.
const (
	maxCount     = 1_000_000_000
	maxLineChars = 400
	minHeight    = 8
)

// unitScale holds what depends on the size of a unit.
type unitScale struct {
	height, maxHeight int // pixels
	perWriter         int // samples over which deriving a writer's letters is spread
	perBatch          int // samples that a worker makes at once
	perArchive        int // samples in a tar or Parquet file
}

var unitScales = map[Unit]unitScale{
	Word: {height: 64, maxHeight: 512, perWriter: 250, perBatch: 1000, perArchive: 50_000},
	Line: {height: 64, maxHeight: 512, perWriter: 10, perBatch: 250, perArchive: 10_000},
	Page: {height: 1754, maxHeight: 7016, perWriter: 1, perBatch: 2, perArchive: 200},
	Form: {height: 1754, maxHeight: 7016, perWriter: 1, perBatch: 2, perArchive: 200},
}

// Recipe is all that decides a set's samples. Only Count is required.
type Recipe struct {
	Unit   Unit   `json:"unit"` // Line by default, and Form with a layout
	Count  int    `json:"count"`
	Seed   uint64 `json:"seed"`
	Height int    `json:"height"` // pixels: 64 by default, 1754 for a page, and 150 dpi for a form
	// Splits weighs the train, validation and test splits, which share no writer. Nil makes one unnamed split.
	Splits map[string]int `json:"splits,omitempty"`

	// Text is a file to take words or lines from. Without one, a small built-in text is used.
	Text string `json:"text,omitempty"`
	// Lines stand in for the lines of a Text file. A manifest does not record them.
	Lines []string `json:"-"`
	// Sources weighs "text" against the Generators. Nil takes everything from the text.
	Sources map[string]int `json:"sources,omitempty"`
	// Language is that of made-up names, addresses and amounts: en (the default), en-US, de or fr.
	Language string `json:"language,omitempty"`
	// MaxChars is the length past which a line is broken between words, and a word is skipped. It is 80 by default.
	MaxChars int `json:"max_chars"`

	// Layout is a layout file, which each writer fills in.
	Layout string `json:"layout,omitempty"`
	// Form stands in for a Layout file. A manifest does not record it.
	Form *page.Form `json:"-"`

	// Hands is a folder of .hand files, or of such a folder for each split. Without one, every writer is virtual.
	Hands string `json:"hands,omitempty"`
	// Writers stand in for the files of a Hands folder. A manifest does not record them.
	Writers []*model.Hand `json:"-"`
	// Blends is the share of writers, from 0 to 1, that blend two of the Hands.
	Blends float64 `json:"blends,omitempty"`
	// PerWriter is the longest run of samples by one writer. The default is 250 words, 10 lines or 1 page,
	// and with Hands 1,000 words, 250 lines or 2 pages.
	PerWriter int `json:"per_writer"`

	Effects scan.Effects `json:"effects,omitempty"`
	// Colour adds the colour effect at full saturation, unless Effects has it.
	Colour bool `json:"-"`
	// Pens names the pens to draw from. Without any, a hand that remembers its pen has that, and others a plain one.
	Pens []string `json:"pens,omitempty"`
	// Backgrounds is a folder of pictures to write on, or for a photographed form to lie on.
	Backgrounds string `json:"backgrounds,omitempty"`
	// Ink adds each sample's timed pen trace.
	Ink bool `json:"ink,omitempty"`
}

// complete fills in the defaults and checks every field that needs no file.
func (r *Recipe) complete() error {
	r.Unit = cmp.Or(r.Unit, Line)
	scale, known := unitScales[r.Unit]
	learned := r.Hands != "" || r.Writers != nil
	if learned && r.Unit != Form {
		scale.perWriter = scale.perBatch // blending learned letters costs as much as dozens of lines
	}
	r.Height = cmp.Or(r.Height, scale.height)
	r.PerWriter = cmp.Or(r.PerWriter, scale.perWriter)
	r.MaxChars = cmp.Or(r.MaxChars, 80)
	if colour, has := r.Effects["colour"]; has && colour.Share != 1 {
		return errors.New("a set is all in colour or all in grey; give the colour effect no share")
	} else if r.Colour && !has {
		effects := scan.Effects{"colour": {Low: 1, High: 1, Share: 1}}
		maps.Copy(effects, r.Effects)
		r.Effects = effects
	}
	if !known {
		return fmt.Errorf("no unit is called %q; choose word, line or page", r.Unit)
	}
	if r.Seed > math.MaxInt64 {
		return fmt.Errorf("seed %d does not fit the signed 64-bit column that readers keep it in; choose a smaller one", r.Seed)
	}
	if !learned {
		r.Blends = 0
	}
	return errors.Join(
		within("count", r.Count, 1, maxCount),
		within("height", r.Height, minHeight, scale.maxHeight),
		within("line length", r.MaxChars, 1, maxLineChars),
		within("run of one writer", r.PerWriter, 1, maxCount),
		within("blends", r.Blends, 0, 1),
		checkWeights("split", r.Splits, splitNames),
		checkWeights("source", r.Sources, sourceNames()),
		r.Effects.Check(),
	)
}

// hasPolygons reports whether regions may lie askew in the set's pictures.
func (r *Recipe) hasPolygons() bool {
	return r.Unit == Form || r.Effects["perspective"].Share > 0 || r.Effects["curl"].Share > 0
}

func within[T int | float64](name string, value, low, high T) error {
	if low <= value && value <= high {
		return nil
	}
	return fmt.Errorf("%s %v is out of range; give %v to %v", name, value, low, high)
}

func checkWeights(kind string, weights map[string]int, names []string) error {
	for name, weight := range weights {
		if !slices.Contains(names, name) {
			return fmt.Errorf("no %s is called %q; choose from %v", kind, name, names)
		}
		if err := within(name+" weight", weight, 1, maxCount); err != nil {
			return err
		}
	}
	return nil
}

// Keys that keep the random streams of a set apart.
const (
	writerStream = iota + 1
	textStream
	inkStream
	lookStream
)
