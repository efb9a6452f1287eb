// Package inkfile reads ink from the files that pens, tablets and note apps save, and writes InkML and CSV.
// A format is recognised by its content, whatever the file is called.
package inkfile

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/ductus/ductus/samples"
)

var errUnknownFormat = errors.New("not a known ink format; give ink JSON Lines, InkML, UNIPEN, IAM-OnDB XML, SVC, " +
	"signature_pad JSON, Xournal++, centre-line SVG, or CSV with a header that names the columns x and y")

// Read returns the samples in one file, of which there is at least one.
// It also opens the files that a format keeps beside it: IAM-OnDB transcripts and UNIPEN includes.
func Read(path string) ([]samples.Ink, error) {
	data, err := readFile(path)
	if err != nil {
		return nil, err
	}
	return decode(data, path, neighbours(path))
}

// Decode is Read for a file's content, and opens no file. The name appears in errors and in each sample's Source.
func Decode(data []byte, name string) ([]samples.Ink, error) { return decode(data, name, "") }

func decode(data []byte, name string, near neighbours) ([]samples.Ink, error) {
	text, err := toText(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	var inks []samples.Ink
	if isJSONLines(text) {
		inks, err = samples.ReadJSONL(bytes.NewReader(text), name)
	} else {
		inks, err = decodeOther(text, name, near)
	}
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(inks, func(ink samples.Ink) bool { return len(ink.Strokes) > 0 }) {
		return nil, fmt.Errorf("%s holds no samples with pen strokes; give a file with at least one", name)
	}
	return inks, nil
}

func decodeOther(text []byte, name string, near neighbours) (inks []samples.Ink, err error) {
	switch start := bytes.TrimSpace(text); {
	case len(start) == 0:
	case start[0] == '<':
		inks, err = decodeXML(start, near)
	case start[0] == '{' || start[0] == '[':
		inks, err = decodeJSON(start)
	case isSVC(text):
		inks, err = decodeSVC(text)
	case isUNIPEN(text):
		inks, err = decodeUNIPEN(text, near)
	default:
		inks, err = decodeCSV(text)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	var tally samples.Tally
	for i := range inks {
		ink := &inks[i]
		if ink.Source = name; len(inks) > 1 {
			ink.Source = fmt.Sprintf("%s, sample %d", name, i+1)
		}
		if err := errors.Join(tally.Add(ink.PointCount(), len(ink.Strokes), 1), ink.Admit()); err != nil {
			return nil, fmt.Errorf("%s: %w", ink.Source, err)
		}
	}
	return inks, nil
}

// neighbours is the path of a file whose companions may be opened, or empty for content from elsewhere.
type neighbours string

// text returns the first of the files that can be read.
func (n neighbours) text(paths ...string) ([]byte, bool) {
	if n == "" {
		return nil, false
	}
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
			continue
		}
		if data, err := readFile(path); err == nil {
			text, err := toText(data)
			return text, err == nil
		}
	}
	return nil, false
}
