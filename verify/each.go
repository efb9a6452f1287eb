package verify

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"

	"github.com/ductus/ductus/internal/parallel"
)

// Each reads the signatures in the files and folders a batch at a time, judges them on all processors, and reports
// them in order. A file that cannot be read or judged does not stop the others: all such errors are returned
// at the end. An error from report stops at once.
func Each[Outcome any](reader Reader, paths []string, judge func(*Signature) (Outcome, error), report func(*Signature, Outcome) error) error {
	var files []string
	var failures []error
	for _, path := range paths {
		inside, err := expand(path)
		if err == nil && len(inside) == 0 {
			err = fmt.Errorf("%s holds only templates; give signatures, as ink or images", path)
		}
		files = append(files, inside...)
		failures = append(failures, err)
	}
	atOnce := 8 * runtime.GOMAXPROCS(0)
	for len(files) > 0 {
		batch := files[:batchLength(files, atOnce)]
		files = files[len(batch):]
		read := make([][]*Signature, len(batch))
		unread := make([]error, len(batch))
		parallel.For(len(batch), func(i int) { read[i], unread[i] = reader.readFile(batch[i]) })
		failures = append(failures, unread...)
		all := slices.Concat(read...)
		clear(read)
		for probes := range slices.Chunk(all, atOnce) {
			outcomes := make([]Outcome, len(probes))
			unjudged := make([]error, len(probes))
			parallel.For(len(probes), func(i int) { outcomes[i], unjudged[i] = judge(probes[i]) })
			for i, probe := range probes {
				if unjudged[i] != nil {
					failures = append(failures, unjudged[i])
				} else if err := report(probe, outcomes[i]); err != nil {
					return err
				}
			}
			clear(probes) // a judged probe holds all that the matchers derived from it
		}
	}
	return errors.Join(failures...)
}

// batchLength returns how many of the files to read together: at least one, and few if they are large.
func batchLength(files []string, most int) int {
	const mostBytes = 32 << 20
	var total int64
	for i, file := range files[:min(most, len(files))] {
		if info, err := os.Stat(file); err == nil {
			total += info.Size()
		}
		if total > mostBytes {
			return max(i, 1)
		}
	}
	return min(most, len(files))
}
