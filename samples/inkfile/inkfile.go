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
	"signature_pad JSON, Xournal++, reMarkable, centre-line SVG, or CSV with a header that names the columns x and y")

// Read returns the samples in one file, of which there is at least one.
// It also opens the files that a format keeps beside it: IAM-OnDB transcripts and UNIPEN includes.
func Read(path string) ([]samples.Ink, error) { return Options{}.Read(path) }

// Decode is Read for a file's content, and opens no file. The name appears in errors and in each sample's Source.
func Decode(data []byte, name string) ([]samples.Ink, error) { return Options{}.Decode(data, name) }

// Read is the function Read, with options.
func (o Options) Read(path string) ([]samples.Ink, error) {
	data, err := readFile(path)
	if err != nil {
		return nil, err
	}
	return o.decode(data, path, neighbours(path))
}

// Decode is the function Decode, with options.
func (o Options) Decode(data []byte, name string) ([]samples.Ink, error) {
	return o.decode(data, name, "")
}

func (o Options) decode(data []byte, name string, near neighbours) ([]samples.Ink, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	text, err := toText(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	var inks []samples.Ink
	axis := "down"
	if isJSONLines(text) {
		inks, err = samples.ReadJSONL(bytes.NewReader(text), name)
		o.retime(inks)
	} else if inks, axis, err = o.decodeOther(text, near); err != nil {
		err = fmt.Errorf("%s: %w", name, err)
	} else {
		err = admit(inks, name)
	}
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(inks, func(ink samples.Ink) bool { return len(ink.Strokes) > 0 }) {
		return nil, fmt.Errorf("%s holds no samples with pen strokes; give a file with at least one", name)
	}
	o.orient(inks, axis)
	return inks, nil
}

// decodeOther also says which way y grows in the format.
func (o Options) decodeOther(text []byte, near neighbours) (inks []samples.Ink, axis string, err error) {
	switch start := bytes.TrimSpace(text); {
	case len(start) == 0:
	case isRemarkable(text):
		inks, err = decodeRemarkable(text)
	case start[0] == '<':
		inks, err = o.decodeXML(start, near)
	case start[0] == '{' || start[0] == '[':
		inks, err = o.decodeJSON(start)
	case isUNIPEN(text):
		return o.decodeUNIPEN(text, near)
	case o.Columns == "" && startsAsSVC(text):
		inks, err = o.decodeSVC(text)
		return inks, "up", err
	default:
		inks, err = o.decodeTable(text)
	}
	return inks, "down", err
}

// admit gives each sample its source, and checks it.
func admit(inks []samples.Ink, name string) error {
	var tally samples.Tally
	for i := range inks {
		ink := &inks[i]
		if ink.Source = name; len(inks) > 1 {
			ink.Source = fmt.Sprintf("%s, sample %d", name, i+1)
		}
		if err := errors.Join(tally.Add(ink.PointCount(), len(ink.Strokes), 1), ink.Admit()); err != nil {
			return fmt.Errorf("%s: %w", ink.Source, err)
		}
	}
	return nil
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
