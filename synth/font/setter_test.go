package font_test

import (
	"encoding/json"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fogleman/gg"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/synth/font"
)

// setter sets text with HarfBuzz.
type setter struct {
	path, features string
	parsed         *sfnt.Font
}

func setterOf(t *testing.T, f *font.Font, features ...string) *setter {
	t.Helper()
	if _, err := exec.LookPath("hb-shape"); err != nil {
		t.Skip("install HarfBuzz's hb-shape to run this")
	}
	s := &setter{path: filepath.Join(t.TempDir(), "a.ttf"), features: strings.Join(features, ",")}
	must(0, f.Save(s.path))
	s.parsed = must(sfnt.Parse(must(os.ReadFile(s.path))))
	return s
}

type placed struct {
	ID      sfnt.GlyphIndex `json:"g"`
	Advance int             `json:"ax"`
}

func (s *setter) shape(text string) (glyphs []placed) {
	shaper := exec.Command("hb-shape", "--output-format=json", "--no-glyph-names", "--features="+s.features, "--text-file=-", s.path)
	shaper.Stdin = strings.NewReader(text)
	must(0, json.Unmarshal(must(shaper.Output()), &glyphs))
	return glyphs
}

func (s *setter) ids(text string) (ids []sfnt.GlyphIndex) {
	for _, g := range s.shape(text) {
		ids = append(ids, g.ID)
	}
	return ids
}

func (s *setter) pieces(text string) int {
	return len(draw(s.parsed, s.shape(text), gg.FillRuleWinding).Components())
}

// draw fills the outlines of glyphs by a rule.
func draw(parsed *sfnt.Font, glyphs []placed, rule gg.FillRule) *picture.Bitmap {
	const scale = 0.2
	paper := gg.NewContext(200*len(glyphs)+200, 400)
	paper.SetFillRule(rule)
	paper.Translate(100, 250)
	paper.Scale(scale, scale)
	for _, g := range glyphs {
		for _, segment := range must(parsed.LoadGlyph(nil, g.ID, fixed.Int26_6(parsed.UnitsPerEm()), nil)) {
			first, second := segment.Args[0], segment.Args[1]
			switch segment.Op {
			case sfnt.SegmentOpMoveTo:
				paper.MoveTo(float64(first.X), float64(first.Y))
			case sfnt.SegmentOpLineTo:
				paper.LineTo(float64(first.X), float64(first.Y))
			default:
				paper.QuadraticTo(float64(first.X), float64(first.Y), float64(second.X), float64(second.Y))
			}
		}
		paper.Fill()
		paper.Translate(float64(g.Advance), 0)
	}
	ink := picture.NewBitmap(paper.Width(), paper.Height())
	for i := range ink.Pix {
		ink.Pix[i] = paper.Image().(*image.RGBA).Pix[4*i+3] / 128
	}
	return ink
}
