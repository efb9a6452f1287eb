package dataset

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/ductus/ductus/internal/outdir"
)

// Output says where and how a set is stored. Only Dir is required.
type Output struct {
	Dir    string
	Format string // one of Formats; imagefolder by default
	Shard  Shard
	Jobs   int // 0 means one for each processor
	// Progress, if set, hears how many of the shard's samples are stored.
	Progress func(done, total int)
	// Waiting, if set, hears of a folder that another run is still writing. This run carries on after it.
	Waiting func(dir string)
}

const defaultFormat = "imagefolder"

// format stores the samples of a job that are not there yet.
type format interface{ store(*job) error }

var formats = map[string]format{
	defaultFormat: loose{images: true, journals: []journal{metadataJournal}},
	"gt":          loose{images: true, journals: []journal{metadataJournal}, sidecar: groundTruth},
	"pagexml":     loose{images: true, journals: []journal{metadataJournal}, sidecar: pageXML},
	"paddle":      loose{images: true, journals: []journal{metadataJournal, paddleJournal}},
	"ink":         loose{},
	"webdataset":  archive{".tar", writeTar},
	"parquet":     archive{".parquet", writeParquet},
}

// Formats names the ways to store a set.
func Formats() []string { return slices.Sorted(maps.Keys(formats)) }

// job is one shard of one split, which has a folder to itself.
type job struct {
	set     *Set
	part    *split
	indices span
	dir     string
	shard   string // the last part of dir, if the set has several
	workers int
	// reached reports that every sample before next is stored. Its error ends the job.
	reached func(next int) error
}

// Write stores a shard of the set and returns how many samples it has. The folder must be new or empty, or hold
// some of this same set, which Write then finishes. Shards of one set may write to one folder at the same time.
func (s *Set) Write(ctx context.Context, out Output) (int, error) {
	s, err := s.prepare(&out)
	if err != nil {
		return 0, err
	}
	if err := s.claim(ctx, out); err != nil {
		return 0, err
	}
	defer calmCollector()()
	done, total := 0, 0
	for _, part := range s.splits {
		indices := out.Shard.of(part.count)
		total += indices.to - indices.from
	}
	for i := range s.splits {
		part := &s.splits[i]
		j := &job{set: s, part: part, indices: out.Shard.of(part.count), dir: filepath.Join(out.Dir, part.name), workers: workerCount(out.Jobs)}
		if out.Shard.Of > 1 {
			j.shard = fmt.Sprintf("shard-%05d", out.Shard.Index)
			j.dir = filepath.Join(j.dir, j.shard)
		}
		j.reached = func(next int) error {
			if out.Progress != nil {
				out.Progress(done+next-j.indices.from, total)
			}
			return ctx.Err()
		}
		if err := j.run(ctx, out); err != nil {
			return 0, fmt.Errorf("%w; what is stored is whole, and the same command carries on from there", err)
		}
		done += j.indices.to - j.indices.from
	}
	return total, nil
}

// calmCollector holds ballast until release is called. So little memory is live that the collector would otherwise run
// every few samples, and stall the workers each time. The ballast is never touched, so it takes no memory itself.
func calmCollector() (release func()) {
	ballast := make([]byte, 24<<20)
	return func() { runtime.KeepAlive(ballast) }
}

// prepare checks the output, and returns the set as its format needs it.
func (s *Set) prepare(out *Output) (*Set, error) {
	if out.Format == "" {
		out.Format = defaultFormat
	}
	switch {
	case out.Dir == "":
		return nil, errors.New("there is no folder to write to; name one")
	case formats[out.Format] == nil:
		return nil, fmt.Errorf("no format is called %q; choose from %s", out.Format, strings.Join(Formats(), ", "))
	case s.recipe.Unit == Page && (out.Format == "gt" || out.Format == "paddle"):
		return nil, fmt.Errorf("the %s format holds one line a picture; for pages, choose pagexml", out.Format)
	case out.Format == "ink":
		timed := *s
		timed.recipe.Ink = true
		s = &timed
	}
	return s, errors.Join(out.Shard.check(), within("jobs", out.Jobs, 0, maxJobs))
}

func (j *job) run(ctx context.Context, out Output) error {
	if j.indices.from == j.indices.to {
		return nil
	}
	// An engine that loses a worker starts its shard again, while the lost worker's child may live on.
	unlock, err := outdir.Lock(ctx, j.dir, func() {
		if out.Waiting != nil {
			out.Waiting(j.dir)
		}
	})
	if err != nil {
		return err
	}
	defer unlock()
	return formats[out.Format].store(j)
}

// stem is the name, without an extension, of a sample or of the archive that starts with it.
func stem(index int) string { return fmt.Sprintf("%09d", index) }
