package verify

import (
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/ductus/ductus/internal/parallel"
)

// Each reads the signatures in the files and folders a batch at a time, judges them on all processors, and reports
// them in order. A file that cannot be read or judged does not stop the others: all such errors are returned
// at the end. An error from report stops at once.
func Each[Outcome any](paths []string, judge func(*Signature) (Outcome, error), report func(*Signature, Outcome) error) error {
	var files []string
	var failures []error
	for _, path := range paths {
		inside, err := expand(path)
		if err == nil && len(inside) == 0 {
			err = fmt.Errorf("%s holds only templates; give signatures, as ink or images", path)
		}
		files, failures = append(files, inside...), append(failures, err)
	}
	for batch := range slices.Chunk(files, 8*runtime.GOMAXPROCS(0)) {
		read, unread := make([][]*Signature, len(batch)), make([]error, len(batch))
		parallel.For(len(batch), func(i int) { read[i], unread[i] = ReadFile(batch[i]) })
		probes := slices.Concat(read...)
		outcomes, unjudged := make([]Outcome, len(probes)), make([]error, len(probes))
		parallel.For(len(probes), func(i int) { outcomes[i], unjudged[i] = judge(probes[i]) })
		for i, probe := range probes {
			if unjudged[i] != nil {
				continue
			}
			if err := report(probe, outcomes[i]); err != nil {
				return err
			}
		}
		failures = append(append(failures, unread...), unjudged...)
	}
	return errors.Join(failures...)
}
