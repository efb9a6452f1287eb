package groundtruth

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ductus/ductus/internal/textfile"
)

// isMetadata reports whether a file has the name of a Hugging Face imagefolder's table.
func isMetadata(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	return name == "metadata.jsonl" || name == "metadata.csv"
}

// parseMetadata returns the pictures that an imagefolder's table lists, in the order of their names.
func parseMetadata(data []byte, path string) ([]Item, error) {
	read := jsonRows
	if strings.EqualFold(filepath.Ext(path), ".csv") {
		read = csvRows
	}
	rows, err := read(textfile.NewReader(bytes.NewReader(data)))
	if err != nil {
		return nil, fmt.Errorf("row %d is damaged (%w); mend or remove it", len(rows)+1, err)
	}
	if len(rows) == 0 {
		return nil, errors.New(`it lists no pictures; give each a row with its "file_name" and "text"`)
	}
	items := make([]Item, len(rows))
	for i, row := range rows {
		first := func(names ...string) (string, bool) {
			for _, name := range names {
				if value, found := row[name]; found {
					if value == nil {
						return "", true
					}
					return strings.TrimSpace(fmt.Sprint(value)), true
				}
			}
			return "", false
		}
		name, named := first("file_name")
		text, labelled := first("text", "transcription", "transcript", "label", "caption")
		if !named || !labelled {
			return nil, fmt.Errorf(`row %d lacks "file_name" or "text"; give each row both`, i+1)
		}
		items[i] = Item{Path: filepath.Join(filepath.Dir(path), filepath.FromSlash(name)), Text: text, Transcribed: true}
		items[i].Writer, _ = first("writer", "writer_id", "author")
	}
	slices.SortStableFunc(items, func(a, b Item) int { return strings.Compare(a.Path, b.Path) })
	return items, nil
}

func jsonRows(text io.Reader) (rows []map[string]any, err error) {
	decoder := json.NewDecoder(text)
	decoder.UseNumber()
	for {
		var row map[string]any
		if err := decoder.Decode(&row); errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return rows, err
		}
		rows = append(rows, row)
	}
}

func csvRows(text io.Reader) (rows []map[string]any, err error) {
	records, err := csv.NewReader(text).ReadAll()
	for _, record := range records[min(1, len(records)):] {
		row := map[string]any{}
		for i, name := range records[0] {
			row[strings.ToLower(strings.TrimSpace(name))] = record[i]
		}
		rows = append(rows, row)
	}
	return rows, err
}
