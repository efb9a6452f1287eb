// Package scan makes ink look written with a real pen on real paper, and scanned, photographed or faxed.
//
// Effects says what may happen, and a Look is one draw from it. A Scanner draws ink in that look, or captures
// a finished page, and its Shot tells exactly where each point of the sheet has gone.
package scan

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// Setting draws an effect's value evenly from Low to High for a Share of the pictures. The rest go without.
type Setting struct{ Low, High, Share float64 }

// Effects holds settings by name. An effect that is absent is off, so nil is a plain black pen on white.
type Effects map[string]Setting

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
	if e.min <= s.Low && s.Low <= s.High && s.High <= e.max && 0 <= s.Share && s.Share <= 1 {
		return nil
	}
	return fmt.Errorf("%s=%s is out of range; give values from %g to %g, lowest first, and a share up to 100%%, or %s=off", e.Name, s, e.min, e.max, e.Name)
}

// Draw picks one look. Changing one effect's setting leaves the others' draws as they were.
func (e Effects) Draw(rng *rand.Rand) *Look {
	look := &Look{}
	for i := range Table {
		effect := &Table[i]
		setting := e[effect.Name]
		value := effect.off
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
