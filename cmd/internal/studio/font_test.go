package studio

import (
	"fmt"
	"testing"

	"golang.org/x/image/font/sfnt"

	"github.com/ductus/ductus/cmd/internal/browsertest"
)

func TestPathFromHandToFont(t *testing.T) {
	v := arrive(t)
	call[any](v.client, "POST", "hand-files", files{{Name: "Gran.hand", Data: learnedHand()}})
	v.open("font")
	width := func(text string) float64 {
		return browsertest.Eval[float64](v.Page, fmt.Sprintf(`Object.assign(document.createElement("canvas").getContext("2d"),
			{font: "100px " + document.querySelector("#font-trial").style.fontFamily}).measureText(%q).width`, text))
	}
	v.Wait(`[...document.fonts].some(({status}) => status == "loaded")`)
	own := width("minimum")
	v.Fill("#font-name", "Gran’s <hand>")
	saved := v.Download("#save-ttf")
	if name := must(must(sfnt.Parse(saved.Data)).Name(nil, sfnt.NameIDFamily)); saved.Name != "Gran-s-hand.ttf" || name != "Gran’s <hand>" {
		t.Errorf("%s holds the font %q", saved.Name, name)
	}
	v.do(`#hands .chip:has([value="peter"])`)
	if width("minimum") == own {
		t.Error("the box shows two hands in one font")
	}
}
