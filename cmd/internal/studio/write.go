package studio

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/synth"
	"github.com/ductus/ductus/synth/page"
)

const (
	// ownPrefix marks the user's hands, so that one may share its name with a bundled hand.
	ownPrefix = "my:"
	// maxTextBytes is about 50 pages. A download is made in memory.
	maxTextBytes = 100_000
)

// letter is everything that the Write view sets.
type letter struct {
	Text     string            `json:"text"`
	Hand     string            `json:"hand"`
	Controls model.Controls    `json:"controls"`
	Settings map[string]string `json:"settings"`
	Take     uint64            `json:"take"` // added to the default seed
	Takes    map[int]uint64    `json:"takes"`
	Page     int               `json:"page"`  // to preview, from 0
	Caret    *int              `json:"caret"` // if set, the page to preview is the one with this code point
	Animated bool              `json:"animated"`
}

func (a api) compose(l letter) (*page.Document, *model.Hand, error) {
	if len(l.Text) > maxTextBytes {
		return nil, nil, fmt.Errorf("the studio writes up to %d kB of text at once; give longer texts to ductus write", maxTextBytes/1000)
	}
	hand, err := model.OpenWith(l.Hand, func(name string) (*model.Hand, error) {
		if own, is := strings.CutPrefix(name, ownPrefix); is && !strings.Contains(own, "+") {
			return a.store.Hand(own)
		}
		return nil, nil
	})
	if err == nil {
		hand, err = hand.With(l.Controls)
	}
	if err != nil {
		return nil, nil, err
	}
	options := page.Options{Seed: chance.DefaultSeed + l.Take, Takes: l.Takes}
	for name, value := range l.Settings {
		if err := options.Set(name, value); err != nil {
			return nil, nil, err
		}
	}
	document, err := page.New(hand, l.Text, options)
	return document, hand, err
}

// preview is one page of a letter. Lengths are millimetres.
type preview struct {
	SVG      string             `json:"svg"`
	Width    float64            `json:"width"`
	Height   float64            `json:"height"`
	Words    []placedWord       `json:"words"`
	Page     int                `json:"page"` // the one asked for, or else the last
	More     bool               `json:"more"` // pages follow it
	Borrowed string             `json:"borrowed"`
	Style    map[string]float64 `json:"style"`
}

type placedWord struct {
	Index int        `json:"index"`
	Start int        `json:"start"` // in code points
	Text  string     `json:"text"`
	Box   [4]float64 `json:"box"` // left, top, width, height
}

func (a api) preview(r *http.Request) (any, error) {
	l, err := readJSON[letter](r)
	if err != nil {
		return nil, err
	}
	document, hand, err := a.compose(l)
	if err != nil {
		return nil, err
	}
	p := preview{Page: -1, Words: []placedWord{}, Borrowed: string(document.Borrowed()), Style: map[string]float64{}}
	var sheet *page.Page
	for next, err := range document.Pages() {
		if err != nil {
			return nil, err
		}
		passed := p.Page >= l.Page
		if l.Caret != nil {
			passed = next.Start > *l.Caret
		}
		if p.More = sheet != nil && passed; p.More {
			break
		}
		sheet = next
		p.Page++
	}
	format := render.SVG
	if l.Animated {
		format = render.AnimatedSVG
		synth.Time(sheet.Ink, sheet.XHeight, hand.Style.Tempo)
	}
	var svg strings.Builder
	if err := sheet.Write(&svg, format); err != nil {
		return nil, err
	}
	p.SVG, p.Width, p.Height = svg.String(), sheet.Width, sheet.Height
	for _, line := range sheet.Lines {
		for _, w := range line.Words {
			p.Words = append(p.Words, placedWord{w.Index, w.Start, w.Text, [4]float64{w.Box.Min.X, w.Box.Min.Y, w.Box.Width(), w.Box.Height()}})
		}
	}
	for _, feature := range model.Features {
		p.Style[feature.Name] = feature.Of(hand.Style)
	}
	return p, nil
}

// download answers with one file, or a zip archive if the format cannot hold all the pages.
func (a api) download(r *http.Request) (any, error) {
	format, err := render.ParseFormat(r.PathValue("format"))
	if err != nil {
		return nil, err
	}
	l, err := readJSON[letter](r)
	if err != nil {
		return nil, err
	}
	document, _, err := a.compose(l)
	if err != nil {
		return nil, err
	}
	name := "handwriting" + format.Extension()
	file, err := attach(name, format.MediaType(), func(w io.Writer) error { return document.Write(bounded(w), format) })
	if errors.Is(err, render.ErrManyPages) {
		return attach("handwriting.zip", "application/zip", func(w io.Writer) error { return document.WriteZip(bounded(w), name, format) })
	}
	return file, err
}

// boundedWriter stops a download that large writing has spread over thousands of sheets.
type boundedWriter struct {
	io.Writer
	room int
}

const maxDownloadBytes = 200 << 20

func bounded(w io.Writer) io.Writer { return &boundedWriter{w, maxDownloadBytes} }

func (b *boundedWriter) Write(data []byte) (int, error) {
	if b.room -= len(data); b.room < 0 {
		return 0, fmt.Errorf("the download would be over %d MB; make it with ductus write", maxDownloadBytes>>20)
	}
	return b.Writer.Write(data)
}
