package dataset

import (
	"bytes"
	"encoding/json"
)

// paddleJournal's paths start from the split's folder, since PaddleOCR joins every shard's list to one data_dir.
// A word or line has its text, and a form the list that PaddleOCR trains detection and key extraction on.
var paddleJournal = journal{name: "labels.txt", fromSplit: true, add: func(lines *bytes.Buffer, sample *Sample, path string) error {
	lines.WriteString(path + "\t")
	if sample.Fields == nil {
		lines.WriteString(sample.Text + "\n")
		return nil
	}
	type entity struct {
		Text   string     `json:"transcription"`
		Name   string     `json:"label"`
		Points [][2]int32 `json:"points"`
		Ticked bool       `json:"ticked"`
	}
	entities := make([]entity, len(sample.Fields))
	for i, field := range sample.Fields {
		entities[i] = entity{Text: field.Text, Name: field.Name, Ticked: field.Ticked}
		if field.Text == "" || field.Kind == signatureKind {
			entities[i].Text = "###" // PaddleOCR's mark of a region that is not to be read
		}
		for k := 0; k < len(field.Polygon); k += 2 {
			entities[i].Points = append(entities[i].Points, [2]int32(field.Polygon[k:]))
		}
	}
	return json.NewEncoder(lines).Encode(entities)
}}
