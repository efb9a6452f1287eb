package studio

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth"
	"github.com/ductus/ductus/synth/page"
)

const (
	// ownPrefix marks the ID of one of the user's hands, where a bundled hand's name could stand.
	ownPrefix = "my:"
	// maxTextBytes is about 50 pages. A download is made in memory.
	maxTextBytes = 100_000
)

// styledHand is a hand's name, as model.Open takes it, with the user's sliders.
type styledHand struct {
	Hand     string         `json:"hand"`
	Controls model.Controls `json:"controls"`
	Versions []string       `json:"versions"` // of the user's hands in it, which tell one request from another
}

func (a api) openHand(s styledHand) (*model.Hand, error) {
	hand, err := model.OpenWith(s.Hand, func(name string) (*model.Hand, error) {
		if id, own := strings.CutPrefix(name, ownPrefix); own && !strings.Contains(id, "+") {
			return a.store.Hand(id)
		}
		return nil, nil
	})
	if err != nil {
		return nil, err
	}
	return hand.With(s.Controls)
}

// letter is everything that the Write view sets.
type letter struct {
	styledHand
	Text     string            `json:"text"`
	Earlier  wording           `json:"earlier"` // whose words keep their writing in Text
	Settings map[string]string `json:"settings"`
	Seed     uint64            `json:"seed"`
	Page     int               `json:"page"`  // to preview, from 0
	Caret    *int              `json:"caret"` // if set, the page to preview is the one with this code point
	Animated bool              `json:"animated"`
}

// wording is a text with what decides each word's writing.
type wording struct {
	Text  string         `json:"text"`
	Keys  []page.WordKey `json:"keys,omitempty"`
	Takes map[int]uint64 `json:"takes,omitempty"`
}

// composition is a letter that is ready to be written.
type composition struct {
	letter
	hand     *model.Hand
	wording  wording
	document *page.Document
}

func (a api) compose(r *http.Request) (composition, error) {
	l, err := readJSON[letter](r)
	if err != nil {
		return composition{}, err
	}
	return a.composeLetter(l)
}

func (a api) composeLetter(l letter) (c composition, err error) {
	if err := checkLength(l.Text); err != nil {
		return c, err
	}
	hand, err := a.openHand(l.styledHand)
	if err != nil {
		return c, err
	}
	options := page.Options{Seed: l.Seed, Keys: l.Earlier.Keys, Takes: l.Earlier.Takes}
	if err := applySettings(&options, l.Settings); err != nil {
		return c, err
	}
	if l.Earlier.Text != "" {
		options = options.Edited(l.Earlier.Text, l.Text)
	}
	document, err := page.New(hand, l.Text, options)
	return composition{l, hand, wording{l.Text, options.Keys, options.Takes}, document}, markUnwritable(err)
}

func checkLength(text string) error {
	if len(text) > maxTextBytes {
		return fmt.Errorf("the studio writes up to %d kB of text at once; give longer texts to ductus write", maxTextBytes/1000)
	}
	return nil
}

// applySettings leaves it to the page to name a wrong setting, by its label.
func applySettings(options *page.Options, settings map[string]string) error {
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		if err := options.Set(name, strings.TrimSpace(settings[name])); err != nil {
			return &refusal{"setting", strings.TrimPrefix(err.Error(), name+": "), name}
		}
	}
	return nil
}

// markUnwritable turns an error about characters into the refusal by which the page marks them.
func markUnwritable(err error) error {
	const mostNamed = 12
	unwritable, is := errors.AsType[*page.UnwritableError](err)
	if !is {
		return err
	}
	var chars []string
	for _, char := range unwritable.Chars {
		chars = append(chars, char.Text)
	}
	slices.Sort(chars)
	chars = slices.Compact(chars)
	named := strings.Join(chars[:min(len(chars), mostNamed)], " ")
	if len(chars) > mostNamed {
		named += " and others"
	}
	return &refusal{"unwritable", "this hand cannot write " + named + ". Remove what is marked in the text, or write it under Capture", chars}
}

// preview is one page of a letter. Lengths are millimetres.
type preview struct {
	SVG      string       `json:"svg"`
	Width    float64      `json:"width"`
	Height   float64      `json:"height"`
	Words    []placedWord `json:"words"`
	Wording  wording      `json:"wording"`
	Page     int          `json:"page"` // the one asked for, or else the last
	More     bool         `json:"more"` // pages follow it
	Borrowed []string     `json:"borrowed"`
}

type placedWord struct {
	Index int        `json:"index"`
	Start int        `json:"start"` // in code points
	Text  string     `json:"text"`
	Box   [4]float64 `json:"box"`  // left, top, width, height
	Time  float64    `json:"time"` // at which an animated page begins it, in milliseconds
}

func boxOf(b samples.Box) [4]float64 { return [4]float64{b.Min.X, b.Min.Y, b.Width(), b.Height()} }

func (a api) preview(r *http.Request) (any, error) {
	c, err := a.compose(r)
	if err != nil {
		return nil, err
	}
	p := preview{Page: -1, Words: []placedWord{}, Wording: c.wording, Borrowed: strings.Split(string(c.document.Borrowed()), "")}
	var sheet *page.Page
	for next, err := range c.document.Pages() {
		if err != nil {
			return nil, err
		}
		passed := p.Page >= c.Page
		if c.Caret != nil {
			passed = next.Start > *c.Caret
		}
		if p.More = sheet != nil && passed; p.More {
			break
		}
		sheet = next
		p.Page++
	}
	format := render.SVG
	if c.Animated {
		format = render.AnimatedSVG
		synth.Time(sheet.Ink, sheet.XHeight, c.hand.Style.Tempo)
	}
	var svg strings.Builder
	if err := sheet.Write(&svg, format); err != nil {
		return nil, err
	}
	p.SVG, p.Width, p.Height = svg.String(), sheet.Width, sheet.Height
	for _, line := range sheet.Lines {
		for _, w := range line.Words {
			if w.Box.Empty() {
				continue
			}
			placed := placedWord{Index: w.Index, Start: w.Start, Text: w.Text, Box: boxOf(w.Box)}
			if c.Animated {
				placed.Time = sheet.Ink.Strokes[w.Strokes[0]].T[0] - sheet.Ink.Strokes[0].T[0]
			}
			p.Words = append(p.Words, placed)
		}
	}
	return p, nil
}

// pageCount is apart from the preview, which would otherwise wait for every page at each key.
func (a api) pageCount(r *http.Request) (any, error) {
	c, err := a.compose(r)
	if err != nil {
		return nil, err
	}
	count := 0
	for _, err := range c.document.Pages() {
		if err = cmp.Or(err, r.Context().Err()); err != nil {
			return nil, err
		}
		count++
	}
	return count, nil
}

// nameplate answers with a small picture of a text in a hand.
func (a api) nameplate(r *http.Request) (any, error) {
	settings := map[string]string{"page": "30x13", "margin": "1", "fit": "true", "size": "3.6", "align": "centre", "valign": "middle"}
	c, err := a.composeLetter(letter{styledHand: styledHand{Hand: r.URL.Query().Get("hand")}, Text: r.URL.Query().Get("text"), Settings: settings})
	if err != nil {
		return nil, err
	}
	return attach("", render.SVG.MediaType(), func(w io.Writer) error { return c.document.Write(w, render.SVG) })
}

// style answers with a hand's own value of each feature.
func (a api) style(r *http.Request) (any, error) {
	hand, err := a.openHand(styledHand{Hand: r.URL.Query().Get("hand")})
	if err != nil {
		return nil, err
	}
	style := map[string]float64{}
	for _, feature := range model.Features {
		style[feature.Name] = feature.Of(hand.Style)
	}
	return style, nil
}

// readText answers with the text of a file.
func readText(r *http.Request) (any, error) {
	file, err := readFile(r)
	if err != nil {
		return nil, err
	}
	text, err := page.ReadText(bytes.NewReader(file.data), file.name)
	return text, cmp.Or(err, checkLength(text))
}
