package chance

import "testing"

func TestEveryItemHasItsOwnRepeatableStream(t *testing.T) {
	seen := map[uint64]bool{}
	for seed := range uint64(20) {
		for key := range uint64(400) {
			first := New(seed, key/20, key%20).Uint64()
			if seen[first] || New(seed, key/20, key%20).Uint64() != first {
				t.Fatalf("seed %d, key %d is shared or does not repeat", seed, key)
			}
			seen[first] = true
		}
	}
}
