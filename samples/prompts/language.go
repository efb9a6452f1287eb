package prompts

import (
	"embed"
	"strings"

	"github.com/ductus/ductus/internal/choice"
)

// Language is what to write in order to teach a hand one alphabet. The zero value is English.
type Language int

// english has a list of words of its own. The others take theirs from their page.
const english Language = 0

//go:embed pages
var pages embed.FS

// LanguageNames lists the languages that have prompts, in the order of their values.
func LanguageNames() []string {
	return []string{"english", "russian", "ukrainian", "belarusian", "bulgarian", "serbian", "greek"}
}

// ParseLanguage returns the language that has the name.
func ParseLanguage(name string) (Language, error) {
	return choice.Parse[Language]("language", name, LanguageNames())
}

func (l Language) String() string { return LanguageNames()[l] }

// Lower returns the language's small letters.
func (l Language) Lower() string {
	return [...]string{
		Lower,
		"абвгдеёжзийклмнопрстуфхцчшщъыьэюя",
		"абвгґдеєжзиіїйклмнопрстуфхцчшщьюя",
		"абвгдеёжзійклмнопрстуўфхцчшыьэюя",
		"абвгдежзийклмнопрстуфхцчшщъьюя",
		"абвгдђежзијклљмнњопрстћуфхцчџш",
		"αβγδεζηθικλμνξοπρσςτυφχψω",
	}[l]
}

// Page returns a text to copy, line for line. It has every small letter twice or more, every digit, and the usual capitals.
func (l Language) Page() string {
	if l == english {
		return Page
	}
	text, _ := pages.ReadFile("pages/" + l.String() + ".txt") // the tests read each
	return string(text)
}

func (l Language) words() []string {
	if l == english {
		return strings.Fields(wordList)
	}
	return strings.Fields(l.Page())
}

// opening returns the prompts that come first whatever else would teach more: for a good hand from ten, they hold
// every digit, and in English every small letter and the commonest capitals too.
func (l Language) opening() []string {
	if l == english {
		return strings.Fields("Thanks antique Subject 13579 removed Halfway expert 24680 Dozing Monday,")
	}
	return []string{"13579", "24680"}
}
