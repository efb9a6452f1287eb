package store

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ductus/ductus/cmd/internal/service/secret"
	"github.com/ductus/ductus/synth/signature"
	"github.com/ductus/ductus/verify"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var template = sync.OnceValue(func() *verify.Template {
	person := must(signature.Corpus{Signers: 1, Genuine: 1, Sittings: 1, Variation: 1}.Person(0))
	return must(verify.Enroll([]*verify.Signature{must(verify.FromInk(person.Genuine[0]))}))
})

// folder holds a database and its key.
type folder string

func (f folder) path(name string) string { return filepath.Join(string(f), name) }

func (f folder) open() (*Store, error) { return Open(f.path("signers.db"), f.path("key")) }

// content returns the bytes of the database and its logs.
func (f folder) content() (all []byte) {
	for _, file := range must(os.ReadDir(string(f))) {
		if file.Name() == "signers.db" || file.Name() == "signers.db-wal" {
			all = append(all, must(os.ReadFile(f.path(file.Name())))...)
		}
	}
	return all
}

func create(t *testing.T, names ...string) (folder, *Store) {
	f := folder(filepath.Join(t.TempDir(), "my data #1 100%25 é"))
	check(t, os.Mkdir(string(f), 0o700))
	s := must(f.open())
	t.Cleanup(func() { _ = s.Close() })
	for _, name := range names {
		must(s.Enroll(template(), false, Event{Time: time.Now(), Signer: name}))
	}
	return f, s
}

func TestFilesArePrivateAndEncrypted(t *testing.T) {
	f, _ := create(t, "Ada")
	content, plain := f.content(), must(template().MarshalBinary())
	if !bytes.Contains(content, []byte("Ada")) {
		t.Fatal("the database is not where it should be")
	}
	for what, private := range map[string][]byte{
		"key": []byte(must(secret.Read(f.path("key")))), "template": plain[200:232], "fingerprint": template().References()[0].Fingerprint()[:32],
	} {
		if bytes.Contains(content, private) {
			t.Errorf("the %s is in the database, unencrypted", what)
		}
	}
	for _, file := range must(os.ReadDir(string(f))) {
		if mode := must(file.Info()).Mode(); runtime.GOOS != "windows" && mode&0o077 != 0 {
			t.Errorf("%s has mode %s", file.Name(), mode)
		}
	}
}

func TestTemplatesAreBoundToTheirSigners(t *testing.T) {
	_, s := create(t, "Ada", "Bob", "Eve")
	must(s.db.Exec(`UPDATE templates SET sealed = (SELECT sealed FROM templates WHERE signer = 3) WHERE signer = 1;
		UPDATE signers SET name = 'Carl' WHERE name = 'Bob'`))
	for _, name := range []string{"Ada", "Carl"} {
		if _, err := must(s.Signer(name)).Template(); err == nil || !strings.Contains(err.Error(), "another signer's") {
			t.Errorf("%s opens another's template: %v", name, err)
		}
	}
	must(must(s.Signer("Eve")).Template())
}

func TestDeletionLeavesNothingToDecrypt(t *testing.T) {
	var names []string
	for i := range 40 {
		names = append(names, fmt.Sprint("signer ", i))
	}
	f, s := create(t, names...)
	for i := 0; i < len(names); i += 3 {
		signer := must(s.Signer(names[i]))
		check(t, signer.Attempt(template().References()[0].Fingerprint(), Failures{Count: 300, LockedUntil: time.Now()}, Event{}))
		var salt, sealed []byte
		check(t, s.db.QueryRow(`SELECT salt, sealed FROM signers JOIN templates ON signer = id WHERE name = ?`, signer.Name).Scan(&salt, &sealed))
		traces := func() int {
			content := f.content()
			return bytes.Count(content, salt[len(salt)-16:]) + bytes.Count(content, sealed[len(sealed)-16:])
		}
		if traces() == 0 {
			t.Fatal("the search finds nothing even before deletion")
		}
		check(t, signer.Delete(Event{}))
		if _, err := s.Signer(signer.Name); traces() > 0 || !errors.Is(err, ErrNoSigner) {
			t.Fatalf("%d traces of %s are left, and looking them up gives %v", traces(), signer.Name, err)
		}
	}
	var templates, fingerprints int
	check(t, s.db.QueryRow(`SELECT (SELECT count(*) FROM templates), (SELECT count(*) FROM fingerprints)`).Scan(&templates, &fingerprints))
	if templates != 26 || fingerprints != 26 {
		t.Errorf("26 signers have %d templates and %d fingerprints", templates, fingerprints)
	}
}

func TestOpenSaysWhatIsWrong(t *testing.T) {
	write := func(name, text string) func(folder) error {
		return func(f folder) error { return os.WriteFile(f.path(name), []byte(text), 0o600) }
	}
	run := func(query string) func(folder) error {
		return func(f folder) error {
			db := must(sql.Open("sqlite", f.path("signers.db")))
			_, err := db.Exec(query)
			return errors.Join(err, db.Close())
		}
	}
	faults := map[string]func(folder) error{
		"is missing":        func(f folder) error { return os.Remove(f.path("key")) },
		"is not the key":    write("key", strings.Repeat("K", 52)),
		"holds no key":      write("key", ""),
		"from a backup":     write("signers.db", strings.Repeat("not a database ", 100)),
		"update ductus":     run("PRAGMA user_version = 2"),
		"another program's": run("PRAGMA application_id = 0"),
	}
	if runtime.GOOS != "windows" {
		faults["chmod 600"] = func(f folder) error { return os.Chmod(f.path("key"), 0o640) }
	}
	for want, spoil := range faults {
		f, s := create(t, "Ada")
		if _, err := f.open(); err == nil || !strings.Contains(err.Error(), "another ductus serve") {
			t.Fatalf("opening twice: %v", err)
		}
		check(t, errors.Join(s.Close(), spoil(f)))
		before, _ := os.ReadFile(f.path("key"))
		content := f.content()
		if _, err := f.open(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if after, _ := os.ReadFile(f.path("key")); !bytes.Equal(before, after) || !bytes.Equal(content, f.content()) {
			t.Errorf("%s: a failed start changed the files", want)
		}
	}
}
