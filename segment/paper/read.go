package paper

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ductus/ductus/internal/limited"
	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/segment/internal/groundtruth"
	"github.com/ductus/ductus/segment/internal/rows"
	"github.com/ductus/ductus/segment/internal/sheet"
)

// Source is a picture's file, with whatever transcript lies beside it.
type Source struct {
	Writer string // if the data names one; Read gives it to the lines
	item   groundtruth.Item
}

// List returns the pictures among files and folders, in order, and the paths that are left, which may hold pen ink.
// A picture's text is in NAME.gt.txt or NAME.txt beside it, in an imagefolder's metadata, or in a PAGE or ALTO file.
func List(paths []string) (sources []Source, rest []string, err error) {
	items, rest, err := groundtruth.List(paths)
	for _, item := range items {
		sources = append(sources, Source{item.Writer, item})
	}
	return sources, rest, err
}

// Path returns the picture's file.
func (s Source) Path() string { return s.item.Path }

// Transcribed reports whether the picture is training data with a text of its own, so that Read gives it no other.
func (s Source) Transcribed() bool { return s.item.Transcribed }

// Characters returns the length of the picture's own text.
func (s Source) Characters() int {
	text := s.item.Text
	if s.item.Layout != nil {
		for _, line := range s.item.Layout.Lines {
			text += line.Text
		}
	}
	return utf8.RuneCountInString(strings.Join(strings.Fields(text), ""))
}

func isOneLine(text string) bool { return !strings.ContainsAny(strings.TrimSpace(text), "\r\n") }

// Read is Decode for files, and returns at least one page for each. One that cannot be read is a page with an Err.
// The text, unless it is empty, is for the pictures that are not Transcribed. The pages keep only what Trace needs.
func Read(sources []Source, text string) []*Page {
	sources, shared := shareOut(sources, text)
	pages := make([][]*Page, len(sources))
	pagesAtOnce := make(chan struct{}, 2) // each takes some hundred megabytes
	parallel.For(len(sources), func(i int) {
		if s := sources[i]; s.item.Transcribed || s.item.Text != "" {
			pages[i] = s.read(nil, pagesAtOnce)
		}
	})
	for i, s := range sources {
		if pages[i] == nil {
			pages[i] = s.read(shared, pagesAtOnce)
		}
	}
	shared.noteMissing()
	return slices.Concat(pages...)
}

// shareOut gives each picture a line of the text, if it has just that many. Otherwise they are to share it.
func shareOut(sources []Source, text string) ([]Source, *transcript) {
	sources = slices.Clone(sources)
	lines := slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return strings.TrimSpace(line) == "" })
	var waiting []*groundtruth.Item
	for i := range sources {
		if item := &sources[i].item; !item.Transcribed && len(lines) > 0 {
			item.Text, waiting = "", append(waiting, item)
		}
	}
	const longestLine = 120 // bytes: more is a paragraph, which need not end with its page
	if len(lines) == len(waiting) && !slices.ContainsFunc(lines, func(line string) bool { return len(line) > longestLine }) {
		for i, item := range waiting {
			item.Text = lines[i]
		}
	}
	return sources, newTranscript(text)
}

func (s Source) load() ([]byte, error) {
	return limited.ReadFile(s.item.Path, picture.MaxBytes, "crop it, or save a smaller copy")
}

// read returns a file's pages. Without a shared transcript, the file has its own.
func (s Source) read(shared *transcript, turn chan struct{}) (pages []*Page) {
	text := shared
	data, err := s.load()
	if err == nil {
		err = picture.DecodePages(data, func(p picture.Picture, index, count int) error {
			page := newPage(s.item.Path, p, index, count)
			page.writer, page.preview = s.Writer, func() (image.Image, error) { return s.preview(index) }
			if pages = append(pages, page); count == 1 {
				page.text = strings.TrimSpace(s.item.Text)
			}
			defer func() { page.sheet, page.rows = nil, nil }()
			if s.item.Transcribed && s.Characters() == 0 {
				page.Err = errors.New("it has no transcript; type what it says into a file of the same name that ends in .gt.txt")
				return nil
			}
			if count == 1 && s.item.Layout == nil && s.isStrip(p.Size(), page.text) {
				page.readStrip(p)
				return nil
			}
			turn <- struct{}{}
			defer func() { <-turn }()
			if page.sheet, page.Err = sheet.Flatten(p); page.Err != nil {
				return nil
			}
			if s.item.Layout != nil {
				page.readLayout(s.item.Layout)
				return nil
			}
			if text == nil {
				text = newTranscript(s.item.Text)
			}
			text.giveWords(page)
			return nil
		})
	}
	if err != nil {
		pages = append(pages, &Page{Name: s.item.Path, Err: err, text: strings.TrimSpace(s.item.Text)})
	}
	if text != shared {
		text.noteMissing()
	}
	return pages
}

func (s Source) preview(index int) (preview image.Image, err error) {
	data, err := s.load()
	if err != nil {
		return nil, err
	}
	err = picture.DecodePage(data, index, func(p picture.Picture) error {
		preview, _ = sheet.Reduced(p)
		return nil
	})
	return preview, err
}

// isStrip reports whether a picture is cropped to the one line or word of a text: it is no taller than some letters are wide.
func (s Source) isStrip(size image.Point, text string) bool {
	tallest := 6            // letters' widths
	if s.item.Transcribed { // then a text of one line is seldom a page's
		tallest = 12
	}
	return text != "" && isOneLine(text) && size.X*size.Y <= 2_000_000 && size.Y*utf8.RuneCountInString(text) < tallest*size.X
}

func (p *Page) readStrip(source picture.Picture) {
	if p.Err = checkText(p.text); p.Err != nil {
		return
	}
	if p.sheet, p.Err = sheet.Strip(source); p.Err != nil {
		return
	}
	line := p.newLine(rows.Whole(p.sheet), p.Name)
	line.Text, line.page = p.text, nil
	p.Lines = []Line{line}
}

// readLayout takes the lines that a PAGE or ALTO file marks. Its unit is told by the size that it gives the page.
func (p *Page) readLayout(layout *groundtruth.Layout) {
	scale := samples.Scaling(1, 1)
	if layout.Size.X > 0 && layout.Size.Y > 0 {
		scale = samples.Scaling(float64(p.Size.X)/layout.Size.X, float64(p.Size.Y)/layout.Size.Y)
	}
	regions := make([]samples.Path, len(layout.Lines))
	for i, line := range layout.Lines {
		regions[i] = slices.Clone(line.Region)
		regions[i].Transform(scale)
	}
	p.rows = rows.Find(p.sheet)
	if p.Err = p.unfitness(); p.Err != nil {
		return
	}
	p.cause = p.suspicion(ErrWrongText)
	for i, ink := range p.rows.LinesIn(regions) {
		if ink == nil {
			p.Notes = append(p.Notes, fmt.Sprintf("%s: its region holds no writing", p.lineSource(i)))
			continue
		}
		line := p.newLine(ink, p.lineSource(i))
		line.Text = layout.Lines[i].Text
		p.Lines = append(p.Lines, line)
	}
}
