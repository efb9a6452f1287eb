package outdir

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/ductus/ductus/internal/filename"
)

type files = map[string]string

func put(dir string, content files) error {
	for name, text := range content {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			return err
		}
	}
	return nil
}

func run(folder string, content files) error {
	return Fill(folder, nil, func(dir string) error { return put(dir, content) })
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// expect compares all that a folder holds, hidden files too, but for its ledger.
func expect(t *testing.T, folder string, want files) {
	t.Helper()
	got := files{}
	check(t, fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && name != ledgerName {
			data, _ := os.ReadFile(filepath.Join(folder, name))
			got[name] = string(data)
		}
		return err
	}))
	if !maps.Equal(got, want) {
		t.Errorf("the folder holds %v, not %v", got, want)
	}
}

func TestSecondRun(t *testing.T) {
	first := files{"1.eml": "a", "2.eml": "a", "s/1.png": "a"}
	for name, c := range map[string]struct {
		byUser, second files
		refusal        string
	}{
		"replaces all":          {nil, files{"1.eml": "b", "2.eml": "b", "3.eml": "b", "s/1.png": "b"}, ""},
		"spares other kinds":    {files{"list.csv": "u", "old/1.eml": "u"}, first, ""},
		"would leave one":       {nil, files{"1.eml": "b", "s/1.png": "b"}, "2.eml from an earlier run"},
		"would replace a file":  {files{"Ann.pdf": "u"}, files{"1.eml": "b", "2.eml": "b", "s/1.png": "b", "Ann.pdf": "b"}, "Ann.pdf"},
		"would mix with a file": {files{"s/t/9.PNG": "u"}, first, "9.PNG"},
		"would undo an edit":    {files{"2.eml": "u"}, first, "has been changed"},
	} {
		t.Run(name, func(t *testing.T) {
			folder := filepath.Join(t.TempDir(), "out")
			check(t, errors.Join(run(folder, first), put(folder, c.byUser)))
			want := maps.Clone(c.second)
			if err := run(folder, c.second); c.refusal == "" {
				check(t, err)
			} else if want = maps.Clone(first); err == nil || !strings.Contains(err.Error(), c.refusal) {
				t.Errorf("got %v, not a refusal with %q", err, c.refusal)
			}
			maps.Copy(want, c.byUser)
			expect(t, folder, want)
		})
	}
}

func TestPlanRefusesBeforeTheWork(t *testing.T) {
	folder, letters := t.TempDir(), files{"a.png": "", "a_page002.png": "", "b.png": ""}
	check(t, run(folder, letters))
	check(t, Fill(folder, []string{"a.png", "b.png"}, func(dir string) error { return put(dir, letters) }))
	err := Fill(folder, []string{"a.png"}, func(string) error { return errors.New("started") })
	if err == nil || !strings.Contains(err.Error(), "b.png") {
		t.Error(err)
	}
}

func TestFailureLeavesNothing(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "out")
	err := Fill(folder, nil, func(dir string) error {
		return errors.Join(put(dir, files{"a": ""}), fmt.Errorf("no room for %s", filepath.Join(dir, "b")))
	})
	if _, absent := os.Stat(folder); absent == nil || err.Error() != "no room for "+filepath.Join(folder, "b") {
		t.Error(err, absent)
	}
}

func withAndWithoutLocks(t *testing.T, test func(*testing.T)) {
	t.Helper()
	t.Run("locks", test)
	oldPulse, oldPause, oldTry := pulse, longestPause, tryLock
	defer func() { pulse, longestPause, tryLock = oldPulse, oldPause, oldTry }()
	pulse, longestPause = 10*time.Millisecond, time.Second
	tryLock = func(func() (bool, error)) (bool, error) { return false, syscall.ENOLCK }
	t.Run("no locks", test)
}

func TestRunUnderWayRefusesAnother(t *testing.T) {
	withAndWithoutLocks(t, func(t *testing.T) {
		folder := t.TempDir()
		check(t, Fill(folder, nil, func(dir string) error {
			if err := run(folder, files{"a": "second"}); !errors.Is(err, errBusy) {
				t.Error(err)
			}
			return put(dir, files{"a": "first"})
		}))
		expect(t, folder, files{"a": "first"})
	})
}

func TestKilledRunIsCleared(t *testing.T) {
	withAndWithoutLocks(t, func(t *testing.T) {
		folder, dead := t.TempDir(), hostPrefix(wholeFolder)+"DEAD"
		check(t, put(folder, files{dead + ".lock": "", dead + ".tmp/1.pdf": "", ".ductus-0123.tmp": ""}))
		check(t, run(folder, files{"1.pdf": "a"}))
		expect(t, folder, files{"1.pdf": "a"})
	})
}

func TestOneHolderAndOneClaim(t *testing.T) {
	withAndWithoutLocks(t, func(t *testing.T) {
		folder := filepath.Join(t.TempDir(), "set")
		var claims, holders atomic.Int32
		var group sync.WaitGroup
		for range 6 {
			group.Go(func() {
				claimed := Claim(t.Context(), folder, "record", func(io.Writer) error { claims.Add(1); return nil })
				unlock, err := Lock(t.Context(), folder, nil)
				if err = errors.Join(claimed, err); err != nil {
					t.Error(err)
					return
				}
				defer unlock()
				if holders.Add(1) > 1 {
					t.Error("two runs hold the folder")
				}
				time.Sleep(2 * time.Millisecond)
				holders.Add(-1)
			})
		}
		group.Wait()
		if claims.Load() != 1 {
			t.Errorf("%d runs claimed the folder", claims.Load())
		}
		expect(t, folder, files{"record": ""})
		if Claim(t.Context(), folder, "other", nil) == nil {
			t.Error("claimed a folder with other files")
		}
	})
}

func TestCompanions(t *testing.T) {
	folder := t.TempDir()
	pages := Companions{Match: func(name string) bool { return filename.FirstPage(name) == "n.svg" }, Mark: "ours"}
	write := func(content files) error {
		return FillBeside(filepath.Join(folder, "n.svg"), pages, func(path string) error { return put(filepath.Dir(path), content) })
	}
	check(t, put(folder, files{"n.svg": "named", "n_page003.svg": "theirs"}))
	check(t, write(files{"n.svg": "ours 1", "n_page002.svg": "ours 1"}))
	if write(files{"n.svg": "ours 2", "n_page002.svg": "ours 2", "n_page003.svg": "ours 2"}) == nil {
		t.Error("replaced a file that the user did not name")
	}
	expect(t, folder, files{"n.svg": "ours 1", "n_page002.svg": "ours 1", "n_page003.svg": "theirs"})
	check(t, write(files{"n.svg": "ours 3"}))
	expect(t, folder, files{"n.svg": "ours 3", "n_page003.svg": "theirs"})
}
