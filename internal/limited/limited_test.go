package limited

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheLimitItselfIsAdmitted(t *testing.T) {
	const limit = 1 << 20
	path := filepath.Join(t.TempDir(), "notes")
	for size, want := range map[int]string{limit: "", limit + 1: "larger than 1 MB; split it"} {
		text := strings.Repeat("a", size)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		check := func(data []byte, err error) {
			t.Helper()
			if want == "" && string(data) != text || want != "" && (err == nil || !strings.HasSuffix(err.Error(), want)) {
				t.Errorf("of %d bytes, read %d with error %v", size, len(data), err)
			}
		}
		check(ReadFile(path, limit, "split it"))
		check(Read(strings.NewReader(text), limit, "split it"))
	}
}
