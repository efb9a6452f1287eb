package chance

import "hash/fnv"

// Key returns the key of an item that is named by a text.
func Key(text string) uint64 {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(text)) // a hash takes all
	return hash.Sum64()
}
