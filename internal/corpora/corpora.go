// Package corpora finds the real handwriting and signatures that some tests measure against.
package corpora

import (
	"os"
	"path/filepath"
	"testing"
)

// Path returns a file or folder under DUCTUS_CORPORA, and skips the test when that is unset.
func Path(t testing.TB, parts ...string) string {
	t.Helper()
	root := os.Getenv("DUCTUS_CORPORA")
	if root == "" {
		t.Skip("set DUCTUS_CORPORA to run this on real ink")
	}
	return filepath.Join(append([]string{root}, parts...)...)
}
