package studio

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/ductus/ductus/cmd/internal/drawing"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/segment/paper"
)

// photos is pictures of writing, and what they say.
type photos struct {
	Files []keptFile `json:"files"`
	Text  string     `json:"text"`
}

// readPages is decoded pictures, and the text that their lines have been given.
type readPages struct {
	pages []*paper.Page
	text  string
}

// withPages passes the pictures' pages, with their lines found, to a function.
func (a api) withPages(p photos, use func([]*paper.Page) error) error {
	const mostFiles = 20 // a page takes about 25 MB of memory
	if len(p.Files) > mostFiles {
		return fmt.Errorf("that is more than %d pictures at once; discard them and add fewer, or give them to ductus learn", mostFiles)
	}
	decode := func() (*readPages, error) {
		files := make([]paper.File, len(p.Files))
		for i, file := range p.Files {
			data, err := a.store.Upload(file.ID)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", file.Name, err)
			}
			files[i] = paper.File{Name: file.Name, Data: data}
		}
		pages, err := paper.Decode(files, p.Text)
		return &readPages{pages, p.Text}, err
	}
	return a.photos.use(fmt.Sprint(p.Files), decode, func(read *readPages) error {
		if read.text != p.Text {
			paper.Transcribe(read.pages, p.Text)
			read.text = p.Text
		}
		return use(read.pages)
	})
}

type photoPage struct {
	shownPicture
	Name  string      `json:"name"`
	Notes []string    `json:"notes"`
	Lines []foundLine `json:"lines"`
}

type foundLine struct {
	Key     string     `json:"key"`
	Text    string     `json:"text"`
	Box     [4]float64 `json:"box"`
	Picture string     `json:"picture"`
}

// lineKey names a line by where it lies, so that the name never passes to other writing.
func lineKey(page int, line paper.Line) string {
	return fmt.Sprintf("%d %.0f", page, boxOf(line.Region.Bounds()))
}

func (a api) photoPages(r *http.Request) (any, error) {
	p, err := readJSON[photos](r)
	if err != nil {
		return nil, err
	}
	answer := []photoPage{}
	err = a.withPages(p, func(pages []*paper.Page) error {
		for i, page := range pages {
			described, err := describePage(i, page)
			if err != nil {
				return err
			}
			answer = append(answer, described)
		}
		return nil
	})
	return answer, err
}

func describePage(index int, page *paper.Page) (described photoPage, err error) {
	described = photoPage{Name: page.Name, Notes: append([]string{}, page.Notes...), Lines: []foundLine{}}
	described.Width, described.Height = page.Size.X, page.Size.Y
	if page.Err != nil {
		described.Notes = slices.Insert(described.Notes, 0, page.Err.Error())
	}
	if preview := page.Preview(); preview != nil {
		if described.Picture, err = photoPicture(preview); err != nil {
			return described, err
		}
	}
	for _, line := range page.Lines {
		picture, err := imagePicture(line.Picture())
		if err != nil {
			return described, err
		}
		described.Lines = append(described.Lines, foundLine{lineKey(index, line), line.Text, boxOf(line.Region.Bounds()), picture})
	}
	return described, nil
}

// chosenLine is a line that was found or, if it has a box, one that the user has marked.
type chosenLine struct {
	Page int         `json:"page"`
	Key  string      `json:"key"`
	Box  *[4]float64 `json:"box"`
	Text string      `json:"text"`
}

func (c chosenLine) in(pages []*paper.Page) (line paper.Line, err error) {
	stale := errors.New("the lines have changed in another window; look at them again")
	if c.Page < 0 || c.Page >= len(pages) {
		return line, stale
	}
	page := pages[c.Page]
	if b := c.Box; b != nil {
		line, err = page.LineIn(samples.Path{{X: b[0], Y: b[1]}, {X: b[0] + b[2], Y: b[1]}, {X: b[0] + b[2], Y: b[1] + b[3]}, {X: b[0], Y: b[1] + b[3]}})
	} else if at := slices.IndexFunc(page.Lines, func(l paper.Line) bool { return lineKey(c.Page, l) == c.Key }); at >= 0 {
		line = page.Lines[at]
	} else {
		err = stale
	}
	line.Text = c.Text
	return line, err
}

// markedLine answers with the picture of the writing in a box.
func (a api) markedLine(r *http.Request) (any, error) {
	request, err := readJSON[struct {
		photos
		Line chosenLine `json:"line"`
	}](r)
	if err != nil {
		return nil, err
	}
	var picture string
	err = a.withPages(request.photos, func(pages []*paper.Page) error {
		line, err := request.Line.in(pages)
		if err == nil {
			picture, err = imagePicture(line.Picture())
		}
		return err
	})
	return picture, err
}

// learnPhotos traces lines, and adds them to a hand as samples.
func (a api) learnPhotos(r *http.Request) (any, error) {
	request, err := readJSON[struct {
		photos
		Lines []chosenLine `json:"lines"`
	}](r)
	if err != nil {
		return nil, err
	}
	var inks []samples.Ink
	failures := []string{}
	err = a.withPages(request.photos, func(pages []*paper.Page) (err error) {
		lines := make([]paper.Line, len(request.Lines))
		for i, chosen := range request.Lines {
			if lines[i], err = chosen.in(pages); err != nil {
				return err
			}
		}
		for _, traced := range paper.Trace(lines, nil) {
			if traced.Err != nil {
				failures = append(failures, traced.Err.Error())
			} else {
				inks = append(inks, traced.Ink.Rounded(3))
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if len(inks) == 0 {
		return nil, fmt.Errorf("no line could be learned. %s", strings.Join(failures[:min(1, len(failures))], ""))
	}
	answer, err := a.importInks(r.PathValue("id"), inks, true)
	return struct {
		imported
		Failures []string `json:"failures"`
	}{answer, failures}, err
}

func promptSheet(r *http.Request) (any, error) {
	language, err := languageOf(r)
	if err != nil {
		return nil, err
	}
	return attach("page-to-copy.pdf", render.PDF.MediaType(), func(w io.Writer) error { return drawing.PromptSheet(language).Write(w, render.PDF) })
}
