package model

import (
	"errors"
	"path/filepath"
	"slices"

	"github.com/ductus/ductus/internal/filename"
	"github.com/ductus/ductus/internal/outdir"
	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/segment"
)

// Writers splits samples by their Writer, in order of first appearance.
func Writers(inks []samples.Ink) [][]samples.Ink {
	var groups [][]samples.Ink
	place := map[string]int{}
	for _, ink := range inks {
		if _, seen := place[ink.Writer]; !seen {
			place[ink.Writer] = len(groups)
			groups = append(groups, nil)
		}
		groups[place[ink.Writer]] = append(groups[place[ink.Writer]], ink)
	}
	return groups
}

// Outcome says what became of one writer in a corpus.
type Outcome struct {
	Writer  string
	Path    string   // the hand file, unless Err is set
	Skipped []string // the samples that were left out, and why
	Notes   []string // what was assumed of the samples, and the examples that go unused
	Err     error    // why nothing could be learned
}

// LearnEach learns a hand for each writer, in parallel, and saves it in folder as WRITER.hand.
// A writer whose samples are unusable does not stop the rest; a file that cannot be saved does. Progress counts writers.
func LearnEach(inks []samples.Ink, folder string, options segment.Options) ([]Outcome, error) {
	groups := Writers(inks)
	outcomes := make([]Outcome, len(groups))
	names := filename.Namer{}
	for i, group := range groups {
		outcomes[i] = Outcome{Writer: group[0].Writer, Path: filepath.Join(folder, names.For(group[0].Writer, "writer")+".hand")}
	}
	err := outdir.Fill(folder, nil, func(dir string) error {
		finished := parallel.Counter(len(groups), options.Progress)
		err := parallel.Try(len(groups), func(i int) error {
			defer finished()
			hand, cut, err := Learn(groups[i], segment.Options{Insist: options.Insist})
			if err != nil {
				outcomes[i].Err = err
				return nil
			}
			outcomes[i].Skipped = cut.Warnings()
			outcomes[i].Notes = slices.Concat(cut.Notes, hand.Warnings())
			return hand.Save(filepath.Join(dir, filepath.Base(outcomes[i].Path)))
		})
		if err == nil && !slices.ContainsFunc(outcomes, func(o Outcome) bool { return o.Err == nil }) {
			return errNoWriter // an empty run must not replace an earlier one
		}
		return err
	})
	if errors.Is(err, errNoWriter) {
		err = nil // each outcome says why
	}
	return outcomes, err
}

var errNoWriter = errors.New("no writer could be learned")
