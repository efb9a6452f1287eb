package studio

import (
	"cmp"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/ductus/ductus/cmd/internal/studio/workspace"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/segment"
)

// cutSample is a sample as the review shows it.
type cutSample struct {
	ID      string      `json:"id"`
	Version string      `json:"version"`
	Ink     samples.Ink `json:"ink"`
	Doubt   string      `json:"doubt"` // why some or all of it is not learned from, or empty
}

func describeCut(stored samples.Ink, sample segment.Sample) cutSample {
	var words []string
	for _, word := range sample.Words {
		if word.Doubtful {
			words = append(words, "“"+word.Text()+"”")
		}
	}
	described := cutSample{ID: workspace.SampleID(stored), Version: workspace.SampleVersion(stored), Ink: sample.Ink}
	if sample.Err != nil {
		described.Doubt = rootCause(sample.Err).Error()
	} else if len(words) > 0 {
		described.Doubt = "the ink does not look like " + strings.Join(words, ", ") + ", so that is left out until you correct or confirm it"
	}
	return described
}

// rootCause returns a sample's error without the wrappers that say which sample it is.
func rootCause(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}

// The order of a review: what is left out, what is unchecked, and what the user has checked.
const (
	leftOut = iota
	unchecked
	checked
)

func standing(sample segment.Sample) int {
	switch {
	case sample.Err != nil || sample.Doubtful:
		return leftOut
	case sample.Ink.Locked:
		return checked
	}
	return unchecked
}

// review is a hand's samples, or those that a search finds.
type review struct {
	Total    int         `json:"total"`
	Doubtful int         `json:"doubtful"`
	Matching int         `json:"matching"`
	Brought  bool        `json:"brought"` // the hand began as a file
	Samples  []cutSample `json:"samples"`
}

// cuts answers with the first "count" of the samples that contain "text", the most doubtful first.
func (a api) cuts(r *http.Request) (any, error) {
	lesson, err := a.store.Lesson(r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	brought, err := a.store.Brought(r.PathValue("id"))
	answer := review{Total: len(lesson.Cuts), Brought: brought != nil, Samples: []cutSample{}}
	wanted := workspace.Folded(r.URL.Query().Get("text"))
	var matching []int
	for i, sample := range lesson.Cuts {
		if standing(sample) == leftOut {
			answer.Doubtful++
		}
		if strings.Contains(workspace.Folded(sample.Ink.Text), wanted) {
			matching = append(matching, i)
		}
	}
	slices.SortStableFunc(matching, func(i, j int) int {
		a, b := lesson.Cuts[i], lesson.Cuts[j]
		return cmp.Or(cmp.Compare(standing(a), standing(b)), cmp.Compare(a.Fit, b.Fit))
	})
	count, _ := strconv.Atoi(r.URL.Query().Get("count"))
	answer.Matching = len(matching)
	for _, i := range matching[:max(0, min(count, len(matching)))] {
		answer.Samples = append(answer.Samples, describeCut(lesson.Inks[i], lesson.Cuts[i]))
	}
	return answer, err
}

// labelled returns a sample with a transcript and, stroke by stroke, each point's character, which learning then keeps.
// With nil labels, it is cut afresh.
func labelled(ink samples.Ink, text string, labels [][]int) (samples.Ink, error) {
	ink = ink.Clone()
	ink.Text, ink.Locked = text, labels != nil
	if ink.Locked && !slices.EqualFunc(ink.Strokes, labels, func(s samples.Stroke, l []int) bool { return len(s.Points) == len(l) }) {
		return ink, errors.New("the cuts do not fit the sample; reload the page")
	}
	for i := range ink.Strokes {
		if ink.Strokes[i].Char = nil; ink.Locked {
			ink.Strokes[i].Char = labels[i]
		}
	}
	err := cmp.Or(workspace.CheckSample(ink), ink.Admit())
	return ink, err
}

// recut answers with the labels that a sample would get under another transcript. It saves nothing.
func (a api) recut(r *http.Request) (any, error) {
	const companions = 12 // other samples, from which cutting learns the writer's ways
	text, err := readJSON[string](r)
	if err != nil {
		return nil, err
	}
	all, err := a.store.Samples(r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	at, err := workspace.FindSample(all, r.PathValue("sample"), "")
	if err != nil {
		return nil, err
	}
	ink, err := labelled(all[at], text, nil)
	if err != nil {
		return nil, err
	}
	inks := slices.Concat([]samples.Ink{ink}, all[max(0, at-companions/2):at], all[at+1:min(len(all), at+1+companions/2)])
	cut, err := segment.Cut(inks, segment.Options{Insist: true})
	if err == nil {
		err = cut.Samples[0].Err
	}
	if err != nil {
		return nil, rootCause(err)
	}
	var labels [][]int
	for _, stroke := range cut.Samples[0].Ink.Strokes {
		labels = append(labels, stroke.Char)
	}
	return labels, nil
}

// correction is all that the editor changes at once.
type correction struct {
	Text      string       `json:"text"`
	Labels    [][]int      `json:"labels"`
	Rewritten *samples.Ink `json:"rewritten"` // a new sample, in place of a letter or of the whole
}

// correct changes or deletes the "version" of a sample.
func (a api) correct(r *http.Request) (any, error) {
	c, err := readJSON[correction](r)
	if err == nil && c.Rewritten != nil {
		err = checkWritten(*c.Rewritten)
	}
	if err != nil {
		return nil, err
	}
	return a.undoable(a.store.ReviseSamples(r.PathValue("id"), func(all []samples.Ink) ([]samples.Ink, error) {
		at, err := workspace.FindSample(all, r.PathValue("sample"), r.URL.Query().Get("version"))
		if err != nil {
			return nil, err
		}
		if r.Method == http.MethodDelete {
			all = slices.Delete(all, at, at+1)
		} else if all[at], err = labelled(all[at], c.Text, c.Labels); err != nil {
			return nil, err
		}
		if c.Rewritten != nil {
			all, _ = mergeSamples(all, *c.Rewritten)
		}
		return all, nil
	}))
}

type example struct {
	ID      string `json:"id"`
	Picture string `json:"picture"`
}

// examples is one character of the part of a hand that came as a file.
type examples struct {
	Chars    []string  `json:"chars"` // all that it has
	Char     string    `json:"char"`  // the one asked for, or else the first
	Examples []example `json:"examples"`
}

func (a api) examples(r *http.Request) (any, error) {
	hand, err := a.store.Brought(r.PathValue("id"))
	if hand == nil || len(hand.LearnedCharacters()) == 0 {
		return nil, err
	}
	answer := examples{Chars: hand.LearnedCharacters(), Char: r.URL.Query().Get("char")}
	if !slices.Contains(answer.Chars, answer.Char) {
		answer.Char = answer.Chars[0]
	}
	for _, writing := range hand.Examples(answer.Char) {
		picture, err := inkPicture(writing.Ink)
		if err != nil {
			return nil, err
		}
		answer.Examples = append(answer.Examples, example{writing.ID, picture})
	}
	return answer, nil
}

func (a api) dropExample(r *http.Request) (any, error) {
	return a.undoable(a.store.DropExample(r.PathValue("id"), r.URL.Query().Get("char"), r.PathValue("example")))
}
