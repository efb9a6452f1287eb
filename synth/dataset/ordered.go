package dataset

import (
	"cmp"
	"iter"
	"runtime"
	"sync"
)

// maxJobs bounds the workers, each of which holds a few batches in memory.
const maxJobs = 1024

// inOrder runs do on each batch, on jobs workers, and yields the results in order.
// Workers run at most two batches each ahead of the consumer, and have all stopped when the sequence ends.
func inOrder[T any](s *Set, batches iter.Seq[span], jobs int, do func(*worker, span) (T, error)) iter.Seq2[T, error] {
	type result struct {
		value T
		err   error
	}
	type task struct {
		batch span
		done  chan result
	}
	return func(yield func(T, error) bool) {
		tasks := make(chan task, 2*jobs)
		var workers sync.WaitGroup
		for range jobs {
			workers.Go(func() {
				w := &worker{set: s}
				for t := range tasks {
					value, err := do(w, t.batch)
					t.done <- result{value, err}
				}
			})
		}
		defer func() {
			close(tasks)
			for range tasks { // unstarted work is dropped
				continue
			}
			workers.Wait()
		}()
		var pending []chan result
		deliver := func() bool {
			next := <-pending[0]
			pending = pending[1:]
			return yield(next.value, next.err) && next.err == nil
		}
		for batch := range batches {
			if len(pending) == cap(tasks) && !deliver() {
				return
			}
			done := make(chan result, 1)
			pending = append(pending, done)
			tasks <- task{batch, done}
		}
		for len(pending) > 0 && deliver() {
			continue
		}
	}
}

// each makes a span's samples, has the workers convert them, and yields what they return in order.
func each[T any](s *Set, part *split, indices span, jobs int, convert func(*worker, *Sample) (T, error)) iter.Seq2[T, error] {
	jobs = workerCount(jobs)
	batches := inOrder(s, indices.cut(s.batchSize(indices, jobs, true)), jobs, func(w *worker, batch span) ([]T, error) {
		values := make([]T, 0, batch.to-batch.from)
		err := w.makeAll(part, batch, func(sample *Sample) error {
			value, err := convert(w, sample)
			values = append(values, value)
			return err
		})
		return values, err
	})
	return func(yield func(T, error) bool) {
		for values, err := range batches {
			if err != nil {
				var none T
				yield(none, err)
				return
			}
			for _, value := range values {
				if !yield(value, nil) {
					return
				}
			}
		}
	}
}

func workerCount(jobs int) int {
	return max(1, min(maxJobs, cmp.Or(jobs, runtime.GOMAXPROCS(0))))
}

// batchSize keeps every worker busy, and batches small when their pictures or ink wait in memory.
func (s *Set) batchSize(indices span, jobs int, bulky bool) int {
	scale := unitScales[s.recipe.Unit]
	size := scale.perBatch
	if bulky {
		size = size / 4 * scale.height * scale.height / max(scale.height*scale.height, s.recipe.Height*s.recipe.Height)
	}
	return max(1, min(size, (indices.to-indices.from)/(2*jobs)))
}
