package studio

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"

	"github.com/ductus/ductus/cmd/internal/studio/workspace"
	"github.com/ductus/ductus/verify"
)

const (
	maxJSONBytes   = 8 << 20
	maxUploadBytes = 64 << 20
)

// endpoint answers with a value for JSON, an attachment, or an error for the user to read.
type endpoint func(*http.Request) (any, error)

// attachment is a file for the browser to show or, if it has a name, to save.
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
	file, isFile := value.(attachment)
	if err == nil && !isFile {
		file.mediaType = "application/json"
		file.data, err = json.Marshal(value)
	}
	status := http.StatusOK
	if err != nil {
		status, file = http.StatusBadRequest, attachment{mediaType: "application/json"}
		file.data, _ = json.Marshal(refusalOf(err)) // it holds only text and counts
	}
	if file.name != "" {
		w.Header().Set("File-Name", url.PathEscape(file.name))
	}
	w.Header().Set("Content-Type", file.mediaType)
	w.WriteHeader(status)
	_, _ = w.Write(file.data) // the browser has gone
}

// refusal is an error as the page is told it. With a code, the page can do more than show the message.
type refusal struct {
	Code    string `json:"code,omitempty"`
	Message string `json:"message"`
	Details any    `json:"details,omitempty"`
}

func (r *refusal) Error() string { return r.Message }

// doubt is the refusal of something that the user may mean after all. The page asks, and sends it again with "insist".
func doubt(format string, args ...any) error {
	return &refusal{Code: "doubt", Message: fmt.Sprintf(format, args...)}
}

func refusalOf(err error) *refusal {
	if known, is := errors.AsType[*refusal](err); is {
		return known
	}
	if tooLarge, is := errors.AsType[*http.MaxBytesError](err); is {
		return &refusal{Message: fmt.Sprintf("that is more than %d MB at once; send it in parts", tooLarge.Limit>>20)}
	}
	r := &refusal{Message: err.Error()}
	if changed, is := errors.AsType[*workspace.ChangedError](err); is {
		r.Code, r.Details = "changed", changed.Version
	} else if errors.Is(err, workspace.ErrGone) {
		r.Code = "gone"
	} else if errors.Is(err, verify.ErrNoSignature) {
		r.Code = "no-signature"
	}
	return r
}

func readJSON[T any](r *http.Request) (value T, err error) {
	err = json.NewDecoder(http.MaxBytesReader(nil, r.Body, maxJSONBytes)).Decode(&value)
	return value, err
}

// upload is a file that the user has chosen.
type upload struct {
	name string
	data []byte
}

// form is what the page sends with files.
type form struct {
	files  []upload
	fields map[string]string
}

func (f form) insists() bool { return f.fields["insist"] == "true" }

// readForm keeps a form in memory, where ParseMultipartForm would leave the user's ink in temporary files.
func readForm(r *http.Request) (form, error) {
	f := form{fields: map[string]string{}}
	parts, err := r.MultipartReader()
	if err != nil {
		return f, err
	}
	const maxFiles = 10_000
	for len(f.files)+len(f.fields) <= maxFiles {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			return f, nil
		}
		if err != nil {
			return f, err
		}
		data, err := io.ReadAll(part)
		if err != nil {
			return f, err
		}
		if part.FileName() == "" {
			f.fields[part.FormName()] = string(data)
		} else {
			f.files = append(f.files, upload{part.FileName(), data})
		}
	}
	return f, fmt.Errorf("that is more than %d files at once; send them in parts", maxFiles)
}

// readFile reads a form with one file.
func readFile(r *http.Request) (upload, error) {
	f, err := readForm(r)
	if err != nil {
		return upload{}, err
	}
	if len(f.files) != 1 {
		return upload{}, errors.New("choose one file")
	}
	return f.files[0], nil
}
