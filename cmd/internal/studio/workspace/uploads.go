package workspace

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// uploadShelf holds the files that notes refer to, such as a photograph or a form, each under a digest of its content.
var uploadShelf = shelf{folder: "uploads"}

// SaveUpload keeps a file for as long as a note mentions the ID that it returns.
func (w *Workspace) SaveUpload(data []byte) (string, error) {
	id := digest(data)
	return id, writeFile(w.path(uploadShelf, id), data)
}

// Upload returns the content of a file that SaveUpload has kept.
func (w *Workspace) Upload(id string) ([]byte, error) {
	if _, err := hex.DecodeString(id); err != nil || id == "" {
		return nil, fmt.Errorf("%.20q names no file", id)
	}
	data, err := os.ReadFile(w.path(uploadShelf, id))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("that file %w; choose it again", ErrGone)
	}
	return data, err
}

// sweepUploads deletes the uploads that no note mentions. Until the studio stops, an undo may want them.
func (w *Workspace) sweepUploads() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	uploads, err := os.ReadDir(filepath.Join(w.dir, uploadShelf.folder))
	if len(uploads) == 0 {
		return err
	}
	var notes []byte
	err = filepath.WalkDir(filepath.Join(w.dir, "drafts"), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		notes = append(notes, data...)
		return err
	})
	for _, upload := range uploads {
		if err == nil && !bytes.Contains(notes, []byte(upload.Name())) {
			err = w.remove(upload.Name(), uploadShelf)
		}
	}
	return err
}
