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
	c.add("Ann", promptedWords(200)...)
	for name, hand := range map[string]string{"bundled": "clara", "own": c.own("Ann"), "blend": c.own("Ann") + "+iris"} {
		b.Run(name, func(b *testing.B) {
			l := letter{Text: paragraph, styledHand: styledHand{Hand: hand}, Settings: map[string]string{"page": "a5", "pen": "fountain"}}
			for b.Loop() {
				c.send("POST", "preview", l)
			}
		})
	}
}

// BenchmarkNextWord is what follows the 200th word: saving it, and then learning the hand again.
func BenchmarkNextWord(b *testing.B) {
	c, words := newClient(b), promptedWords(200)
	c.add("Ann", words...)
	hand := c.hand("Ann")
	b.Run("saving", func(b *testing.B) {
		for b.Loop() {
			c.send("POST", hand+"/samples", words[0])
		}
	})
	b.Run("learning", func(b *testing.B) {
		for b.Loop() {
			c.send("POST", hand+"/samples", words[0])
			c.send("GET", hand, nil)
		}
	})
}

// BenchmarkTyping times a keystroke at the end of a paragraph until Chromium has painted the new page.
func BenchmarkTyping(b *testing.B) {
	v := arrive(b)
	v.add(myHand, promptedWords(200)...)
	v.open("write")
	v.redrawn(func() { v.Fill("#text", paragraph) })
	var delays []float64
	for b.Loop() {
		delays = append(delays, browsertest.Eval[float64](v.Page, `new Promise((resolve) => {
			const start = performance.now(), painted = () => setTimeout(() => resolve(performance.now() - start));
			new MutationObserver((_, observer) => {
				observer.disconnect();
				requestAnimationFrame(painted);
			}).observe(document.querySelector("#sheet"), {childList: true});
			document.execCommand(document.activeElement.value.endsWith("e") ? "delete" : "insertText", false, "e");
		})`))
	}
	slices.Sort(delays)
	b.ReportMetric(delays[len(delays)/2], "median-ms")
	b.ReportMetric(delays[len(delays)*95/100], "p95-ms")
}
