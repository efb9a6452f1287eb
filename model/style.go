package model

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ductus/ductus/internal/number"
)

// Style holds the features by which examiners tell hands apart. Lengths are in x-heights.
// Features describes each one.
type Style struct {
	Slant         float64 `json:"slant"`
	Width         float64 `json:"width"`
	Ascender      float64 `json:"ascender"`
	Descender     float64 `json:"descender"`
	Pressure      float64 `json:"pressure"`
	Tempo         float64 `json:"tempo"`
	Joining       float64 `json:"joining"`
	LeadIns       float64 `json:"lead_ins"`
	Tails         float64 `json:"tails"`
	LetterSpacing float64 `json:"letter_spacing"`
	WordSpacing   float64 `json:"word_spacing"`
	Flourish      float64 `json:"flourish"`
	Neatness      float64 `json:"neatness"`
	Tremor        float64 `json:"tremor"`
}

// Feature is one field of Style as users see it: a line of a report, a flag or a slider.
type Feature struct {
	Name     string
	Help     string
	Min, Max float64
	field    func(*Style) *float64
}

// Of returns the feature's value in a style.
func (f Feature) Of(style Style) float64 { return *f.field(&style) }

// Features lists every field of Style.
var Features = []Feature{
	{Name: "slant", Min: -45, Max: 60, Help: "lean to the right, in degrees", field: func(s *Style) *float64 { return &s.Slant }},
	{Name: "width", Min: 0.4, Max: 3, Help: "letter width, where 1 is the copybook's", field: func(s *Style) *float64 { return &s.Width }},
	{Name: "ascender", Min: 1.15, Max: 5, Help: "height of b, d, h, k and l, in x-heights", field: func(s *Style) *float64 { return &s.Ascender }},
	{Name: "descender", Min: 0.3, Max: 4, Help: "depth of g, j, p, q and y, in x-heights", field: func(s *Style) *float64 { return &s.Descender }},
	{Name: "pressure", Min: 0.1, Max: 0.95, Help: "mean pen pressure", field: func(s *Style) *float64 { return &s.Pressure }},
	{Name: "tempo", Min: 0.2, Max: 4, Help: "writing speed, where 1 is usual", field: func(s *Style) *float64 { return &s.Tempo }},
	{Name: "joining", Min: 0, Max: 1, Help: "share of letter pairs written without a lift", field: func(s *Style) *float64 { return &s.Joining }},
	{Name: "lead-ins", Min: 0, Max: 1, Help: "share of words that open with a rising stroke", field: func(s *Style) *float64 { return &s.LeadIns }},
	{Name: "tails", Min: 0, Max: 1, Help: "share of words that close with a rising stroke", field: func(s *Style) *float64 { return &s.Tails }},
	{Name: "letter-spacing", Min: -0.3, Max: 2, Help: "gap between unjoined letters, in x-heights", field: func(s *Style) *float64 { return &s.LetterSpacing }},
	{Name: "word-spacing", Min: 0.4, Max: 8, Help: "gap between words, in x-heights", field: func(s *Style) *float64 { return &s.WordSpacing }},
	{Name: "flourish", Min: 0, Max: 1, Help: "enlarged capitals and sweeping final strokes", field: func(s *Style) *float64 { return &s.Flourish }},
	{Name: "neatness", Min: 0, Max: 1, Help: "1 is even and complete, 0 uneven with neglected strokes", field: func(s *Style) *float64 { return &s.Neatness }},
	{Name: "tremor", Min: 0, Max: 1, Help: "shakiness of the line", field: func(s *Style) *float64 { return &s.Tremor }},
}

// Controls sets features by name, in the units of Features. The rest stay as the hand has them.
type Controls map[string]float64

// With returns the hand writing under the controls. The two share their letters.
func (h *Hand) With(controls Controls) (*Hand, error) {
	styled := *h
	for _, name := range slices.Sorted(maps.Keys(controls)) {
		i := slices.IndexFunc(Features, func(f Feature) bool { return f.Name == name })
		if i < 0 {
			return nil, fmt.Errorf("no control is called %q; choose from %s", name, featureNames())
		}
		feature, value := Features[i], controls[name]
		if !(value >= feature.Min && value <= feature.Max) {
			return nil, fmt.Errorf("%s is %g; give a value from %g to %g (%s)", name, value, feature.Min, feature.Max, feature.Help)
		}
		*feature.field(&styled.Style) = value
	}
	return &styled, nil
}

func featureNames() string {
	names := make([]string, len(Features))
	for i, feature := range Features {
		names[i] = feature.Name
	}
	return strings.Join(names, ", ")
}

// limited returns the style with every feature inside its range.
func (s Style) limited() Style {
	for _, feature := range Features {
		value := feature.field(&s)
		*value = number.Clamp(*value, feature.Min, feature.Max)
	}
	return s
}

// towards returns the style a share of the way to other.
func (s Style) towards(other Style, share float64) Style {
	for _, feature := range Features {
		*feature.field(&s) += share * (feature.Of(other) - feature.Of(s))
	}
	return s
}

// Zones stretches the ascender and descender zones and leaves the x-height zone alone.
type Zones struct{ Upper, Lower float64 }

// ZonesBetween returns the stretch that takes letters of one style's proportions to another's.
func ZonesBetween(from, to Style) Zones {
	return Zones{(to.Ascender - 1) / (from.Ascender - 1), to.Descender / from.Descender}
}

// Apply maps a y. The change of scale eases in, so a curve that crosses a zone's edge gets no kink.
func (z Zones) Apply(y float64) float64 {
	switch {
	case y < -1:
		return y - (z.Upper-1)*easedIn(-1-y)
	case y > 0:
		return y + (z.Lower-1)*easedIn(y)
	}
	return y
}

// easedIn starts flat at 0, and meets the line d at 0.5 with its slope.
func easedIn(d float64) float64 {
	const knee = 0.5
	if d >= knee {
		return d
	}
	u := d / knee
	return d * u * (2 - u)
}
