package studio

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/ductus/ductus/cmd/internal/studio/workspace"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/inkfile"
	"github.com/ductus/ductus/samples/prompts"
	"github.com/ductus/ductus/segment"
	"github.com/ductus/ductus/synth/page"
)

var errUntranscribed = errors.New("the ink has no transcript; type what it says")

// progress is how much of a hand has been written, and what to write next.
type progress struct {
	Words       int            `json:"words"`
	Prompts     []string       `json:"prompts"`
	Chars       map[string]int `json:"chars"`
	Pairs       int            `json:"pairs"`
	CommonPairs int            `json:"commonPairs"`
}

func (a api) progress(r *http.Request) (any, error) {
	const promptCount = 8
	inks, err := a.store.Samples(r.PathValue("name"))
	if err != nil {
		return nil, err
	}
	p := progress{Chars: map[string]int{}}
	var written []string
	for _, ink := range inks {
		p.Words += len(strings.Fields(ink.Text))
		written = append(written, keptText(ink))
	}
	coverage := prompts.Cover(written)
	for char, count := range coverage.Chars {
		p.Chars[string(char)] = count
	}
	p.Pairs, p.CommonPairs = coverage.CommonPairs()
	p.Prompts = prompts.Next(written, promptCount)
	return p, nil
}

// keptText returns a sample's text with spaces for its rejected letters.
func keptText(ink samples.Ink) string {
	if !ink.Locked {
		return ink.Text
	}
	text := []rune(ink.Text)
	for i, char := range text {
		if !unicode.IsMark(char) && !slices.ContainsFunc(ink.Strokes, func(s samples.Stroke) bool { return slices.Contains(s.Char, i) }) {
			text[i] = ' '
		}
	}
	return string(text)
}

func (a api) draft(r *http.Request) (any, error) {
	return a.store.Draft(workspace.Pad(r.PathValue("pad")), r.PathValue("name"))
}

func (a api) saveDraft(r *http.Request) (any, error) {
	ink, err := readJSON[samples.Ink](r)
	if err != nil {
		return nil, err
	}
	return nil, a.store.SaveDraft(workspace.Pad(r.PathValue("pad")), r.PathValue("name"), ink)
}

// addSample answers with the sample's ID.
func (a api) addSample(r *http.Request) (any, error) {
	ink, err := readJSON[samples.Ink](r)
	if err != nil {
		return nil, err
	}
	if err := workspace.CheckSample(ink); err != nil {
		return nil, err
	}
	_, err = a.store.Add(r.PathValue("name"), ink)
	return workspace.ID(ink), err
}

// addFiles answers with the number of new samples. If any file is refused, nothing is added.
func (a api) addFiles(r *http.Request) (any, error) {
	uploads, err := readUploads(r)
	if err != nil {
		return nil, err
	}
	inks, err := decodeSamples(uploads)
	if err != nil {
		return nil, err
	}
	return a.store.Add(r.PathValue("name"), inks...)
}

// decodeSamples returns the ink in the files, a line at a time. Ink without text takes it from the form's field,
// or from a .txt file that is not ink itself.
func decodeSamples(uploads []upload) ([]samples.Ink, error) {
	var labelled, unlabelled []samples.Ink
	var transcript string
	var tally samples.Tally
	for _, file := range uploads {
		inks, err := inkfile.Decode(file.data, file.name)
		if file.name == "" || err != nil && len(uploads) > 1 && strings.EqualFold(path.Ext(file.name), ".txt") {
			var text string
			text, err = page.ReadText(bytes.NewReader(file.data), "the transcript")
			inks, transcript = nil, transcript+text+"\n"
		}
		if err != nil {
			return nil, err
		}
		for _, ink := range inks {
			switch err := tally.Add(ink.PointCount(), len(ink.Strokes), 1); {
			case err != nil:
				return nil, err
			case workspace.CheckSample(ink) == nil:
				labelled = append(labelled, ink)
			case len(ink.Strokes) > 0:
				unlabelled = append(unlabelled, ink)
			}
		}
	}
	if len(unlabelled) > 0 {
		if transcript == "" {
			return nil, errUntranscribed
		}
		transcribed, err := segment.Transcribe(unlabelled, transcript)
		if err != nil {
			return nil, err
		}
		labelled = append(labelled, transcribed...)
	}
	return splitPages(labelled)
}

// splitPages makes each line of a page a sample, which is small enough to review.
func splitPages(inks []samples.Ink) (lines []samples.Ink, err error) {
	for _, ink := range inks {
		parts := []samples.Ink{ink}
		if !ink.Locked && strings.Contains(strings.TrimSpace(ink.Text), "\n") {
			if parts, err = segment.SplitPage(ink, ink.Text); err != nil {
				return nil, err
			}
		}
		lines = append(lines, parts...)
	}
	return lines, nil
}

func (a api) hands(r *http.Request) (any, error) {
	if r.URL.Query().Has("usable") {
		return a.store.UsableHands()
	}
	return a.store.Hands()
}

func (a api) deleteHand(r *http.Request) (any, error) {
	return nil, a.store.DeleteHand(r.PathValue("name"))
}

func (a api) handFile(r *http.Request) (any, error) {
	name := r.PathValue("name")
	hand, err := a.store.Hand(name)
	if err != nil {
		return nil, err
	}
	return attach(name+".hand", "application/octet-stream", hand.Encode)
}

func (a api) samplesFile(r *http.Request) (any, error) {
	name := r.PathValue("name")
	inks, err := a.store.Samples(name)
	if err != nil {
		return nil, err
	}
	if len(inks) == 0 {
		return nil, errors.New("there are no samples yet; write some words first")
	}
	return attach(name+".jsonl", render.JSONL.MediaType(), func(w io.Writer) error { return samples.WriteJSONL(w, inks...) })
}
