package inkfile

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/ductus/ductus/internal/limited"
	"github.com/ductus/ductus/internal/textfile"
)

// maxFileBytes bounds a file, both as stored and once unpacked.
const maxFileBytes = 128 << 20

const maxZipEntries = 10_000

const splitRemedy = "split the ink into smaller files"

var errTooLarge = &limited.Error{Limit: maxFileBytes, Remedy: splitRemedy}

func readFile(path string) ([]byte, error) { return limited.ReadFile(path, maxFileBytes, splitRemedy) }

func readUnpacked(r io.Reader) ([]byte, error) {
	data, err := limited.Read(r, maxFileBytes, splitRemedy)
	if _, tooLarge := errors.AsType[*limited.Error](err); tooLarge {
		return nil, fmt.Errorf("unpacked, it is %w", err)
	}
	if err != nil {
		return nil, fmt.Errorf("the file is damaged (%w); save it again", err)
	}
	return data, nil
}

// toText unpacks a file and returns it as UTF-8 with line feeds. A reMarkable file, which is not text, is only unpacked.
func toText(data []byte) ([]byte, error) {
	text, err := unpack(data)
	if err != nil || isRemarkable(text) {
		return text, err
	}
	if !utf8.Valid(text) {
		reader := textfile.NewReader(bytes.NewReader(text))
		if declared, err := htmlindex.Get(declaredEncoding(text)); err == nil {
			reader = declared.NewDecoder().Reader(bytes.NewReader(text))
		}
		if text, err = readUnpacked(reader); err != nil {
			return nil, err
		}
	}
	if bytes.IndexByte(text, '\n') < 0 {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	return bytes.TrimPrefix(text, []byte("\ufeff")), nil
}

// declaredEncoding returns the encoding that an XML declaration names, if any.
func declaredEncoding(data []byte) string {
	_, rest, _ := bytes.Cut(data[:min(len(data), 100)], []byte("encoding="))
	name := bytes.FieldsFunc(rest, func(r rune) bool { return r == '"' || r == '\'' })
	if len(name) == 0 || !bytes.HasPrefix(data, []byte("<?xml")) {
		return ""
	}
	return string(name[0])
}

// unpack opens the gzip and zip wrappers of Xournal++ and SVGZ.
func unpack(data []byte) ([]byte, error) {
	var content io.Reader
	var err error
	switch {
	case len(data) > maxFileBytes:
		return nil, errTooLarge
	case bytes.HasPrefix(data, []byte("\x1f\x8b")):
		content, err = gzip.NewReader(bytes.NewReader(data))
	case isZip(data) && !isRemarkable(data):
		content, err = zipContent(data)
	default:
		return data, nil
	}
	if err != nil {
		return nil, fmt.Errorf("a packed file, but not a whole Xournal++ or reMarkable document (%w); unpack it, or export the ink as InkML, SVG or CSV", err)
	}
	return readUnpacked(content)
}

func isZip(data []byte) bool { return bytes.HasPrefix(data, []byte("PK\x03\x04")) }

func openZip(data []byte) (*zip.Reader, error) {
	if bytes.Count(data, []byte("PK\x01\x02")) > maxZipEntries {
		return nil, errors.New("too many entries")
	}
	return zip.NewReader(bytes.NewReader(data), int64(len(data)))
}

func zipContent(data []byte) (io.Reader, error) {
	archive, err := openZip(data)
	if err != nil {
		return nil, err
	}
	return archive.Open("content.xml")
}
