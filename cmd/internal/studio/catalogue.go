package studio

import (
	"net/http"

	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples/prompts"
	"github.com/ductus/ductus/synth/page"
)

// catalogue is what the libraries offer, from which the page builds its controls.
type catalogue struct {
	Folder    string    `json:"folder"`
	Alphabets []string  `json:"alphabets"`
	Hands     []entry   `json:"hands"`
	Features  []feature `json:"features"`
	Settings  []setting `json:"settings"`
	Formats   []string  `json:"formats"`
}

type entry struct {
	Name string `json:"name"`
	Help string `json:"help"`
}

type feature struct {
	entry
	Min float64 `json:"min"`
	Max float64 `json:"max"`
}

type setting struct {
	entry
	Choices []string `json:"choices"`
	Switch  bool     `json:"switch"`
}

func (a api) catalogue(*http.Request) (any, error) {
	c := catalogue{
		Folder: a.store.Dir(), Formats: render.FormatNames(),
		Alphabets: []string{prompts.Lower, prompts.Capitals, prompts.Digits, prompts.Punctuation},
	}
	for _, name := range model.BundledNames() {
		c.Hands = append(c.Hands, entry{name, model.BundledDescription(name)})
	}
	for _, f := range model.Features {
		c.Features = append(c.Features, feature{entry{f.Name, f.Help}, f.Min, f.Max})
	}
	for _, s := range page.Settings() {
		c.Settings = append(c.Settings, setting{entry{s.Name, s.Help}, s.Choices, s.Switch})
	}
	return c, nil
}
