package dataset

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
)

// journal is a file with a line for each sample, in order.
type journal struct {
	name      string
	fromSplit bool // paths start from the folder of the split, not of the shard
	// add appends the line, with its ending, for a sample whose picture is at path.
	add func(lines *bytes.Buffer, sample *Sample, path string) error
}

var (
	metadataJournal = journal{name: "metadata.jsonl", add: func(lines *bytes.Buffer, sample *Sample, path string) error {
		return json.NewEncoder(lines).Encode(struct {
			FileName string `json:"file_name"`
			*Label
		}{path, &sample.Label})
	}}
	fieldsJournal = journal{name: "labels.jsonl", add: func(lines *bytes.Buffer, sample *Sample, _ string) error {
		return json.NewEncoder(lines).Encode(&sample.Label)
	}}
	inkJournal = journal{name: "ink.jsonl", add: func(lines *bytes.Buffer, sample *Sample, _ string) error {
		line, err := sample.inkJSON()
		lines.Write(append(line, '\n'))
		return err
	}}
)

// journalFile is an open journal.
type journalFile struct {
	*os.File
	size int64 // of its whole lines
	kept int   // lines that it had after the last keep
}

// keep cuts the file down to at most limit whole lines.
func (f *journalFile) keep(limit int) error {
	info, err := f.Stat()
	if err != nil {
		return err
	}
	reader := bufio.NewReaderSize(io.NewSectionReader(f, 0, info.Size()), 64<<10)
	f.size, f.kept = 0, 0
	for read := int64(0); f.kept < limit && read < info.Size(); {
		piece, err := reader.ReadSlice('\n')
		if read += int64(len(piece)); err == nil {
			f.size = read
			f.kept++
		} else if !errors.Is(err, bufio.ErrBufferFull) && read < info.Size() {
			return err
		}
	}
	if f.size == info.Size() {
		return nil
	}
	return f.Truncate(f.size)
}

// append adds lines whole or not at all.
func (f *journalFile) append(lines []byte) error {
	if _, err := f.WriteAt(lines, f.size); err != nil {
		return errors.Join(err, f.Truncate(f.size))
	}
	f.size += int64(len(lines))
	return nil
}
