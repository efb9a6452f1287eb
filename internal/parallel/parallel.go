// Package parallel spreads independent items over the processors.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls do(i) once for each i below count.
func For(count int, do func(i int)) {
	With(count, func(_ *struct{}, i int) { do(i) })
}

// With is For with a scratch value for each worker, which starts as its zero value.
func With[Scratch any](count int, do func(scratch *Scratch, i int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(count, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			var scratch Scratch
			for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
				do(&scratch, i)
			}
		})
	}
	workers.Wait()
}

// Try is For for work that can fail. It returns the error of the lowest failing item, whatever the worker count.
func Try(count int, do func(i int) error) error {
	errs := make([]error, count)
	For(count, func(i int) { errs[i] = do(i) })
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}

// Counter returns a function for workers to call as each of total items ends. It reports to progress, which may be nil.
func Counter(total int, progress func(done, total int)) func() {
	var mu sync.Mutex
	done := 0
	return func() {
		mu.Lock()
		defer mu.Unlock()
		if done++; progress != nil {
			progress(done, total)
		}
	}
}
