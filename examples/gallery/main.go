// Gallery draws the pictures in the README and the docs. From the project's root:
//
//	go run ./examples/gallery
package main

import (
	"errors"
	"flag"
	"image"
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fogleman/gg"

	"github.com/ductus/ductus/internal/atomicfile"
	"github.com/ductus/ductus/internal/raster"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth/page"
)

const letter = `Dear reader,
No one held a pen for this. Show me a few words in your own hand, and I will write anything you like in it: letters, cards, or a million lines to train on. No two e’s come out the same.
									Yours, Ductus`

func main() {
	folder := flag.String("o", filepath.Join("docs", "images"), "the folder to write")
	flag.Parse()
	if err := draw(*folder); err != nil {
		log.Fatal(err)
	}
	if err := drawSets(*folder, filepath.Join("examples", "layouts", "claim-form.toml")); err != nil {
		log.Fatal(err)
	}
}

func draw(folder string) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	return errors.Join(
		save(filepath.Join(folder, "hero.png"), render.PNG, letter, "page=178x63 margin=7,8,3,18 fit=true size=2.8 line-spacing=9.5 pen=fountain paper=ruled paper-colour=cream dpi=220"),
		save(filepath.Join(folder, "animated.svg"), render.AnimatedSVG, "Watch me write", "size=9 margin=5 paper-colour=cream"),
		hands(filepath.Join(folder, "hands.png")),
		drawPhotograph(folder),
		pens(filepath.Join(folder, "pens.png")),
	)
}

// compose takes settings as the write command does, in the form "page=a5 pen=pencil".
func compose(handName, text, settings string) (*page.Document, error) {
	hand, err := model.Open(handName)
	if err != nil {
		return nil, err
	}
	return composeIn(hand, text, settings)
}

func composeIn(hand *model.Hand, text, settings string) (*page.Document, error) {
	options := page.Options{Seed: 1}
	for _, setting := range strings.Fields(settings) {
		name, value, _ := strings.Cut(setting, "=")
		if err := options.Set(name, value); err != nil {
			return nil, err
		}
	}
	return page.New(hand, text, options)
}

func firstImage(document *page.Document) (image.Image, error) {
	for written, err := range document.Pages() {
		if err != nil {
			return nil, err
		}
		return written.Image()
	}
	return nil, errors.New("the document has no pages")
}

func save(path string, format render.Format, text, settings string) error {
	document, err := compose(model.DefaultName, text, settings)
	if err != nil {
		return err
	}
	_, err = document.Save(path, format)
	return err
}

// hands writes a line in each bundled hand and its own pen, under its name.
func hands(path string) error {
	const columns, width, height = 2, 100.0, 17.5 // millimetres
	lines := []string{
		"Thank you for the quince jelly.", "Back at 6:45. Keys with Zoë!", "The quick brown fox jumps again", "Wish you were here in Łódź",
		"I remain, Sir, your humble servant", "À bientôt, ma chère Hélène", "Grüße aus der Gartenstraße 27", "Happy birthday, dear Xavier!",
		"Take two, and call me on Friday", "Eggs, figs & honey — about €12",
		"Together with their families", "A book of days and hours",
	}
	names := model.BundledNames()
	sheet := render.Page{Width: columns * width, Height: height*float64((len(names)+1)/columns) + 4, DPI: 196, Ink: samples.Ink{Synthetic: true}}
	for i, name := range names {
		document, err := compose(name, lines[i%len(lines)], "page=100x14 margin=0,4 fit=true size=2.7 valign=middle")
		if err != nil {
			return err
		}
		corner := samples.Point{X: width * float64(i%columns), Y: 5 + height*float64(i/columns)}
		for written, err := range document.Pages() {
			if err != nil {
				return err
			}
			written.Ink.Transform(samples.Translation(corner))
			sheet.Ink.Strokes = append(sheet.Ink.Strokes, written.Ink.Strokes...)
			sheet.Pens = append(sheet.Pens, slices.Repeat([]render.Pen{written.Pen}, len(written.Ink.Strokes))...)
		}
		sheet.Labels = append(sheet.Labels, render.Label{Text: name, At: corner.Add(samples.Point{X: 4.5, Y: 0}), Size: 2.5})
	}
	return sheet.Save(path)
}

// handOf returns the name of the bundled hand that writes with a pen.
func handOf(pen string) string {
	names := model.BundledNames()
	return names[max(0, slices.IndexFunc(names, func(name string) bool { return model.Bundled(name).PenName() == pen }))]
}

// pens lays out a card for each pen, each on another paper.
func pens(path string) error {
	const columns, gap = 2, 16 // pixels
	var cards []image.Image
	for _, card := range []struct{ hand, text, settings string }{
		{"nora", "A ballpoint pen, sitting\nneatly on ruled paper", "paper=ruled margin=4,4,3,13"},
		{"colette", "A fountain pen on cream,\npooling where it slows", "pen=fountain colour=sepia paper-colour=cream margin=4,6"},
		{"theo", "A felt tip in any colour,\non a dotted page", "pen=felt-tip colour=red paper=dotted margin=4,6"},
		{"peter", "A pencil on squared paper:\n3/4 + 1/8 = 7/8", "pen=pencil paper=squared margin=4,6"},
		{handOf("pointed"), "A pointed pen swells\non every downstroke", "pen=pointed paper-colour=cream margin=2,6"},
		{handOf("broad-nib"), "A broad nib makes thick\nand thin by itself", "pen=broad-nib colour=blue-black margin=4,6"},
	} {
		document, err := compose(card.hand, card.text, "page=88x27 fit=true size=3 line-spacing=10 dpi=216 "+card.settings)
		if err != nil {
			return err
		}
		img, err := firstImage(document)
		if err != nil {
			return err
		}
		cards = append(cards, img)
	}
	pitch := cards[0].Bounds().Size().Add(image.Pt(gap, gap))
	desk := gg.NewContext(gap+columns*pitch.X, gap+len(cards)/columns*pitch.Y)
	desk.SetHexColor("#e6e3dd")
	desk.Clear()
	for i, card := range cards {
		desk.DrawImage(card, gap+i%columns*pitch.X, gap+i/columns*pitch.Y)
	}
	encoder := raster.PNG{Text: []raster.Text{raster.SyntheticMark}}
	return atomicfile.Write(path, atomicfile.Shared, func(w io.Writer) error { return encoder.Encode(w, desk.Image()) })
}
