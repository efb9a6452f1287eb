package inkfile

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/inkfile/internal/remarkable"
)

// isRemarkable recognises a page (.rm), and a notebook (.rmdoc), which is a zip of pages with their list.
func isRemarkable(data []byte) bool {
	if !isZip(data) {
		return bytes.HasPrefix(data, []byte(remarkable.Magic))
	}
	archive, err := openZip(data)
	return err == nil && len(entriesOf(archive, ".content")) > 0
}

// entriesOf passes over the hidden copies that macOS adds to a zip.
func entriesOf(archive *zip.Reader, extension string) []*zip.File {
	return slices.DeleteFunc(slices.Clone(archive.File), func(file *zip.File) bool {
		return path.Ext(file.Name) != extension || strings.HasPrefix(path.Base(file.Name), ".")
	})
}

// decodeRemarkable gives a sample in millimetres for each page with ink.
func decodeRemarkable(data []byte) ([]samples.Ink, error) {
	if !isZip(data) {
		ink, err := remarkablePage(data, false, new(samples.Tally))
		return []samples.Ink{ink}, err
	}
	archive, err := openZip(data)
	if err != nil {
		return nil, err
	}
	lists := entriesOf(archive, ".content")
	if len(lists) > 1 {
		return nil, errors.New("a zip of several reMarkable documents; export each as its own .rmdoc")
	}
	room := maxFileBytes
	list, err := readEntry(lists[0], &room)
	if err != nil {
		return nil, err
	}
	notebook, err := remarkable.ReadNotebook(list)
	if err != nil {
		return nil, err
	}
	files := map[string]*zip.File{}
	for _, file := range entriesOf(archive, ".rm") {
		files[strings.TrimSuffix(path.Base(file.Name), ".rm")] = file
	}
	var inks []samples.Ink
	var tally samples.Tally
	for i, id := range notebook.Pages {
		file := cmp.Or(files[id], files[fmt.Sprint(i)]) // early notebooks number their files
		if file == nil {
			continue // a blank page has none
		}
		page, err := readEntry(file, &room)
		if err != nil {
			return nil, err
		}
		if ink, err := remarkablePage(page, notebook.Landscape, &tally); err != nil {
			return nil, fmt.Errorf("page %d: %w", i+1, err)
		} else if len(ink.Strokes) > 0 {
			inks = append(inks, ink)
		}
	}
	return inks, nil
}

// readEntry takes what it unpacks out of the room that is left for the whole archive.
func readEntry(file *zip.File, room *int) ([]byte, error) {
	entry, err := file.Open()
	if err != nil {
		return nil, fmt.Errorf("the file is damaged (%w); export it again", err)
	}
	defer entry.Close()
	data, err := readUnpacked(entry)
	if *room -= len(data); *room < 0 {
		return nil, fmt.Errorf("unpacked, it is %w", errTooLarge)
	}
	return data, err
}

func remarkablePage(data []byte, landscape bool, tally *samples.Tally) (ink samples.Ink, err error) {
	layers, err := remarkable.ReadPage(data, landscape, tally)
	if err != nil {
		return ink, err
	}
	var paper canvas
	for _, lines := range layers {
		for _, line := range lines {
			switch line.Tool {
			case remarkable.Pen:
				paper.draw(line.Stroke)
			case remarkable.Eraser:
				err = paper.rub(line.Points, line.Width)
			case remarkable.AreaEraser:
				err = paper.clear(line.Points)
			case remarkable.Highlighter:
			}
			if err != nil {
				return ink, err
			}
		}
		ink.Strokes = append(ink.Strokes, paper.visible()...)
		paper = canvas{effort: paper.effort} // an eraser works on its own layer
	}
	return ink, nil
}
