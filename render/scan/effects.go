// Package scan makes ink look written with a real pen on real paper, and scanned.
//
// Effects says what may happen, and a Look is one draw from it. Skew and warp move the ink and not the
// pixels, so whatever is measured on the ink afterwards is exact.
package scan

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// Look is the pen, paper and scanner of one picture. Table explains each field.
type Look struct {
	Pen, Flow, Nib, Contrast               float64
	Paper, Ruling, ShowThrough, Neighbours float64
	Skew, Warp                             float64
	Blur, Noise, JPEG                      float64
}

// Setting draws an effect's value evenly from Low to High for a Share of the pictures. The rest go without.
type Setting struct{ Low, High, Share float64 }

// Effect describes one field of Look.
type Effect struct {
	Name, Help string
	Min, Max   float64
	Off        float64 // the value in a clean picture
	Scanned    Setting
	field      func(*Look) *float64
}

// Table lists every effect.
var Table = []Effect{
	{"pen", "line width in x-heights", 0.01, 1, 0.14, Setting{0.06, 0.3, 1}, func(l *Look) *float64 { return &l.Pen }},
	{"flow", "how much the ink thins and fades along a stroke", 0, 1, 0, Setting{0.2, 0.9, 1}, func(l *Look) *float64 { return &l.Flow }},
	{"nib", "how much thinner upstrokes are than downstrokes", 0, 1, 0, Setting{0, 0.6, 0.7}, func(l *Look) *float64 { return &l.Nib }},
	{"contrast", "darkness of the ink", 0.05, 1, 1, Setting{0.6, 1, 1}, func(l *Look) *float64 { return &l.Contrast }},
	{"paper", "tint, shading and mottling of the paper", 0, 1, 0, Setting{0, 0.4, 0.7}, func(l *Look) *float64 { return &l.Paper }},
	{"ruling", "darkness of ruled lines, against the ink's", 0, 1, 0, Setting{0.1, 0.4, 0.1}, func(l *Look) *float64 { return &l.Ruling }},
	{"show-through", "darkness of the writing on the back, against the ink's", 0, 0.5, 0, Setting{0.04, 0.14, 0.1}, func(l *Look) *float64 { return &l.ShowThrough }},
	{"neighbours", "most x-heights by which the lines above and below reach in", 0, 1, 0, Setting{0.15, 0.6, 0.12}, func(l *Look) *float64 { return &l.Neighbours }},
	{"skew", "clockwise turn in degrees", -45, 45, 0, Setting{-0.8, 0.8, 1}, func(l *Look) *float64 { return &l.Skew }},
	{"warp", "elastic displacement in x-heights", 0, 0.3, 0, Setting{0.1, 0.23, 1}, func(l *Look) *float64 { return &l.Warp }},
	{"blur", "standard deviation in pixels", 0, 4, 0, Setting{0.3, 0.7, 0.7}, func(l *Look) *float64 { return &l.Blur }},
	{"noise", "standard deviation in grey levels", 0, 50, 0, Setting{0.5, 5, 0.7}, func(l *Look) *float64 { return &l.Noise }},
	{"jpeg", "JPEG quality", 1, 100, 0, Setting{30, 85, 0.1}, func(l *Look) *float64 { return &l.JPEG }},
}

// Effects holds settings by name. An effect that is absent is off, so nil is a plain black pen on white.
type Effects map[string]Setting

// Preset returns the effects called "none" or "scan".
func Preset(name string) (Effects, error) {
	effects := Effects{}
	switch name {
	case "none":
	case "scan":
		for _, effect := range Table {
			effects[effect.Name] = effect.Scanned
		}
	default:
		return nil, fmt.Errorf("no effects are called %q; choose none or scan", name)
	}
	return effects, nil
}

// Set changes one effect, given as "blur=0.5", "blur=0.3..1", "blur=0.3..1@25%" or "blur=off".
func (e Effects) Set(assignment string) error {
	name, value, _ := strings.Cut(assignment, "=")
	effect, err := find(name)
	if err != nil {
		return err
	}
	if value == "off" {
		delete(e, name)
		return nil
	}
	var setting Setting
	if err := setting.UnmarshalText([]byte(value)); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if err := effect.check(setting); err != nil {
		return err
	}
	e[name] = setting
	return nil
}

// Check reports an unknown effect, or a setting outside its effect's limits.
func (e Effects) Check() error {
	for name, setting := range e {
		effect, err := find(name)
		if err != nil {
			return err
		}
		if err := effect.check(setting); err != nil {
			return err
		}
	}
	return nil
}

func find(name string) (Effect, error) {
	var names []string
	for _, effect := range Table {
		names = append(names, effect.Name)
	}
	if i := slices.Index(names, name); i >= 0 {
		return Table[i], nil
	}
	return Effect{}, fmt.Errorf("no effect is called %q; choose from %s", name, strings.Join(names, ", "))
}

func (e Effect) check(s Setting) error {
	if e.Min <= s.Low && s.Low <= s.High && s.High <= e.Max && 0 <= s.Share && s.Share <= 1 {
		return nil
	}
	return fmt.Errorf("%s=%s is out of range; give values from %g to %g, lowest first, and a share up to 100%%, or %s=off", e.Name, s, e.Min, e.Max, e.Name)
}

// Draw picks one look. Changing one effect's setting leaves the others' draws as they were.
func (e Effects) Draw(rng *rand.Rand) *Look {
	look := &Look{}
	for i := range Table {
		effect := &Table[i]
		setting := e[effect.Name]
		value := effect.Off
		if happens, place := rng.Float64(), rng.Float64(); happens < setting.Share {
			value = setting.Low + place*(setting.High-setting.Low)
		}
		*effect.field(look) = value
	}
	return look
}

// String returns the setting as Set takes it.
func (s Setting) String() string {
	text := fmt.Sprint(s.Low)
	if s.High != s.Low {
		text += fmt.Sprint("..", s.High)
	}
	if s.Share != 1 {
		text += fmt.Sprintf("@%.10g%%", 100*s.Share)
	}
	return text
}

// MarshalText returns String.
func (s Setting) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads what String returns.
func (s *Setting) UnmarshalText(text []byte) error {
	values, share, shared := strings.Cut(string(text), "@")
	share, isPercent := strings.CutSuffix(share, "%")
	if !shared {
		share = "100"
		isPercent = true
	}
	low, high, ranged := strings.Cut(values, "..")
	if !ranged {
		high = low
	}
	var numbers [3]float64
	for i, field := range [...]string{low, high, share} {
		var err error
		if numbers[i], err = strconv.ParseFloat(field, 64); err != nil || !isPercent {
			return fmt.Errorf("cannot read %q; give a value (0.5), a range (0.3..1), a range for a share of the pictures (0.3..1@25%%), or off", text)
		}
	}
	*s = Setting{numbers[0], numbers[1], numbers[2] / 100}
	return nil
}
