package atomicfile

import (
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func TestFileIsWholeOrUnchanged(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "out")
	for _, step := range []struct {
		mode       os.FileMode
		text, want string
		failure    error
	}{{Private, "one", "one", nil}, {Shared, "two", "one", io.ErrShortWrite}, {Shared, "three", "three", nil}} {
		err := Write(path, step.mode, func(w io.Writer) error {
			_, _ = io.WriteString(w, step.text)
			return step.failure
		})
		got, _ := os.ReadFile(path)
		entries, _ := os.ReadDir(folder)
		if (err == nil) != (step.failure == nil) || string(got) != step.want || len(entries) != 1 {
			t.Fatalf("writing %s left %q among %d files, %v", step.text, got, len(entries), err)
		}
	}
	if info, _ := os.Stat(path); runtime.GOOS != "windows" && info.Mode().Perm() != Private {
		t.Errorf("replacing widened the mode to %v", info.Mode())
	}
	if Write(folder, Shared, func(io.Writer) error { return nil }) == nil {
		t.Error("a folder was replaced")
	}
}

func TestLeftoverGoesAndLivingFileStays(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "all.pdf")
	killed, err := begin(path, Shared)
	if err != nil {
		t.Fatal(err)
	}
	end(killed, false)
	err = Write(path, Shared, func(w io.Writer) error {
		Sweep(folder)
		_, _ = io.WriteString(w, "outer")
		return Write(path, Shared, func(io.Writer) error { return nil })
	})
	entries, _ := os.ReadDir(folder)
	if data, _ := os.ReadFile(path); err != nil || len(entries) != 1 || string(data) != "outer" {
		t.Errorf("%v, %v, %q", err, entries, data)
	}
}
