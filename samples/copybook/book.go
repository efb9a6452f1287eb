package copybook

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/ductus/ductus/samples"
)

//go:embed forms
var files embed.FS

// book is one folder of drawings. It is read when first wanted, so Latin text never pays for the others.
type book struct {
	folder string
	once   sync.Once
	read   contents
}

var (
	latin       = &book{folder: "latin"}
	cyrillic    = &book{folder: "cyrillic"}
	greek       = &book{folder: "greek"}
	symbols     = &book{folder: "symbols"}
	running     = &book{folder: "running"}
	calligraphy = &book{folder: "calligraphy"}
)

// contents is a book's text, by the first word of each line: a character, a piece's name, or "accent".
type contents struct {
	lines map[string][]string
	chars map[rune]*entry
}

// entry holds a character's forms once they are parsed.
type entry struct {
	full, small         sync.Once
	forms, smallCapital []Form
}

func bookOf(char rune) *book {
	switch {
	case latin.index().chars[char] != nil:
		return latin
	case unicode.Is(unicode.Cyrillic, char):
		return cyrillic
	case unicode.Is(unicode.Greek, char):
		return greek
	}
	return symbols
}

func (b *book) index() *contents {
	b.once.Do(func() {
		b.read = contents{map[string][]string{}, map[rune]*entry{}}
		for _, name := range must(fs.Glob(files, "forms/"+b.folder+"/*.txt")) {
			for line := range strings.Lines(string(must(files.ReadFile(name)))) {
				if key, rest, ok := strings.Cut(line, " "); ok && key != "//" {
					b.read.lines[key] = append(b.read.lines[key], rest)
				}
			}
		}
		for key := range b.read.lines {
			if char, size := utf8.DecodeRuneInString(key); size == len(key) {
				b.read.chars[char] = &entry{}
			}
		}
	})
	return &b.read
}

func (b *book) forms(char rune) []Form {
	e := b.index().chars[char]
	if e == nil {
		return nil
	}
	e.full.Do(func() { e.forms = b.parse(char, fullSize) })
	return e.forms
}

func (b *book) smallCapitals(capital rune) []Form {
	e := b.index().chars[capital]
	if e == nil {
		return nil
	}
	e.small.Do(func() {
		e.smallCapital = slices.DeleteFunc(b.parse(capital, smallCapital), func(f Form) bool { return f.Script&Print == 0 })
		for i := range e.smallCapital {
			e.smallCapital[i].Char, e.smallCapital[i].Twin = unicode.ToLower(capital), 0
		}
	})
	return e.smallCapital
}

func (b *book) parse(char rune, size samples.Point) []Form {
	var forms []Form
	for _, line := range b.index().lines[string(char)] {
		forms = append(forms, must(b.parseLine(char, line, size))...)
	}
	return forms
}

// must unwraps a result made from the embedded data, all of which the tests read.
func must[T any](value T, err error) T {
	if err != nil {
		panic(fmt.Sprintf("copybook: %v", err))
	}
	return value
}
