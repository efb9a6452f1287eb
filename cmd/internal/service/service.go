// Package service verifies signatures over HTTP, against templates that never leave the server. It holds the server,
// its signing page, its OpenAPI description and its client.
package service

import (
	"cmp"
	"errors"
	"fmt"
	"hash/maphash"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/ductus/ductus/cmd/internal/service/store"
	"github.com/ductus/ductus/verify"
)

// Config says where a service keeps its data and how it judges.
type Config struct {
	Dir     string // holds the database and the tokens; made if it does not exist
	KeyFile string // empty for the file "key" in Dir
	Limit   Limit
	Learn   bool // follow each signature's drift
	Log     *slog.Logger
}

// DefaultDir returns the folder that is used unless another is given.
func DefaultDir() (string, error) {
	dir, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("%w; give a folder with --data", err)
	}
	return filepath.Join(dir, "ductus", "service"), nil
}

// Database returns the path of the database.
func (c Config) Database() string { return filepath.Join(c.Dir, "signers.db") }

// Key returns the path of the key.
func (c Config) Key() string { return cmp.Or(c.KeyFile, filepath.Join(c.Dir, "key")) }

// Service is an open database with its tokens and rules.
type Service struct {
	config Config
	store  *store.Store
	tokens tokens
	now    func() time.Time

	desks [128]desk
	seed  maphash.Seed

	bodies       *semaphore.Weighted // bytes of requests in memory
	decoders     chan struct{}       // a small image file can be a large picture, so few are decoded at once
	lastStranger atomic.Int64        // the second in which a bad token was last logged
}

// Open opens a service's folder, and makes whatever a new one lacks.
func Open(config Config) (*Service, error) {
	if err := config.Limit.check(); err != nil {
		return nil, err
	}
	if err := errors.Join(config.makeDir(), config.checkNotLost()); err != nil {
		return nil, err
	}
	db, err := store.Open(config.Database(), config.Key())
	if err != nil {
		return nil, err
	}
	tokens, err := loadTokens(config.Dir)
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return &Service{
		config: config, store: db, tokens: tokens, now: time.Now, seed: maphash.MakeSeed(),
		bodies: semaphore.NewWeighted(4 * MaxBodyBytes), decoders: make(chan struct{}, min(runtime.GOMAXPROCS(0), 4)),
	}, nil
}

// Close releases the database.
func (s *Service) Close() error { return s.store.Close() }

// desk serves the signers whose names hash to it, one request at a time, so that concurrent attempts cannot outrun the
// failure limit or the replay check. It keeps the last template that it used, which makes a cache of fixed size.
type desk struct {
	sync.Mutex
	name     string
	template *verify.Template
	answers  map[string]keptAnswer // by signer
}

// queue waits for a signer's desk, which the caller must unlock. Names that differ only in case share one.
func (s *Service) queue(name string) *desk {
	d := &s.desks[maphash.String(s.seed, strings.ToLower(strings.ToUpper(name)))%uint64(len(s.desks))]
	d.Lock()
	return d
}

// withSigner does some work on an enrolled signer, at their desk.
func (s *Service) withSigner(name string, work func(*desk, *store.Signer) error) error {
	d := s.queue(name)
	defer d.Unlock()
	signer, err := s.store.Signer(name)
	if errors.Is(err, store.ErrNoSigner) {
		return NoSigner.errorf("nobody is enrolled as %q; check the name, or enrol them", name)
	} else if err != nil {
		return err
	}
	return work(d, signer)
}

func (d *desk) load(signer *store.Signer) (*verify.Template, error) {
	if d.name != signer.Name {
		template, err := signer.Template()
		if err != nil {
			return nil, err
		}
		d.name, d.template = signer.Name, template
	}
	return d.template, nil
}

func (d *desk) forget(name string) {
	d.name, d.template = "", nil
	delete(d.answers, name)
}
