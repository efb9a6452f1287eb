// Package pagefiles writes pages as files: as one, or as one a page in a format that holds no more.
package pagefiles

import (
	"archive/zip"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/ductus/ductus/internal/atomicfile"
	"github.com/ductus/ductus/internal/filename"
	"github.com/ductus/ductus/internal/outdir"
	"github.com/ductus/ductus/render"
)

// Pages is a document's pages in order. An error ends them.
type Pages = iter.Seq2[*render.Page, error]

// Creator makes a file of what fill writes.
type Creator func(name string, fill func(io.Writer) error) error

// OnDisk is the Creator of files that are whole or absent.
func OnDisk(path string, fill func(io.Writer) error) error {
	return atomicfile.Write(path, atomicfile.Shared, fill)
}

// nameOf returns the name of a page, counted from 1.
// The first page has the path itself, and the others sort after it: note.png, note_page002.png.
func nameOf(path string, page int) string {
	if page == 1 {
		return path
	}
	extension := filepath.Ext(path)
	return fmt.Sprintf("%s_page%03d%s", strings.TrimSuffix(path, extension), page, extension)
}

// Create makes the files of pages under a name, and returns how many there are.
func Create(create Creator, name string, encoder *render.Encoder, pages Pages) (count int, err error) {
	if encoder.Format.ManyPages() {
		return 1, create(name, func(w io.Writer) error { return encoder.EncodeAll(w, pages) })
	}
	for page, err := range pages {
		if err != nil {
			return count, err
		}
		count++
		if err := create(nameOf(name, count), func(w io.Writer) error { return encoder.Encode(w, page) }); err != nil {
			return count, err
		}
	}
	return count, nil
}

// Save writes pages to path and beside it, all or none, and returns the files' names.
// The later pages of an earlier writing to that path go.
func Save(path string, encoder *render.Encoder, pages Pages) (names []string, err error) {
	_, noSecondPage := os.Lstat(nameOf(path, 2))
	if encoder.Format.ManyPages() {
		_, err = Create(OnDisk, path, encoder, pages)
		return namesOf(path, 1, err)
	}
	// Looking for companions lists the folder, which one page without any should not wait for.
	next, stop := iter.Pull2(pages)
	defer stop()
	var ahead []*render.Page
	for len(ahead) < 2 {
		page, err, ok := next()
		if err != nil {
			return nil, err
		}
		if !ok {
			break
		}
		ahead = append(ahead, page)
	}
	pages = func(yield func(*render.Page, error) bool) {
		for _, page := range ahead {
			if !yield(page, nil) {
				return
			}
		}
		for page, err, ok := next(); ok && yield(page, err); {
			page, err, ok = next()
		}
	}
	count := 0
	fill := func(staged string) (err error) {
		count, err = Create(OnDisk, staged, encoder, pages)
		return err
	}
	if len(ahead) == 1 && noSecondPage != nil {
		return namesOf(path, 1, fill(path))
	}
	later := func(name string) bool { return filename.FirstPage(name) == filepath.Base(path) }
	err = outdir.FillBeside(path, outdir.Companions{Match: later, Mark: "ynthetic"}, fill)
	return namesOf(path, count, err)
}

func namesOf(path string, count int, err error) (names []string, _ error) {
	if err != nil {
		return nil, err
	}
	for page := 1; page <= count; page++ {
		names = append(names, nameOf(path, page))
	}
	return names, nil
}

// Zip writes an archive of the files that fill creates.
func Zip(w io.Writer, fill func(Creator) error) error {
	archive := zip.NewWriter(w)
	err := fill(func(name string, fill func(io.Writer) error) error {
		// The earliest date that zip can hold keeps the bytes the same from run to run.
		file, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)})
		if err != nil {
			return err
		}
		return fill(file)
	})
	if err != nil {
		return err
	}
	return archive.Close()
}
