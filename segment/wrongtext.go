package segment

import "github.com/ductus/ductus/internal/number"

// allWrong reports whether every transcript seems wrong, as when a list is out by one line. No word then stands out
// from the others, but the whole set fits the copybook badly, and adapting finds no script codes that its letters share.
func allWrong(lines []*line, copybookCost float64) bool {
	const (
		mostMisfit = 4.25 // real writers give up to 3.8 and wrong texts from 4.3; refusing an odd hand is the worse mistake
		slack      = 50   // letters; a few have little to adapt to
	)
	codes := measureLetters(lines, codeUnlikeness)
	return copybookCost+number.Median(codes, 0) > mostMisfit+slack/float64(len(codes))
}

// measureLetters measures the small letters within words, which vary least between writers.
func measureLetters(lines []*line, measure func(*line, *letter) float64) (values []float64) {
	for _, l := range lines {
		for _, w := range l.words {
			for k := range w.letters {
				if c := &w.letters[k]; c.form != nil && !c.character.varied && !c.character.unknown && len(w.letters) > 1 && !l.locked {
					values = append(values, measure(l, c))
				}
			}
		}
	}
	return values
}

func frameCost(_ *line, c *letter) float64 { return c.cost / float64(c.end-c.start+lengthSlack) }

func codeUnlikeness(l *line, c *letter) float64 {
	return float64(c.character.unlikeness(c.code, l.fold))
}

// doubtAll marks every word that is not locked as mistranscribed.
func doubtAll(lines []*line) {
	for _, l := range lines {
		for i := range l.words {
			if w := &l.words[i]; !l.locked {
				w.fit = min(w.fit, doubtfulFit)
				w.doubtful = true
			}
		}
	}
}

// doubtNone takes every word to say what its text says.
func doubtNone(lines []*line) {
	for _, l := range lines {
		for i := range l.words {
			l.words[i].doubtful = false
		}
	}
}
