package page

import (
	"bytes"
	"strings"
	"testing"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
)

const letter = `Thank you for the quince jelly, which arrived on Tuesday in perfect order and was gone by Friday.
The garden has run quite wild since you left: the beans are over the fence, and a family of wrens has taken the shed.
Do come in June, if the trains allow it. We shall walk to the lighthouse, count the boats, and eat far too much.`

// prose returns words of the letter in a random order, in paragraphs of 120.
func prose(count int) string {
	var text strings.Builder
	words, rng := strings.Fields(letter), chance.New(5)
	for i := 1; i <= count; i++ {
		text.WriteString(words[rng.IntN(len(words))])
		if i%120 == 0 {
			text.WriteByte('\n')
		} else {
			text.WriteByte(' ')
		}
	}
	return text.String()
}

func open(t testing.TB, name string) *model.Hand {
	t.Helper()
	hand, err := model.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	return hand
}

// inThreeHands runs a test in a cursive, a print and a virtual hand.
func inThreeHands(t *testing.T, test func(*testing.T, *model.Hand)) {
	for _, name := range []string{model.DefaultName, "peter", "random:7"} {
		t.Run(name, func(t *testing.T) { test(t, open(t, name)) })
	}
}

// set returns options from settings such as "page=a5".
func set(t testing.TB, settings ...string) (options Options) {
	t.Helper()
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		if err := options.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	return options
}

func document(t testing.TB, hand *model.Hand, text string, options Options) *Document {
	t.Helper()
	d, err := New(hand, text, options)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func layOut(t testing.TB, hand *model.Hand, text string, options Options) (pages []*Page) {
	t.Helper()
	for page, err := range document(t, hand, text, options).Pages() {
		if err != nil {
			t.Fatal(err)
		}
		pages = append(pages, page)
	}
	return pages
}

func wordsOf(pages ...*Page) (words []Word) {
	for _, page := range pages {
		for _, line := range page.Lines {
			words = append(words, line.Words...)
		}
	}
	return words
}

func file(t testing.TB, d *Document, format render.Format) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := d.Write(&out, format); err != nil {
		t.Fatalf("%v: %v", format, err)
	}
	return out.Bytes()
}
