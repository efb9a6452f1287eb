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
	ID    string      `json:"id"`
	Ink   samples.Ink `json:"ink"`
	Doubt string      `json:"doubt"` // why some or all of it is not learned from, or empty
}

func describeCut(sample segment.Sample) cutSample {
	var words []string
	for _, word := range sample.Words {
		if word.Doubtful {
			words = append(words, "“"+word.Text()+"”")
		}
	}
	described := cutSample{ID: workspace.ID(sample.Ink), Ink: sample.Ink}
	if cause := sample.Err; cause != nil {
		for errors.Unwrap(cause) != nil { // the wrappers only say which sample it is
			cause = errors.Unwrap(cause)
		}
		described.Doubt = cause.Error()
	} else if len(words) > 0 {
		described.Doubt = "the ink does not look like " + strings.Join(words, ", ") + ", so that is left out until you correct or confirm it"
	}
	return described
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

// cuts answers with the first "count" of the samples that contain "text", the most doubtful first.
func (a api) cuts(r *http.Request) (any, error) {
	all, err := a.store.Cuts(r.PathValue("name"))
	if err != nil {
		return nil, err
	}
	review := struct {
		Total    int         `json:"total"`
		Doubtful int         `json:"doubtful"`
		Matching int         `json:"matching"`
		Samples  []cutSample `json:"samples"`
	}{Total: len(all), Samples: []cutSample{}}
	var matching []segment.Sample
	for _, sample := range all {
		if standing(sample) == leftOut {
			review.Doubtful++
		}
		if strings.Contains(sample.Ink.Text, r.URL.Query().Get("text")) {
			matching = append(matching, sample)
		}
	}
	slices.SortStableFunc(matching, func(a, b segment.Sample) int {
		return cmp.Or(cmp.Compare(standing(a), standing(b)), cmp.Compare(a.Fit, b.Fit))
	})
	count, _ := strconv.Atoi(r.URL.Query().Get("count"))
	review.Matching = len(matching)
	for _, sample := range matching[:max(0, min(count, len(matching)))] {
		review.Samples = append(review.Samples, describeCut(sample))
	}
	return review, nil
}

// correct answers with the sample as it is then cut.
func (a api) correct(r *http.Request) (any, error) {
	correction, err := readJSON[struct {
		Text   string  `json:"text"`
		Labels [][]int `json:"labels"`
	}](r)
	if err != nil {
		return nil, err
	}
	if err := a.store.Correct(r.PathValue("name"), r.PathValue("id"), correction.Text, correction.Labels); err != nil {
		return nil, err
	}
	all, err := a.store.Cuts(r.PathValue("name"))
	if err != nil {
		return nil, err
	}
	for _, sample := range all {
		if workspace.ID(sample.Ink) == r.PathValue("id") {
			return describeCut(sample), nil
		}
	}
	return nil, workspace.ErrNoSample
}

// removeSample answers with the sample, so that the page can offer to put it back.
func (a api) removeSample(r *http.Request) (any, error) {
	return a.store.Remove(r.PathValue("name"), r.PathValue("id"))
}
