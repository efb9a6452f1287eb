package inkfile

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ductus/ductus/samples"
)

// List returns the files that ReadAll reads. It is Expand, less the pictures, hands and templates within folders.
func List(paths []string) ([]string, error) {
	return expand(paths, func(path string) bool {
		return isClutter(path) || hasExtension(path, ".png .jpg .jpeg .gif .bmp .tif .tiff .webp .pdf .hand .template")
	})
}

// ReadAll returns the samples in the files that List names, in order.
// One that cannot be read is an error, since it may be ink.
func ReadAll(paths []string) ([]samples.Ink, error) { return Options{}.ReadAll(paths) }

// ReadAll is the function ReadAll, with options.
func (o Options) ReadAll(paths []string) ([]samples.Ink, error) {
	files, err := List(paths)
	if err != nil {
		return nil, err
	}
	var all []samples.Ink
	var tally samples.Tally
	for _, file := range files {
		inks, err := o.Read(file)
		if err != nil {
			return nil, err
		}
		for _, ink := range inks {
			if err := tally.Add(ink.PointCount(), len(ink.Strokes), 1); err != nil {
				return nil, fmt.Errorf("%s with the files before it: %w", file, err)
			}
		}
		all = append(all, inks...)
	}
	return all, nil
}

// Expand replaces each folder by the files in it, in name order, without hidden and system files, backups and prose.
func Expand(paths []string) ([]string, error) { return expand(paths, isClutter) }

func expand(paths []string, skip func(path string) bool) ([]string, error) {
	var files []string
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return nil, err
		}
		if !info.IsDir() {
			files = append(files, path)
			continue
		}
		entries, err := os.ReadDir(path)
		if err != nil {
			return nil, err
		}
		before := len(files)
		for _, entry := range entries {
			if file := filepath.Join(path, entry.Name()); !entry.IsDir() && !skip(file) {
				files = append(files, file)
			}
		}
		if len(files) == before {
			return nil, fmt.Errorf("the folder %s holds no files of ink; name the files, or the folder that they are in", path)
		}
	}
	return files, nil
}

func hasExtension(path, extensions string) bool {
	return slices.Contains(strings.Fields(extensions), strings.ToLower(filepath.Ext(path)))
}

func isClutter(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || strings.HasSuffix(name, "~") ||
		strings.HasSuffix(name, "-metadata.json") || // beside each page of a reMarkable notebook
		slices.Contains([]string{"thumbs.db", "desktop.ini", "readme", "readme.txt", "license", "licence"}, name) ||
		hasExtension(name, ".md .rst .html .rtf") || hasExtension(name, ".txt") && isProse(path)
}

// isProse tells a transcript from ink. Rows of numbers count as ink even if damaged, so that reading reports them.
func isProse(path string) bool {
	data, err := readFile(path)
	if err != nil {
		return false
	}
	text, err := toText(data)
	if text = bytes.TrimSpace(text); err != nil || len(text) == 0 || bytes.ContainsAny(text[:1], "<{[") || startsAsSVC(text) || isUNIPEN(text) {
		return false
	}
	if _, _, found := findHeader(text); found {
		return false
	}
	digits := 0
	for _, c := range text {
		if c-'0' < 10 {
			digits++
		}
	}
	return digits < 50 || 3*digits < len(text)
}
