package online

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/ductus/ductus/internal/corpora"
	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/inkfile"
	"github.com/ductus/ductus/verify/corpus"
	"github.com/ductus/ductus/verify/rates"
)

var refit = flag.Bool("refit", false, "fit the matchers' weights on SVC2004, and print them with cross-validated error rates")

type probeKind int

const (
	genuineProbe probeKind = iota
	skilledProbe
	hurriedProbe // a skilled forgery sped up to a reference's duration
	rushedProbe  // and to 80% of it
	randomProbe
)

// enrolments are runs of a signer's 20 genuine signatures, of which each ten are one sitting.
var enrolments = []struct{ first, count int }{{0, 1}, {4, 1}, {10, 1}, {15, 1}, {1, 2}, {12, 2}, {5, 3}, {0, 5}, {10, 5}, {0, 10}}

type trial struct {
	task, signer, enrolment int
	kind                    probeKind
	stripped                bool // a copy, without the lean or without pressure too
	evidence                evidence
}

func readSignatures(t *testing.T, files []string) (signatures []*Signature) {
	inks, err := inkfile.ReadAll(files)
	if err != nil {
		t.Fatal(err)
	}
	for _, ink := range inks {
		signatures = append(signatures, mustNew(t, ink))
	}
	return signatures
}

func retimed(ink samples.Ink, factor float64) samples.Ink {
	ink = ink.Clone()
	for _, stroke := range ink.Strokes {
		for i := range stroke.T {
			stroke.T[i] *= factor
		}
	}
	return ink
}

func gatherTrials(t *testing.T, task int) []trial {
	signers, err := corpus.Find(corpora.Path(t, "signatures", fmt.Sprint("svc-task", task)))
	if err != nil {
		t.Fatal(err)
	}
	var genuine, forged [][]*Signature
	for _, signer := range signers {
		genuine, forged = append(genuine, readSignatures(t, signer.Genuine)), append(forged, readSignatures(t, signer.Forged))
	}
	everything := matcher{witnesses: []witness{kinematicWitness, habitWitness, warpingWitness, parameterWitness, chainWitness, pressureWitness}}
	trials := make([][]trial, len(signers))
	parallel.For(len(signers), func(n int) {
		for e, run := range enrolments {
			references := genuine[n][run.first : run.first+run.count]
			styles, _ := findStyles(references)
			probes := [randomProbe + 1][]*Signature{slices.Concat(genuine[n][:run.first], genuine[n][run.first+run.count:]), forged[n]}
			for i, forgery := range forged[n] {
				factor := references[i%run.count].track.duration() / forgery.track.duration()
				probes[hurriedProbe] = append(probes[hurriedProbe], mustNew(t, retimed(forgery.ink, factor)))
				probes[rushedProbe] = append(probes[rushedProbe], mustNew(t, retimed(forgery.ink, 0.8*factor)))
			}
			for k := range 10 {
				probes[randomProbe] = append(probes[randomProbe], genuine[(n+k+1)%len(signers)][run.first])
			}
			for kind, group := range probes {
				for _, probe := range group {
					evidence := everything.gather(styles[0], probe.turnedLike(styles[0].references[0]))
					trials[n] = append(trials[n], trial{task, n, e, probeKind(kind), false, *evidence})
				}
			}
		}
	})
	return slices.Concat(trials...)
}

// withPlainerDevices adds copies of the trials that have a lean: without it, and without pressure either.
func withPlainerDevices(trials []trial) []trial {
	for _, tr := range trials {
		if tr.evidence[leanCue] != 0 {
			for _, from := range []cue{leanCue, hasPressure} {
				tr.stripped = true
				clear(tr.evidence[from : leanCue+1])
				trials = append(trials, tr)
			}
		}
	}
	return trials
}

// fitTerms is ridge logistic regression by Newton's method, with genuine and forged probes weighing the same.
// A weight of zero stays zero.
func fitTerms(cues []term, trials []trial, use func(trial) bool) []term {
	const ridge = 3e-6
	shares := [...]float64{genuineProbe: 1.2, skilledProbe: 0.7, hurriedProbe: 0.2, rushedProbe: 0.1, randomProbe: 0.4}
	trials = slices.DeleteFunc(slices.Clone(trials), func(tr trial) bool { return !use(tr) })
	terms, size := slices.Clone(cues), 2*len(cues)
	weights, row := mat.NewVecDense(size, nil), mat.NewVecDense(size, nil)
	for range 12 {
		hessian, gradient := mat.NewSymDense(size, nil), mat.NewVecDense(size, nil)
		for i := range size {
			hessian.SetSym(i, i, ridge)
		}
		gradient.ScaleVec(-ridge, weights)
		for _, tr := range trials {
			single := 1 / float64(enrolments[tr.enrolment].count)
			for k, term := range terms {
				if term.single != 0 {
					row.SetVec(2*k, tr.evidence[term.cue]*single)
				}
				if term.many != 0 {
					row.SetVec(2*k+1, tr.evidence[term.cue]*(1-single))
				}
			}
			p, share := 1/(1+math.Exp(-mat.Dot(row, weights))), shares[tr.kind]/float64(len(trials))
			hessian.SymRankOne(hessian, share*p*(1-p), row)
			if tr.kind == genuineProbe {
				p--
			}
			gradient.AddScaledVec(gradient, -share*p, row)
		}
		var step mat.VecDense
		if err := step.SolveVec(hessian, gradient); err != nil {
			panic(err)
		}
		weights.AddVec(weights, &step)
	}
	for k := range terms {
		terms[k].single, terms[k].many = weights.AtVec(2*k), weights.AtVec(2*k+1)
	}
	return terms
}

// printErrorRates scores the first one and the first five signatures as references, with the terms chosen for each trial.
func printErrorRates(title string, trials []trial, choose func(trial) []term) {
	for task := 1; task <= 2; task++ {
		for e, run := range enrolments {
			if run.first != 0 || run.count > 5 {
				continue
			}
			var scores [randomProbe + 1][]float64
			for _, tr := range trials {
				if tr.task == task && tr.enrolment == e && !tr.stripped {
					scores[tr.kind] = append(scores[tr.kind], weigh(choose(tr), &tr.evidence, run.count))
				}
			}
			eer := func(kind probeKind) float64 { rate, _ := rates.EER(scores[genuineProbe], scores[kind]); return rate }
			fmt.Printf("// %s, task %d, %d references: EER skilled %.2f, hurried %.2f, rushed %.2f, random %.2f\n",
				title, task, run.count, eer(skilledProbe), eer(hurriedProbe), eer(rushedProbe), eer(randomProbe))
		}
	}
}

// TestRefit prints the table of weights.go, for the cues that it lists.
func TestRefit(t *testing.T) {
	if !*refit {
		t.Skip("takes a minute; run with -refit")
	}
	trials := withPlainerDevices(slices.Concat(gatherTrials(t, 1), gatherTrials(t, 2)))
	for _, m := range matchers {
		fmt.Println(m.name)
		for _, term := range fitTerms(m.terms, trials, func(trial) bool { return true }) {
			fmt.Printf("\t%.2f, %.2f\n", term.single, term.many)
		}
	}
	var folds [5][]term
	for fold := range folds {
		folds[fold] = fitTerms(matchers[0].terms, trials, func(tr trial) bool { return tr.signer%len(folds) != fold })
	}
	printErrorRates("fitted on other signers", trials, func(tr trial) []term { return folds[tr.signer%len(folds)] })
	var tasks [3][]term
	for task := 1; task <= 2; task++ {
		tasks[task] = fitTerms(matchers[0].terms, trials, func(tr trial) bool { return tr.task != task })
	}
	printErrorRates("fitted on the other task", trials, func(tr trial) []term { return tasks[tr.task] })
}
