package parallel

import (
	"fmt"
	"runtime"
	"slices"
	"testing"
)

func TestResultsIgnoreWorkerCount(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, workers := range []int{1, 2, 7} {
		runtime.GOMAXPROCS(workers)
		calls := make([]int, 100)
		For(len(calls), func(i int) { calls[i]++ })
		err := Try(100, func(i int) error {
			if i%10 == 3 {
				return fmt.Errorf("item %d", i)
			}
			return nil
		})
		if slices.Min(calls) != 1 || slices.Max(calls) != 1 || fmt.Sprint(err) != "item 3" {
			t.Errorf("%d workers: calls %v, error %v", workers, calls, err)
		}
	}
}
