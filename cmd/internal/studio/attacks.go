package studio

import (
	"errors"
	"math/rand/v2"
	"net/http"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth/signature"
	"github.com/ductus/ductus/verify"
	"github.com/ductus/ductus/verify/stress"
)

const variantCount = 4

// trial is a synthetic signature and its result, or the reason why it has none.
type trial struct {
	verify.Result
	Title   string `json:"title"`
	Help    string `json:"help"`
	Picture string `json:"picture"`
	Problem string `json:"problem"`
}

// attacks answers with variants of the signer's references, and a forgery of each grade, all scored.
// The request is a number that seeds them.
func (a api) attacks(r *http.Request) (any, error) {
	seed, err := readJSON[uint64](r)
	if err != nil {
		return nil, err
	}
	template, err := a.template(r)
	if err != nil {
		return nil, err
	}
	if template.Kind() != verify.Online {
		return nil, errors.New("variants and forgeries are made from pen movement, which pictures lack; enrol a new signer on the pad")
	}
	var seen []samples.Ink
	for _, reference := range template.References() {
		ink, _ := reference.Ink()
		seen = append(seen, ink)
	}
	signer, err := signature.Learn(seen)
	if err != nil {
		return nil, err
	}
	grades := stress.Grades()
	trials := make([]trial, variantCount+len(grades))
	parallel.For(len(trials), func(i int) {
		rng := chance.New(seed, uint64(i))
		if i < variantCount {
			trials[i] = judge(template, trial{Title: "Variant"}, signer.Variant(1, rng))
		} else {
			trials[i] = forge(template, seen, grades[i-variantCount], rng)
		}
	})
	return map[string][]trial{"variants": trials[:variantCount], "forgeries": trials[variantCount:]}, nil
}

func forge(template *verify.Template, seen []samples.Ink, grade stress.Grade, rng *rand.Rand) trial {
	t := trial{Title: grade.Title(), Help: grade.Help()}
	forger := stress.Forger{Name: template.Name, Seen: seen, Threshold: template.Strictness + verify.Online.Margin()}
	if grade == stress.Several && len(seen) < 2 {
		t.Problem = "enrol a second reference to see this one"
		return t
	}
	attempt, err := forger.Attempt(grade, stress.TemplateScorer(template, verify.Options{}), rng)
	if err != nil {
		t.Problem = err.Error()
		return t
	}
	return judge(template, t, attempt.Specimen.Ink)
}

func judge(template *verify.Template, t trial, ink samples.Ink) trial {
	probe, err := verify.FromInk(ink)
	if err == nil {
		t.Result, err = template.Verify(probe, verify.Options{})
	}
	if err == nil {
		t.Picture, err = inkPicture(ink)
	}
	if err != nil {
		t.Problem = err.Error()
	}
	return t
}
