package model

// DefaultName is the bundled hand that writes when the user names none.
const DefaultName = "clara"

// namedHand is a hand that comes with Ductus. Its forms are named for the small letters, the capitals, and the digits and signs.
type namedHand struct {
	name, description, pen string
	style                  Style
	habits                 formHabits
}

var bundled = []namedHand{
	{"clara", "flowing everyday cursive", "", Style{
		Slant: 15, Width: 1.14, Ascender: 2.05, Descender: 1.12, Pressure: 0.55, Tempo: 1.1, Joining: 0.9,
		LeadIns: 0.1, Tails: 0.55, LetterSpacing: 0.27, WordSpacing: 1.45, Neatness: 0.76,
	}, formHabits{
		Seed: 1, Cursive: 1, CursiveCapitals: 0.6, Distortion: 0.4, Unevenness: 0.5, Haste: 0.1, Wear: 0.3, Flicks: 0.6,
		Garland: 0.2, Angularity: 0.3, Drift: 0.15, Tilt: 0.3, Bow: 0.2, Stride: -0.2, Bars: 0.65,
		Forms: "a:wedge,legged,leaning b:bowled,six c:open,long-footed d:oval,legged,eyed e:looped,low-looped,long-footed f:looped,looped-stem " +
			"g:wide-looped,long-looped h:slim,footed,stepped i:round,sliding " +
			"j:looped k:half-looped l:slim,full-looped,sliding m:footed,pointed,rippled n:footed,pointed,rippled o:closed,threaded p:round,springing q:straight r:forked,retraced " +
			"s:slim,sail,stretched t:round,curved u:pointed,sliding v:curved w:cupped x:curved y:wide-looped,long-looped z:wavy " +
			"A:script B:script C:open D:script E:script F:capped G:spurred H:script I:serifed J:script K:curved L:knotted M:script " +
			"N:script O:overlapped P:script Q:script R:script S:script T:bar-first U:stemmed V:curved W:cupped X:bowed Y:looped Z:script " +
			"0:narrow 1:ticked 2:looped 3:open 4:cupped 5:flying 6:straight 7:sagging 8:open 9:leaning &:looped £:looped η:plain ш:round",
	}},
	{"peter", "plain upright print", "", Style{
		Slant: 3, Width: 1.02, Ascender: 1.8, Descender: 0.8, Pressure: 0.6, Tempo: 1,
		LetterSpacing: 0.24, WordSpacing: 1.35, Neatness: 0.78,
	}, formHabits{
		Seed: 2, Distortion: 0.42, Unevenness: 0.35, Angularity: 0.15, Tilt: 0.15, Bow: 0.1,
		Forms: "a:plain b:plain c:round d:plain e:barred f:plain g:plain h:plain i:plain j:plain k:plain l:plain m:plain n:plain o:plain " +
			"p:lifted q:plain r:plain s:plain t:cross u:plain v:plain w:plain x:plain y:plain z:plain " +
			"A:plain B:plain C:plain D:plain E:plain F:plain G:barred H:plain I:serifed J:capped K:plain L:plain M:lifted " +
			"N:lifted O:plain P:plain Q:struck R:plain S:plain T:plain U:plain V:plain W:plain X:plain Y:forked Z:plain " +
			"0:plain 1:plain 2:plain 3:plain 4:square 5:plain 6:open 7:upright 8:plain 9:plain &:plus £:cornered",
	}},
	{"iris", "narrow, half-joined italic", "fountain", Style{
		Slant: 11, Width: 0.9, Ascender: 2, Descender: 1.05, Pressure: 0.55, Tempo: 1.1, Joining: 0.6,
		Tails: 0.5, LetterSpacing: 0.26, WordSpacing: 1.3, Neatness: 0.8,
	}, formHabits{
		Seed: 3, Distortion: 0.25, Unevenness: 0.25, Flicks: 0.8, Angularity: 0.6, Tilt: 0.5, Stride: 0.1, Capitals: -0.4,
		Forms: "a:wedge b:sprung c:open d:wedge e:tilted f:tailed g:swept h:footed i:round j:swept k:bowed l:footed m:footed n:footed o:pointed " +
			"p:sprung q:straight r:plain s:bellied t:curved u:round v:curved w:low x:rising y:swept z:wavy " +
			"A:narrow B:bellied C:plain D:pointed E:epsilon F:roofed G:tailed H:uneven I:plain J:hooked K:retraced L:waved M:deep " +
			"N:plain O:narrow P:wide Q:underlined R:large S:slim T:roofed U:narrow V:flagged W:deep X:bowed Y:two-stroke Z:plain " +
			"0:pointed 1:ticked 2:swan 3:flat-topped 4:sailed 5:open 6:small-looped 7:plain 8:small-headed 9:spiral &:epsilon £:plain",
	}},
	{"maya", "round, friendly print", "felt-tip", Style{
		Slant: -4, Width: 1.3, Ascender: 1.5, Descender: 0.72, Pressure: 0.6, Tempo: 0.9,
		Tails: 0.1, LetterSpacing: 0.33, WordSpacing: 1.5, Neatness: 0.8,
	}, formHabits{
		Seed: 4, Distortion: 0.38, Unevenness: 0.3, Flicks: 0.4, Angularity: -0.4, Bow: 0.55, Capitals: 0.3,
		Forms: "a:storeyed b:six c:wide d:stem-first e:large-eyed f:short g:curled h:low i:plain j:curled k:curved l:footed m:hoop n:hoop o:overlapped " +
			"p:lifted q:hooked r:hook s:plain t:hooked u:cup v:curved w:cupped x:plain y:curled z:plain " +
			"A:arched B:retraced C:deep D:thrown E:round F:cornered G:spiral H:linked I:wide J:plain K:curved L:round M:humped " +
			"N:retraced O:round P:large Q:plain R:upstroke S:large-headed T:plain U:plain V:curved W:cupped X:plain Y:cupped Z:plain " +
			"0:round 1:footed 2:wide-looped 3:curled 4:cupped 5:deep 6:wide 7:arched 8:snowman 9:round &:ticked £:plain",
	}},
	{"edmund", "pointed-pen copperplate with swash capitals", "pointed", Style{
		Slant: 32, Width: 1.04, Ascender: 2.5, Descender: 1.4, Pressure: 0.55, Tempo: 0.7, Joining: 1,
		LeadIns: 0.8, Tails: 1, LetterSpacing: 0.36, WordSpacing: 1.75, Flourish: 0.1, Neatness: 1,
	}, formHabits{
		Seed: 5, School: "copperplate", Cursive: 1, CursiveCapitals: 1, Distortion: 0.03, Angularity: 0.12, Stride: 0.25, Capitals: 0.3,
		Forms: "a:oval b:looped c:round e:looped g:looped h:looped k:looped l:looped m:arched n:arched o:looped " +
			"u:round v:round x:backed y:looped z:tailed S:slack £:looped " +
			"б:flagged в:looped ж:backed к:branched л:hooked м:hooked н:waisted ц:looped ч:cupped ш:round ь:knotted я:hooked " +
			"Б:school Г:school З:school Т:school У:school Ф:school Э:school Ю:school Я:school Л:school П:school Ж:school Ц:school Ч:school Ш:school Щ:school " +
			"β:retraced η:plain ρ:downward",
	}},
	{"colette", "upright French school cursive", "fountain", Style{
		Slant: 0, Width: 1.2, Ascender: 2.3, Descender: 1.25, Pressure: 0.55, Tempo: 0.85, Joining: 0.97,
		LeadIns: 0.6, Tails: 0.9, LetterSpacing: 0.34, WordSpacing: 1.4, Neatness: 0.8,
	}, formHabits{
		Seed: 6, Cursive: 1, CursiveCapitals: 1, Distortion: 0.25, Unevenness: 0.3, Angularity: -0.15, Capitals: -0.2, Stride: -0.1,
		Forms: "a:oval b:looped c:round d:oval e:looped f:looped g:looped h:looped i:round j:looped k:looped l:looped m:arched n:arched o:looped " +
			"p:open q:straight r:square s:pointed t:stub-barred u:round v:round w:round x:backed y:looped z:tailed " +
			"A:school B:script C:looped D:looped E:school F:script G:script H:school I:continental J:script K:script L:script M:garland " +
			"N:script O:curled P:script Q:script R:script S:clef T:school U:script V:script W:script X:backed Y:script Z:crossed " +
			"0:overlapped 1:continental 2:hooked 3:knotted 4:short-stemmed 5:curled 6:curled 7:waved 8:reversed 9:curved &:plain £:looped",
	}},
	{"jonas", "quick, slanted everyday hand", "", Style{
		Slant: 24, Width: 1.3, Ascender: 2.25, Descender: 1.25, Pressure: 0.5, Tempo: 1.35, Joining: 0.7,
		Tails: 0.4, LetterSpacing: 0.28, WordSpacing: 1.9, Neatness: 0.72,
	}, formHabits{
		Seed: 7, Distortion: 0.5, Unevenness: 0.3, Haste: 0.3, Flicks: 0.6, Garland: 0.25, Angularity: 0.7, Drift: 0.3, Tilt: 0.45, Bars: 0.7,
		Forms: "a:wedge b:flared c:angular d:wedge e:looped,slim f:long g:angular h:pointed i:flicked j:straight k:branched l:slim m:pointed n:pointed,zigzag o:closed " +
			"p:sprung q:nine r:forked s:slim,angular t:tall,low-cross u:pointed v:curved w:splayed x:bowed y:straight z:crossed " +
			"A:knotted B:open C:flat D:open E:loose F:roofed G:tailed H:knotted I:plain J:swept K:detached L:raised M:sagging " +
			"N:soft O:narrow P:open Q:struck R:slack S:slim T:roofed U:pointed V:curved W:splayed X:bowed Y:straight Z:crossed " +
			"0:pointed 1:tent 2:angular 3:shallow 4:lightning 5:detached 6:crossed 7:long-barred 8:crossed 9:hooked &:alpha £:slack",
	}},
	{"nora", "soft, wide, half-joined hand", "", Style{
		Slant: 5, Width: 1.32, Ascender: 1.72, Descender: 0.95, Pressure: 0.5, Tempo: 1.1, Joining: 0.65,
		Tails: 0.3, LetterSpacing: 0.25, WordSpacing: 1.4, Neatness: 0.78,
	}, formHabits{
		Seed: 8, Distortion: 0.42, Unevenness: 0.35, Flicks: 0.5, Garland: 0.45, Tilt: 0.15, Bow: 0.35, Stride: -0.35, Capitals: 0.35,
		Forms: "a:round,squat b:small-bowled c:open d:curled,oval e:looped f:reversed g:wide-looped h:footed i:bowed j:looped k:curved l:wide,footed m:footed n:footed o:curled,closed " +
			"p:looped q:crossed r:eyed s:bellied t:curved u:round v:flagged w:garland x:rising y:wide-looped z:wavy " +
			"A:oval B:knotted C:hooked D:retraced E:epsilon F:seven G:spiral H:linked I:looped J:cornered K:knotted L:waved M:arched " +
			"N:arched O:curled P:retraced Q:one-stroke R:retraced S:small-headed T:footed U:stemmed V:flagged W:low X:rising Y:looped Z:script " +
			"0:curled 1:bowed 2:high-looped 3:small-headed 4:long-barred 5:one-stroke 6:upright 7:hooked 8:large-headed 9:flat &:crossed £:looped",
	}},
	{"theo", "crisp draughtsman's print", "fineliner", Style{
		Slant: 14, Width: 1.14, Ascender: 1.55, Descender: 0.6, Pressure: 0.6, Tempo: 1,
		LetterSpacing: 0.36, WordSpacing: 1.4, Neatness: 0.9,
	}, formHabits{
		Seed: 9, Distortion: 0.18, Unevenness: 0.2, Angularity: 0.25, Tilt: 0.65, Capitals: 0.3,
		Forms: "a:lifted b:lifted c:wide d:lifted e:small-eyed f:short g:raised h:lifted i:stroked j:straight k:three-stroke l:leaning m:shallow n:plain o:plain " +
			"p:lifted q:straight r:reaching s:tall t:ell u:square v:plain w:plain x:plain y:plain z:crossed " +
			"A:plain B:bellied C:deep D:plain E:stacked F:plain G:spurred H:plain I:plain J:plain K:three-stroke L:plain M:deep " +
			"N:three-stroke O:round P:large Q:underlined R:large S:small-headed T:bar-first U:plain V:plain W:deep X:plain Y:plain Z:crossed " +
			"0:narrow 1:flagged 2:flat-topped 3:flat-topped 4:closed 5:cornered 6:straight 7:crossed 8:stacked 9:leaning &:plain £:twice-barred",
	}},
	{"wren", "tall, narrow, back-leaning print", "", Style{
		Slant: -9, Width: 0.78, Ascender: 2.2, Descender: 1.15, Pressure: 0.45, Tempo: 1, Joining: 0.1,
		LetterSpacing: 0.27, WordSpacing: 1.2, Neatness: 0.8,
	}, formHabits{
		Seed: 10, Distortion: 0.45, Unevenness: 0.3, Flicks: 0.3, Tilt: 0.3, Bow: 0.25,
		Forms: "a:hooded b:six c:round d:unfooted e:tilted f:stem-first g:looped h:plain i:flicked j:looped k:detached l:slim m:plain n:splayed o:closed " +
			"p:tall q:nine r:reaching s:slim t:low-cross u:cup v:narrow w:cupped x:rising y:looped z:three " +
			"A:square B:retraced C:open D:thrown E:cornered F:cornered G:plain H:uneven I:serifed J:hooked K:three-stroke L:raised M:shallow " +
			"N:retraced O:narrow P:upstroke Q:struck R:retraced S:slim T:bar-first U:narrow V:plain W:low X:rising Y:straight Z:plain " +
			"0:narrow 1:plain 2:small-headed 3:large-headed 4:high 5:small-bellied 6:small-looped 7:serifed 8:clockwise 9:small-headed &:knotted £:cornered",
	}},
	{"lucia", "broad-nib italic with swash capitals", "broad-nib", Style{
		Slant: 8, Width: 1, Ascender: 1.95, Descender: 0.98, Pressure: 0.55, Tempo: 0.7,
		LetterSpacing: 0.23, WordSpacing: 1.15, Neatness: 1,
	}, formHabits{
		Seed: 11, School: "italic", Cursive: 1, Distortion: 0.03, Flicks: 0.7, Capitals: -0.4,
		Forms: "0:plain 1:footed 2:waved 3:flat-topped 4:closed 5:plain 6:plain 7:plain 8:plain 9:spiral £:plain " +
			"б:swung в:bowled ж:barred к:branched л:hooked м:hooked н:linked ц:ticked ч:cupped ш:round ь:closed я:hooked",
	}},
	{"max", "brisk block capitals", "", Style{
		Slant: 7, Width: 1.05, Ascender: 1.45, Descender: 0.5, Pressure: 0.65, Tempo: 1.1,
		LetterSpacing: 0.2, WordSpacing: 1.15, Neatness: 0.78,
	}, formHabits{
		Seed: 12, Blocks: 1, Distortion: 0.45, Unevenness: 0.3, Haste: 0.2, Angularity: 0.3, Tilt: 0.5, Capitals: 0.2,
		Forms: "a:retraced b:plain c:open d:pointed e:plain,stacked f:capped g:barred h:uneven i:plain j:capped k:plain l:raised m:lifted " +
			"n:plain o:overlapped p:wide q:struck r:retraced s:slim t:bar-first u:plain v:plain w:plain x:plain y:two-stroke z:plain " +
			"A:retraced B:plain C:open D:pointed E:plain F:capped G:barred H:uneven I:serifed J:capped K:plain L:raised M:lifted " +
			"N:plain O:overlapped P:wide Q:struck R:retraced S:slim T:bar-first U:plain V:plain W:plain X:plain Y:two-stroke Z:plain " +
			"0:overlapped 1:plain 2:knotted 3:deep 4:splayed 5:flying 6:flat 7:plain 8:open 9:large-headed &:open £:cornered",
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
			hand.habits.Originality = 1 // the forms that it does not name, such as the Greek, are its own too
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

// PenName names the kind of pen that a bundled hand writes with, such as "pointed". It is empty if any pen will do.
// A blend takes the pen of its larger share.
func (h *Hand) PenName() string {
	if h.blend != nil {
		if h.blend.weight > 0.5 {
			return h.blend.b.PenName()
		}
		return h.blend.a.PenName()
	}
	for _, hand := range bundled {
		if hand.name == h.Name && len(h.learned) == 0 {
			return hand.pen
		}
	}
	return ""
}
