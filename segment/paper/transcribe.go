package paper

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/prompts"
	"github.com/ductus/ductus/segment/internal/align"
	"github.com/ductus/ductus/segment/internal/rows"
)

// Transcribe finds anew the lines of pages from Decode, and gives each its words. The text may follow the written
// lines or run on, and one text serves all the pages. An empty text stands for that of the prompt sheet.
func Transcribe(pages []*Page, text string) {
	t := newTranscript(text)
	for _, page := range pages {
		t.giveWords(page)
	}
	t.noteMissing()
}

// transcript is a text that is being shared out among pages.
type transcript struct {
	words   []align.Word
	pages   []*Page // on which each word was found
	next    int     // the word after the last one found
	prompts bool    // none was given
	err     error
}

func newTranscript(text string) *transcript {
	t := &transcript{prompts: strings.TrimSpace(text) == "", err: checkText(text)}
	t.words = align.Words(text)
	if t.prompts { // the sheets of all languages, each of which counts its lines from 1
		for language := range prompts.LanguageNames() {
			t.words = append(t.words, align.Words(prompts.Language(language).Page())...)
		}
	}
	t.pages = make([]*Page, len(t.words))
	return t
}

func checkText(text string) error {
	if strings.ContainsAny(text, "\x00\ufffd") {
		return errors.New("its transcript is not UTF-8 text; save that again as plain text in UTF-8")
	}
	return nil
}

// reading is one way up of a page, and how well the text fits it.
type reading struct {
	rows  *rows.Page
	lines []*rows.Line
	match *align.Match
}

// giveWords fills in a page's lines, notes and error.
func (t *transcript) giveWords(p *Page) {
	if p.sheet == nil || p.sheet.Ink == nil {
		return
	}
	p.Lines, p.Notes, p.Err = nil, nil, nil
	best, likeliest := t.read(p)
	var said []align.Line
	if best.match.Plausible() && t.err == nil {
		said = best.match.Lines()
	} else {
		best = likeliest
		said = t.lineForLine(len(best.lines))
	}
	p.rows, p.unsure = best.rows, !best.match.Certain() && said != nil
	p.cause = p.suspicion(ErrWrongText)
	if p.Err = p.unfitness(); p.Err != nil {
		said = nil
	} else if said == nil {
		p.Err = t.refusal(p, len(best.lines))
	}
	if p.sheet.Prompts && said != nil && said[0].Text == "" { // the sheet's heading, too blurred to be known as print
		said, best.lines = said[1:], best.lines[1:]
	}
	for i, ink := range best.lines {
		if said == nil {
			p.Lines = append(p.Lines, p.newLine(ink, p.lineSource(i)))
			continue
		}
		line := p.newLine(said[i].EraseStrays(ink), p.lineSource(i))
		switch {
		case ink.CutOff:
			p.Notes = append(p.Notes, line.Source+": the edge cuts it off")
		case said[i].Text == "":
			p.Notes = append(p.Notes, line.Source+": none of the transcript is in it")
		default:
			if line.Text = said[i].Text; len(said[i].Strays) > 0 {
				p.Notes = append(p.Notes, line.Source+": some of its writing is crossed out, or is not in the transcript")
			}
		}
		for _, word := range said[i].Words {
			t.pages[word], t.next = p, word+1
		}
		p.Lines = append(p.Lines, line)
	}
}

// read tries the page each way up, as it is typed and in block capitals, until the text is certain to fit.
// It returns the best reading, and the first, which is the likeliest if the text fits none.
func (t *transcript) read(p *Page) (best, first reading) {
	turns := []int{0, 2, 1, 3}
	if p.sheet.Sideways() {
		turns = []int{1, 3, 0, 2}
	}
	for i, turn := range turns {
		if i == 2 && best.match.Plausible() {
			break
		}
		r := reading{rows: rows.Find(p.sheet.Turned(turn))}
		r.lines = r.rows.Lines()
		ink := align.Measure(r.lines)
		for _, capitals := range []bool{false, true} {
			if r.match = t.search(ink, capitals); best.match == nil || r.match.Gain > best.match.Gain {
				best = r
			}
			if i == 0 {
				first = r
			}
			if best.match.Certain() {
				return best, first
			}
		}
	}
	return best, first
}

// search tries the text from a little before where the last page ended, and then the rest of it, a stretch at a time.
func (t *transcript) search(ink *align.Ink, capitals bool) *align.Match {
	const overlap = 20                               // words
	mostStretches := 20_000 / (ink.Letters() + 1000) // which bounds the time for a text that fits nowhere
	start := max(0, t.next-overlap)
	best := align.Try(ink, t.words, start, capitals)
	if start == 0 && best.Tried() == len(t.words) {
		return best
	}
	for from, tries := 0, 0; !best.Certain() && tries < mostStretches; tries++ {
		match := align.Try(ink, t.words, from, capitals)
		if match.Gain > best.Gain {
			best = match
		}
		if from+match.Tried() == len(t.words) || match.Tried() == 0 {
			break
		}
		from += (match.Tried() + 1) / 2
	}
	return best
}

// lineForLine gives each line a typed line, if there are as many of each. It serves where the alignment has too little
// to go on: a few words, or a script that the copybook lacks. Tracing will tell if they are wrong.
func (t *transcript) lineForLine(count int) (lines []align.Line) {
	for i, word := range t.words {
		if i == 0 || word.Line != t.words[i-1].Line {
			lines = append(lines, align.Line{})
		}
		line := &lines[len(lines)-1]
		line.Text, line.Words = strings.TrimSpace(line.Text+" "+word.Text), append(line.Words, i)
	}
	if len(lines) != count || t.prompts || t.err != nil {
		return nil
	}
	return lines
}

// refusal says why none of the text was found on a page.
func (t *transcript) refusal(p *Page, lines int) error {
	switch {
	case t.err != nil:
		return t.err
	case lines == 0:
		return ErrBlank
	case t.prompts && p.sheet.Prompts:
		return errors.New("the prompt sheet is not filled in; copy each printed line onto the rule beneath it")
	case t.prompts:
		return p.suspicion(ErrNoText)
	}
	return p.suspicion(ErrWrongText)
}

// noteMissing names each run of words that was not found, on the page of the nearest word that was.
func (t *transcript) noteMissing() {
	for from, to := 0, 1; to <= len(t.words); to++ {
		if to == len(t.words) || t.words[to].Line < t.words[to-1].Line {
			noteMissing(t.words[from:to], t.pages[from:to])
			from = to
		}
	}
}

// noteMissing says nothing of a text none of whose words were found: it is another sheet's, or its pages have an Err.
func noteMissing(words []align.Word, pages []*Page) {
	const longestQuoted = 8 // words
	for from := 0; from < len(words); from++ {
		to := from
		var run []string
		for ; to < len(words) && pages[to] == nil; to++ {
			run = append(run, words[to].Text)
		}
		if len(run) == len(words) {
			return
		}
		if len(run) == 0 {
			continue
		}
		quoted := fmt.Sprintf("%q", strings.Join(run, " "))
		if len(run) > longestQuoted {
			quoted = fmt.Sprintf("the %d words from %q to %q", len(run), strings.Join(run[:3], " "), strings.Join(run[len(run)-3:], " "))
		}
		page := pages[min(to, len(words)-1)]
		if from > 0 {
			page = pages[from-1]
		}
		page.Notes = append(page.Notes, fmt.Sprintf("%s: %s, typed in line %d, could not be found", page.Name, quoted, words[from].Line))
		from = to
	}
}

// The limits within which writing can be traced, and the narrower ones outside which a failure is put down to the picture.
const (
	leastXHeight, doubtfulXHeight = 6.5, 9.0   // pixels of the picture
	widestPen, doubtfulPen        = 0.55, 0.38 // x-heights, as blur widens it
)

// unfitness returns why a page's writing cannot be traced, or nil.
func (p *Page) unfitness() error { return p.judge(leastXHeight, widestPen, nil) }

// suspicion returns the likeliest reason that a page's writing does not fit its text.
func (p *Page) suspicion(otherwise error) error {
	return p.judge(doubtfulXHeight, doubtfulPen, otherwise)
}

func (p *Page) judge(xHeight, pen float64, otherwise error) error {
	if p.rows == nil || p.rows.Empty() {
		return otherwise
	}
	middle := p.rows.Outline.Bounds().Centre()
	zoom := p.rows.ToPicture.Apply(middle).Distance(p.rows.ToPicture.Apply(middle.Add(samples.Point{X: 1, Y: 1}))) / math.Sqrt2
	switch {
	case p.rows.XHeight*zoom < xHeight:
		return ErrTooSmall
	case p.rows.Pen > pen*p.rows.XHeight && p.rows.XHeight*zoom < 1.5*doubtfulXHeight:
		return ErrTooSmall
	case p.rows.Pen > pen*p.rows.XHeight:
		return ErrBlurred
	}
	return otherwise
}
