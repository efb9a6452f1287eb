// Package filename makes file names from users' text.
package filename

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// reserved matches Windows' device names, and names that another file's later pages could have.
var reserved = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)$|_page\d+$`)
})

// Namer gives out file names that are safe on every system, and distinct even where case is ignored.
type Namer map[string]int

// For returns a name without an extension, made from text or, failing that, the fallback.
func (uses Namer) For(text, fallback string) string {
	const longest = 50 // characters, of up to 4 bytes; file systems allow 255
	words := strings.FieldsFunc(norm.NFC.String(text), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) && r != '_'
	})
	runes := []rune(strings.Join(words, "-"))
	base := cmp.Or(string(runes[:min(len(runes), longest)]), fallback)
	if reserved().MatchString(base) {
		base += "_"
	}
	fold := cases.Fold().String
	name := base
	for uses[fold(name)] > 0 {
		uses[fold(base)]++
		name = fmt.Sprintf("%s-%d", base, uses[fold(base)])
	}
	uses[fold(name)] = 1
	return name
}

var laterPage = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`_page\d{3,}(\.[^.]*)?$`) })

// FirstPage returns note.png for a later page such as note_page002.png, and any other name as it is.
func FirstPage(name string) string { return laterPage().ReplaceAllString(name, "$1") }
