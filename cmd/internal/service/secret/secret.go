// Package secret keeps keys and tokens in files that only their owner can read.
package secret

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/ductus/ductus/internal/atomicfile"
	"github.com/ductus/ductus/internal/limited"
	"github.com/ductus/ductus/internal/textfile"
)

const minLength, maxLength = 22, 1024 // 22 characters of base64 hold 128 bits

// Read returns the secret in a file. It refuses a file that other users can read or change.
func Read(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	data, err := limited.Read(textfile.NewReader(file), 1<<20, "give the file that holds the key or token")
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	if runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
		return "", fmt.Errorf("%s is open to other users; run chmod 600 on it", path)
	}
	return Parse(string(data), path)
}

// Parse returns the secret in a text, less the space around it. Errors name the source, and never quote the text.
func Parse(text, source string) (string, error) {
	text = strings.TrimSpace(text)
	if len(text) < minLength || len(text) > maxLength || strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return "", fmt.Errorf("%s holds no key or token; it should hold one word of %d to %d ASCII characters", source, minLength, maxLength)
	}
	return text, nil
}

// Ensure is Read, but first makes the file, with 260 random bits, if there is none.
func Ensure(path string) (string, error) {
	if text, err := Read(path); !errors.Is(err, fs.ErrNotExist) {
		return text, err
	}
	text := rand.Text() + rand.Text()
	err := atomicfile.Write(path, atomicfile.Private, func(w io.Writer) error {
		_, err := fmt.Fprintln(w, text)
		return err
	})
	atomicfile.SyncFolder(filepath.Dir(path)) // a key must outlast a power cut if what it encrypts does
	return text, err
}
