// Package groundtruth pairs pictures with their transcripts, as training data is kept: NAME.gt.txt or NAME.txt
// beside a picture, a Hugging Face imagefolder, PAGE or ALTO.
package groundtruth

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ductus/ductus/internal/limited"
	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/internal/textfile"
	"github.com/ductus/ductus/samples/inkfile"
)

// Item is a picture's file, and what is known of its writing.
type Item struct {
	Path        string
	Text        string
	Transcribed bool    // it is training data, so its text is Text or its Layout's, even if that is empty
	Layout      *Layout // nil without PAGE or ALTO
	Writer      string  // if the data names one
}

const (
	mostTextBytes = 200 << 20
	deepestFolder = 3
)

// List returns the pictures among files and folders, and the paths that are left, which may hold pen ink.
func List(paths []string) (items []Item, rest []string, err error) {
	var l lister
	for _, path := range paths {
		info, err := os.Stat(path)
		if err == nil && info.IsDir() {
			err = l.addFolder(path, 0)
		} else if err == nil {
			err = l.addFile(path, info.Mode().IsRegular())
		}
		if err != nil {
			return nil, nil, err
		}
	}
	// A pattern such as pages/* names a picture, its layout and its transcript, which are one item.
	described, stems := map[string]bool{}, map[string]bool{}
	for _, item := range l.items {
		described[item.Path] = described[item.Path] || item.Layout != nil
		stems[stem(item.Path)] = true
	}
	items = slices.DeleteFunc(l.items, func(item Item) bool { return item.Layout == nil && described[item.Path] })
	return items, slices.DeleteFunc(l.rest, func(path string) bool { return hasSuffix(path, ".txt") && stems[stem(path)] }), nil
}

type lister struct {
	items []Item
	rest  []string
}

func hasSuffix(path, suffix string) bool { return strings.HasSuffix(strings.ToLower(path), suffix) }

// stem returns a path without its extension, and without the .gt, .bin or .nrm that OCRopus puts before that.
func stem(path string) string {
	path = strings.TrimSuffix(filepath.Clean(path), filepath.Ext(path))
	if inner := filepath.Ext(path); inner == ".gt" || inner == ".bin" || inner == ".nrm" {
		return strings.TrimSuffix(path, inner)
	}
	return path
}

// addFile leaves a pipe unread, since it can be read only once.
func (l *lister) addFile(path string, regular bool) error {
	var head []byte
	if regular {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		if head, err = io.ReadAll(io.LimitReader(file, 2048)); err != nil {
			return err
		}
	}
	switch {
	case picture.Named(path) || picture.Is(head):
		return l.addPicture(path)
	case isLayout(head) || isMetadata(path):
		return l.addDescribed(path)
	}
	l.rest = append(l.rest, path)
	return nil
}

func (l *lister) addPicture(path string) error {
	item := Item{Path: filepath.Clean(path)}
	for _, extension := range []string{".gt.txt", ".txt"} {
		data, err := limited.ReadFile(stem(path)+extension, mostTextBytes, "give a transcript")
		if os.IsNotExist(err) {
			continue
		}
		if err != nil {
			return err
		}
		text, _ := io.ReadAll(textfile.NewReader(bytes.NewReader(data))) // neither reader fails
		item.Text, item.Transcribed = string(text), extension == ".gt.txt"
		break
	}
	l.items = append(l.items, item)
	return nil
}

// addDescribed adds the pictures that a layout or an imagefolder's table describes.
func (l *lister) addDescribed(path string) error {
	data, err := limited.ReadFile(path, mostTextBytes, "split it")
	if err != nil {
		return err
	}
	var items []Item
	if isMetadata(path) {
		items, err = parseMetadata(data, path)
	} else {
		items, err = itemOfLayout(data, path)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	l.items = append(l.items, items...)
	return nil
}

// itemOfLayout looks for the picture where the layout says, beside it, and one folder up, as Transkribus exports it.
func itemOfLayout(data []byte, path string) ([]Item, error) {
	layout, err := parseLayout(data)
	if err != nil {
		return nil, err
	}
	given := filepath.FromSlash(strings.ReplaceAll(strings.TrimSpace(layout.Picture), `\`, "/"))
	names := []string{given, filepath.Base(given)}
	for _, extension := range []string{".jpg", ".png", ".tif", ".jpeg", ".tiff", ".JPG"} {
		names = append(names, filepath.Base(stem(path))+extension)
	}
	for _, name := range names {
		for _, folder := range []string{filepath.Dir(path), filepath.Join(filepath.Dir(path), "..")} {
			if info, err := os.Stat(filepath.Join(folder, name)); err == nil && info.Mode().IsRegular() {
				return []Item{{Path: filepath.Join(folder, name), Transcribed: true, Layout: &layout}}, nil
			}
		}
	}
	return nil, fmt.Errorf("its picture %q is missing; put it in the same folder", layout.Picture)
}

// addFolder adds a folder's files, or if it has none to learn from, those of the folders in it.
func (l *lister) addFolder(path string, depth int) error {
	entries, err := os.ReadDir(path)
	if err != nil {
		return err
	}
	if at := slices.IndexFunc(entries, func(e os.DirEntry) bool { return isMetadata(e.Name()) }); at >= 0 {
		return l.addDescribed(filepath.Join(path, entries[at].Name()))
	}
	var own lister
	var folders []string
	for _, entry := range entries {
		file := filepath.Join(path, entry.Name())
		info, err := os.Stat(file)
		switch {
		case strings.HasPrefix(entry.Name(), ".") || err != nil:
		case info.IsDir():
			folders = append(folders, file)
		default:
			if err := own.addFile(file, info.Mode().IsRegular()); err != nil {
				return err
			}
		}
	}
	own.settle(path)
	if len(own.rest) == 0 && depth < deepestFolder && !slices.ContainsFunc(own.items, Item.hasText) {
		for _, folder := range folders {
			if err := own.addFolder(folder, depth+1); err != nil {
				return err
			}
		}
	}
	if len(own.items) == 0 && depth == 0 {
		own.rest = []string{path}
	} else if len(own.items) == 0 {
		own.rest = nil
	}
	l.items, l.rest = append(l.items, own.items...), append(l.rest, own.rest...)
	return nil
}

func (item Item) hasText() bool { return item.Transcribed || item.Text != "" }

// settle decides what a folder of both pictures and other files holds. Beside pen ink, a picture is only a drawing of
// it unless it is training data. Beside training data, a picture with no transcript has lost its own.
func (l *lister) settle(folder string) {
	inks, _ := inkfile.List([]string{folder}) // a folder without ink is no fault here
	isInk := map[string]bool{}
	for _, path := range inks {
		isInk[path] = !hasSuffix(path, ".gt.txt") && !hasSuffix(path, "dataset_info.json") && !hasSuffix(path, "mets.xml") && !hasSuffix(path, "metadata.xml")
	}
	l.rest = slices.DeleteFunc(l.rest, func(path string) bool { return !isInk[path] })
	if len(l.rest) > 0 {
		l.items = slices.DeleteFunc(l.items, func(item Item) bool { return !item.Transcribed })
	} else if slices.ContainsFunc(l.items, func(item Item) bool { return item.Transcribed }) {
		for i := range l.items {
			l.items[i].Transcribed = true
		}
	}
}
