package stress

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/raster"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth/signature"
)

const (
	// DefaultBudget is how many scores one hill climb may see.
	DefaultBudget = 100

	mostStolen = 5 // signatures that the grade Several learns from

	// A forger stays as near to the original as a hand can, which is nearer than the signer's own next signature.
	forgerVariation = 0.5
)

// Forger attacks one signer. It is not safe for concurrent use.
type Forger struct {
	Name      string           // the signer's, or empty
	Seen      []samples.Ink    // at least one of the signer's signatures; in a fair test, none that was enrolled
	Paper     *signature.Paper // nil to present ink, and otherwise how to present scans
	Budget    int              // scores that a hill climb may see; 0 means DefaultBudget
	Threshold float64          // the score at which a hill climb stops

	several *signature.Signer
	moulds  []*mould // nil, or the scan that each of Seen was recovered from
	tablet  *tablet
}

// Attempt is one presentation and its outcome.
type Attempt struct {
	Specimen Specimen
	Score    float64
	Failure  *Failure // when set, there is no score
	Queries  int      // scores seen on the way, this one included
}

// missing says what the forger would need to attempt a grade, or returns "" if it has all that.
func (f *Forger) missing(grade Grade) string {
	switch {
	case len(f.Seen) == 0:
		return "a usable signature that is not enrolled"
	case grade == Name && f.Name == "":
		return "the signer's name, as the ink's text or in a name.txt beside the genuine folder"
	case grade == Name && signature.CheckName(f.Name, nil) != nil:
		return "a name in Latin script"
	case grade == Several && len(f.Seen) < 2:
		return "two signatures that are not enrolled"
	}
	return ""
}

// Attempt makes one forgery of a grade and has it scored. For Other it invents a stranger.
func (f *Forger) Attempt(grade Grade, score Scorer, rng *rand.Rand) (Attempt, error) {
	if need := f.missing(grade); need != "" {
		return Attempt{}, errors.New("this grade of forgery needs " + need)
	}
	choice, look := rng.IntN(len(f.Seen)), rng.Uint64()
	seen := f.Seen[choice]
	try := func(ink samples.Ink) (Attempt, error) {
		return submit(f.disguised(ink, choice, chance.New(look)), score)
	}
	if grade == Climbed {
		return f.climb(seen, try, rng)
	}
	ink, err := f.forge(grade, seen, rng)
	if err != nil {
		return Attempt{}, err
	}
	return try(ink)
}

func (f *Forger) forge(grade Grade, seen samples.Ink, rng *rand.Rand) (samples.Ink, error) {
	var model *signature.Signer
	var err error
	switch grade {
	case Other:
		return signature.Guess(signature.RandomName(rng), seen, rng)
	case Name:
		return signature.Guess(f.Name, seen, rng)
	case Traced:
		return signature.Trace(seen, rng)
	case Fluent:
		model, err = signature.Imitate(seen, rng)
	case One:
		model, err = signature.Learn([]samples.Ink{seen})
	case Several:
		if f.several == nil {
			f.several, err = signature.Learn(f.Seen[:min(len(f.Seen), mostStolen)])
		}
		model = f.several
	default:
		err = fmt.Errorf("no grade of forgery is called %q; choose from %v", grade, Grades())
	}
	if err != nil {
		return samples.Ink{}, err
	}
	return model.Variant(forgerVariation, rng), nil
}

// disguised returns a forgery of Seen[choice] in the form that the signer's real signatures have.
func (f *Forger) disguised(ink samples.Ink, choice int, rng *rand.Rand) Specimen {
	switch {
	case f.moulds != nil:
		return Specimen{Ink: ink, Image: f.moulds[choice].cast(ink, rng)}
	case f.Paper != nil:
		return present(ink, f.Paper, rng)
	case f.tablet == nil:
		f.tablet = newTablet(f.Seen)
	}
	return Specimen{Ink: f.tablet.record(ink, rng)}
}

// present returns ink as it is, or as a scan if there is paper.
func present(ink samples.Ink, paper *signature.Paper, rng *rand.Rand) Specimen {
	if paper == nil {
		return Specimen{Ink: ink}
	}
	encoder := raster.PNG{Noisy: true}
	return Specimen{Ink: ink, Image: encoder.Bytes(paper.Scan(ink, rng))}
}

func submit(specimen Specimen, score Scorer) (Attempt, error) {
	value, err := score(blind(specimen))
	failure, err := split(err)
	return Attempt{Specimen: specimen, Score: value, Failure: failure, Queries: 1}, err
}

// beats reports whether a has a score, and a higher one than b.
func (a Attempt) beats(b Attempt) bool {
	return a.Failure == nil && (b.Failure != nil || a.Score > b.Score)
}

func (a Attempt) passes(threshold float64) bool { return a.Failure == nil && a.Score >= threshold }
