package dataset

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// perFolder pictures share a subfolder, since tools and file systems slow down in a folder of millions.
const perFolder = 1000

// loose is a format with a file for each picture. Workers write the pictures in any order, and a sample's lines
// go into the journals only after its files and those of all before it, so the journals say where to resume.
type loose struct {
	images   bool
	journals []journal
	sidecar  *sidecar
}

// sidecar is a label file beside each picture.
type sidecar struct {
	extension string
	content   func(*Sample) ([]byte, error)
}

var groundTruth = &sidecar{".gt.txt", func(sample *Sample) ([]byte, error) { return []byte(sample.Text + "\n"), nil }}

// samplePath is a sample's place under its job's folder, without an extension.
func samplePath(index int) string {
	name := stem(index)
	return name[:len(name)-3] + "/" + name
}

func (l loose) store(j *job) (err error) {
	if j.set.recipe.Unit == Form && !l.images { // ink alone does not say where the fields are
		l.journals = []journal{fieldsJournal}
	}
	if j.set.recipe.Ink {
		l.journals = append(slices.Clip(l.journals), inkJournal)
	}
	files := make([]journalFile, len(l.journals))
	for i, journal := range l.journals {
		if files[i].File, err = os.OpenFile(filepath.Join(j.dir, journal.name), os.O_RDWR|os.O_CREATE, 0o666); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, files[i].Close()) }()
	}
	left, err := l.resume(j, files)
	if err != nil {
		return err
	}
	if err := j.reached(left.from); err != nil {
		return err
	}
	type batchLines struct {
		next  int
		lines []bytes.Buffer
	}
	spare := sync.Pool{New: func() any { return &batchLines{lines: make([]bytes.Buffer, len(files))} }}
	batches := left.cut(j.set.batchSize(left, j.workers, j.set.recipe.Ink))
	for made, err := range inOrder(j.set, batches, j.workers, func(w *worker, batch span) (*batchLines, error) {
		made := spare.Get().(*batchLines)
		made.next = batch.to
		return made, l.storeBatch(j, w, batch, made.lines)
	}) {
		for i := 0; i < len(files) && err == nil; i++ {
			err = files[i].append(made.lines[i].Bytes())
			made.lines[i].Reset()
		}
		if err == nil {
			err = j.reached(made.next)
		}
		if err != nil {
			return err
		}
		spare.Put(made)
	}
	return nil
}

// resume cuts the journals back to the samples that all of them list and whose files are there, and returns the rest.
func (l loose) resume(j *job, files []journalFile) (left span, err error) {
	done := j.indices.to - j.indices.from
	for i := range files {
		if err := files[i].keep(done); err != nil {
			return span{}, err
		}
		done = files[i].kept
	}
	for i := 0; l.images && i < done; i++ {
		path := filepath.Join(j.dir, samplePath(j.indices.from+i))
		if !exists(path+".png") || l.sidecar != nil && !exists(path+l.sidecar.extension) {
			done = i
		}
	}
	for i := range files {
		if files[i].kept > done {
			err = errors.Join(err, files[i].keep(done))
		}
	}
	return span{j.indices.from + done, j.indices.to}, err
}

// exists is false for an empty file too, which is what a power cut leaves of a new one.
func exists(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Size() > 0
}

func (l loose) storeBatch(j *job, w *worker, batch span, lines []bytes.Buffer) error {
	return w.makeAll(j.part, batch, func(sample *Sample) error {
		index := int(sample.Index)
		name := samplePath(index)
		if l.images {
			path := j.dir + "/" + name
			if index == batch.from || index%perFolder == 0 {
				if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
					return err
				}
			}
			if err := l.storeFiles(path, sample.encode(&w.encoder), sample); err != nil {
				return err
			}
		}
		for i, journal := range l.journals {
			path := name + ".png"
			if journal.fromSplit && j.shard != "" {
				path = j.shard + "/" + path
			}
			if err := journal.add(&lines[i], sample, path); err != nil {
				return err
			}
		}
		return nil
	})
}

func (l loose) storeFiles(path string, picture []byte, sample *Sample) error {
	if l.sidecar == nil {
		return writeOrRemove(path+".png", picture)
	}
	// Here a file's presence is the label, so neither file may ever be seen half written.
	content, err := l.sidecar.content(sample)
	if err != nil {
		return err
	}
	publish := func(extension string, data []byte) error {
		if err := writeOrRemove(path+".tmp", data); err != nil {
			return err
		}
		return os.Rename(path+".tmp", path+extension)
	}
	if err := publish(".png", picture); err != nil {
		return err
	}
	return publish(l.sidecar.extension, content)
}

// writeOrRemove does without atomicfile's sync, which would cost many times what a sample does.
func writeOrRemove(path string, data []byte) error {
	err := os.WriteFile(path, data, 0o666)
	if err != nil {
		_ = os.Remove(path)
	}
	return err
}
