package atomicfile

import (
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

// A temporary file is locked for as long as its writer lives, which tells it from one that a kill left behind.

// errHeld says that a living process has the file.
var errHeld = errors.New("in use")

// longestPause is how long a living writer may leave its file untouched. It decides where there are no locks.
const longestPause = 10 * time.Minute

// unfinished holds the temporary file of every Write under way.
var unfinished = struct {
	sync.Mutex
	files map[*os.File]bool
}{files: map[*os.File]bool{}}

var hostname = sync.OnceValue(func() string {
	name, _ := os.Hostname()
	return name
})

// begin makes the temporary file for path. Its first choice of name follows from path, so a rerun meets what a killed
// run left without searching the folder; and from the host, since not every network file system shares its locks.
func begin(path string, mode fs.FileMode) (*os.File, error) {
	unfinished.Lock()
	defer unfinished.Unlock()
	folder, name := filepath.Split(path)
	digest := sha256.Sum256([]byte(hostname() + "/" + name))
	for id := fmt.Sprintf("%x", digest[:8]); ; id = rand.Text()[:16] {
		temporary := folder + ".ductus-" + id + ".tmp"
		removeIfLeft(temporary)
		file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
		if errors.Is(err, fs.ErrExist) {
			continue
		} else if err != nil {
			return nil, err
		}
		if errors.Is(hold(file), errHeld) { // taken for a leftover before it could be locked
			_ = file.Close()
			continue
		}
		unfinished.files[file] = true
		return file, nil
	}
}

func end(file *os.File, failed bool) {
	unfinished.Lock()
	defer unfinished.Unlock()
	delete(unfinished.files, file)
	if failed {
		discard(file)
	}
	_ = file.Close()
}

// discard removes a file while it is still locked, except on Windows, which cannot.
func discard(file *os.File) {
	if os.Remove(file.Name()) != nil {
		_ = file.Close()
		_ = os.Remove(file.Name())
	}
}

func removeIfLeft(path string) {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return
	}
	defer file.Close()
	if err := hold(file); errors.Is(err, errHeld) {
		return
	} else if info, unknown := file.Stat(); err == nil || unknown == nil && time.Since(info.ModTime()) > longestPause {
		discard(file)
	}
}

// Sweep removes the temporary files that killed processes left in a folder.
func Sweep(folder string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, ".ductus-") && strings.HasSuffix(name, ".tmp") {
			removeIfLeft(filepath.Join(folder, name))
		}
	}
}

// Abandon removes every temporary file, for a process that is about to end. No Write starts or returns after it.
func Abandon() {
	unfinished.Lock()
	for file := range unfinished.files {
		discard(file)
	}
}
