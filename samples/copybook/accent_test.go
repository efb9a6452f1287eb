package copybook

import (
	"slices"
	"testing"
	"unicode"

	"github.com/ductus/ductus/samples"
)

func TestCoversLatin(t *testing.T) {
	wanted := []rune("‘’“”„–—…€")
	for r := '¡'; r <= 'ſ'; r++ {
		if unicode.IsPrint(r) {
			wanted = append(wanted, r)
		}
	}
	for _, r := range wanted {
		base, accents, _ := Decompose(r)
		if len(Forms(base)) == 0 {
			t.Errorf("no form for %c", r)
		}
		for _, accent := range accents {
			if accent != dotless && len(accent.place(Forms(base)[0].Bounds())) == 0 {
				t.Errorf("%c: no drawing of %s", r, accent)
			}
		}
	}
}

func TestDecompose(t *testing.T) {
	for _, c := range []struct {
		r, base  rune
		accents  []Accent
		dropsDot bool
	}{
		{'é', 'e', []Accent{"acute"}, false},
		{'ï', 'i', []Accent{"diaeresis"}, true},
		{'į', 'i', []Accent{"ogonek"}, false},
		{'ı', 'i', []Accent{dotless}, true},
		{'ľ', 'l', []Accent{"apostrophe"}, false},
		{'ǿ', 'o', []Accent{"slash", "acute"}, false},
		{'й', 'и', []Accent{"breve"}, false},
		{'ї', 'і', []Accent{"diaeresis"}, true},
		{'ΐ', 'ι', []Accent{"diaeresis", "acute"}, false},
		{'e', 'e', nil, false},
		{'中', '中', nil, false},
		{'한', '한', nil, false},
	} {
		base, accents, ok := Decompose(c.r)
		if base != c.base || !slices.Equal(accents, c.accents) || ok != (c.accents != nil) || DropsDot(base, accents) != c.dropsDot {
			t.Errorf("%c: got %c %v %v, drops its dot %v", c.r, base, accents, ok, DropsDot(base, accents))
		}
	}
}

func TestAccentsStackAboveTheLetter(t *testing.T) {
	body := samples.Box{Min: samples.Point{X: 2, Y: -1}, Max: samples.Point{X: 3}}
	strokes := PlaceAccents([]Accent{"circumflex", "acute"}, body)
	inner, outer := strokes[0].Bounds(), strokes[1].Bounds()
	if inner.Max.Y >= body.Min.Y || outer.Max.Y >= inner.Min.Y || inner.Min.X < 2 || inner.Max.X > 3 {
		t.Errorf("circumflex at %v and acute at %v on %v", inner, outer, body)
	}
}

func TestGreekAccentsStandLeftOfACapitalAndSideBySide(t *testing.T) {
	body := samples.Box{Min: samples.Point{Y: -CapHeight}, Max: samples.Point{X: 1}}
	_, accents, _ := Decompose('Ἄ')
	strokes := PlaceAccents(accents, body)
	breathing, acute := strokes[0].Bounds(), strokes[1].Bounds()
	if len(strokes) != 2 || breathing.Max.X >= acute.Min.X || acute.Max.X > 0.05 || acute.Min.Y < body.Min.Y-0.1 {
		t.Errorf("breathing at %v and acute at %v", breathing, acute)
	}
}

func TestAnAccentKeepsClearOfAHorn(t *testing.T) {
	body := samples.Box{Min: samples.Point{Y: -1}, Max: samples.Point{X: 0.7}}
	for _, r := range "ớờởỡ" {
		_, accents, _ := Decompose(r)
		strokes := PlaceAccents(accents, body)
		for _, p := range strokes[0] {
			if slices.ContainsFunc(strokes[1], func(q samples.Point) bool { return p.Distance(q) < 0.28 }) {
				t.Fatalf("the marks of %c meet near %v", r, p)
			}
		}
	}
}
