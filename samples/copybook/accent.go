package copybook

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/ductus/ductus/samples"
)

// Accent names a mark that can be put on any letter, such as "acute".
type Accent string

const (
	// Apostrophe is the caron of ď, ľ, ť and Ľ, which stands to the right of the stem.
	Apostrophe Accent = "apostrophe"
	// Horn is the mark of ơ and ư, which stands out to the right.
	Horn Accent = "horn"
	// StemStroke crosses the stem of Ł, which its anchor takes to be the left edge.
	StemStroke Accent = "left-stroke"
	// StemBar does the same for Đ.
	StemBar Accent = "stem-bar"
	// Stroke crosses ł.
	Stroke Accent = "stroke"
	// TopStroke stands for it on a looped l, where it would be lost.
	TopStroke Accent = "top-stroke"
	// dotless draws nothing; it only takes the dot from i or j.
	dotless Accent = "dotless"
	// beforeCapital draws nothing; it sends the accents after it to the left, where a Greek capital has them.
	beforeCapital Accent = "before-capital"
	// The Greek breathings, which stand beside an acute or a grave and not under it.
	smooth, rough Accent = "comma-above", "reversed-comma"
)

var combining = map[rune]Accent{
	0x300: "grave", 0x301: "acute", 0x302: "circumflex", 0x303: "tilde", 0x304: "macron",
	0x306: "breve", 0x307: "dot", 0x308: "diaeresis", 0x309: "hook", 0x30A: "ring",
	0x30B: "double-acute", 0x30C: "caron", 0x313: smooth, 0x314: rough, 0x31B: Horn,
	0x323: "dot-below", 0x326: "comma-below", 0x327: "cedilla", 0x328: "ogonek", 0x342: "tilde",
	0x331: "macron-below", 0x345: "iota-below",
}

// irregular holds the letters that Unicode does not decompose, or that are
// written otherwise than it does.
var irregular = map[rune]struct {
	base   rune
	accent Accent
}{
	'ı': {'i', dotless}, 'ȷ': {'j', dotless},
	'ø': {'o', "slash"}, 'Ø': {'O', "slash"}, 'ł': {'l', Stroke}, 'Ł': {'L', StemStroke},
	'đ': {'d', "right-bar"}, 'Đ': {'D', StemBar}, 'Ð': {'D', StemBar},
	'ħ': {'h', "left-bar"}, 'Ħ': {'H', "wide-bar"}, 'ŧ': {'t', "low-bar"}, 'Ŧ': {'T', "middle-bar"},
	'ŀ': {'l', "right-dot"}, 'Ŀ': {'L', "middle-dot"}, 'ŉ': {'n', "left-apostrophe"},
	'ď': {'d', Apostrophe}, 'ľ': {'l', Apostrophe}, 'ť': {'t', Apostrophe}, 'Ľ': {'L', Apostrophe},
	'ģ': {'g', "turned-comma"}, 'Ģ': {'G', "comma-below"}, 'ķ': {'k', "comma-below"}, 'Ķ': {'K', "comma-below"},
	'ļ': {'l', "comma-below"}, 'Ļ': {'L', "comma-below"}, 'ņ': {'n', "comma-below"}, 'Ņ': {'N', "comma-below"},
	'ŗ': {'r', "comma-below"}, 'Ŗ': {'R', "comma-below"},
}

// Decompose splits an accented letter of any alphabet into its base and its
// accents, innermost first. It reports false for a plain letter, and for an
// accent that the copybook cannot draw.
func Decompose(r rune) (base rune, accents []Accent, ok bool) {
	if r < 'À' {
		return r, nil, false
	}
	if letter, found := irregular[r]; found {
		return letter.base, []Accent{letter.accent}, true
	}
	return DecomposeCluster(string(r))
}

// DecomposeCluster is Decompose for a letter and its combining marks.
func DecomposeCluster(cluster string) (base rune, accents []Accent, ok bool) {
	parts := []rune(norm.NFD.String(cluster))
	base = parts[0]
	if letter, found := irregular[base]; found {
		base, accents = letter.base, []Accent{letter.accent}
	}
	for _, mark := range parts[1:] {
		accent, found := combining[mark]
		if !found {
			return []rune(cluster)[0], nil, false
		}
		if len(accents) == 0 && unicode.IsUpper(base) && unicode.Is(unicode.Greek, base) && slices.Contains([]Accent{"acute", "grave", smooth, rough}, accent) {
			accents = append(accents, beforeCapital)
		}
		accents = append(accents, accent)
	}
	return base, accents, len(accents) > 0
}

// DropsDot reports whether base, being a letter like i or j, loses its dot to the accents.
func DropsDot(base rune, accents []Accent) bool {
	return unicode.Is(unicode.Soft_Dotted, base) && slices.ContainsFunc(accents, func(a Accent) bool {
		return a == dotless || accentShapes()[a].above()
	})
}

// place returns new strokes for the accent on an upright letter whose body,
// without lead, tail or marks, fills the box.
func (a Accent) place(body samples.Box) []samples.Path {
	shape := accentShapes()[a]
	placement := samples.Translation(samples.Point{
		X: body.Min.X + shape.anchor.X*body.Width(),
		Y: body.Max.Y - shape.anchor.Y*body.Height(),
	})
	if shape.spans {
		placement = samples.Scaling(body.Width(), body.Height()).Then(placement)
	}
	strokes := make([]samples.Path, len(shape.strokes))
	for i, stroke := range shape.strokes {
		strokes[i] = slices.Clone(stroke)
		strokes[i].Transform(placement)
	}
	return strokes
}

// PlaceAccents places several accents, stacking those that stand above the letter.
func PlaceAccents(accents []Accent, body samples.Box) []samples.Path {
	const overlap = 0.12 // stacked accents stand closer than an accent and its letter
	const pairWidth, capitalDrop, hornRoom = 0.34, 0.66, 0.3
	var strokes []samples.Path
	top := body // what the next accent above stands on
	for i, accent := range accents {
		paired := func(k int) bool { return k+1 < len(accents) && sideBySide(accents[k], accents[k+1]) }
		if accent == beforeCapital {
			top.Min.X = body.Min.X - 0.2
			if paired(i + 1) {
				top.Min.X -= pairWidth / 2
			}
			top.Max.X = top.Min.X
			top.Min.Y += capitalDrop
			continue
		}
		if accent == Horn {
			top.Max.X -= hornRoom
		}
		if !accentShapes()[accent].above() {
			strokes = append(strokes, accent.place(body)...)
			continue
		}
		if paired(i) {
			top.Min.X -= pairWidth
		}
		placed := accent.place(top)
		if paired(i) {
			top.Max.X += 2 * pairWidth
		} else {
			top.Min.Y = Form{Body: placed}.Bounds().Min.Y + overlap
		}
		strokes = append(strokes, placed...)
	}
	return strokes
}

func sideBySide(first, second Accent) bool {
	return (first == smooth || first == rough) && (second == "acute" || second == "grave")
}

// accentShape is an accent drawn about an anchor.
type accentShape struct {
	strokes []samples.Path
	anchor  samples.Point // shares of the letter's width and height, from its bottom left
	spans   bool          // the strokes too are in shares of the letter
}

func (s accentShape) above() bool { return s.anchor == samples.Point{X: 0.5, Y: 1} }

// accentShapes reads the lines "accent NAME X,Y [spans] = TRACE".
var accentShapes = sync.OnceValue(func() map[Accent]accentShape {
	shapes := map[Accent]accentShape{}
	for _, line := range latin.index().lines["accent"] {
		head, trace, _ := strings.Cut(line, "=")
		var name Accent
		var x, y float64
		must(fmt.Sscanf(head, "%s %f,%f", &name, &x, &y))
		shapes[name] = accentShape{
			strokes: must(latin.parseTrace(trace, fullSize)).Body,
			anchor:  samples.Point{X: x / 100, Y: y / 100},
			spans:   strings.Contains(head, " spans"),
		}
	}
	return shapes
})
