package paper

import (
	"errors"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/draw"

	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/render/scan"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/segment"
	"github.com/ductus/ductus/synth/page"
)

var phone = scan.Look{Perspective: 15, Skew: 4, Light: 0.6, Colour: 1, Blur: 0.8, Noise: 3}

func with(look scan.Look, change func(*scan.Look)) scan.Look {
	change(&look)
	return look
}

func TestEachLineGetsItsOwnInkAndWords(t *testing.T) {
	header := func(p *page.Page) {
		p.Labels = []render.Label{{Text: "Please write your answer in the space below, and do not use the margins.", At: samples.Point{X: 10, Y: 8}, Size: 3.5}}
	}
	doodle := func(p *page.Page) {
		var spiral samples.Path
		for turn := 0.0; turn < 25; turn += 0.1 {
			spiral = append(spiral, samples.Point{X: 70 + 0.5*turn*math.Cos(turn), Y: 86 + 0.4*turn*math.Sin(turn)})
		}
		p.Draw(samples.Stroke{Points: spiral}, p.Pen)
	}
	dotted := func(p *page.Page) {
		for i := range 6 * 80 {
			at := samples.Point{X: 8 + 1.6*float64(i%80), Y: 18.5 + 9*float64(i/80)}
			p.Draw(samples.Stroke{Points: samples.Path{at, at.Add(samples.Point{X: 0.2})}}, render.Pen{Kind: render.Monoline, Width: 0.3})
		}
	}
	ticked := func(p *page.Page) {
		for y := 18.0; y < 60; y += 18 {
			tick := samples.Path{{X: 3, Y: y}, {X: 4.5, Y: y + 2}, {X: 7, Y: y - 3}}
			p.Draw(samples.Stroke{Points: tick}, render.Pen{Kind: render.Fineliner, Colour: color.NRGBA{0xd0, 0x20, 0x20, 0xff}})
		}
	}
	for name, s := range map[string]scene{
		"dotted rules":      {hand: "peter", look: phone, change: dotted},
		"red ticks":         {look: phone, change: ticked},
		"ruled ballpoint":   {options: pen(render.Ballpoint, render.Ruled), look: phone},
		"squared pencil":    {hand: "peter", options: pen(render.Pencil, render.Squared), look: phone},
		"dotted felt tip":   {hand: "maya", options: pen(render.FeltTip, render.Dotted), look: phone},
		"steep camera":      {hand: "nora", look: with(phone, func(l *scan.Look) { l.Perspective, l.Skew = 35, -20 })},
		"curled and shaded": {hand: "jonas", options: pen(render.Ballpoint, render.Ruled), look: with(phone, func(l *scan.Look) { l.Curl, l.Shadow = 0.8, 0.5 })},
		"touching lines":    {options: page.Options{LineSpacing: 6.2}, look: scan.Look{Blur: 0.6, Noise: 2}},
		"block capitals":    {hand: "max", look: phone},
		"small picture":     {hand: "peter", options: page.Options{DPI: 110}, look: scan.Look{Blur: 0.5, Noise: 2}},
		"fax":               {hand: "peter", options: pen(render.Fineliner, render.Ruled), look: scan.Look{Fax: 1, Skew: 1}},
		"printed header":    {look: phone, change: header},
		"doodle":            {look: phone, change: doodle},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			photo := s.shoot()
			found := photo.read(letter)
			if found.Err != nil || texts(found) != letter {
				t.Fatalf("error %v, notes %q, text:\n%s", found.Err, found.Notes, texts(found))
			}
			photo.checkInk(t, found, 0.96)
		})
	}
}

func TestAPageMayLieAnyWayUp(t *testing.T) {
	for quarters := 1; quarters < 4; quarters++ {
		photo := scene{options: pen(render.Ballpoint, render.Squared), look: phone}.shoot().turned(quarters)
		found := photo.read(letter)
		if texts(found) != letter {
			t.Fatalf("%d quarter turns: error %v, text:\n%s", quarters, found.Err, texts(found))
		}
		photo.checkInk(t, found, 0.96)
	}
}

func TestASlipInTheTranscriptCostsOnlyItself(t *testing.T) {
	found := scene{look: phone}.shoot().read(letter)
	lines := strings.Split(letter, "\n")
	for name, c := range map[string]struct{ typed, want, note string }{
		"running text":   {strings.ReplaceAll(letter, "\n", " "), letter, ""},
		"wrapped anew":   {strings.ReplaceAll(strings.ReplaceAll(letter, "\n", " "), " the ", "\r\nthe "), letter, ""},
		"extra word":     {strings.Replace(letter, "heavy", "enormous, dripping heavy", 1), letter, `"enormous, dripping", typed in line 4`},
		"word not typed": {strings.Replace(letter, " harbour", "", 1), strings.Replace(letter, " harbour", "", 1), "line 1: some of its writing"},
		"misspelt word":  {strings.Replace(letter, "apples", "appels", 1), strings.Replace(letter, "apples", "appels", 1), ""},
		"line not typed": {strings.Replace(letter, lines[2]+"\n", "", 1), strings.Replace(letter, lines[2]+"\n", "", 1), "line 3: none of the transcript"},
		"extra line":     {"A title that was never written down\n" + letter, letter, "typed in line 1"},
	} {
		Transcribe([]*Page{found}, c.typed)
		if notes := strings.Join(found.Notes, "\n"); texts(found) != c.want || !strings.Contains(notes, c.note) || c.note == "" && notes != "" {
			t.Errorf("%s: error %v, notes %q, text:\n%s", name, found.Err, notes, texts(found))
		}
	}
}

func TestAWordMayBeBrokenBetweenLines(t *testing.T) {
	broken := strings.Replace(letter, "dropped away\nand nobody", "dropped alto-\ngether and nobody", 1)
	found := scene{text: broken, look: phone}.shoot().read(strings.Join(strings.Fields(strings.Replace(broken, "-\n", "", 1)), " "))
	if texts(found) != broken {
		t.Errorf("error %v, text:\n%s", found.Err, texts(found))
	}
}

func TestACrossingOutIsErased(t *testing.T) {
	photo := scene{text: strings.Replace(letter, "the log", "~~nothing~~ the log", 1), options: page.Options{Markup: true, Size: page.Size{Width: 170, Height: 105}}}.shoot()
	found := photo.read(letter)
	if texts(found) != letter || len(found.Notes) != 1 || !strings.Contains(found.Notes[0], "line 3: some of its writing is crossed out") {
		t.Errorf("notes %q, text:\n%s", found.Notes, texts(found))
	}
}

func TestALineThatTheEdgeCutsIsLeftOut(t *testing.T) {
	photo := scene{}.shoot()
	grey := picture.Upright(photo.image).Grey(picture.MaxPixels)
	last := photo.lines[5].Bounds()
	photo.image = grey.SubImage(image.Rect(0, 0, grey.Rect.Dx(), int(last.Centre().Y)+2))
	if found := photo.read(letter); texts(found) != letter[:strings.LastIndex(letter, "\n")] {
		t.Errorf("notes %q, text:\n%s", found.Notes, texts(found))
	}
}

func TestOneTextServesSeveralPagesInAnyOrder(t *testing.T) {
	const more = "Quite soon a grey gull joined us,\nasking loudly for bread and jam.\nIt stayed until we sighted France."
	pages := must(Decode([]File{scene{text: more}.shoot().file(), scene{}.shoot().file()}, letter+"\n"+more))
	if texts(pages[0]) != more || texts(pages[1]) != letter || len(pages[0].Notes)+len(pages[1].Notes) > 0 {
		t.Errorf("got\n%s\nand\n%s", texts(pages[0]), texts(pages[1]))
	}
}

func TestAnOpenNotebookIsReadPageByPage(t *testing.T) {
	lines := strings.SplitAfter(letter, "\n")
	left, right := scene{text: strings.Join(lines[:3], "")}.shoot().image, scene{text: strings.Join(lines[3:], "")}.shoot().image
	width := left.Bounds().Dx()
	spread := image.NewGray(image.Rect(0, 0, 2*width, left.Bounds().Dy()))
	draw.Draw(spread, spread.Rect, left, image.Point{}, draw.Src)
	draw.Draw(spread, spread.Rect, right, image.Pt(-width, 0), draw.Src)
	if found := (photo{image: spread}).read(letter); texts(found) != letter {
		t.Errorf("notes %q, text:\n%s", found.Notes, texts(found))
	}
}

// failure returns why a page gives nothing to learn from, or nil if it gives something.
func failure(p *Page) (err error) {
	if p.Err != nil {
		return p.Err
	}
	for _, traced := range Trace(slices.DeleteFunc(p.Lines, func(l Line) bool { return l.Text == "" }), nil) {
		if err = traced.Err; err == nil {
			return nil
		}
	}
	return err
}

func TestAnUnfitPictureIsToldItsCause(t *testing.T) {
	const other = "Dear Sir, I write about the drains\nof number nine, which overflowed\non Monday night into our kitchen.\n" +
		"Kindly send a plumber with a mop\nor we shall have to take up fishing.\nYours faithfully, Mrs Gwen Pugh"
	blank := func(p *page.Page) { p.Ink.Strokes, p.Pens, p.Colours = nil, nil, nil }
	shrunk := func(p photo) photo {
		small := image.NewRGBA(image.Rect(0, 0, 260, 184))
		draw.BiLinear.Scale(small, small.Rect, p.image, p.image.Bounds(), draw.Src, nil)
		return photo{image: small}
	}
	blurred := scene{options: page.Options{DPI: 180}, look: scan.Look{Blur: 4, Noise: 2}}.shoot()
	for name, c := range map[string]struct {
		photo photo
		text  string
		want  error
	}{
		"blank":         {scene{look: phone, change: blank}.shoot(), letter, ErrBlank},
		"only ruled":    {scene{options: pen(render.Ballpoint, render.Squared), look: phone, change: blank}.shoot(), letter, ErrBlank},
		"one pixel":     {photo{image: image.NewGray(image.Rect(0, 0, 1, 1))}, letter, ErrBlank},
		"tiny":          {shrunk(scene{}.shoot()), letter, ErrTooSmall},
		"blurred":       {blurred, letter, ErrBlurred},
		"another text":  {scene{}.shoot(), other, ErrWrongText},
		"a longer text": {scene{}.shoot(), other + "\nP.S. Bring boots.", ErrWrongText},
		"no text":       {scene{}.shoot(), "", ErrNoText},
	} {
		found := c.photo.read(c.text)
		if err := failure(found); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func TestAMarkedRegionGivesItsLine(t *testing.T) {
	marked := scene{options: page.Options{LineSpacing: 6.5}}.shoot()
	found, box := marked.read(""), marked.lines[3].Bounds()
	line := must(found.LineIn(samples.Path{box.Min, {X: box.Max.X, Y: box.Min.Y}, box.Max, {X: box.Min.X, Y: box.Max.Y}}))
	line.Text = "marked"
	photo{lines: marked.lines[3:4]}.checkInk(t, &Page{Lines: []Line{line}}, 0.96)
	if _, err := found.LineIn(samples.Path{{}, {X: 9}, {Y: 9}}); err == nil {
		t.Error("a blank corner gave a line")
	}
}

func TestAPhotographTeachesItsHandAndItsPen(t *testing.T) {
	options := pen(render.Fineliner, render.Ruled)
	options.Pen.Colour, options.Pen.Width = color.NRGBA{0xb0, 0x20, 0x28, 0xff}, 0.45
	photo := scene{hand: "nora", options: options, look: phone}.shoot()
	var inks []samples.Ink
	for i, traced := range Trace(photo.read(letter).Lines, nil) {
		var points samples.Path
		for _, stroke := range must(traced.Placed, traced.Err).Strokes {
			points = append(points, stroke.Points.Resampled(1)...)
		}
		if covered := shareNear(photo.lines[i], points); covered < 0.97 {
			t.Errorf("line %d: the strokes cover %.2f of the ink", i+1, covered)
		}
		inks = append(inks, traced.Ink)
	}
	hand, _, err := model.Learn(inks, segment.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if slant := model.Bundled("nora").Style.Slant; math.Abs(hand.Style.Slant-slant) > 5 || len(hand.LearnedCharacters()) < 26 {
		t.Errorf("slant %.1f, want %.1f; learned %q", hand.Style.Slant, slant, hand.LearnedCharacters())
	}
	if c, _ := hand.Pen.NRGBA(); c.R < 0x98 || c.R > 0xd0 || max(c.G, c.B) > 0x60 || math.Abs(hand.Pen.Width-0.45/2.3) > 0.07 {
		t.Errorf("the pen is %v", hand.Pen)
	}
}

// BenchmarkPhotograph learns from 12 megapixels and 20 lines.
func BenchmarkPhotograph(b *testing.B) {
	text := strings.Join(slices.Repeat(strings.Split(letter, "\n"), 4)[:20], "\n")
	options := pen(render.Ballpoint, render.Ruled)
	options.Size, options.DPI, options.XHeight, options.LineSpacing = page.Size{Width: 210, Height: 280}, 363, 3, 11
	file := scene{text: text, options: options, look: phone}.shoot().file()
	for b.Loop() {
		var inks []samples.Ink
		for _, traced := range Trace(must(Decode([]File{file}, text))[0].Lines, nil) {
			inks = append(inks, must(traced.Ink, traced.Err))
		}
		if _, _, err := model.Learn(inks, segment.Options{}); err != nil || len(inks) != 20 {
			b.Fatal(len(inks), err)
		}
	}
}
