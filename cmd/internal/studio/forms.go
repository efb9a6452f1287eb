package studio

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/synth/merge"
	"github.com/ductus/ductus/synth/page"
)

// filling is a layout with what is to be written in it.
type filling struct {
	design
	styledHand
	Table *keptFile `json:"table"`
	Seed  uint64    `json:"seed"`
	Row   int       `json:"row"` // to preview, from 0
	Sheet int       `json:"sheet"`
}

// openForm returns the form, and the hand and options to fill it with.
func (a api) openForm(f filling) (*page.Form, *model.Hand, page.Options, error) {
	form, err := f.Layout.Form(a.assets(f.Files))
	if err != nil {
		return nil, nil, page.Options{}, err
	}
	options := form.Options
	options.Seed = f.Seed
	hand, err := a.openHand(f.styledHand)
	return form, hand, options, err
}

// fillRows writes each row of the table. That checks them all, so it is not done again to turn to another.
func (a api) fillRows(f filling) (*merge.Merge, error) {
	f.Row, f.Sheet = 0, 0
	key, err := json.Marshal(f)
	if err != nil {
		return nil, err
	}
	return a.rows.get(string(key), func() (*merge.Merge, error) { return a.mergeRows(f) })
}

func (a api) mergeRows(f filling) (*merge.Merge, error) {
	form, hand, options, err := a.openForm(f)
	if err != nil {
		return nil, err
	}
	data, err := a.store.Upload(f.Table.ID)
	if err != nil {
		return nil, err
	}
	return merge.New(hand, bytes.NewReader(data), f.Table.Name, merge.Options{Form: form, Page: options, Sheet: form.PrintOn})
}

// fillExample writes the layout's own examples. A value that has none is shown by its name.
func (a api) fillExample(f filling) (*page.Document, error) {
	form, hand, options, err := a.openForm(f)
	if err != nil {
		return nil, err
	}
	values := map[string]string{}
	for _, name := range form.Inputs() {
		given := func(example string) bool { return strings.EqualFold(example, name) }
		if !slices.ContainsFunc(slices.Collect(maps.Keys(f.Layout.Values)), given) {
			values[name] = standIn(f.Layout, name)
		}
	}
	maps.Copy(values, f.Layout.Values)
	return form.Fill(hand, values, options)
}

// standIn returns the name of a value, or nothing where a field could not take that.
func standIn(layout page.Layout, name string) string {
	for _, field := range layout.Fields {
		if (field.Kind == "tick" || field.Kind == "comb") && (field.Name == name || strings.Contains(field.Text, name)) {
			return ""
		}
	}
	return name
}

// filled is one sheet's ink, on nothing, and all that is wrong with the layout or the table.
type filled struct {
	SVG      string    `json:"svg"`
	Row      int       `json:"row"` // the one asked for, or else the last
	Rows     int       `json:"rows"`
	Problems []problem `json:"problems"`
	Notes    []string  `json:"notes"`
}

type problem struct {
	Field   string `json:"field"` // or empty
	Message string `json:"message"`
}

// problemsOf lists the errors that are joined in one, without the name of a layout file that the user has never seen.
func problemsOf(err error) (problems []problem) {
	const most = 8
	if joined, is := err.(interface{ Unwrap() []error }); is { //nolint:errorlint // only the outermost error is taken apart
		for _, each := range joined.Unwrap() {
			problems = append(problems, problemsOf(each)...)
		}
		return problems[:min(len(problems), most)]
	}
	p := problem{Message: strings.NewReplacer("the layout, ", "", "the layout: ", "").Replace(err.Error())}
	if mistake, is := errors.AsType[*page.FieldError](err); is {
		p.Field = mistake.Field
	}
	return []problem{p}
}

func (a api) formPreview(r *http.Request) (any, error) {
	f, err := readJSON[filling](r)
	if err != nil {
		return nil, err
	}
	answer := filled{Problems: []problem{}, Notes: []string{}}
	var document *page.Document
	if f.Table != nil {
		var rows *merge.Merge
		if rows, err = a.fillRows(f); err == nil {
			answer.Rows, answer.Row = rows.Len(), max(0, min(f.Row, rows.Len()-1))
			answer.Notes = append(answer.Notes, rows.Notes...)
			document, err = rows.Letter(answer.Row)
		}
	} else {
		document, err = a.fillExample(f)
	}
	if err != nil {
		answer.Problems = problemsOf(err)
		if document = a.fillSoundFields(f); document == nil {
			return answer, nil
		}
	}
	index := 0
	for sheet, err := range document.Pages() {
		if err != nil {
			return nil, err
		}
		if index++; index == f.Sheet+1 {
			ink := sheet.Page
			ink.Paper = render.Paper{Kind: render.Transparent}
			var svg strings.Builder
			err = ink.Write(&svg, render.SVG)
			answer.SVG = svg.String()
			return answer, err
		}
	}
	return answer, nil
}

// fillSoundFields writes examples in the fields that can take them, so that one mistake does not blank the sheet.
func (a api) fillSoundFields(f filling) *page.Document {
	for {
		document, err := a.fillExample(f)
		if err == nil {
			return document
		}
		problems, before := problemsOf(err), len(f.Layout.Fields)
		f.Layout.Fields = slices.DeleteFunc(slices.Clone(f.Layout.Fields), func(field page.Field) bool {
			return slices.ContainsFunc(problems, func(p problem) bool { return p.Field == field.Name })
		})
		if len(f.Layout.Fields) == before {
			return nil
		}
	}
}

// formDownload answers with every row of the table or, without one, with the layout's own text.
func (a api) formDownload(r *http.Request) (any, error) {
	format, err := render.ParseFormat(r.PathValue("format"))
	if err != nil {
		return nil, err
	}
	f, err := readJSON[filling](r)
	if err != nil {
		return nil, err
	}
	if f.Table == nil {
		document, err := a.fillExample(f)
		if err != nil {
			return nil, err
		}
		return documentFile(document, "form", format)
	}
	rows, err := a.fillRows(f)
	if err != nil {
		return nil, err
	}
	name := fileStem("letters", format)
	if format.ManyPages() {
		return attach(name+format.Extension(), format.MediaType(), func(w io.Writer) error { return rows.Write(bounded(w), format) })
	}
	return attach(name+".zip", "application/zip", func(w io.Writer) error { return rows.WriteZip(bounded(w), format) })
}
