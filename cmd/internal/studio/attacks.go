package studio

import (
	"archive/zip"
	"cmp"
	"io"
	"math/rand/v2"
	"net/http"
	"slices"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/filename"
	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/inkfile"
	"github.com/ductus/ductus/segment/paper"
	"github.com/ductus/ductus/synth/signature"
	"github.com/ductus/ductus/verify"
	"github.com/ductus/ductus/verify/stress"
)

const variantCount = 4

// trial is a synthetic signature and its result, or the reason why it has none.
type trial struct {
	verify.Result
	Title   string       `json:"title"`
	Help    string       `json:"help"`
	Picture string       `json:"picture"`
	Ink     *samples.Ink `json:"ink,omitempty"`
	Problem string       `json:"problem"`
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
	seen, err := inksOf(template)
	if err != nil {
		return nil, err
	}
	signer, err := signature.Learn(seen)
	if err != nil {
		return nil, err
	}
	grades := stress.Grades()
	if template.Kind() == verify.Offline { // a climb scores hundreds of pictures, which is a job for ductus stress
		grades = slices.DeleteFunc(grades, func(grade stress.Grade) bool { return grade == stress.Climbed })
	}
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

// inksOf returns the references' ink, which for scans is recovered from their pictures.
func inksOf(template *verify.Template) ([]samples.Ink, error) {
	references := template.References()
	inks, failures := make([]samples.Ink, len(references)), make([]error, len(references))
	parallel.For(len(references), func(i int) { inks[i], failures[i] = inkOf(references[i]) })
	return inks, cmp.Or(failures...)
}

func inkOf(reference *verify.Signature) (samples.Ink, error) {
	if ink, is := reference.Ink(); is {
		return ink, nil
	}
	scan, err := reference.Image()
	if err != nil {
		return samples.Ink{}, err
	}
	ink, _, err := paper.Recover(scan)
	return ink, err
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
		ink.Synthetic = true
		t.Ink = new(ink.Rounded(4))
		t.Picture, err = inkPicture(ink)
	}
	if err != nil {
		t.Problem = err.Error()
	}
	return t
}

// signatureFiles answers with trials' ink as a file of a format, or several as a zip archive.
func signatureFiles(r *http.Request) (any, error) {
	format, err := render.ParseFormat(r.PathValue("format"))
	if err != nil {
		return nil, err
	}
	request, err := readJSON[struct {
		Name       string
		Signatures []struct {
			Name string
			Ink  samples.Ink
		}
	}](r)
	if err != nil {
		return nil, err
	}
	var files []attachment
	names := filename.Namer{}
	for _, s := range request.Signatures {
		file, err := attach(names.For(s.Name, "signature")+format.Extension(), format.MediaType(), func(w io.Writer) error {
			switch format { // ink keeps its own unit, which a picture does not
			case render.JSONL:
				return samples.WriteJSONL(w, s.Ink)
			case render.InkML:
				return inkfile.WriteInkML(w, inkfile.DeviceUnits, s.Ink)
			}
			return render.Picture(s.Ink, render.OneColour).Write(w, format)
		})
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	if len(files) == 1 {
		return files[0], nil
	}
	return zipped(names.For(request.Name, "signatures"), files)
}

func zipped(name string, files []attachment) (attachment, error) {
	return attach(name+".zip", "application/zip", func(w io.Writer) error {
		archive := zip.NewWriter(w)
		for _, file := range files {
			entry, err := archive.Create(file.name)
			if err == nil {
				_, err = entry.Write(file.data)
			}
			if err != nil {
				return err
			}
		}
		return archive.Close()
	})
}
