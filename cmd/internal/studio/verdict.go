package studio

import (
	"encoding/json"
	"errors"
	"image"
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
	panels, err := template.Panels(probes[0])
	if err != nil {
		return nil, err
	}
	for _, p := range panels {
		picture, err := imagePicture(p.Image)
		if err != nil {
			return nil, err
		}
		v.Panels = append(v.Panels, panel{p.Caption, picture})
	}
	return v, nil
}

// decodeSignatures returns the signatures in a form's files, and in its field "ink". The field "region" may give
// the left, top, width and height of the part of each picture to take, and its page.
func decodeSignatures(f form) ([]*verify.Signature, error) {
	var reader verify.Reader
	if region := f.fields["region"]; region != "" {
		var box [5]int
		if err := json.Unmarshal([]byte(region), &box); err != nil {
			return nil, err
		}
		reader.Region = image.Rect(box[0], box[1], box[0]+box[2], box[1]+box[3])
		reader.Page = box[4]
	}
	if ink := f.fields["ink"]; ink != "" {
		f.files = append(f.files, upload{padSource, []byte(ink)})
	}
	var signatures []*verify.Signature
	for _, file := range f.files {
		found, err := reader.DecodeAll(file.data, file.name)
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
