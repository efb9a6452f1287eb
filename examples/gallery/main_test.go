package main

import (
	"os"
	"testing"
)

func TestGalleryIsSevenSmallFiles(t *testing.T) {
	folder := t.TempDir()
	if err := draw(folder); err != nil {
		t.Fatal(err)
	}
	entries, err := os.ReadDir(folder)
	if err != nil || len(entries) != 7 {
		t.Fatalf("%v: %v", entries, err)
	}
	for _, entry := range entries {
		if info, err := entry.Info(); err != nil || info.Size() > 300<<10 {
			t.Errorf("%s is too large for a README: %v", entry.Name(), err)
		}
	}
}

func TestSetsAreTwoPictures(t *testing.T) {
	folder := t.TempDir()
	if err := drawSets(folder, "../../synth/dataset/testdata/form.toml"); err != nil {
		t.Fatal(err)
	}
	if entries, err := os.ReadDir(folder); err != nil || len(entries) != 2 {
		t.Errorf("%v: %v", entries, err)
	}
}
