package studio

import (
	"slices"
	"testing"

	"github.com/ductus/ductus/cmd/internal/browsertest"
)

const paragraph = "Thank you for the lovely parcel, which came on Tuesday. The quince jelly is already half gone, and the " +
	"book has kept me up far too late every night since. Come and see us in June, when the garden is at its best " +
	"and the evenings are long enough to walk down to the river and back before supper."

func BenchmarkPreview(b *testing.B) {
	c := newClient(b)
	c.add(promptedWords(200)...)
	c.review()
	for _, hand := range []string{"clara", "my:Ann", "my:Ann+iris"} {
		b.Run(hand, func(b *testing.B) {
			l := letter{Text: paragraph, Hand: hand, Settings: map[string]string{"page": "a5", "pen": "fountain"}}
			for b.Loop() {
				c.send("POST", "preview", l)
			}
		})
	}
}

// BenchmarkNextWord is what follows the 200th word: saving it, choosing a prompt, and learning the hand again.
func BenchmarkNextWord(b *testing.B) {
	c, words := newClient(b), promptedWords(200)
	c.add(words...)
	for name, path := range map[string]string{"prompt": "hands/Ann", "learning": "hands/Ann/cuts"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				c.send("POST", "hands/Ann/samples", words[0])
				c.send("GET", path, nil)
			}
		})
	}
}

// BenchmarkTyping times a keystroke at the end of a paragraph until Chromium has painted the new page.
func BenchmarkTyping(b *testing.B) {
	v := visit(b)
	v.upload("#ink-files", "words.jsonl", jsonLines(promptedWords(200)...))
	v.WaitFor("#growing")
	v.Click("#go-write")
	v.WaitFor("#sheet")
	v.redrawn(func() { v.Fill("#text", paragraph) })
	var delays []float64
	for b.Loop() {
		delays = append(delays, browsertest.Eval[float64](v.Page, `new Promise((resolve) => {
			const start = performance.now(), painted = () => setTimeout(() => resolve(performance.now() - start));
			document.querySelector("#sheet-picture").addEventListener("load", () => requestAnimationFrame(painted), {once: true});
			document.execCommand(document.activeElement.value.endsWith("e") ? "delete" : "insertText", false, "e");
		})`))
	}
	slices.Sort(delays)
	b.ReportMetric(delays[len(delays)/2], "median-ms")
	b.ReportMetric(delays[len(delays)*95/100], "p95-ms")
}
