package textfile

import (
	"fmt"
	"io"
	"os"
)

// ReadFile returns a file's text, unless that is longer than limit bytes.
func ReadFile(path string, limit int) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(NewReader(file), int64(limit)+1))
	if err == nil && len(text) > limit {
		return "", fmt.Errorf("%s holds more than %d MB of text; split it", path, limit>>20)
	}
	return string(text), err
}
