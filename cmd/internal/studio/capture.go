package studio

import (
	"cmp"
	"errors"
	"net/http"
	"slices"
	"strings"
	"unicode"

	"github.com/ductus/ductus/cmd/internal/studio/workspace"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/prompts"
	"github.com/ductus/ductus/segment"
)

// progress is how much of a hand has been learned, and what to write next.
type progress struct {
	Words       int            `json:"words"`
	LeftOut     int            `json:"leftOut"`   // words that were written and not learned
	Brought     bool           `json:"brought"`   // the hand began as a file
	Alphabets   []string       `json:"alphabets"` // to cover, the small letters first
	Prompts     []string       `json:"prompts"`
	Chars       map[string]int `json:"chars"` // the examples of each
	Pairs       int            `json:"pairs"`
	CommonPairs int            `json:"commonPairs"`
}

func (a api) progress(r *http.Request) (any, error) {
	const promptCount = 8
	language, err := languageOf(r)
	if err != nil {
		return nil, err
	}
	lesson, err := a.store.Lesson(r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	brought, err := a.store.Brought(r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	p := progress{Brought: brought != nil, Chars: map[string]int{}}
	p.Alphabets = []string{language.Lower(), capitalsOf(language), prompts.Digits, prompts.Punctuation}
	var written []string
	for _, cut := range lesson.Cuts {
		p.LeftOut += len(strings.Fields(cut.Ink.Text))
		for _, word := range cut.Words {
			if lesson.Err == nil && !word.Doubtful {
				written = append(written, inkedText(word))
				p.Words++
			}
		}
	}
	p.LeftOut = max(0, p.LeftOut-p.Words)
	p.Pairs, p.CommonPairs = prompts.Cover(written).CommonPairs()
	if lesson.Hand != nil {
		for _, char := range lesson.Hand.LearnedCharacters() {
			p.Chars[char] = len(lesson.Hand.Examples(char))
			if brought != nil {
				written = append(written, strings.Repeat(char+" ", len(brought.Examples(char))))
			}
		}
	}
	p.Prompts = language.Next(written, promptCount)
	return p, nil
}

// languageOf returns the language that the user writes in.
func languageOf(r *http.Request) (prompts.Language, error) {
	return prompts.ParseLanguage(cmp.Or(r.URL.Query().Get("language"), prompts.LanguageNames()[0]))
}

func capitalsOf(language prompts.Language) string {
	var capitals []rune
	for _, char := range strings.ToUpper(language.Lower()) {
		if unicode.IsUpper(char) && !slices.Contains(capitals, char) { // Greek has two small sigmas
			capitals = append(capitals, char)
		}
	}
	return string(capitals)
}

// inkedText returns a word with spaces for its rejected letters.
func inkedText(word segment.Word) string {
	var text []rune
	for _, letter := range word.Letters {
		if len(letter.Body) == 0 {
			letter.Char = ' '
		}
		text = append(text, letter.Char)
	}
	return string(text)
}

func (a api) addSample(r *http.Request) (any, error) {
	ink, err := readJSON[samples.Ink](r)
	if err == nil {
		err = checkWritten(ink)
	}
	if err != nil {
		return nil, err
	}
	return a.undoable(a.store.ReviseSamples(r.PathValue("id"), func(all []samples.Ink) ([]samples.Ink, error) {
		all, _ = mergeSamples(all, ink)
		return all, nil
	}))
}

// checkWritten refuses ink from the pad that cannot be its text.
func checkWritten(ink samples.Ink) error {
	if err := workspace.CheckSample(ink); err != nil {
		return err
	}
	const dot = 6 // in the pad's unit, of which a small letter is 38 high
	lettered := strings.ContainsFunc(ink.Text, func(char rune) bool { return unicode.IsLetter(char) || unicode.IsDigit(char) })
	if box := ink.Bounds(); lettered && max(box.Width(), box.Height()) < dot {
		return errors.New("that is only a dot; write the word, or skip it")
	}
	return nil
}

// merged says what became of samples that were offered to a hand.
type merged struct {
	Added     int `json:"added"`
	Corrected int `json:"corrected"`
	Doubtful  int `json:"doubtful"` // of those two

	ids map[string]bool
}

// mergeSamples adds samples to a list. Ink that is there already takes its new transcript, and otherwise stays as it is.
func mergeSamples(all []samples.Ink, inks ...samples.Ink) ([]samples.Ink, merged) {
	places := map[string]int{}
	for i, ink := range all {
		places[workspace.SampleID(ink)] = i
	}
	m := merged{ids: map[string]bool{}}
	for _, ink := range inks {
		id := workspace.SampleID(ink)
		switch at, known := places[id]; {
		case !known:
			places[id], all = len(all), append(all, ink)
			m.Added++
		case all[at].Text != ink.Text:
			all[at] = ink
			m.Corrected++
		default:
			continue
		}
		m.ids[id] = true
	}
	return all, m
}
