package studio

import (
	"errors"
	"net/http"

	"github.com/ductus/ductus/verify"
)

// padSource is what messages call a signature that is in no file.
const padSource = "the signature on the pad"

// verdict is a probe's result, and why.
type verdict struct {
	verify.Result
	Replay bool    `json:"replay"` // it is a copy of a reference
	Tests  []test  `json:"tests"`
	Panels []panel `json:"panels"`
}

// test is one matcher's score.
type test struct {
	Title string  `json:"title"`
	Score float64 `json:"score"`
}

type panel struct {
	Caption string `json:"caption"`
	Picture string `json:"picture"`
}

func (a api) verify(r *http.Request) (any, error) {
	f, err := readForm(r)
	if err != nil {
		return nil, err
	}
	template, err := a.template(r)
	if err != nil {
		return nil, err
	}
	probes, err := decodeSignatures(f)
	if err != nil {
		return nil, err
	}
	if len(probes) != 1 {
		return nil, errors.New("try one signature at a time here, or give them all to ductus verify")
	}
	v := verdict{Replay: template.Replays(probes[0]), Tests: []test{}, Panels: []panel{}}
	if v.Result, err = template.Verify(probes[0], verify.Options{Details: true}); err != nil {
		return nil, err
	}
	for _, name := range template.Kind().Matchers() {
		if score, ran := v.Matchers[name]; ran && name != verify.DefaultMatcher {
			v.Tests = append(v.Tests, test{template.Kind().MatcherTitle(name), score})
		}
	}
	explanation, err := template.Explain(probes[0])
	if err != nil {
		return nil, err
	}
	picture, err := imagePicture(explanation)
	v.Panels = append(v.Panels, panel{"Where it departs from the references", picture})
	return v, err
}

// decodeSignatures returns the signatures in a form's files, and in its field "ink".
func decodeSignatures(f form) ([]*verify.Signature, error) {
	if ink := f.fields["ink"]; ink != "" {
		f.files = append(f.files, upload{padSource, []byte(ink)})
	}
	var signatures []*verify.Signature
	for _, file := range f.files {
		found, err := verify.DecodeAll(file.data, file.name)
		if err != nil {
			return nil, err
		}
		if len(found) == 1 {
			found[0].Source = file.name
		}
		if signatures = append(signatures, found...); len(signatures) > verify.MaxReferences {
			return nil, errors.New("those are more signatures than a template holds; choose about ten")
		}
	}
	return signatures, nil
}
