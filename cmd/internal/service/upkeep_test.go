package service

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func copyFile(t *testing.T, from, to string) {
	t.Helper()
	check(t, os.WriteFile(to, must(os.ReadFile(from)), 0o600))
}

func refused(t *testing.T, want string, err error) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Fatalf("got %v, want %q", err, want)
	}
}

func errorOf[T any](_ T, err error) error { return err }

func TestBackupWhileServingAndAfterAKill(t *testing.T) {
	config, backups := testConfig(t.TempDir()), t.TempDir()
	early, late, byHand := filepath.Join(backups, "early #1?.db"), filepath.Join(backups, "late.db"), filepath.Join(backups, "copy.db")
	server := spawn(t, config.Dir)
	enroller := connect(server.url, config.Dir, "").enroller
	must(enroller.Enroll(t.Context(), "Ada", ada()[:5], EnrollOptions{}))
	must(config.Backup(early))
	must(enroller.Enroll(t.Context(), "Bob", stranger()[:5], EnrollOptions{}))
	refused(t, "stop it", errorOf(config.Restore(early)))
	refused(t, "own files", errorOf(config.Backup(config.Key())))
	check(t, server.Process.Kill())
	_ = server.Wait()
	copyFile(t, config.Database(), byHand)
	must(config.Backup(late))
	if mode := must(os.Stat(late)).Mode(); runtime.GOOS != "windows" && mode&0o077 != 0 {
		t.Errorf("the backup has mode %s", mode)
	}

	copyFile(t, early, config.Database()) // no log from before the kill may override it
	r := &rig{t: t, config: config}
	r.start()
	r.expect("Bob", stranger()[5], "no_signer")
	r.stop()
	for file, signers := range map[string]int{early: 1, late: 2, byHand: 2} {
		done := must(config.Restore(file))
		r.start()
		if done.Signers != signers || len(r.signers(t)) != signers || !exists(done.SetAside) {
			t.Errorf("%s gave %+v, and the signers %v", file, done, r.signers(t))
		}
		r.expect("Ada", ada()[5], "genuine")
		r.stop()
	}
}

func TestBadBackupChangesNothing(t *testing.T) {
	r, other, file := newRig(t), newRig(t), filepath.Join(t.TempDir(), "backup.db")
	r.stop()
	must(other.config.Backup(file))
	refused(t, "is the key of", errorOf(r.config.Restore(file)))
	must(r.config.Backup(file))
	check(t, os.Truncate(file, must(os.Stat(file)).Size()/2))
	refused(t, file, errorOf(r.config.Restore(file)))
	check(t, os.Truncate(file, 0))
	refused(t, "is empty", errorOf(r.config.Restore(file)))
	r.start()
	r.expect("Ada", ada()[5], "genuine")
}

func TestLostDatabaseStopsTheStart(t *testing.T) {
	config := testConfig(t.TempDir())
	config.KeyFile = filepath.Join(t.TempDir(), "made in advance")
	check(t, os.WriteFile(config.KeyFile, []byte(strings.Repeat("K", 52)), 0o600))
	check(t, must(Open(config)).Close())
	check(t, os.Truncate(config.Database(), 0))
	refused(t, "missing or empty", errorOf(Open(config)))
	check(t, os.Remove(config.Database()))
	refused(t, "missing or empty", errorOf(Open(config)))
	check(t, os.Remove(config.KeyFile))
	check(t, must(Open(config)).Close())
}

func TestKeyRotation(t *testing.T) {
	r, backup := newRig(t), filepath.Join(t.TempDir(), "backup.db")
	must(r.config.Backup(backup))
	r.expect("Ada", ada()[5], "genuine")
	r.stop()
	key := r.config.Key()
	retired := must(r.config.RotateKey())
	refused(t, "is not the key", errorOf(Open(Config{Dir: r.config.Dir, KeyFile: retired, Limit: DefaultLimit()})))

	// This is how a kill leaves the keys just after the database has changed.
	check(t, errors.Join(os.Rename(key, key+".next"), os.Rename(retired, key)))
	r.start()
	r.expect("Ada", ada()[5], "replay")
	r.expect("Ada", ada()[6], "genuine")
	r.stop()

	must(r.config.Restore(backup))
	r.start()
	r.expect("Ada", ada()[5], "genuine")
}
