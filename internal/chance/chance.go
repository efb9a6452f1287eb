// Package chance is the one source of randomness: every choice comes from a seed and an item's index.
package chance

import "math/rand/v2"

// DefaultSeed stands in when the user gives none.
const DefaultSeed = 1

// Derive returns the seed of the item that keys name under seed. Different keys give unrelated seeds.
func Derive(seed uint64, keys ...uint64) uint64 {
	state := mix(seed)
	for _, key := range keys {
		state = mix(state ^ mix(key+0x632be59bd9b4e019))
	}
	return state
}

// New returns the random stream of the item that keys name under seed.
func New(seed uint64, keys ...uint64) *rand.Rand {
	state := Derive(seed, keys...)
	return rand.New(rand.NewPCG(state, mix(state)))
}

// mix is the SplitMix64 step.
func mix(z uint64) uint64 {
	z += 0x9e3779b97f4a7c15
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
