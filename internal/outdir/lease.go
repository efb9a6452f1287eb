package outdir

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	chance "math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/ductus/ductus/internal/atomicfile"
)

// A run announces itself by a file of its own, .ductus-SCOPE-HOST-RANDOM.lock, and then looks for others' files.
// Of two runs, at least one sees the other and steps back. No name is ever reused, so anyone may remove a dead run's.
//
// On its own host a run is known to live by its lock on that file. From another host, or where there are no locks,
// as on some NFS mounts, it is known by its pulse: it keeps changing the file's time.
var (
	pulse        = time.Second
	longestPause = 20 * time.Second
	tryLock      = func(try func() (bool, error)) (bool, error) { return try() } // tests take locks away
)

var errBusy = errors.New("another run of ductus is writing")

// wholeFolder is the scope of a run that has a folder to itself. Any other scope is the name of a file.
const wholeFolder = ""

// lease is one run's hold on a scope within a folder.
type lease struct {
	path string
	lock *flock.Flock
	stop chan struct{}
}

// held has the leases of this process. Its mutex also keeps Abandon from cutting a publication short.
var held = struct {
	sync.Mutex
	leases map[*lease]bool
}{leases: map[*lease]bool{}}

func tag(text string) string {
	digest := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%x-", digest[:4])
}

func scopePrefix(scope string) string { return ".ductus-" + tag(strings.ToLower(scope)) }

func hostPrefix(scope string) string {
	host, _ := os.Hostname()
	return scopePrefix(scope) + tag(host)
}

// staging is the hidden folder in which the run with that lock file gathers its files.
func staging(lockFile string) string { return strings.TrimSuffix(lockFile, ".lock") + ".tmp" }

// acquire returns errBusy if another run has the scope. Runs that step back from each other try again.
func acquire(folder, scope string) (l *lease, err error) {
	for try := range 6 {
		if l, err = announce(folder, scope); !errors.Is(err, errBusy) {
			break
		}
		time.Sleep(chance.N(4 * time.Millisecond << try))
	}
	return l, err
}

// await tries for a whole folder for as long as it is wanted.
func await(ctx context.Context, folder string, wanted func() bool) (*lease, error) {
	for {
		if l, err := acquire(folder, wholeFolder); !errors.Is(err, errBusy) || !wanted() {
			return l, err
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(chance.N(pulse / 2)):
		}
	}
}

func announce(folder, scope string) (*lease, error) {
	l := &lease{path: filepath.Join(folder, hostPrefix(scope)+rand.Text()[:10]+".lock"), stop: make(chan struct{})}
	l.lock = flock.New(l.path, flock.SetFlag(os.O_RDWR))
	held.Lock()
	err := os.WriteFile(l.path, nil, atomicfile.Shared)
	if err == nil {
		held.leases[l] = true
	}
	held.Unlock()
	if err != nil {
		return nil, fmt.Errorf("cannot write in %s: %w; choose a folder that exists and that you may write to", folder, errors.Unwrap(err))
	}
	locked, unsupported := tryLock(l.lock.TryLock)
	go l.beat(pulse)
	if err = l.checkAlone(scope); err == nil && (!locked && unsupported == nil || l.lost()) {
		err = errBusy // a rival took it for dead before it was locked
	}
	if err != nil {
		l.release()
		return nil, err
	}
	return l, nil
}

func (l *lease) beat(interval time.Duration) {
	for ticks := time.Tick(interval); ; {
		select {
		case <-l.stop:
			return
		case now := <-ticks:
			_ = os.Chtimes(l.path, now, now)
		}
	}
}

func (l *lease) lost() bool {
	_, err := os.Stat(l.path)
	return err != nil
}

// checkAlone returns errBusy if a rival lives, and clears up after those that do not.
func (l *lease) checkAlone(scope string) error {
	folder, own := filepath.Split(l.path)
	entries, err := os.ReadDir(filepath.Clean(folder))
	if err != nil {
		return err
	}
	prefix := scopePrefix(scope)
	for _, entry := range entries {
		if name := entry.Name(); name != own && strings.HasPrefix(name, prefix) && strings.HasSuffix(name, ".lock") {
			if !clearIfDead(folder+name, strings.HasPrefix(name, hostPrefix(scope))) {
				return errBusy
			}
		}
	}
	return nil
}

func clearIfDead(lockFile string, onThisHost bool) bool {
	probe := flock.New(lockFile, flock.SetFlag(os.O_RDONLY))
	free, err := tryLock(probe.TryRLock)
	if err == nil && !free || (err != nil || !onThisHost) && hasPulse(lockFile) {
		_ = probe.Close()
		return false
	}
	remove(lockFile, probe)
	return true
}

// hasPulse watches for a change, and never reads a file's time against its own clock, since hosts' clocks differ.
func hasPulse(lockFile string) bool {
	var first time.Time
	for start := time.Now(); time.Since(start) < longestPause; time.Sleep(pulse / 10) {
		file, err := os.Open(lockFile) // opening gets past NFS's cache of attributes
		if err != nil {
			return !errors.Is(err, fs.ErrNotExist)
		}
		info, err := file.Stat()
		_ = file.Close()
		if err != nil || !first.IsZero() && !info.ModTime().Equal(first) {
			return true
		}
		first = info.ModTime()
	}
	return false
}

// remove takes a run's lock file away last, and while it is still locked, except on Windows, which cannot.
func remove(lockFile string, lock *flock.Flock) {
	_ = os.RemoveAll(staging(lockFile))
	err := os.Remove(lockFile)
	_ = lock.Close()
	if err != nil {
		_ = os.Remove(lockFile)
	}
}

func (l *lease) release() {
	held.Lock()
	defer held.Unlock()
	if held.leases[l] {
		delete(held.leases, l)
		close(l.stop)
		remove(l.path, l.lock)
	}
}

// Abandon removes all that is unfinished, single files included, for a process that is about to end.
// Nothing is written or published after it.
func Abandon() {
	held.Lock()
	atomicfile.Abandon()
	for l := range held.leases {
		remove(l.path, l.lock)
	}
}
