package stress

import (
	"encoding/json"
	"fmt"

	"github.com/ductus/ductus/samples"
)

// request is one line to an external verifier. docs/stress-tests.md describes the protocol.
type request struct {
	ID         int           `json:"id"`
	Op         string        `json:"op"`
	References []blindSample `json:"references,omitempty"`
	Probe      *blindSample  `json:"probe,omitempty"`
}

const (
	opEnroll = "enroll"
	opVerify = "verify"
)

// blindSample is a specimen without whatever would give away its label.
type blindSample struct {
	Ink   *samples.Ink `json:"ink,omitempty"`
	Image []byte       `json:"image,omitempty"`
}

func onTheWire(s Specimen) blindSample {
	if s = blind(s); s.Image != nil {
		return blindSample{Image: s.Image}
	}
	return blindSample{Ink: &s.Ink}
}

// parseAnswer returns the score in one line from the verifier, which is 0 for an enrolment.
func parseAnswer(line []byte, asked request) (float64, *Failure) {
	var answer struct {
		ID    *int     `json:"id"`
		Score *float64 `json:"score"`
		Error *string  `json:"error"`
	}
	nonsense := func(wanted string) (float64, *Failure) {
		return 0, &Failure{Nonsense, fmt.Sprintf("wanted %s, got %.120q", wanted, line)}
	}
	const largest = 1e100 // leaves room to add and subtract scores
	switch err := json.Unmarshal(line, &answer); {
	case err != nil:
		return nonsense(`one JSON object a line, like {"id": 1, "score": 0.5}, and any logging on standard error`)
	case answer.ID == nil || *answer.ID != asked.ID:
		return nonsense(`the "id" of the request`)
	case answer.Error != nil:
		return 0, &Failure{Refused, fmt.Sprintf("%.300s", *answer.Error)}
	case asked.Op == opEnroll:
		return 0, nil
	case answer.Score == nil || *answer.Score > largest || *answer.Score < -largest:
		return nonsense(`a "score" within ±1e100, or an "error"`)
	}
	return *answer.Score, nil
}
