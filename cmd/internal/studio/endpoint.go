package studio

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
)

const (
	maxJSONBytes   = 8 << 20
	maxUploadBytes = 64 << 20
)

// endpoint answers with a value for JSON, an attachment, or an error for the user to read.
type endpoint func(*http.Request) (any, error)

// attachment is a file for the browser to save.
type attachment struct {
	name, mediaType string
	data            []byte
}

// attach makes the whole file first, so that an error is never saved as a part of it.
func attach(name, mediaType string, fill func(io.Writer) error) (attachment, error) {
	var data bytes.Buffer
	err := fill(&data)
	return attachment{name, mediaType, data.Bytes()}, err
}

func (e endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	r.Body = http.MaxBytesReader(w, r.Body, maxUploadBytes)
	value, err := e(r)
	if tooLarge, is := errors.AsType[*http.MaxBytesError](err); is {
		http.Error(w, fmt.Sprintf("that is more than %d MB at once; send it in parts", tooLarge.Limit>>20), http.StatusRequestEntityTooLarge)
		return
	}
	if errors.Is(err, errUntranscribed) {
		http.Error(w, err.Error(), http.StatusUnprocessableEntity)
		return
	}
	file, isFile := value.(attachment)
	if err == nil && !isFile {
		file.mediaType = "application/json"
		file.data, err = json.Marshal(value)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	if isFile {
		w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": file.name}))
	}
	w.Header().Set("Content-Type", file.mediaType)
	_, _ = w.Write(file.data) // the browser has gone
}

func readJSON[T any](r *http.Request) (value T, err error) {
	err = json.NewDecoder(http.MaxBytesReader(nil, r.Body, maxJSONBytes)).Decode(&value)
	return value, err
}

// upload is a part of a form: a file, or a field, which has no name.
type upload struct {
	name string
	data []byte
}

// readUploads keeps a form in memory, where ParseMultipartForm would leave the user's ink in temporary files.
func readUploads(r *http.Request) ([]upload, error) {
	form, err := r.MultipartReader()
	if err != nil {
		return nil, err
	}
	const maxFiles = 10_000
	var uploads []upload
	for range maxFiles + 1 {
		part, err := form.NextPart()
		if errors.Is(err, io.EOF) {
			return uploads, nil
		}
		if err != nil {
			return nil, err
		}
		data, err := io.ReadAll(part)
		if err != nil {
			return nil, err
		}
		uploads = append(uploads, upload{part.FileName(), data})
	}
	return nil, fmt.Errorf("that is more than %d files at once; send them in parts", maxFiles)
}
