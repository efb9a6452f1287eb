package dataset

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
)

// Stream says which samples go into one WebDataset archive that is written as they are made.
type Stream struct {
	// Endless ignores the recipe's count. Each shard then has samples that no other has.
	Endless bool
	Shard   Shard
	Jobs    int // 0 means one for each processor
}

// Stream writes samples to w until they end, a write fails, or the context is done.
func (s *Set) Stream(ctx context.Context, w io.Writer, stream Stream) error {
	// A shard would take years to reach the next one's first index, and JSON keeps every such index exact.
	const shardSize, mostShards = 100_000_000_000, 65_536
	if err := errors.Join(stream.Shard.check(), within("jobs", stream.Jobs, 0, maxJobs)); err != nil {
		return err
	}
	if len(s.splits) > 1 {
		return errors.New("a stream holds one split; name only one, and start another stream for each of the others")
	}
	j := &job{set: s, part: &s.splits[0], workers: workerCount(stream.Jobs), reached: func(int) error { return ctx.Err() }}
	j.indices = stream.Shard.of(j.part.count)
	if stream.Endless {
		if stream.Shard.Of > mostShards {
			return fmt.Errorf("an endless stream cannot have %d shards; give at most %d", stream.Shard.Of, mostShards)
		}
		j.indices = span{stream.Shard.Index * shardSize, math.MaxInt64 / 2}
	}
	defer calmCollector()()
	buffered := bufio.NewWriterSize(w, 64<<10)
	if err := writeTar(buffered, j.records(j.indices)); err != nil {
		return err
	}
	return buffered.Flush()
}
