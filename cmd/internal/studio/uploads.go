package studio

import (
	"fmt"
	"net/http"
	"sync"
)

// keptFile names a file that the workspace keeps for a note.
type keptFile struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

func (a api) keepUploads(r *http.Request) (any, error) {
	const mostFiles = 60
	f, err := readForm(r)
	if err != nil {
		return nil, err
	}
	if len(f.files) > mostFiles {
		return nil, fmt.Errorf("that is more than %d files at once; give so many to the ductus command", mostFiles)
	}
	kept := make([]keptFile, len(f.files))
	for i, file := range f.files {
		kept[i].Name = file.name
		if kept[i].ID, err = a.store.SaveUpload(file.data); err != nil {
			return nil, err
		}
	}
	return kept, nil
}

// latest remembers the last thing that was decoded, which is large, slow to make and asked for at each edit.
type latest[T any] struct {
	mu    sync.Mutex
	key   string
	value T
}

// use passes the thing that has a key to a function, which is its only user meanwhile.
func (l *latest[T]) use(key string, decode func() (T, error), use func(T) error) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.key != key {
		l.key, l.value = "", *new(T)
		value, err := decode()
		if err != nil {
			return err
		}
		l.key, l.value = key, value
	}
	return use(l.value)
}

// get is use for a thing that is safe for concurrent use.
func (l *latest[T]) get(key string, decode func() (T, error)) (value T, err error) {
	err = l.use(key, decode, func(decoded T) error {
		value = decoded
		return nil
	})
	return value, err
}
