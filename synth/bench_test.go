package synth

import (
	"strings"
	"testing"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/model"
)

const prose = `When the ferry finally left the harbour, a dozen gulls followed it past the quiet lighthouse.
Nobody on board expected rain, yet every bench was soaked before we had crossed the bay. My uncle
just laughed, opened his huge black umbrella, and began to explain why sixty years of weather had
taught him never to trust a bright morning. We drank our coffee, watched the cliffs go grey, and
promised each other that next summer we would take the train, which none of us really believed.`

func benchmarkWords(b *testing.B, hand *model.Hand, timed bool) {
	words, writer, rng := strings.Fields(prose), NewWriter(hand), chance.New(1)
	for i := 0; b.Loop(); i++ {
		word, err := writer.Word(words[i%len(words)], rng)
		if err != nil {
			b.Fatal(err)
		}
		if timed {
			writer.Time(word.Ink)
		}
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "words/s")
}

func BenchmarkWriteBundled(b *testing.B) { benchmarkWords(b, model.Bundled(model.DefaultName), false) }

func BenchmarkWriteBundledTimed(b *testing.B) {
	benchmarkWords(b, model.Bundled(model.DefaultName), true)
}
