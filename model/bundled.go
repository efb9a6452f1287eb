package model

// DefaultName is the bundled hand that writes when the user names none.
const DefaultName = "clara"

var bundled = []struct {
	name, description string
	style             Style
	habits            formHabits
}{
	{"clara", "flowing looped cursive", Style{
		Slant: 17, Width: 1.08, Ascender: 2.15, Descender: 1.15, Pressure: 0.55, Tempo: 1, Joining: 0.99,
		LeadIns: 0.25, Tails: 0.85, LetterSpacing: 0.32, WordSpacing: 1.4, Neatness: 0.8,
	}, formHabits{
		Seed: 1, Cursive: 1, CursiveCapitals: 1, Distortion: 0.12, Angularity: 0.15, Tilt: 0.15, Bars: 0.2,
		Forms: "b:bowled 1:flagged",
	}},
	{"peter", "clear upright print", Style{
		Slant: 4, Width: 1.05, Ascender: 1.78, Descender: 0.82, Pressure: 0.55, Tempo: 1,
		LetterSpacing: 0.29, WordSpacing: 1.35, Neatness: 0.8,
	}, formHabits{Seed: 2, Distortion: 0.22, Tilt: 0.2, Bow: 0.15, Forms: "l:footed y:hooked"}},
	{"iris", "narrow, half-joined italic", Style{
		Slant: 11, Width: 0.92, Ascender: 1.95, Descender: 1, Pressure: 0.55, Tempo: 1.1, Joining: 0.6,
		Tails: 0.5, LetterSpacing: 0.27, WordSpacing: 1.3, Neatness: 0.8,
	}, formHabits{
		Seed: 3, Distortion: 0.15, Flicks: 0.8, Angularity: 0.55, Tilt: 0.45, Stride: 0.1,
		Forms: "a:wedge d:wedge e:tilted f:tailed g:swept h:footed i:round k:bowed l:footed m:footed n:footed s:bellied u:round v:curved y:swept L:waved",
	}},
	{"maya", "round, friendly print", Style{
		Slant: -3, Width: 1.25, Ascender: 1.6, Descender: 0.75, Pressure: 0.6, Tempo: 0.9,
		Tails: 0.1, LetterSpacing: 0.24, WordSpacing: 1.5, Neatness: 0.8,
	}, formHabits{
		Seed: 4, Distortion: 0.3, Flicks: 0.4, Angularity: -0.3, Bow: 0.45, Capitals: 0.2,
		Forms: "a:round e:tilted g:wide-looped k:curved l:footed o:overlapped w:cupped y:wide-looped A:arched W:cupped Y:cupped",
	}},
	{"edmund", "formal, steeply slanted script", Style{
		Slant: 31, Width: 1.08, Ascender: 2.7, Descender: 1.55, Pressure: 0.5, Tempo: 0.85, Joining: 0.99,
		LeadIns: 0.8, Tails: 1, LetterSpacing: 0.36, WordSpacing: 1.7, Flourish: 0.3, Neatness: 0.8,
	}, formHabits{
		Seed: 5, Cursive: 1, CursiveCapitals: 1, Distortion: 0.06, Angularity: 0.25, Stride: 0.25, Bars: 0.7,
		Forms: "r:shouldered z:tailed C:looped D:looped M:arched N:arched 2:looped 9:curved",
	}},
	{"colette", "upright French school cursive", Style{
		Slant: 1, Width: 1.2, Ascender: 2.3, Descender: 1.25, Pressure: 0.55, Tempo: 0.85, Joining: 0.97,
		LeadIns: 0.6, Tails: 0.9, LetterSpacing: 0.34, WordSpacing: 1.4, Neatness: 0.8,
	}, formHabits{
		Seed: 6, Cursive: 1, CursiveCapitals: 1, Distortion: 0.14, Angularity: -0.15, Capitals: -0.2, Stride: -0.1,
		Forms: "q:straight r:shouldered x:backed z:tailed 1:flagged 7:crossed 9:curved",
	}},
	{"jonas", "quick, slanted everyday hand", Style{
		Slant: 21, Width: 1.22, Ascender: 2.1, Descender: 1.15, Pressure: 0.5, Tempo: 1.35, Joining: 0.7,
		Tails: 0.4, LetterSpacing: 0.3, WordSpacing: 1.7, Neatness: 0.75,
	}, formHabits{
		Seed: 7, Distortion: 0.35, Haste: 0.15, Flicks: 0.6, Garland: 0.15, Angularity: 0.6, Tilt: 0.4, Bars: 0.6,
		Forms: "a:wedge c:open d:wedge e:looped f:long g:looped h:pointed i:flicked k:branched l:slim m:pointed n:pointed o:closed p:sprung r:forked s:slim t:tall u:pointed v:curved w:cupped y:looped I:plain T:bar-first",
	}},
	{"nora", "soft, half-joined everyday hand", Style{
		Slant: 6, Width: 1.2, Ascender: 1.8, Descender: 0.95, Pressure: 0.55, Tempo: 1.1, Joining: 0.65,
		Tails: 0.3, LetterSpacing: 0.27, WordSpacing: 1.35, Neatness: 0.8,
	}, formHabits{
		Seed: 8, Distortion: 0.28, Flicks: 0.5, Garland: 0.15, Tilt: 0.2, Bow: 0.3, Stride: -0.3,
		Forms: "a:oval c:open e:looped f:tailed g:looped h:footed i:round k:curved l:footed m:footed n:footed o:closed s:bellied u:round w:cupped y:looped E:round G:spiral",
	}},
	{"theo", "crisp draughtsman's print", Style{
		Slant: 13, Width: 1.12, Ascender: 1.6, Descender: 0.62, Pressure: 0.65, Tempo: 1,
		LetterSpacing: 0.34, WordSpacing: 1.35, Neatness: 0.9,
	}, formHabits{
		Seed: 9, Distortion: 0.12, Angularity: 0.2, Tilt: 0.55, Capitals: 0.25,
		Forms: "a:storeyed f:short k:three-stroke t:cross G:spurred 4:closed 8:stacked",
	}},
	{"wren", "tall, narrow, back-leaning print", Style{
		Slant: -8, Width: 0.8, Ascender: 2.1, Descender: 1.05, Pressure: 0.45, Tempo: 1, Joining: 0.1,
		LetterSpacing: 0.27, WordSpacing: 1.2, Neatness: 0.8,
	}, formHabits{
		Seed: 10, Distortion: 0.3, Flicks: 0.3, Tilt: 0.3, Bow: 0.25,
		Forms: "b:six e:tilted f:long g:looped l:slim s:slim w:cupped y:looped R:retraced",
	}},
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

// BundledDescription says in a few words what a bundled hand looks like. It is empty for any other name.
func BundledDescription(name string) string {
	for _, hand := range bundled {
		if hand.name == name {
			return hand.description
		}
	}
	return ""
}
