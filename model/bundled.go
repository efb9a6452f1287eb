package model

// DefaultName is the bundled hand that writes when the user names none.
const DefaultName = "clara"

var bundled = []struct {
	name   string
	style  Style
	habits Habits
}{
	{"clara", Style{
		Slant: 14, Width: 1, Ascender: 2.05, Descender: 1.05, Pressure: 0.55, Tempo: 1, Joining: 0.99,
		LeadIns: 0.3, Tails: 0.8, LetterSpacing: 0.32, WordSpacing: 1.3, Neatness: 0.8,
	}, Habits{Seed: 1, Cursive: 1, CursiveCapitals: 1, Distortion: 0.15}},
	{"peter", Style{
		Slant: 4, Width: 1, Ascender: 1.8, Descender: 0.85, Pressure: 0.55, Tempo: 1,
		Tails: 0.1, LetterSpacing: 0.3, WordSpacing: 1.3, Neatness: 0.8,
	}, Habits{Seed: 2, Distortion: 0.2}},
}

// BundledNames lists the hands that come with Ductus.
func BundledNames() []string {
	names := make([]string, len(bundled))
	for i, hand := range bundled {
		names[i] = hand.name
	}
	return names
}

// Bundled returns the bundled hand of that name, or nil.
func Bundled(name string) *Hand {
	for _, hand := range bundled {
		if hand.name == name {
			return fromCopybook(name, hand.style, hand.habits)
		}
	}
	return nil
}
