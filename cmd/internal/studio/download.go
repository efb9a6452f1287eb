package studio

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/synth/page"
)

// download answers with one file, or a zip archive if the format cannot hold all the pages.
func (a api) download(r *http.Request) (any, error) {
	format, err := render.ParseFormat(r.PathValue("format"))
	if err != nil {
		return nil, err
	}
	c, err := a.compose(r)
	if err != nil {
		return nil, err
	}
	return documentFile(c.document, "handwriting", format)
}

func documentFile(document *page.Document, name string, format render.Format) (attachment, error) {
	name = fileStem(name, format)
	file, err := attach(name+format.Extension(), format.MediaType(), func(w io.Writer) error { return document.Write(bounded(w), format) })
	if errors.Is(err, render.ErrManyPages) {
		return attach(name+".zip", "application/zip", func(w io.Writer) error {
			return document.WriteZip(bounded(w), name+format.Extension(), format)
		})
	}
	return file, err
}

// fileStem tells apart the formats that share an extension.
func fileStem(name string, format render.Format) string {
	if kind, _, qualified := strings.Cut(format.String(), "-"); qualified {
		return name + "-" + kind
	}
	return name
}

// boundedWriter stops a download that large writing has spread over thousands of sheets.
type boundedWriter struct {
	io.Writer
	room int
}

const maxDownloadBytes = 200 << 20

func bounded(w io.Writer) io.Writer { return &boundedWriter{w, maxDownloadBytes} }

func (b *boundedWriter) Write(data []byte) (int, error) {
	if b.room -= len(data); b.room < 0 {
		return 0, fmt.Errorf("the download would be over %d MB; make it with ductus write or ductus merge", maxDownloadBytes>>20)
	}
	return b.Writer.Write(data)
}
