package studio

import (
	"encoding/base64"
	"errors"
	"image"
	"image/png"
	"io"
	"net/http"
	"slices"
	"strconv"

	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/verify"
)

type reference struct {
	Picture string `json:"picture"`
	Misfit  bool   `json:"misfit"`
}

func (a api) signers(*http.Request) (any, error) { return a.store.Signers() }

func (a api) deleteSigner(r *http.Request) (any, error) {
	return nil, a.store.DeleteSigner(r.PathValue("name"))
}

// enrolment answers with the signer's references.
func (a api) enrolment(r *http.Request) (any, error) {
	references := []reference{}
	template, err := a.store.Template(r.PathValue("name"))
	if template == nil {
		return references, err
	}
	for i, signature := range template.References() {
		picture, err := signaturePicture(signature)
		if err != nil {
			return nil, err
		}
		references = append(references, reference{picture, slices.Contains(template.Misfits(), i)})
	}
	return references, nil
}

func (a api) enroll(r *http.Request) (any, error) {
	signatures, err := readSignatures(r)
	if err != nil {
		return nil, err
	}
	if err := a.store.Enroll(r.PathValue("name"), signatures...); err != nil {
		return nil, err
	}
	return a.enrolment(r)
}

func (a api) removeReference(r *http.Request) (any, error) {
	index, err := strconv.Atoi(r.PathValue("index"))
	if err == nil {
		err = a.store.RemoveReference(r.PathValue("name"), index)
	}
	if err != nil {
		return nil, err
	}
	return a.enrolment(r)
}

func (a api) template(r *http.Request) (*verify.Template, error) {
	template, err := a.store.Template(r.PathValue("name"))
	if template == nil && err == nil {
		err = errors.New("there are no references yet; enrol a signature first")
	}
	return template, err
}

func (a api) templateFile(r *http.Request) (any, error) {
	template, err := a.template(r)
	if err != nil {
		return nil, err
	}
	data, err := template.MarshalBinary()
	return attachment{r.PathValue("name") + ".template", "application/octet-stream", data}, err
}

// verdict is a probe's result, and why.
type verdict struct {
	verify.Result
	Replay      bool   `json:"replay"` // it is a copy of a reference
	Explanation string `json:"explanation"`
}

func (a api) verify(r *http.Request) (any, error) {
	template, err := a.template(r)
	if err != nil {
		return nil, err
	}
	probes, err := readSignatures(r)
	if err != nil {
		return nil, err
	}
	if len(probes) != 1 {
		return nil, errors.New("try one signature at a time here, or give them all to ductus verify")
	}
	v := verdict{Replay: template.Replays(probes[0])}
	if v.Result, err = template.Verify(probes[0], verify.Options{Details: true}); err != nil {
		return nil, err
	}
	explanation, err := template.Explain(probes[0])
	if err != nil {
		return nil, err
	}
	v.Explanation, err = imagePicture(explanation)
	return v, err
}

// readSignatures returns the signatures in a form's ink files and images.
func readSignatures(r *http.Request) ([]*verify.Signature, error) {
	uploads, err := readUploads(r)
	if err != nil {
		return nil, err
	}
	var signatures []*verify.Signature
	for _, file := range uploads {
		found, err := verify.DecodeAll(file.data, file.name)
		if err != nil {
			return nil, err
		}
		if signatures = append(signatures, found...); len(signatures) > verify.MaxReferences {
			return nil, errors.New("those are more signatures than a template holds; choose about five")
		}
	}
	return signatures, nil
}

func signaturePicture(signature *verify.Signature) (string, error) {
	if ink, ok := signature.Ink(); ok {
		return inkPicture(ink)
	}
	scan, err := signature.Image()
	if err != nil {
		return "", err
	}
	return imagePicture(scan)
}

func inkPicture(ink samples.Ink) (string, error) {
	return dataURL(render.SVG.MediaType(), func(w io.Writer) error { return render.Picture(ink, render.OneColour).Write(w, render.SVG) })
}

func imagePicture(img image.Image) (string, error) {
	return dataURL(render.PNG.MediaType(), func(w io.Writer) error { return png.Encode(w, img) })
}

func dataURL(mediaType string, fill func(io.Writer) error) (string, error) {
	file, err := attach("", mediaType, fill)
	return "data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(file.data), err
}
