package stress

import (
	"bytes"
	"cmp"
	_ "embed" // for the page's template
	"fmt"
	"html/template"
	"io"
	"slices"

	"github.com/ductus/ductus/verify/internal/plot"

	"github.com/ductus/ductus/verify/internal/rates"
)

//go:embed report.html
var pageTemplate string

const (
	weakestShown = 10
	passesShown  = 4 // for each grade
)

// WriteHTML writes the report as one page that needs no other file and no network. It shows some of the corpus's
// signatures, so it is as private as the corpus.
func (r *Report) WriteHTML(w io.Writer) error {
	page, err := template.New("report").Funcs(template.FuncMap{
		"percent": func(value float64) string { return fmt.Sprintf("%.1f", value) },
		"score":   func(value float64) string { return fmt.Sprintf("%.4g", value) },
		"minus":   func(a, b float64) float64 { return a - b },
		"picture": drawingOf,
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return page.Execute(w, view{r})
}

// view derives from a report what the page shows.
type view struct{ *Report }

// Rejected returns the percentage of genuine signatures that the threshold turns away.
func (v view) Rejected() float64 { return 100 - v.Result(Genuine).Percent() }

// Run returns the grades that got scores.
func (v view) Run() []GradeResult {
	return slices.DeleteFunc(slices.Clone(v.Grades), func(g GradeResult) bool { return g.Rate == nil })
}

// Baseline returns the real forgeries that the synthetic ones are compared with.
func (v view) Baseline() GradeResult {
	if skilled := v.Result(Skilled); skilled.Rate != nil {
		return skilled
	}
	return v.Result(Other)
}

// Strongest returns the synthetic grade that was accepted most, or nil.
func (v view) Strongest() (strongest *GradeResult) {
	for _, g := range v.Run() {
		if g.Grade.synthetic() && (strongest == nil || g.Percent() > strongest.Percent()) {
			strongest = &g
		}
	}
	return strongest
}

// Breaks returns the synthetic grades that are clearly accepted more often than the baseline.
func (v view) Breaks() []GradeResult {
	baseline := v.Baseline().Rate
	return slices.DeleteFunc(v.Run(), func(g GradeResult) bool {
		return !g.Grade.synthetic() || baseline == nil || g.Rate.Low <= baseline.High
	})
}

// Broken returns the conditions that break the verifier.
func (v view) Broken() []ConditionResult {
	return slices.DeleteFunc(slices.Clone(v.Conditions), func(c ConditionResult) bool { return !c.Breaks })
}

// Example returns a probe of the condition, by preference one that was judged wrongly.
func (view) Example(c ConditionResult) Attempt { return c.example }

// Weakest returns the signers whose forgeries were accepted most.
func (v view) Weakest() []SignerResult { return v.Signers[:min(len(v.Signers), weakestShown)] }

// DET plots each grade against the genuine signatures.
func (v view) DET() template.HTML {
	var lines []plot.Line
	for _, g := range v.Run() {
		if g.EER != nil {
			lines = append(lines, plot.Line{Name: g.Grade.Title(), Curve: rates.Curve(v.Result(Genuine).Scores, g.Scores)})
		}
	}
	_, element, _ := bytes.Cut(plot.DET("", lines), []byte("<svg"))
	return template.HTML("<svg" + string(element)) // drawn from numbers and our own titles
}

// pass is an accepted forgery beside a genuine signature.
type pass struct {
	Signer           string
	Genuine, Forgery Attempt
}

// Passes returns the highest scoring accepted forgeries of a grade, one for each signer.
func (v view) Passes(grade Grade) (passes []pass) {
	for _, signer := range v.Signers {
		if best, ok := signer.best[grade]; ok && grade != Genuine && best.passes(v.Threshold) {
			passes = append(passes, pass{signer.Name, signer.best[Genuine], best})
		}
	}
	slices.SortStableFunc(passes, func(a, b pass) int { return cmp.Compare(b.Forgery.Score, a.Forgery.Score) })
	return passes[:min(len(passes), passesShown)]
}
