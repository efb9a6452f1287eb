package align

import (
	"slices"
	"strings"

	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/segment/internal/rows"
	"github.com/ductus/ductus/segment/internal/sheet"
)

// Line is what a line of ink says.
type Line struct {
	Text  string // empty if it holds none of the words
	Words []int  // their places in the transcript
	// Strays are the stretches of ink that belong to no word, such as a crossing-out or a word that was not typed.
	Strays [][2]float64

	slant float64
}

// stretch is the frames of a line that lie in one word, or in stray ink before it.
type stretch struct {
	word     int
	stray    bool
	from, to int
}

// read returns the line that has the given frames.
func (m *Match) read(from, to int) Line {
	var stretches []stretch
	for f := from; f < to; f++ {
		word, isGap, isStray := m.trellis.wordOf(m.path[f])
		if last := len(stretches) - 1; last >= 0 && stretches[last].word == word && stretches[last].stray == isStray && !isGap {
			stretches[last].to = f + 1
		} else if !isGap {
			stretches = append(stretches, stretch{word, isStray, f, f + 1})
		}
	}
	line := Line{slant: m.ink.slant}
	if !slices.ContainsFunc(stretches, func(s stretch) bool { return !s.stray }) {
		return line
	}
	var texts []string
	add := func(word int, text string) {
		line.Words, texts = append(line.Words, m.first+word), append(texts, text)
	}
	next, _, _ := m.trellis.wordOf(m.path[from-1])
	if m.trellis.lineForLine {
		next = m.typedStart(from-1, stretches)
	}
	var strays []stretch
	// settle deals with the words that were passed over before one that was found.
	settle := func(found int) {
		if m.areMisread(m.trellis.words[min(next, found):found], strays) {
			for word := next; word < found; word++ {
				add(word, m.trellis.words[word].Text)
			}
			strays = nil
		}
		for _, s := range strays {
			if s.to-s.from > 2*framesToALetter {
				line.Strays = append(line.Strays, [2]float64{m.ink.places[s.from].left, m.ink.places[s.to-1].right})
			}
		}
		strays, next = nil, found+1
	}
	for _, s := range stretches {
		if s.stray {
			strays = append(strays, s)
			continue
		}
		settle(s.word)
		add(s.word, m.written(s, s.from == from, s.to == to))
	}
	settle(m.typedEnd(next, to))
	line.Text = strings.Join(texts, " ")
	return line
}

// typedStart returns the first word that a line may hold: back to the start of its typed line, but none of the line before.
func (m *Match) typedStart(lineBreak int, stretches []stretch) int {
	start := stretches[slices.IndexFunc(stretches, func(s stretch) bool { return !s.stray })].word
	earliest := 0
	for f := lineBreak; f >= 0 && earliest == 0; f-- {
		if word, isGap, isStray := m.trellis.wordOf(m.path[f]); !isGap && !isStray {
			earliest = word + 1
		}
	}
	for start > earliest && !m.trellis.startsLine(start) {
		start--
	}
	return start
}

// typedEnd returns the word before which a line ends, given the one after the last that was found in it.
func (m *Match) typedEnd(next, lineBreak int) int {
	latest, _, _ := m.trellis.wordOf(m.path[lineBreak])
	end := next
	for end < latest && !m.trellis.startsLine(end) {
		end++
	}
	return end
}

// areMisread reports whether words that were passed over are more likely there than not. That is so if stray ink of about
// their length stands in their place, or if they are too short to be missed. Tracing will tell.
func (m *Match) areMisread(words []Word, strays []stretch) bool {
	const slack = 2.5 * framesToALetter
	typed, written := float64(framesToALetter*Letters(words)), 0.0
	for _, s := range strays {
		written += float64(s.to - s.from)
	}
	return len(words) > 0 && typed < 1.6*written+slack && written < 1.8*typed+slack
}

// written returns as much of a word as a stretch holds. A word that goes on in the next line gets its hyphen.
func (m *Match) written(s stretch, startsLine, endsLine bool) string {
	word := m.trellis.words[s.word]
	// charsUpTo counts the word's characters that end by the given frame, a break.
	charsUpTo := func(f int) (count int, within bool) {
		if w, isGap, isStray := m.trellis.wordOf(m.path[f]); isGap || isStray || w != s.word {
			return 0, false
		}
		for state := m.trellis.gaps[s.word]; state < m.path[f]; count++ {
			states := m.trellis.first[word.chars[count].Char]
			state += states[1] - states[0]
		}
		return count, true
	}
	from, to, hyphen := 0, len(word.chars), ""
	if count, within := charsUpTo(s.from - 1); startsLine && within {
		from = count
	}
	if count, within := charsUpTo(s.to); endsLine && within {
		if to = count; word.chars[to-1].Char != '-' {
			hyphen = "-"
		}
	}
	if from >= to {
		return ""
	}
	return word.part(from, to) + hyphen
}

// EraseStrays returns a copy of the line without the marks that lie mostly in its stray stretches.
func (l Line) EraseStrays(line *rows.Line) *rows.Line {
	if len(l.Strays) == 0 {
		return line
	}
	clean := *line
	clean.Depth = picture.NewGrey(line.Depth.Rect.Dx(), line.Depth.Rect.Dy())
	copy(clean.Depth.Pix, line.Depth.Pix)
	for _, mark := range picture.Above(line.Depth, sheet.EdgeDepth/2).Components() {
		stray := 0
		for _, run := range mark.Runs {
			x := float64(run.From) + l.slant*(float64(run.Y)-line.Middle)
			if slices.ContainsFunc(l.Strays, func(s [2]float64) bool { return s[0] <= x && x < s[1] }) {
				stray++
			}
		}
		if 2*stray > len(mark.Runs) {
			for _, run := range mark.Runs {
				clear(picture.Row(clean.Depth, run.Y)[run.From:run.To])
			}
		}
	}
	return &clean
}
