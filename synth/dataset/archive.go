package dataset

import (
	"archive/tar"
	"encoding/json"
	"io"
	"iter"
	"path/filepath"
	"slices"

	"github.com/parquet-go/parquet-go"

	"github.com/ductus/ductus/internal/atomicfile"
)

// archive is a format with many samples a file. Each file is whole or absent, so resuming skips those present.
type archive struct {
	extension string
	write     func(io.Writer, iter.Seq2[record, error]) error
}

// record is a sample with its picture and ink encoded. It is also a Parquet row.
type record struct {
	Image struct {
		Bytes []byte `parquet:"bytes,optional"`
		Path  string `parquet:"path,optional"`
	} `parquet:"image,optional"` // Hugging Face takes it for a picture only if all three may be null
	Label
	Ink string `parquet:"ink,optional"`
}

func (a archive) store(j *job) error {
	for indices := range j.indices.cut(unitScales[j.set.recipe.Unit].perArchive) {
		path := filepath.Join(j.dir, stem(indices.from)+a.extension)
		if exists(path) {
			continue
		}
		if err := atomicfile.Write(path, atomicfile.Shared, func(w io.Writer) error { return a.write(w, j.records(indices)) }); err != nil {
			return err
		}
	}
	return j.reached(j.indices.to)
}

func (j *job) records(indices span) iter.Seq2[record, error] {
	records := each(j.set, j.part, indices, j.workers, func(w *worker, sample *Sample) (record, error) {
		r := record{Label: sample.Label}
		r.Image.Bytes = slices.Clone(sample.encode(&w.encoder))
		r.Image.Path = stem(int(sample.Index)) + ".png"
		if !j.set.recipe.Ink {
			return r, nil
		}
		ink, err := sample.inkJSON()
		r.Ink = string(ink)
		return r, err
	})
	return func(yield func(record, error) bool) {
		for r, err := range records {
			if err == nil {
				err = j.reached(int(r.Index))
			}
			if !yield(r, err) {
				return
			}
		}
	}
}

// writeTar writes a WebDataset shard: each sample's files lie together and share a stem.
func writeTar(w io.Writer, records iter.Seq2[record, error]) error {
	shard := tar.NewWriter(w)
	for r, err := range records {
		if err != nil {
			return err
		}
		label, err := json.Marshal(&r.Label)
		if err != nil {
			return err
		}
		name := stem(int(r.Index))
		for _, member := range []struct {
			extension string
			data      []byte
		}{{".png", r.Image.Bytes}, {".txt", []byte(r.Text)}, {".json", label}, {".ink.json", []byte(r.Ink)}} {
			if len(member.data) == 0 && member.extension != ".txt" { // a form may be blank
				continue
			}
			if err := shard.WriteHeader(&tar.Header{Name: name + member.extension, Size: int64(len(member.data)), Mode: 0o644, Format: tar.FormatUSTAR}); err != nil {
				return err
			}
			if _, err := shard.Write(member.data); err != nil {
				return err
			}
		}
	}
	return shard.Close()
}

func writeParquet(w io.Writer, records iter.Seq2[record, error]) error {
	const (
		groupBytes = 8 << 20
		features   = `{"info":{"features":{"image":{"_type":"Image"}}}}` // has Hugging Face decode the column
	)
	table := parquet.NewGenericWriter[record](w, parquet.KeyValueMetadata("huggingface", features),
		parquet.SkipPageBounds("image", "bytes"), parquet.SkipPageBounds("ink"), parquet.DefaultEncodingFor(parquet.ByteArray, &parquet.Plain))
	held := 0
	for r, err := range records {
		if err != nil {
			return err
		}
		if _, err := table.Write([]record{r}); err != nil {
			return err
		}
		if held += len(r.Image.Bytes) + len(r.Ink); held >= groupBytes {
			if err := table.Flush(); err != nil {
				return err
			}
			held = 0
		}
	}
	return table.Close()
}
