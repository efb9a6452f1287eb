// Package limited reads users' files whole, and refuses one past its limit without reading the rest.
package limited

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
)

// Error says that something is past its limit.
type Error struct {
	Limit  int64 // bytes
	Remedy string
}

func (e *Error) Error() string { return fmt.Sprintf("larger than %d MB; %s", e.Limit>>20, e.Remedy) }

// Read returns all of r, or an *Error with the remedy if that is more than limit bytes.
func Read(r io.Reader, limit int64, remedy string) ([]byte, error) {
	var data bytes.Buffer
	// A pipe does not know its size, but a file can be refused unread.
	if file, ok := r.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			if info.Size() > limit {
				return nil, &Error{limit, remedy}
			}
			data.Grow(int(info.Size()) + bytes.MinRead)
		}
	}
	size, err := data.ReadFrom(io.LimitReader(r, limit+1))
	if size > limit {
		return nil, &Error{limit, remedy}
	}
	return data.Bytes(), err
}

// ReadFile is Read for a path, which its errors name.
func ReadFile(path string, limit int64, remedy string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := Read(file, limit, remedy)
	if _, tooLarge := errors.AsType[*Error](err); tooLarge {
		return nil, fmt.Errorf("%s is %w", path, err)
	}
	return data, err
}
