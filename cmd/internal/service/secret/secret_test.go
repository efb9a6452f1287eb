package secret

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestReadsFilesAsEditorsSaveThem(t *testing.T) {
	const token = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	path := filepath.Join(t.TempDir(), "token")
	utf16 := "\xff\xfe" + strings.Join(strings.Split(token+"\r\n", ""), "\x00") + "\x00"
	for content, good := range map[string]bool{
		token: true, "\ufeff" + token + "\r\n": true, utf16: true,
		"": false, "short": false, token + "\n" + token: false, strings.Repeat(token, 100): false,
	} {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		// Ensure must not take a bad file for a missing one.
		got, err := Ensure(path)
		if good && got != token || !good && (err == nil || strings.Contains(err.Error(), token)) {
			t.Errorf("%.40q gives %q, %v", content, got, err)
		}
	}
}

func TestEnsureMakesOneSecretAFile(t *testing.T) {
	dir := t.TempDir()
	var got [3]string
	for i, name := range []string{"a", "a", "b"} {
		var err error
		if got[i], err = Ensure(filepath.Join(dir, name)); err != nil {
			t.Fatal(err)
		}
	}
	if got[0] != got[1] || got[0] == got[2] {
		t.Errorf("got %q", got)
	}
}
