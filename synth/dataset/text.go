package dataset

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	_ "embed"
	"fmt"
	"io"
	"math"
	"os"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/limited"
	"github.com/ductus/ductus/internal/textfile"
	"github.com/ductus/ductus/model"
)

// maxTextBytes bounds the text file, which is held in memory.
const maxTextBytes = 256 << 20

//go:embed builtin.txt
var builtinText string

var builtinLines = sync.OnceValue(func() []string { return strings.FieldsFunc(builtinText, isLineBreak) })

// Skipped counts the words or lines of the text that are left out.
type Skipped struct {
	Undrawable int    `json:"undrawable"`
	TooLong    int    `json:"too_long"`
	Chars      string `json:"chars,omitempty"` // the first few characters that no hand can draw
	Lines      string `json:"lines,omitempty"` // the first few lines of the file that lose text, as "3, 17, 20"
}

// String explains the counts, and is empty when nothing is skipped.
func (s Skipped) String() string {
	var reasons []string
	if s.Undrawable > 0 {
		reasons = append(reasons, fmt.Sprintf("%d with characters that no hand can draw, such as %q", s.Undrawable, s.Chars))
	}
	if strings.ContainsRune(s.Chars, utf8.RuneError) {
		reasons[0] += " (the file is not UTF-8; save it as UTF-8)"
	}
	if s.TooLong > 0 {
		reasons = append(reasons, fmt.Sprintf("%d with a word longer than a line may be", s.TooLong))
	}
	if s.Lines == "" {
		return strings.Join(reasons, ", and ")
	}
	return strings.Join(reasons, ", and ") + "; see line " + s.Lines
}

// corpus is the usable words or lines of a text, end to end.
type corpus struct {
	text         strings.Builder
	ends         []uint32
	stride       int // coprime to the number of entries, so that stepping by it visits each once
	sum          string
	skipped      Skipped
	skippedLines int
}

func readCorpus(recipe *Recipe, hands []*model.Hand) (*corpus, error) {
	c := &corpus{}
	alphabet := alphabet{hands: hands}
	if len(recipe.Sources) > 0 && recipe.Sources[textSource] == 0 {
		if recipe.Text != "" {
			return nil, fmt.Errorf("%s would go unused; give the source %q a weight too", recipe.Text, textSource)
		}
		return c, nil
	}
	text, err := readText(recipe.Text)
	if err != nil {
		return nil, err
	}
	if recipe.Lines != nil {
		text = strings.Join(recipe.Lines, "\n")
	}
	c.text.Grow(len(text))
	expected := strings.Count(text, "\n") + 1
	if recipe.Unit == Word {
		expected += strings.Count(text, " ")
	}
	c.ends = make([]uint32, 0, expected) // growing it by steps would double the memory that a large text takes
	number := 0
	for line := range strings.Lines(text) {
		number++
		c.addLine(line, number, recipe, &alphabet)
	}
	if len(c.ends) == 0 {
		return nil, fmt.Errorf("%s has no text to write (%s); give other text", cmp.Or(recipe.Text, "the recipe"), cmp.Or(c.skipped.String(), "it is blank"))
	}
	for c.stride = int(float64(len(c.ends)) / math.Phi); gcd(c.stride, len(c.ends)) != 1; {
		c.stride++
	}
	sum := sha256.New()
	_, _ = io.CopyN(sum, strings.NewReader(text), int64(len(text))) // in pieces, to spare a second copy in memory
	c.sum = fmt.Sprintf("%x", sum.Sum(nil))
	return c, nil
}

func readText(path string) (string, error) {
	if path == "" {
		return builtinText, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return "", fmt.Errorf("cannot read the text: %w", err)
	}
	defer file.Close()
	text, err := limited.Read(textfile.NewReader(file), maxTextBytes, "take a part of it")
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	if bytes.Contains(text, []byte{0}) {
		return "", fmt.Errorf("%s is not plain text; save it as UTF-8 text", path)
	}
	return string(text), nil
}

func isLineBreak(char rune) bool {
	return '\n' <= char && char <= '\r' || char == '\u0085' || char == '\u2028' || char == '\u2029'
}

// tidy makes text say just what a picture of it shows: single spaces, composed accents and no invisible marks.
func tidy(text string) string {
	text = strings.TrimSpace(text)
	if !strings.ContainsFunc(text, func(c rune) bool { return c < ' ' || c > '~' }) && !strings.Contains(text, "  ") {
		return text
	}
	var visible strings.Builder
	for word := range strings.FieldsSeq(text) {
		word = strings.Map(func(c rune) rune {
			if unicode.In(c, unicode.Cf, unicode.Variation_Selector) {
				return -1
			}
			return c
		}, word)
		if word != "" && visible.Len() > 0 {
			visible.WriteByte(' ')
		}
		visible.WriteString(word)
	}
	return norm.NFC.String(visible.String())
}

// breakLine takes from tidy text as many words as fit in maxChars, and at least one.
func breakLine(text string, maxChars int) (line, rest string) {
	space, count := -1, 0
	for at, char := range text {
		if char == ' ' {
			space = at
		}
		if count++; count > maxChars && space >= 0 {
			return text[:space], text[space+1:]
		}
	}
	return text, ""
}

// addLine takes the words of a line, or the line in pieces that are short enough, and notes its number if any is skipped.
func (c *corpus) addLine(line string, number int, recipe *Recipe, alphabet *alphabet) {
	const linesShown = 10
	isSeparator, before := isLineBreak, c.skipped
	if recipe.Unit == Word {
		isSeparator = unicode.IsSpace
	}
	for piece := range strings.FieldsFuncSeq(line, isSeparator) {
		for rest := tidy(piece); rest != ""; {
			var entry string
			entry, rest = breakLine(rest, recipe.MaxChars)
			c.add(entry, recipe.MaxChars, alphabet)
		}
	}
	if c.skipped == before {
		return
	}
	switch c.skippedLines++; {
	case c.skippedLines == 1:
		c.skipped.Lines = strconv.Itoa(number)
	case c.skippedLines <= linesShown:
		c.skipped.Lines += ", " + strconv.Itoa(number)
	case c.skippedLines == linesShown+1:
		c.skipped.Lines += " and more"
	}
}

func (c *corpus) add(entry string, maxChars int, alphabet *alphabet) {
	const charsShown = 12
	if len(entry) > maxChars && utf8.RuneCountInString(entry) > maxChars {
		c.skipped.TooLong++
	} else if char, ok := alphabet.covers(entry); !ok {
		c.skipped.Undrawable++
		if utf8.RuneCountInString(c.skipped.Chars) < charsShown && !strings.ContainsRune(c.skipped.Chars, char) {
			c.skipped.Chars += string(char)
		}
	} else {
		c.text.WriteString(entry)
		c.ends = append(c.ends, uint32(c.text.Len()))
	}
}

// place returns the entry for a sample. Each pass over the text uses every entry once, in a scattered order.
func (c *corpus) place(seed uint64, part *split, index int) int {
	count := len(c.ends)
	start := chance.Derive(seed, textStream, part.key, uint64(index/count)) % uint64(count)
	return (int(start) + index%count*c.stride) % count
}

// entry returns a word or line. Places wrap around.
func (c *corpus) entry(place int) string {
	start := uint32(0)
	if place %= len(c.ends); place > 0 {
		start = c.ends[place-1]
	}
	return c.text.String()[start:c.ends[place]]
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
