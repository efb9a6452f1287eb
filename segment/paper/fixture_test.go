package paper

import (
	"bytes"
	"cmp"
	"image"
	"image/jpeg"
	"strings"
	"testing"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/render/scan"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth/page"
)

const letter = `We left the harbour just before dawn,
with eight boxes of apples and a goat.
My brother kept the log, quite badly,
while I looked after the heavy sails.
By Friday the wind had dropped away
and nobody spoke of turning back.`

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// scene is a page that Ductus writes and photographs.
type scene struct {
	hand, text string
	options    page.Options
	look       scan.Look
	change     func(*page.Page) // before it is photographed
}

// photo is a picture of a scene, and where the ink of each line lies in it.
type photo struct {
	image image.Image
	lines []samples.Path
}

func (s scene) shoot() photo {
	options := s.options
	options.Size, options.DPI = cmp.Or(options.Size, page.Size{Width: 148, Height: 105}), cmp.Or(options.DPI, 260)
	options.XHeight, options.LineSpacing = cmp.Or(options.XHeight, 2.3), cmp.Or(options.LineSpacing, 9)
	var written *page.Page
	for p, err := range must(page.New(model.Bundled(cmp.Or(s.hand, "clara")), cmp.Or(s.text, letter), options)).Pages() {
		written = must(p, err)
		break
	}
	ink := written.Ink.Clone()
	if s.change != nil {
		s.change(written)
	}
	shot := new(scan.Scanner).Capture(must(written.Image()), &s.look, chance.New(1))
	p, text := photo{image: shot.Image(), lines: make([]samples.Path, strings.Count(ink.Text, "\n")+1)}, []rune(ink.Text)
	for _, stroke := range ink.Strokes {
		for i, at := range stroke.Points {
			if stroke.Char != nil && stroke.Char[i] != samples.NoChar {
				line := strings.Count(string(text[:stroke.Char[i]]), "\n")
				p.lines[line] = append(p.lines[line], shot.Place(at.Scale(options.DPI/25.4)).Sub(samples.Point{X: 0.5, Y: 0.5}))
			}
		}
	}
	return p
}

// turned returns the photo in grey, turned clockwise by quarter turns.
func (p photo) turned(quarters int) photo {
	grey := picture.Upright(p.image).Grey(picture.MaxPixels)
	for range quarters {
		for _, line := range p.lines {
			line.Transform(samples.Affine{XY: -1, X0: float64(grey.Rect.Dy() - 1), YX: 1})
		}
		grey = picture.Turned(grey, 1)
	}
	return photo{grey, p.lines}
}

func (p photo) file() File {
	var data bytes.Buffer
	must(0, jpeg.Encode(&data, p.image, &jpeg.Options{Quality: 85}))
	return File{"photo.jpg", data.Bytes()}
}

func (p photo) read(text string) *Page { return must(Decode([]File{p.file()}, text))[0] }

func texts(p *Page) string {
	var lines []string
	for _, line := range p.Lines {
		if line.Text != "" {
			lines = append(lines, line.Text)
		}
	}
	return strings.Join(lines, "\n")
}

// shareNear returns the share of the points that lie within a few pixels of one of the others.
func shareNear(points, others samples.Path) float64 {
	const near = 3
	covered := map[image.Point]bool{}
	cell := func(p samples.Point) image.Point { return image.Pt(int(p.X/near), int(p.Y/near)) }
	for _, p := range others {
		for i := range 9 {
			covered[cell(p).Add(image.Pt(i%3-1, i/3-1))] = true
		}
	}
	count := 0
	for _, p := range points {
		if covered[cell(p)] {
			count++
		}
	}
	return float64(count) / float64(len(points))
}

// checkInk fails unless each line that has a text holds nearly all of its own ink, and little else.
func (p photo) checkInk(t *testing.T, found *Page, least float64) {
	t.Helper()
	var kept, clean float64
	truths := p.lines
	for _, line := range found.Lines {
		if line.Text == "" || len(truths) == 0 {
			continue
		}
		var ink samples.Path
		for x, y := range picture.Above(line.ink.Depth, 110).Pixels() {
			ink = append(ink, line.ink.Place(samples.Point{X: float64(x), Y: float64(y)}))
		}
		kept += shareNear(truths[0], ink) / float64(len(p.lines))
		clean += shareNear(ink, truths[0]) / float64(len(p.lines))
		truths = truths[1:]
	}
	if t.Logf("kept %.3f of the ink; %.3f of what was kept is ink", kept, clean); kept < least || clean < least {
		t.Errorf("want at least %.2f of each", least)
	}
}

func pen(kind render.PenKind, paper render.PaperKind) page.Options {
	return page.Options{Pen: render.Pen{Kind: kind}, Paper: render.Paper{Kind: paper}}
}
