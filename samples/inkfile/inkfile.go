// Package inkfile reads ink from the files that pens, tablets and note apps save.
package inkfile

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/ductus/ductus/internal/textfile"
	"github.com/ductus/ductus/samples"
)

// Read returns the samples in one file, of which there is at least one.
func Read(path string) ([]samples.Ink, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Decode(data, path)
}

// Decode is Read for a file's content. The name appears in errors and in each sample's Source.
func Decode(data []byte, name string) ([]samples.Ink, error) {
	if isSVC(data) {
		inks, err := decodeSVC(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		inks[0].Source = name
		inks[0].RepairTimes()
		return inks, nil
	}
	inks, err := samples.ReadJSONL(textfile.NewReader(bytes.NewReader(data)), name)
	if err == nil && len(inks) == 0 {
		err = fmt.Errorf("%s holds no samples; give a file with at least one", name)
	}
	return inks, err
}

// ReadAll returns the samples in the files and folders, in order.
func ReadAll(paths []string) ([]samples.Ink, error) {
	files, err := Expand(paths)
	if err != nil {
		return nil, err
	}
	var all []samples.Ink
	for _, file := range files {
		inks, err := Read(file)
		if err != nil {
			return nil, err
		}
		all = append(all, inks...)
	}
	return all, nil
}

// Expand replaces each folder by the files in it, in name order and without hidden ones.
func Expand(paths []string) ([]string, error) {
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
			if !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
				files = append(files, filepath.Join(path, entry.Name()))
			}
		}
		if len(files) == before {
			return nil, fmt.Errorf("the folder %s holds no files; name the files, or the folder that they are in", path)
		}
	}
	return files, nil
}
