package studio

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/render/scan"
	"github.com/ductus/ductus/synth/dataset"
)

// recipe is what the Training set view sets: the commonest choices of ductus dataset.
type recipe struct {
	design          // for the unit "form"
	Unit     string `json:"unit"`
	Count    int    `json:"count"`
	Height   int    `json:"height"` // 0 suits it to the unit
	Seed     uint64 `json:"seed"`
	Effects  string `json:"effects"`
	Colour   bool   `json:"colour"`
	Pen      string `json:"pen"`
	OwnHands bool   `json:"ownHands"`
	Format   string `json:"format"`
	Text     string `json:"text"`
}

// setPreview is a few pictures of a training set, and the command that makes all of it.
type setPreview struct {
	Samples  []setSample `json:"samples"`
	Command  string      `json:"command"`
	Warnings []string    `json:"warnings"`
}

type setSample struct {
	Index   int    `json:"index"`
	Picture string `json:"picture"`
	Text    string `json:"text"`
}

func (a api) trainingSet(r *http.Request) (any, error) {
	const tallest = 4000 // pixels
	chosen, err := readJSON[recipe](r)
	if err != nil {
		return nil, err
	}
	if chosen.Height > tallest {
		return nil, fmt.Errorf("the studio shows pictures up to %d pixels high; give a greater --height to ductus dataset", tallest)
	}
	full, flags, err := a.completeRecipe(chosen)
	if err != nil {
		return nil, err
	}
	set, err := dataset.Open(full)
	if err != nil {
		return nil, err
	}
	answer := setPreview{Command: shellquote.Join(flags...), Warnings: append([]string{}, set.Warnings()...)}
	answer.Samples = make([]setSample, min(full.Count, cmp.Or(map[string]int{"word": 16, "line": 6}[chosen.Unit], 2)))
	failures := make([]error, len(answer.Samples))
	parallel.For(len(answer.Samples), func(i int) {
		index := i * (full.Count / len(answer.Samples)) // far apart, since neighbours share a writer
		sample, err := set.Sample(index)
		if failures[i] = err; err == nil {
			answer.Samples[i] = setSample{index, "data:image/png;base64," + base64.StdEncoding.EncodeToString(sample.PNG()), sample.Text}
		}
	})
	return answer, cmp.Or(failures...)
}

// completeRecipe returns the library's recipe, and the command that stands for it.
func (a api) completeRecipe(chosen recipe) (full dataset.Recipe, command []string, err error) {
	full = dataset.Recipe{Count: cmp.Or(chosen.Count, 1000), Seed: chosen.Seed, Height: chosen.Height, Colour: chosen.Colour}
	command = []string{"ductus", "dataset"}
	flag := func(name string, value any) { command = append(command, "--"+name, fmt.Sprint(value)) }
	if chosen.Unit == "form" {
		if len(chosen.Layout.Fields) == 0 {
			return full, nil, errors.New("the form has no fields yet; lay some on a sheet under Forms")
		}
		if full.Form, err = chosen.Layout.Form(a.assets(chosen.Files)); err != nil {
			return full, nil, err
		}
		flag("layout", layoutName)
	} else {
		full.Unit = dataset.Unit(chosen.Unit)
		flag("unit", chosen.Unit)
		if strings.TrimSpace(chosen.Text) != "" {
			full.Lines = strings.Split(chosen.Text, "\n")
			flag("text", "text.txt")
		}
	}
	flag("count", full.Count)
	if chosen.Height > 0 {
		flag("height", chosen.Height)
	}
	flag("effects", chosen.Effects)
	if chosen.Colour {
		command = append(command, "--colour")
	}
	if chosen.Pen != "" {
		full.Pens = []string{chosen.Pen}
		flag("pen", chosen.Pen)
	}
	if chosen.OwnHands {
		if full.Hands, err = a.store.HandsFolder(); err != nil {
			return full, nil, err
		}
		flag("hands", full.Hands)
		flag("blends", full.Blends)
	}
	flag("seed", chosen.Seed)
	flag("format", chosen.Format)
	full.Effects, err = scan.Preset(chosen.Effects)
	return full, append(command, "-o", "training-set"), err
}
