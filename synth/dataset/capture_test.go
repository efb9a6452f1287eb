package dataset

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
)

func inkAmount(sample *Sample) (sum int) {
	for _, level := range sample.Image.Pix {
		sum += 255 - int(level)
	}
	return sum
}

// darkestColour returns the colour where four pixels together are darkest, which is inside a line.
func darkestColour(sample *Sample) color.RGBA {
	pix, width := sample.Image.Pix, sample.Image.Stride
	level := func(at int) int { return int(pix[at]) + int(pix[at+1]) + int(pix[at+width]) + int(pix[at+width+1]) }
	darkest := 0
	for y := 0; y+1 < int(sample.Height); y += 2 {
		for x := 0; x+1 < width; x += 2 {
			if level(y*width+x) < level(darkest) {
				darkest = y*width + x
			}
		}
	}
	return color.RGBAModel.Convert(sample.Colour.At(darkest%width, darkest/width)).(color.RGBA)
}

func first(t *testing.T, recipe Recipe) *Sample {
	t.Helper()
	recipe.Count = 1
	sample, err := open(t, recipe).Sample(0)
	check(t, err)
	return sample
}

func TestGreyIsTheDefaultAndColourIsStored(t *testing.T) {
	for preset, colour := range map[string]bool{"none": false, "scan": false, "fax": false, "photo": true} {
		for _, asked := range []bool{false, true} {
			stored, err := png.Decode(bytes.NewReader(first(t, Recipe{Effects: effects(t, preset), Colour: asked}).PNG()))
			check(t, err)
			if _, grey := stored.(*image.Gray); grey == (colour || asked) {
				t.Errorf("%s, with colour asked for %v, is stored as %T", preset, asked, stored)
			}
		}
	}
}

func TestNamedAndRememberedPens(t *testing.T) {
	amounts := map[int]bool{}
	for _, pen := range render.PenNames() {
		amounts[inkAmount(first(t, Recipe{Pens: []string{pen}}))] = true
	}
	if len(amounts) != len(render.PenNames()) {
		t.Errorf("%d pens draw %d pictures", len(render.PenNames()), len(amounts))
	}
	if blue := darkestColour(first(t, Recipe{Pens: []string{"ballpoint"}, Colour: true, Height: 128})); blue.B < blue.R+40 {
		t.Errorf("a ballpoint writes in %v", blue)
	}
	writeWith := func(pen samples.Pen) *Sample {
		hand := model.Random(1)
		hand.Pen = pen
		return first(t, Recipe{Writers: []*model.Hand{hand}, Colour: true, Height: 128})
	}
	fine, broad := writeWith(samples.Pen{Width: 0.1, Colour: "#a01010"}), writeWith(samples.Pen{Width: 0.3, Colour: "#a01010"})
	if red := darkestColour(broad); inkAmount(broad) < 2*inkAmount(fine) || red.R < red.B+80 {
		t.Errorf("pens of 0.1 and 0.3 lay %d and %d, in %v", inkAmount(fine), inkAmount(broad), red)
	}
}

func TestBackgroundsShowAndStayLightEnough(t *testing.T) {
	dir, green := t.TempDir(), image.NewRGBA(image.Rect(0, 0, 30, 20))
	draw.Draw(green, green.Rect, image.NewUniform(color.RGBA{10, 70, 10, 255}), image.Point{}, draw.Src)
	var file bytes.Buffer
	check(t, png.Encode(&file, green))
	check(t, os.WriteFile(filepath.Join(dir, "baize.png"), file.Bytes(), 0o600))
	for _, unit := range []Unit{Line, Page} {
		sample := first(t, Recipe{Unit: unit, Height: 200, Backgrounds: dir, Colour: true})
		if paper := color.RGBAModel.Convert(sample.Colour.At(0, 0)).(color.RGBA); paper.G < paper.R+30 || sample.Image.Pix[0] < 120 {
			t.Errorf("a %s is written on %v", unit, paper)
		}
	}
}

func TestPolygonsHoldTheInkOfAPhotographedLine(t *testing.T) {
	recipe := Recipe{Count: 30, Height: 96, Effects: effects(t, "none", "perspective=10..35", "curl=0..1", "skew=-3..3")}
	for _, sample := range collect(t, open(t, recipe), Shard{}, 0) {
		for i, level := range sample.Image.Pix {
			pixel := image.Pt(i%sample.Image.Stride, i/sample.Image.Stride)
			inWord := func(word Region) bool { return pixel.In(rectangle(word)) && holds(word.Polygon, pixel) }
			if level < 150 && (!slices.ContainsFunc(sample.Words, inWord) || !holds(sample.Lines[0].Polygon, pixel)) {
				t.Fatalf("%q: ink at %v is in no word's region", sample.Text, pixel)
			}
		}
	}
}

func TestCrossingOutAddsInkThatNoLabelClaims(t *testing.T) {
	recipe := Recipe{Count: 20, Lines: []string{"alpha beta gamma"}, Ink: true}
	clean := collect(t, open(t, recipe), Shard{}, 0)
	recipe.Effects = effects(t, "none", "crossing-out=0.1..1")
	for i, sample := range collect(t, open(t, recipe), Shard{}, 0) {
		struck := samples.Ink{Strokes: slices.DeleteFunc(slices.Clone(sample.Ink.Strokes), func(s samples.Stroke) bool { return s.Char != nil })}
		middle := struck.Bounds().Centre()
		inWord := func(word Region) bool { return image.Pt(int(middle.X), int(middle.Y)).In(rectangle(word)) }
		if sample.Text != clean[i].Text || len(struck.Strokes) < 2 || slices.ContainsFunc(sample.Words, inWord) {
			t.Errorf("%q has %d strokes struck out about %v, and the words %v", sample.Text, len(struck.Strokes), middle, sample.Words)
		}
	}
}

func TestShowThroughIsOtherText(t *testing.T) {
	w := &worker{set: open(t, Recipe{Count: 1, Lines: []string{"the only line"}})}
	at := w.turnOf(&w.set.splits[0], 0)
	check(t, w.takeWriter(at))
	written, err := w.writeLine(at)
	check(t, err)
	if others := w.otherLines(written, 1, at.lookChance); len(others) != 1 || others[0].Text == written.Ink.Text {
		t.Errorf("behind %q are %d lines", written.Ink.Text, len(others))
	}
}

func TestPagesHaveHeadingsNotesAndCorrections(t *testing.T) {
	blocks, corrected := map[string]int{}, 0
	vocabulary := strings.Fields(builtinText)
	for _, sample := range collect(t, open(t, Recipe{Unit: Page, Count: 14, Height: 300}), Shard{}, 0) {
		for _, line := range sample.Lines {
			blocks[line.Block]++
		}
		for _, word := range sample.Words {
			if !slices.Contains(vocabulary, word.Text) {
				t.Errorf("the false start %q is in the label", word.Text)
			}
		}
		if slices.ContainsFunc(sample.Ink.Strokes, func(s samples.Stroke) bool { return s.Char == nil && s.Points.Bounds().Min.Y > 60 }) {
			corrected++
		}
	}
	if blocks[headingBlock] == 0 || blocks[noteBlock] == 0 || blocks[bodyBlock] < 100 || corrected == 0 {
		t.Errorf("lines %v, and %d pages with corrections", blocks, corrected)
	}
}

func TestPageXMLOutlinesHoldTheirBaselines(t *testing.T) {
	for _, sample := range collect(t, open(t, Recipe{Count: 100, Effects: effects(t, "scan")}), Shard{}, 0) {
		var corners []int32
		for _, number := range strings.FieldsFunc(textLines(&sample.Label)[0].Coords.Points, func(c rune) bool { return c == ' ' || c == ',' }) {
			value, err := strconv.Atoi(number)
			check(t, err)
			corners = append(corners, int32(value))
		}
		if box := boxAround(corners); !slices.Equal(box, boxAround(slices.Concat(corners, sample.Lines[0].Baseline))) {
			t.Errorf("the baseline %v leaves %v", sample.Lines[0].Baseline, box)
		}
	}
}
