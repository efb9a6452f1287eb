package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/sys/cpu"
)

var updatePins = flag.Bool("update-pins", false, "record the checksums of today's output")

// TestPins shows that a change meant to alter no output altered none.
func TestPins(t *testing.T) {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		t.Skip("the checksums are those of amd64 with AVX2 and FMA; other processors round differently")
	}
	sums, err := filepath.Abs("testdata/pinned/sums")
	if err != nil {
		t.Fatal(err)
	}
	pin := func(ts *testscript.TestScript, _ bool, args []string) {
		got, path := checksum(ts, args[0]), filepath.Join(sums, args[0]+".sha256")
		if *updatePins {
			ts.Check(os.WriteFile(path, []byte(got), 0o666))
		}
		if want := ts.ReadFile(path); got != want {
			t.Errorf("%s has changed; if it should have, run go test ./cmd/ductus -run Pins -update-pins and say why in the commit", args[0])
		}
	}
	testscript.Run(t, testscript.Params{
		Dir:  "testdata/pinned",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"pin": pin},
	})
}

// checksum returns the SHA-256 of a file, or of the files in a folder. Manifests, which name the build, are left out.
func checksum(ts *testscript.TestScript, name string) string {
	sum := sha256.New()
	ts.Check(filepath.WalkDir(ts.MkAbs(name), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && entry.Name() != "dataset_info.json" {
			fmt.Fprint(sum, ts.ReadFile(path))
		}
		return err
	}))
	return fmt.Sprintf("%x\n", sum.Sum(nil))
}
