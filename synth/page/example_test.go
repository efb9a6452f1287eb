package page_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/synth/page"
)

func ExampleNew() {
	hand := model.Bundled("clara") // or model.Open("mine.hand")
	letter, err := page.New(hand, "Dear Ada,\nthank you for the notes.", page.Options{Pen: render.Pen{Kind: render.Fountain}})
	if err != nil {
		log.Fatal(err)
	}
	var pdf bytes.Buffer // or letter.Save("letter.pdf", render.PDF)
	if err := letter.Write(&pdf, render.PDF); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.4s\n", pdf.Bytes())
	// Output: %PDF
}
