package dataset

import (
	"errors"
	"math/rand/v2"
	"strings"

	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth/page"
)

// The blocks of a page.
const (
	headingBlock = "heading"
	bodyBlock    = "body"
	noteBlock    = "note"
)

func between(rng *rand.Rand, low, high float64) float64 { return low + (high-low)*rng.Float64() }

// pageWriter writes one A4 page, in millimetres.
type pageWriter struct {
	*worker
	*writing
	rng     *rand.Rand
	xHeight float64
	margins page.Margins
}

// writePage fills or nearly fills a sheet with running text, in pixels. It may have a heading, margin notes and corrections.
func (w *worker) writePage(at turn) (*writing, error) {
	rng := at.inkChance
	first, place, err := w.chooseText(at.part, at.index, rng)
	if err != nil {
		return nil, err
	}
	p := pageWriter{worker: w, writing: &writing{}, rng: rng, xHeight: between(rng, 2, 3.2)}
	p.margins = page.Margins{Top: between(rng, 14, 30), Right: between(rng, 10, 24), Bottom: between(rng, 12, 28), Left: between(rng, 12, 30)}
	p.Ink = samples.Ink{Writer: w.writer.Hand().Name, Synthetic: true}
	notes := max(0, rng.IntN(7)-3)
	if notes > 0 {
		p.margins.Left = between(rng, 32, 44)
	}
	if rng.IntN(2) == 0 {
		p.writeHeading()
	}
	if err := p.writeBody(w.runningText(first, place, 700+rng.IntN(1500), rng)); err != nil {
		return nil, err
	}
	for i := range notes {
		p.writeNote((float64(i) + between(rng, 0.1, 0.5)) / float64(notes))
	}
	p.paper = samples.Point{X: page.A4.Width, Y: page.A4.Height}.Scale(1 / p.xHeight)
	p.transform(samples.Scaling(1/p.xHeight, 1/p.xHeight))
	w.place(p.writing, at)
	return p.writing, nil
}

// runningText runs lines of the text on from a place in it, in paragraphs, until there are about so many bytes.
func (w *worker) runningText(first string, place, wanted int, rng *rand.Rand) string {
	const paragraphChars = 350
	var text strings.Builder
	text.WriteString(first)
	for tries := 0; text.Len() < wanted && tries < wanted; tries++ {
		next := w.set.generated(rng)
		if next == "" {
			place++
			next = w.set.corpus.entry(place)
		}
		if !canWrite(w.writer.Hand(), next) {
			continue
		}
		separator := " "
		if rng.IntN(paragraphChars) < len(next) {
			separator = "\n"
		}
		text.WriteString(separator + next)
	}
	return text.String()
}

// writeLoose writes one line apart from the body, in x-heights, and has arrange say where ink with its bounds goes.
func (p *pageWriter) writeLoose(block, text string, arrange func(bounds samples.Box) samples.Affine) (ends samples.Path) {
	ink, err := p.writer.Line(text, p.rng)
	if err != nil || len(ink.Strokes) == 0 { // the body has text enough
		return nil
	}
	place := arrange(ink.Bounds())
	ends = p.writer.Baseline()
	ink.Transform(place)
	ends.Transform(place)
	p.addWord(text, ink.Strokes, 0)
	p.endLine(block, ends, p.xHeight)
	p.Ink.Strokes = append(p.Ink.Strokes, ink.Strokes...)
	return ends
}

// writeHeading writes a few large words at the top margin, and moves the margin down past them.
func (p *pageWriter) writeHeading() {
	room := page.A4.Width - p.margins.Left - p.margins.Right
	size := p.xHeight * between(p.rng, 1.15, 1.6)
	ends := p.writeLoose(headingBlock, p.set.phrase(p.rng, 12+p.rng.IntN(20)), func(bounds samples.Box) samples.Affine {
		size = min(size, room/bounds.Width())
		indent := float64(p.rng.IntN(2)) * (room - size*bounds.Width()) / 2
		corner := samples.Point{X: p.margins.Left + indent, Y: p.margins.Top - 4}
		p.margins.Top = corner.Y + size*(bounds.Height()+between(p.rng, 1, 2.5))
		return samples.Translation(bounds.Min.Scale(-1)).Then(samples.Scaling(size, size)).Then(samples.Translation(corner))
	})
	if ends != nil && p.rng.IntN(2) == 0 {
		box := ends.Bounds()
		y := box.Max.Y + 0.4*size
		p.Ink.Strokes = append(p.Ink.Strokes, freehand(samples.Point{X: box.Min.X, Y: y}, samples.Point{X: box.Max.X, Y: y}, size, 0, p.rng))
	}
}

// writeNote writes a few short lines, small and askew, in the left margin, a share of the way down the page.
func (p *pageWriter) writeNote(share float64) {
	const edge, lineChars, mostLines = 4, 9, 3
	room := p.margins.Left - 2*edge
	style := p.writer.Hand().Style
	top := samples.Point{X: edge, Y: p.margins.Top + share*(page.A4.Height-p.margins.Top-p.margins.Bottom-20)}
	tilt := samples.Rotation(between(p.rng, -0.22, 0.06))
	rest := p.set.phrase(p.rng, 22)
	for i := 0; i < mostLines && rest != ""; i++ {
		var text string
		text, rest = breakLine(rest, lineChars)
		p.writeLoose(noteBlock, text, func(bounds samples.Box) samples.Affine {
			size := 0.75 * p.xHeight
			down := samples.Point{Y: float64(i) * size * (style.Ascender + style.Descender)}
			size = min(size, room/bounds.Width())
			return samples.Translation(samples.Point{X: -bounds.Min.X}).Then(samples.Scaling(size, size)).
				Then(tilt).Then(samples.Translation(top.Add(down)))
		})
	}
}

// slip is a mistake in a page's body.
type slip int

const (
	noSlip    slip = iota
	struckOut      // a false start, which the right word follows
	replaced       // a word that is written small above its false start
)

// withSlips returns text with false starts in it, and the slip of each of its words.
func withSlips(text string, rate float64, rng *rand.Rand) (string, []slip) {
	var slipped strings.Builder
	var slips []slip
	for paragraph := range strings.Lines(text) {
		for word := range strings.FieldsSeq(paragraph) {
			mistake := noSlip
			switch draw := rng.Float64() / rate; {
			case len(word) < 3 || draw >= 1:
			case draw < 0.6:
				slipped.WriteString(misspelt(word, rng) + " ")
				slips = append(slips, struckOut)
			default:
				mistake = replaced
			}
			slipped.WriteString(word + " ")
			slips = append(slips, mistake)
		}
		slipped.WriteString("\n")
	}
	return slipped.String(), slips
}

func (p *pageWriter) writeBody(text string) error {
	hand := p.writer.Hand()
	slipped, slips := withSlips(text, max(1e-9, between(p.rng, -0.015, 0.03)), p.rng)
	if !canWrite(hand, slipped) { // a false start has split a character
		slipped, slips = text, nil
	}
	document, err := page.New(hand, slipped, page.Options{
		Size: page.A4, Margins: &p.margins, XHeight: p.xHeight, Seed: p.rng.Uint64(),
		Indent: max(0, between(p.rng, -10, 15)), Steadiness: between(p.rng, -0.5, 0.7),
	})
	if err != nil {
		return err
	}
	for first, err := range document.Pages() {
		if err == nil {
			p.takeBody(first, slips)
		}
		return err
	}
	return errors.New("the text made no page")
}

// takeBody adds a sheet's words, and the marks of their slips, in the order that they were written.
func (p *pageWriter) takeBody(sheet *page.Page, slips []slip) {
	heaviness := p.rng.Float64() // a writer cancels every word alike
	for _, line := range sheet.Lines {
		var ends samples.Path
		for _, word := range line.Words {
			ink := samples.Ink{Strokes: sheet.Ink.Strokes[word.Strokes[0]:word.Strokes[1]]}
			baseline := samples.Path(word.Baseline[:])
			mistake := noSlip
			if word.Index < len(slips) {
				mistake = slips[word.Index]
			}
			if mistake == struckOut {
				p.cancel(ink, baseline, heaviness)
				continue
			}
			if mistake == replaced {
				p.replace(word, ink, heaviness)
			}
			p.addWord(word.Text, ink.Strokes, word.Start-sheet.Start)
			p.Ink.Strokes = append(p.Ink.Strokes, ink.Strokes...)
			ends = append(ends, baseline...)
		}
		p.endLine(bodyBlock, ends, p.xHeight)
		p.Rules = append(p.Rules, samples.Path{{X: -sheet.Width, Y: line.Baseline}, {X: 2 * sheet.Width, Y: line.Baseline}})
	}
}

func (p *pageWriter) cancel(word samples.Ink, baseline samples.Path, heaviness float64) {
	for _, stroke := range word.Strokes {
		stroke.Char = nil
		p.Ink.Strokes = append(p.Ink.Strokes, stroke)
	}
	p.Ink.Strokes = append(p.Ink.Strokes, strikeOut(baseline[0], baseline[1], p.xHeight, heaviness, p.rng)...)
}

// replace puts a false start in a word's place, and moves the word's ink above it.
func (p *pageWriter) replace(word page.Word, ink samples.Ink, heaviness float64) {
	const shrink, rise = 0.75, 1.9
	wrong := p.falseStart(word.Text, heaviness, p.rng)
	if wrong.Strokes == nil {
		return
	}
	box, left := wrong.Bounds(), word.Baseline[0]
	width := min(p.xHeight, word.Box.Width()/box.Width())
	wrong.Transform(samples.Translation(samples.Point{X: -box.Min.X}).Then(samples.Scaling(width, p.xHeight)).Then(samples.Translation(left)))
	p.Ink.Strokes = append(p.Ink.Strokes, wrong.Strokes...)
	above := left.Add(samples.Point{Y: -rise * p.xHeight})
	ink.Transform(samples.Translation(left.Scale(-1)).Then(samples.Scaling(shrink, shrink)).Then(samples.Translation(above)))
}
