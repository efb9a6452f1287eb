package stress

import (
	"cmp"
	"encoding/json"
	"io"
	"math"
	"slices"

	"github.com/ductus/ductus/verify"
	"github.com/ductus/ductus/verify/internal/rates"
)

// Report is what a test found. Rates are in percent.
type Report struct {
	Version    int         `json:"version"`
	Synthetic  bool        `json:"synthetic"` // always: the forgeries are
	Corpus     string      `json:"corpus"`
	Verifier   string      `json:"verifier"`
	Kind       verify.Kind `json:"kind"`
	Seed       uint64      `json:"seed"`
	References int         `json:"references"`
	Budget     int         `json:"budget"`
	Threshold  float64     `json:"threshold"`
	// BalancedOn is the real grade whose equal-error point is the threshold. It is empty if the threshold was given.
	BalancedOn Grade             `json:"balanced_on,omitempty"`
	Grades     []GradeResult     `json:"grades"`
	Conditions []ConditionResult `json:"conditions,omitempty"` // Plain comes first
	Signers    []SignerResult    `json:"signers"`              // the weakest first
	Untested   []string          `json:"untested,omitempty"`   // signers with too few signatures, or who could not be enrolled
	Incidents  []Incident        `json:"incidents,omitempty"`
}

// Tally counts presentations. Those that got no score are in neither number.
type Tally struct {
	Scored   int `json:"scored"`
	Accepted int `json:"accepted"`
}

// Percent returns the share accepted, or NaN if none was scored.
func (t Tally) Percent() float64 { return 100 * float64(t.Accepted) / float64(t.Scored) }

func (t Tally) plus(u Tally) Tally { return Tally{t.Scored + u.Scored, t.Accepted + u.Accepted} }

// GradeResult is the outcome of one grade over all signers.
type GradeResult struct {
	Grade Grade `json:"grade"`
	Tally
	Unscored int `json:"unscored"`
	// Rate is the share accepted, which for forgeries ISO/IEC 30107-3 calls IAPMR. It is nil if none was scored.
	Rate *rates.Estimate `json:"rate,omitempty"`
	// EER is what the best threshold against this grade alone would give. Hill climbs stop at the threshold, so they have none.
	EER           *float64  `json:"eer,omitempty"`
	MedianQueries int       `json:"median_queries,omitempty"` // of the hill climbs that passed
	Needs         string    `json:"needs,omitempty"`          // why the grade was not run
	Scores        []float64 `json:"scores,omitempty"`
}

// SignerResult is the outcome for one signer.
type SignerResult struct {
	Name   string          `json:"name"`
	Grades map[Grade]Tally `json:"grades"`
	// Weakness is the mean share accepted over the grades of forgery, the corpus's own included.
	Weakness float64 `json:"weakness"`

	best map[Grade]Attempt
}

// Incident counts the requests of one grade that failed in one way, and describes the first.
type Incident struct {
	Failure
	Grade Grade `json:"grade,omitempty"` // empty for an enrolment
	// Condition is set, and Grade is not, for an altered probe, or for an enrolment from forms.
	Condition Condition `json:"condition,omitempty"`
	Signer    string    `json:"signer"`
	Count     int       `json:"count"`
}

// Request names what failed, for a reader.
func (in Incident) Request() string {
	return cmp.Or(in.Grade.Title(), string(in.Condition), "Enrolment")
}

// WriteJSON writes the figures and scores, without pictures.
func (r *Report) WriteJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", " ")
	return encoder.Encode(r)
}

// Result returns the outcome of one grade.
func (r *Report) Result(grade Grade) GradeResult { return r.Grades[slices.Index(allGrades(), grade)] }

func (t *test) report(against Grade) *Report {
	r := &Report{
		Version: 1, Synthetic: true, Corpus: t.root, Verifier: t.verifier.Name(), Kind: verify.Online, Seed: t.Seed,
		References: t.References, Budget: t.Budget, Threshold: t.threshold, BalancedOn: against, Incidents: t.incidents(),
	}
	if t.scans() {
		r.Kind = verify.Offline
	}
	for _, grade := range allGrades() {
		r.Grades = append(r.Grades, t.gradeResult(grade))
	}
	r.Conditions = t.conditionResults(r)
	for _, s := range t.subjects {
		if len(s.attempts) == 0 {
			r.Untested = append(r.Untested, s.Name)
			continue
		}
		r.Signers = append(r.Signers, t.signerResult(s))
	}
	slices.SortStableFunc(r.Signers, func(a, b SignerResult) int { return cmp.Compare(b.Weakness, a.Weakness) })
	return r
}

func (t *test) tally(attempts []Attempt) (tally Tally) {
	for _, attempt := range attempts {
		if attempt.Failure == nil {
			tally.Scored++
		}
		if attempt.passes(t.threshold) {
			tally.Accepted++
		}
	}
	return tally
}

func (t *test) gradeResult(grade Grade) GradeResult {
	result := GradeResult{Grade: grade, Scores: scores(t.subjects, grade)}
	var tallies []Tally
	var queries []int
	var needs string
	for _, s := range t.subjects {
		tally := t.tally(s.attempts[grade])
		result.Tally = result.plus(tally)
		needs = cmp.Or(needs, s.needs[grade])
		result.Unscored += len(s.attempts[grade]) - tally.Scored
		if tally.Scored > 0 {
			tallies = append(tallies, tally)
		}
		for _, attempt := range s.attempts[grade] {
			if attempt.passes(t.threshold) {
				queries = append(queries, attempt.Queries)
			}
		}
	}
	if result.Scored == 0 {
		if result.Unscored == 0 {
			result.Needs = needs
		}
		return result
	}
	result.Rate = acceptance(tallies, result.Tally)
	if grade == Climbed && len(queries) > 0 {
		slices.Sort(queries)
		result.MedianQueries = queries[len(queries)/2]
	}
	if grade != Genuine && grade != Climbed {
		eer, _ := rates.EER(scores(t.subjects, Genuine), result.Scores)
		result.EER = &eer
	}
	return result
}

// acceptance resamples signers, since one signer's attempts are not independent. That interval shrinks to nothing
// when all signers agree, so it is never left narrower than Wilson's.
func acceptance(tallies []Tally, total Tally) *rates.Estimate {
	rate := rates.Bootstrap(tallies, func(drawn []Tally) float64 {
		var sum Tally
		for _, tally := range drawn {
			sum = sum.plus(tally)
		}
		return sum.Percent()
	})
	wilson := rates.Proportion(total.Accepted, total.Scored)
	rate.Low = min(rate.Low, wilson.Low)
	rate.High = max(rate.High, wilson.High)
	return &rate
}

func (t *test) signerResult(s *subject) SignerResult {
	result := SignerResult{Name: s.Name, Grades: map[Grade]Tally{}, best: s.best}
	var sum, count float64
	for _, grade := range allGrades() {
		tally := t.tally(s.attempts[grade])
		if tally.Scored == 0 {
			continue
		}
		if result.Grades[grade] = tally; grade != Genuine {
			sum, count = sum+tally.Percent(), count+1
		}
	}
	result.Weakness = sum / math.Max(count, 1)
	return result
}

func (t *test) incidents() (incidents []Incident) {
	note := func(s *subject, grade Grade, condition Condition, failure *Failure) {
		if failure == nil {
			return
		}
		i := slices.IndexFunc(incidents, func(in Incident) bool {
			return in.Grade == grade && in.Condition == condition && in.Fault == failure.Fault
		})
		if i < 0 {
			i = len(incidents)
			incidents = append(incidents, Incident{Failure: *failure, Grade: grade, Condition: condition, Signer: s.Name})
		}
		incidents[i].Count++
	}
	for _, s := range t.subjects {
		note(s, "", "", s.enrolment)
		note(s, "", formReference, s.formEnrolment)
		for _, condition := range conditionsFor(t.scans()) {
			for _, attempt := range s.altered[condition.name] {
				if attempt.Failure != nil && attempt.Failure.Fault != Refused { // to refuse is a fair answer here
					note(s, "", condition.name, attempt.Failure)
				}
			}
		}
		for _, grade := range allGrades() {
			for _, attempt := range s.attempts[grade] {
				note(s, grade, "", attempt.Failure)
			}
		}
	}
	return incidents
}
