package main

import (
	"bytes"
	"cmp"
	"image"
	"image/jpeg"
	"os"
	"path/filepath"

	"github.com/fogleman/gg"

	"github.com/ductus/ductus/internal/atomicfile"
	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render/scan"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/segment"
	"github.com/ductus/ductus/segment/paper"
)

const (
	note = `Dear Sam,
We have just got back from a week by the lake. The weather was quite awful, so we played cards, baked bread and fixed the old kitchen chair. Zoe loved it.
Thank you for keeping an eye on the house and feeding Max. I owe you a very big dinner. Would the 14th of June suit you both?
With love, Ada
`
	newNote = `Dear Ben,
Nobody wrote this page. Ductus looked at the photograph on the left, worked out how the pen had moved, and learned the hand.
Now it can write anything in it: letters, cards, forms or a font. The ink and the width of the pen came from the photograph too.
Yours, Ductus`
	notePaper = "page=130x125 margin=9,6,6,17 size=2.6 fit=true line-spacing=9.5 paper=ruled dpi=260"
)

// drawPhotograph photographs a virtual writer's note, learns the hand from that file, and shows its writing beside it.
func drawPhotograph(folder string) error {
	writer, err := model.Open("random:2")
	if err != nil {
		return err
	}
	sheet, err := sheetIn(writer, note)
	if err != nil {
		return err
	}
	look := scan.Look{Perspective: 12, Curl: 0.3, Skew: 2, Light: 0.5, Shadow: 0.3, Colour: 1, Blur: 0.6, Noise: 2}
	before := new(scan.Scanner).Capture(sheet, &look, chance.New(2)).Image()
	photo, err := saveJPEG(filepath.Join(folder, "photo.jpg"), before)
	if err != nil {
		return err
	}
	hand, err := learnFrom(photo)
	if err != nil {
		return err
	}
	after, err := sheetIn(hand, newNote)
	if err != nil {
		return err
	}
	const scale, gap = 0.55, 30
	size := before.Bounds().Size()
	both := gg.NewContext(int(scale*float64(2*size.X+gap)), int(scale*float64(size.Y)))
	both.SetHexColor("#fff")
	both.Clear()
	both.Scale(scale, scale)
	both.DrawImage(before, 0, 0)
	both.DrawImage(after, size.X+gap, 0)
	_, err = saveJPEG(filepath.Join(folder, "before-and-after.jpg"), both.Image())
	return cmp.Or(err, os.WriteFile(filepath.Join(folder, "photo.txt"), []byte(note), atomicfile.Shared))
}

func sheetIn(hand *model.Hand, text string) (image.Image, error) {
	document, err := composeIn(hand, text, notePaper)
	if err != nil {
		return nil, err
	}
	return firstImage(document)
}

func learnFrom(photo []byte) (*model.Hand, error) {
	pages, err := paper.Decode([]paper.File{{Name: "photo.jpg", Data: photo}}, note)
	if err != nil {
		return nil, err
	}
	var inks []samples.Ink
	for _, line := range paper.Trace(pages[0].Lines, nil) {
		if line.Err == nil {
			inks = append(inks, line.Ink)
		}
	}
	hand, _, err := model.Learn(inks, segment.Options{})
	return hand, err
}

func saveJPEG(path string, img image.Image) ([]byte, error) {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, img, &jpeg.Options{Quality: 85}); err != nil {
		return nil, err
	}
	return file.Bytes(), os.WriteFile(path, file.Bytes(), atomicfile.Shared)
}
