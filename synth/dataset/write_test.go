package dataset

import (
	"archive/tar"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"image/png"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"syscall"
	"testing"
)

func write(t testing.TB, set *Set, out Output) {
	t.Helper()
	if _, err := set.Write(t.Context(), out); err != nil {
		t.Error(err)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	check(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			var data []byte
			data, err = os.ReadFile(filepath.Join(dir, path))
			files[path] = string(data)
		}
		return err
	}))
	return files
}

func smallSet(t *testing.T) *Set {
	return open(t, Recipe{Unit: Word, Count: 60, Height: 24, Ink: true, Effects: effects(t, "scan")})
}

func TestFilesHoldWhatTheIteratorYields(t *testing.T) {
	set, dir := smallSet(t), t.TempDir()
	write(t, set, Output{Dir: dir})
	files := contents(t, dir)
	rows := json.NewDecoder(strings.NewReader(files["metadata.jsonl"]))
	for _, sample := range collect(t, set, Shard{}, 0) {
		var row struct {
			FileName string `json:"file_name"`
			Label
		}
		check(t, rows.Decode(&row))
		picture, err := png.Decode(strings.NewReader(files[row.FileName]))
		check(t, err)
		if !reflect.DeepEqual(row.Label, sample.Label) || picture.Bounds() != sample.Image.Rect {
			t.Fatalf("stored %+v, yielded %+v", row.Label, sample.Label)
		}
		for i := range int(sample.Width * sample.Height) {
			if x, y := i%int(sample.Width), i/int(sample.Width); picture.At(x, y) != sample.Image.At(x, y) {
				t.Fatalf("%s differs at %d, %d", row.FileName, x, y)
			}
		}
	}
}

func TestEveryFormatResumesToTheSameBytes(t *testing.T) {
	for _, format := range Formats() {
		set, whole, dir := smallSet(t), t.TempDir(), t.TempDir()
		write(t, set, Output{Dir: whole, Format: format, Jobs: 1})
		ctx, stop := context.WithCancel(t.Context())
		_, err := set.Write(ctx, Output{Dir: dir, Format: format, Jobs: 3, Progress: func(done, _ int) {
			if done >= 20 {
				stop()
			}
		}})
		if stop(); !errors.Is(err, context.Canceled) {
			t.Fatalf("%s: %v", format, err)
		}
		if torn := filepath.Join(dir, "ink.jsonl"); exists(torn) {
			check(t, os.Truncate(torn, int64(len(contents(t, dir)["ink.jsonl"])-7)))
			_ = os.Remove(filepath.Join(dir, samplePath(9)+".png"))
		} else {
			check(t, os.WriteFile(filepath.Join(dir, ".ductus-KILLED.tmp"), []byte("half an archive"), 0o600))
		}
		for range 2 {
			write(t, set, Output{Dir: dir, Format: format, Jobs: 2})
			if !reflect.DeepEqual(contents(t, dir), contents(t, whole)) {
				t.Errorf("%s: the resumed set differs", format)
			}
		}
	}
}

func TestFullDiskLeavesNoLabelWithoutItsPicture(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip("needs /dev/full")
	}
	set, whole, dir := smallSet(t), t.TempDir(), t.TempDir()
	write(t, set, Output{Dir: whole})
	check(t, set.claim(t.Context(), Output{Dir: dir, Format: defaultFormat}))
	unlucky := filepath.Join(dir, samplePath(41)+".png")
	check(t, os.MkdirAll(filepath.Dir(unlucky), 0o700))
	check(t, os.Symlink("/dev/full", unlucky))
	if _, err := set.Write(t.Context(), Output{Dir: dir, Jobs: 2}); !errors.Is(err, syscall.ENOSPC) {
		t.Fatal(err)
	}
	if labels := strings.Count(contents(t, dir)["metadata.jsonl"], "\n"); labels == 0 || labels > 41 {
		t.Errorf("%d labels for 41 pictures", labels)
	}
	write(t, set, Output{Dir: dir})
	if !reflect.DeepEqual(contents(t, dir), contents(t, whole)) {
		t.Error("the resumed set differs")
	}
}

func TestShardsShareAFolderEvenWhenRunTwice(t *testing.T) {
	set, whole, dir := smallSet(t), t.TempDir(), t.TempDir()
	write(t, set, Output{Dir: whole})
	var runs sync.WaitGroup
	for i := range 6 {
		runs.Go(func() { write(t, set, Output{Dir: dir, Shard: Shard{i / 2, 3}}) })
	}
	runs.Wait()
	var labels bytes.Buffer
	for _, shard := range []string{"shard-00000", "shard-00001", "shard-00002"} {
		labels.WriteString(contents(t, filepath.Join(dir, shard))["metadata.jsonl"])
	}
	if labels.String() != contents(t, whole)["metadata.jsonl"] {
		t.Error("the shards' labels are not those of a single run")
	}
}

func TestOfTwoSetsStartedTogetherOneIsRefused(t *testing.T) {
	sets := []*Set{open(t, Recipe{Unit: Word, Count: 2, Height: 16, Seed: 1}), open(t, Recipe{Unit: Word, Count: 2, Height: 16, Seed: 2})}
	for range 20 {
		dir, errs := filepath.Join(t.TempDir(), "new"), make([]error, len(sets))
		var runs sync.WaitGroup
		for i, set := range sets {
			runs.Go(func() { _, errs[i] = set.Write(t.Context(), Output{Dir: dir}) })
		}
		runs.Wait()
		manifest, err := ReadManifest(filepath.Join(dir, manifestName))
		check(t, err)
		if errs[manifest.Seed-1] != nil || errs[2-manifest.Seed] == nil {
			t.Fatalf("the folder is seed %d's, and the runs gave %v", manifest.Seed, errs)
		}
	}
}

func TestPaddleShardsListTogether(t *testing.T) {
	set, dir := smallSet(t), t.TempDir()
	for index := range 2 {
		write(t, set, Output{Dir: dir, Format: "paddle", Shard: Shard{index, 2}})
	}
	files, listed := contents(t, dir), 0
	for line := range strings.Lines(files["shard-00000/labels.txt"] + files["shard-00001/labels.txt"]) {
		if path, _, _ := strings.Cut(line, "\t"); files[path] != "" {
			listed++
		}
	}
	if listed != 60 {
		t.Errorf("%d of 60 paths lead to a picture from the set's folder", listed)
	}
}

// closingPipe takes so many bytes and then fails, as a pipe does when its reader has gone.
type closingPipe struct {
	bytes.Buffer
	room int
}

func (p *closingPipe) Write(data []byte) (int, error) {
	if p.Len() > p.room {
		return 0, io.ErrClosedPipe
	}
	return p.Buffer.Write(data)
}

func TestStreamIsTheStoredArchiveAndCanGoOn(t *testing.T) {
	set, dir := smallSet(t), t.TempDir()
	write(t, set, Output{Dir: dir, Format: "webdataset"})
	var counted bytes.Buffer
	check(t, set.Stream(t.Context(), &counted, Stream{}))
	if counted.String() != contents(t, dir)["000000000.tar"] {
		t.Error("the stream is not the stored archive")
	}
	names := map[string]bool{}
	for index := range 2 {
		pipe := &closingPipe{room: 2 * counted.Len()}
		if err := set.Stream(t.Context(), pipe, Stream{Endless: true, Shard: Shard{index, 2}}); !errors.Is(err, io.ErrClosedPipe) {
			t.Fatal(err)
		}
		members := tar.NewReader(pipe)
		for header, err := members.Next(); err == nil; header, err = members.Next() {
			if names[header.Name] {
				t.Fatalf("%s comes twice", header.Name)
			}
			names[header.Name] = true
		}
	}
	if len(names) < 3*60*4 {
		t.Errorf("two endless shards gave %d files", len(names))
	}
}

func TestFirstManifestsStillOpen(t *testing.T) {
	manifest, err := ReadManifest("testdata/manifest-v1.json")
	check(t, err)
	set, err := manifest.Open()
	check(t, err)
	if got := collect(t, set, Shard{}, 0); len(got) != 10 || got[9].Split != "test" || manifest.Effects["jpeg"].Share != 0.1 {
		t.Errorf("read %+v", manifest)
	}
	if warnings := set.Warnings(); len(warnings) != 1 || !strings.Contains(warnings[0], "not its pictures") {
		t.Errorf("warned %q", warnings)
	}
}
