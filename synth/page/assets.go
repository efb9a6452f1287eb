package page

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"

	"github.com/ductus/ductus/internal/limited"
	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/inkfile"
)

// Assets opens what a layout names. Any may be nil. Nothing else is read.
type Assets struct {
	File       func(name string) ([]byte, error)
	Hand       func(name string) (*model.Hand, error)        // nil knows only bundled hands, virtual ones and their blends
	Background func(name string) ([]*render.Backdrop, error) // nil decodes File
	Ink        func(name string) ([]samples.Ink, error)      // nil decodes File
}

func (a Assets) file(name string) ([]byte, error) {
	if a.File == nil {
		return nil, fmt.Errorf("there is no file %q here; supply it with the layout", name)
	}
	return a.File(name)
}

func (a Assets) hand(name string) (*model.Hand, error) {
	if a.Hand != nil {
		return a.Hand(name)
	}
	return model.OpenWith(name, func(string) (*model.Hand, error) { return nil, nil })
}

func (a Assets) background(name string) ([]*render.Backdrop, error) {
	if a.Background != nil {
		return a.Background(name)
	}
	data, err := a.file(name)
	if err != nil {
		return nil, err
	}
	return render.DecodeBackdrops(bytes.NewReader(data), name)
}

func (a Assets) ink(name string) ([]samples.Ink, error) {
	if a.Ink != nil {
		return a.Ink(name)
	}
	data, err := a.file(name)
	if err != nil {
		return nil, err
	}
	return inkfile.Decode(data, name)
}

// OpenForm reads a layout file, and the files that it names, which are found from its own folder.
func OpenForm(path string) (*Form, error) {
	data, err := limited.ReadFile(path, maxLayoutBytes, "check that it is a layout")
	if err != nil {
		return nil, err
	}
	layout, err := ParseLayout(data, path)
	if err != nil {
		return nil, err
	}
	folder := layoutFolder{path: filepath.Dir(path), read: []string{path}}
	form, err := layout.Form(Assets{File: folder.file, Hand: folder.hand, Ink: folder.ink})
	if err != nil {
		return nil, err
	}
	form.Files = folder.read
	return form, nil
}

// layoutFolder opens a layout's assets on disk, and notes their paths.
type layoutFolder struct {
	path string
	read []string
}

func (f *layoutFolder) find(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(f.path, name)
}

func (f *layoutFolder) file(name string) ([]byte, error) {
	f.read = append(f.read, f.find(name))
	return limited.ReadFile(f.find(name), picture.MaxBytes, "save a smaller copy")
}

func (f *layoutFolder) hand(name string) (*model.Hand, error) {
	return model.OpenWith(name, func(part string) (*model.Hand, error) {
		if info, err := os.Stat(f.find(part)); err != nil || info.IsDir() {
			return nil, nil
		}
		f.read = append(f.read, f.find(part))
		return model.Load(f.find(part))
	})
}

func (f *layoutFolder) ink(name string) ([]samples.Ink, error) {
	paths, err := inkfile.Expand([]string{f.find(name)})
	if err != nil {
		return nil, err
	}
	f.read = append(f.read, paths...)
	return inkfile.ReadAll(paths)
}
