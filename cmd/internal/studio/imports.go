package studio

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/ductus/ductus/cmd/internal/studio/workspace"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/inkfile"
	"github.com/ductus/ductus/segment"
	"github.com/ductus/ductus/synth/page"
)

// imported is the answer to an import.
type imported struct {
	merged
	changed
}

// importFiles adds the ink in files to a hand. If any file is refused, nothing is added.
func (a api) importFiles(r *http.Request) (any, error) {
	f, err := readForm(r)
	if err != nil {
		return nil, err
	}
	inks, err := decodeSamples(f)
	if err != nil {
		return nil, err
	}
	return a.importInks(r.PathValue("id"), inks, f.insists())
}

// importInks adds samples to a hand, unless they would leave it with nothing that can be learned.
func (a api) importInks(hand string, inks []samples.Ink, insist bool) (answer imported, err error) {
	undo, err := a.store.ReviseSamples(hand, func(all []samples.Ink) ([]samples.Ink, error) {
		if before, after := writersOf(all), writersOf(append(all, inks...)); len(after) > max(1, len(before)) && !insist {
			return nil, doubt("the hand would then hold the writing of %s. One hand is one person's: for another person, make a new hand",
				strings.Join(after[:min(len(after), 4)], " and "))
		}
		all, answer.merged = mergeSamples(all, inks...)
		return all, nil
	})
	if err != nil {
		return answer, err
	}
	lesson, err := a.store.Lesson(hand)
	if err = cmp.Or(err, lesson.Err); err != nil && len(answer.ids) > 0 {
		return answer, errors.Join(fmt.Errorf("nothing was added, because the hand could not have been learned: %w", err), undo())
	}
	for i, ink := range lesson.Inks {
		if answer.ids[workspace.SampleID(ink)] && standing(lesson.Cuts[i]) == leftOut {
			answer.Doubtful++
		}
	}
	answer.changed, err = a.undoable(undo, nil)
	return answer, err
}

// writersOf lists the writers that samples name.
func writersOf(inks []samples.Ink) []string {
	writers := map[string]bool{}
	for _, ink := range inks {
		if ink.Writer != "" {
			writers["“"+ink.Writer+"”"] = true
		}
	}
	return slices.Sorted(maps.Keys(writers))
}

// decodeSamples returns the ink in a form's files, a line at a time. Ink without text takes it from the field
// "transcript", or from a .txt file that is not ink itself.
func decodeSamples(f form) ([]samples.Ink, error) {
	var labelled, unlabelled []samples.Ink
	var texts []upload
	var tally samples.Tally
	for _, file := range f.files {
		inks, err := inkfile.Decode(file.data, file.name)
		if err != nil && len(f.files) > 1 && strings.EqualFold(path.Ext(file.name), ".txt") {
			texts = append(texts, file)
			continue
		}
		if err != nil {
			return nil, err
		}
		for _, ink := range inks {
			ink.Text = cmp.Or(ink.Text, iamLineText(file.name, f.files))
			switch err := tally.Add(ink.PointCount(), len(ink.Strokes), 1); {
			case err != nil:
				return nil, err
			case workspace.CheckSample(ink) == nil:
				labelled = append(labelled, ink)
			case len(ink.Strokes) > 0:
				ink.Source = file.name
				unlabelled = append(unlabelled, ink)
			}
		}
	}
	if len(unlabelled) > 0 {
		transcribed, err := transcribe(unlabelled, f.fields["transcript"], texts)
		if err != nil {
			return nil, err
		}
		labelled = append(labelled, transcribed...)
	}
	return splitPages(labelled)
}

// iamLineText returns the text of a line such as a01-000u-03.xml, if its form's a01-000u.txt is among the files.
func iamLineText(name string, files []upload) string {
	formName := name[:max(0, strings.LastIndex(name, "-"))] + ".txt"
	if at := slices.IndexFunc(files, func(file upload) bool { return file.name == formName }); at >= 0 {
		return inkfile.IAMLineText(name, files[at].data)
	}
	return ""
}

func transcribe(inks []samples.Ink, typed string, texts []upload) ([]samples.Ink, error) {
	transcript := typed
	for _, file := range texts {
		text, err := page.ReadText(bytes.NewReader(file.data), file.name)
		if err != nil {
			return nil, err
		}
		transcript += "\n" + text
	}
	if strings.TrimSpace(transcript) == "" {
		return nil, askForTranscript(inks)
	}
	return segment.Transcribe(inks, transcript)
}

// askForTranscript returns the refusal from which the page asks what ink says.
func askForTranscript(inks []samples.Ink) error {
	const mostPictures = 40
	var ink struct {
		Files    []string `json:"files"`
		Pictures []string `json:"pictures"`
		Lines    int      `json:"lines"`
	}
	for i, sample := range inks {
		ink.Files = slices.Compact(append(ink.Files, sample.Source))
		ink.Lines += countLines(sample)
		if i < mostPictures {
			picture, err := inkPicture(sample)
			if err != nil {
				return err
			}
			ink.Pictures = append(ink.Pictures, picture)
		}
	}
	return &refusal{"untranscribed", "the ink has no transcript; type what it says", ink}
}

// countLines guesses the lines of a page from how often the pen goes back and down.
func countLines(ink samples.Ink) int {
	var heights []float64
	for _, stroke := range ink.Strokes {
		heights = append(heights, stroke.Points.Bounds().Height())
	}
	slices.Sort(heights)
	tall := heights[len(heights)*3/4]
	lines, last := 1, ink.Strokes[0].Points.Bounds()
	for _, stroke := range ink.Strokes {
		box := stroke.Points.Bounds()
		if box.Height() < tall/3 { // a dot or a bar, which may come at any time
			continue
		}
		if box.Min.X < last.Min.X+tall/2 && box.Centre().Y > last.Centre().Y+tall {
			lines++
		}
		last = box
	}
	return lines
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
