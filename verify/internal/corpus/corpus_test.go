package corpus

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestLayouts(t *testing.T) {
	for files, want := range map[string]string{
		"b/genuine/10.png b/genuine/2.png b/forged/1.png b/name.txt b/genuine/.DS_Store b/genuine/Thumbs.db a/forged/1.png": "b [2.png 10.png] [1.png]",
		"U10S1.TXT U2S20.TXT U2S21.TXT U2S3.TXT":                                           "U2 [U2S3.TXT U2S20.TXT] [U2S21.TXT]; U10 [U10S1.TXT] []",
		"full_org/original_7_10.png full_org/original_7_9.png full_forg/forgeries_7_1.png": "7 [original_7_9.png original_7_10.png] [forgeries_7_1.png]",
		"Hindi/001/H-S-1-F-01.tif Hindi/001/H-S-001-G-01.tif Bengali/001/B-S-1-G-01.tif":   "B-1 [B-S-1-G-01.tif] []; H-1 [H-S-001-G-01.tif] [H-S-1-F-01.tif]",
		"notes.txt": "holds no signers",
	} {
		root := t.TempDir()
		for file := range strings.FieldsSeq(files) {
			path := filepath.Join(root, file)
			if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(path, nil, 0o644); err != nil {
				t.Fatal(err)
			}
		}
		signers, err := Find(root)
		var found []string
		for _, s := range signers {
			found = append(found, fmt.Sprint(s.Name, " ", bases(s.Genuine), bases(s.Forged)))
		}
		if got := strings.Join(found, "; "); got != want && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%s: got %q, %v", files, got, err)
		}
	}
}

func bases(paths []string) (names []string) {
	for _, path := range paths {
		names = append(names, filepath.Base(path))
	}
	return names
}
