package studio

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/synth/merge"
	"github.com/ductus/ductus/synth/page"
)

// layoutName is what a layout is called in messages, and when it is downloaded.
const layoutName = "layout.toml"

// design is a layout with the files that it may name.
type design struct {
	Layout page.Layout `json:"layout"`
	Files  []keptFile  `json:"files"`
}

// assets opens nothing but uploads, which a layout names by the last part of their paths, and the studio's hands.
func (a api) assets(files []keptFile) page.Assets {
	idOf := func(name string) (string, error) {
		name = path.Base(strings.ReplaceAll(name, `\`, "/"))
		at := slices.IndexFunc(files, func(file keptFile) bool { return file.Name == name })
		if at < 0 {
			return "", fmt.Errorf("%s is missing; drop it together with the layout", name)
		}
		return files[at].ID, nil
	}
	read := func(name string) ([]byte, error) {
		id, err := idOf(name)
		if err != nil {
			return nil, err
		}
		return a.store.Upload(id)
	}
	return page.Assets{
		File: read,
		Hand: func(name string) (*model.Hand, error) {
			return model.OpenWith(name, func(part string) (*model.Hand, error) {
				if !strings.HasSuffix(part, ".hand") {
					return nil, nil
				}
				data, err := read(part)
				if err != nil {
					return nil, err
				}
				return model.Decode(bytes.NewReader(data))
			})
		},
		Background: func(name string) ([]*render.Backdrop, error) {
			id, err := idOf(name)
			if err != nil {
				return nil, err
			}
			return a.backdrops.get(id, func() ([]*render.Backdrop, error) {
				data, err := a.store.Upload(id)
				if err != nil {
					return nil, err
				}
				return render.DecodeBackdrops(bytes.NewReader(data), name)
			})
		},
	}
}

// blank is a layout's sheet with nothing written on it. Lengths are millimetres.
type blank struct {
	Picture string  `json:"picture"`
	Width   float64 `json:"width"`
	Height  float64 `json:"height"`
	Sheet   int     `json:"sheet"` // the one asked for, or else the last, from 0
	Sheets  int     `json:"sheets"`
}

// blankSheet answers for a layout that need have no fields yet.
func (a api) blankSheet(r *http.Request) (any, error) {
	const longestSide = 1500 // pixels
	request, err := readJSON[struct {
		design
		Sheet     int `json:"sheet"`
		LastSheet int `json:"lastSheet"` // that a field is on, from 1
	}](r)
	if err != nil {
		return nil, err
	}
	request.Layout.Fields = []page.Field{{Name: "any"}}
	if request.Layout.Background == "" {
		request.Layout.Fields[0].Sheet = request.LastSheet
	}
	form, err := request.Layout.Form(a.assets(request.Files))
	if err != nil {
		return nil, errors.New(problemsOf(err)[0].Message)
	}
	answer := blank{Sheet: max(0, min(request.Sheet, form.Sheets()-1)), Sheets: form.Sheets()}
	sheet := form.Blank(answer.Sheet)
	answer.Width, answer.Height = sheet.Width, sheet.Height
	if sheet.Paper.Picture == nil {
		answer.Picture, err = dataURL(render.SVG.MediaType(), func(w io.Writer) error { return sheet.Write(w, render.SVG) })
		return answer, err
	}
	sheet.DPI = longestSide / max(sheet.Width, sheet.Height) * 25.4
	picture, err := sheet.Image()
	if err == nil {
		answer.Picture, err = photoPicture(picture)
	}
	return answer, err
}

// openLayout answers with a layout file as data, with every field's box given, in millimetres.
func (a api) openLayout(r *http.Request) (any, error) {
	request, err := readJSON[struct {
		File  keptFile   `json:"file"`
		Files []keptFile `json:"files"`
	}](r)
	if err != nil {
		return nil, err
	}
	data, err := a.store.Upload(request.File.ID)
	if err != nil {
		return nil, err
	}
	layout, err := page.ParseLayout(data, request.File.Name)
	if err != nil {
		return nil, err
	}
	form, err := layout.Form(a.assets(request.Files))
	if err != nil {
		return nil, err
	}
	layout.Units = ""
	for i := range layout.Fields {
		field, box := &layout.Fields[i], boxOf(form.Box(i))
		if field.Box != nil {
			field.Gap *= box[2] / field.Box[2]
		}
		field.Box = box[:]
	}
	return layout, nil
}

func layoutFile(r *http.Request) (any, error) {
	d, err := readJSON[design](r)
	if err != nil {
		return nil, err
	}
	data, err := d.Layout.TOML()
	return attachment{layoutName, "application/toml", data}, err
}

func (a api) columns(r *http.Request) (any, error) {
	table, err := readJSON[keptFile](r)
	if err != nil {
		return nil, err
	}
	data, err := a.store.Upload(table.ID)
	if err != nil {
		return nil, err
	}
	return merge.Columns(bytes.NewReader(data), table.Name)
}
