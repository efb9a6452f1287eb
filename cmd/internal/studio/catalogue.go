package studio

import (
	"net/http"
	"strings"

	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/render/scan"
	"github.com/ductus/ductus/samples/prompts"
	"github.com/ductus/ductus/synth/dataset"
	"github.com/ductus/ductus/synth/page"
)

// catalogue is what the libraries offer, from which the page builds its controls.
type catalogue struct {
	Folder    string    `json:"folder"`
	Languages []string  `json:"languages"` // of the prompts
	Hands     []entry   `json:"hands"`
	Features  []feature `json:"features"`
	Settings  []setting `json:"settings"`
	Sheets    []sheet   `json:"sheets"`
	Formats   []string  `json:"formats"`

	// For training sets.
	Units      []string `json:"units"`
	Effects    []string `json:"effects"`
	SetFormats []string `json:"setFormats"`
	Sources    []string `json:"sources"` // of a field's made-up values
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

// sheet is a named size, in millimetres.
type sheet struct {
	Name   string  `json:"name"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

type setting struct {
	entry
	Choices []string `json:"choices"`
	Switch  bool     `json:"switch"`
}

func (a api) catalogue(*http.Request) (any, error) {
	c := catalogue{
		Folder: a.store.Dir(), Formats: render.FormatNames(),
		Units: dataset.Units(), Effects: scan.Presets(), SetFormats: dataset.Formats(),
		Sources:   strings.Fields("name first-name last-name email address street postcode city phone iban date birth-date amount amount-words text word"),
		Languages: prompts.LanguageNames(),
	}
	for _, name := range model.BundledNames() {
		c.Hands = append(c.Hands, entry{name, model.BundledDescription(name)})
	}
	for _, f := range model.Features {
		c.Features = append(c.Features, feature{entry{f.Name, f.Help}, f.Min, f.Max})
	}
	for _, s := range page.Settings() {
		c.Settings = append(c.Settings, setting{entry{s.Name, s.Help}, s.Choices, s.Switch})
		for _, name := range s.Choices {
			if size, _ := page.SheetSize(name); s.Name == "page" && size.Width > 0 {
				c.Sheets = append(c.Sheets, sheet{name, size.Width, size.Height})
			}
		}
	}
	return c, nil
}
