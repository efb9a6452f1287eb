package studio

import (
	"io"
	"net/http"
	"strings"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/filename"
	"github.com/ductus/ductus/synth/font"
)

// fontFile answers with the font of a hand.
func (a api) fontFile(r *http.Request) (any, error) {
	extension := "." + r.PathValue("format")
	format, err := font.FormatOf("font" + extension)
	if err != nil {
		return nil, err
	}
	request, err := readJSON[struct {
		styledHand
		Pen  string `json:"pen"`
		Name string `json:"name"`
	}](r)
	if err != nil {
		return nil, err
	}
	hand, err := a.openHand(request.styledHand)
	if err != nil {
		return nil, err
	}
	made, err := font.New(hand, font.Options{Name: strings.TrimSpace(request.Name), Pen: request.Pen, Seed: chance.DefaultSeed})
	if err != nil {
		return nil, err
	}
	name := filename.Namer{}.For(made.Name(), "font") + extension
	return attach(name, "application/octet-stream", func(w io.Writer) error { return made.Write(w, format) })
}
