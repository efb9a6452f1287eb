package model

// habitsLike returns the habits in which the copybook best stands in for a writer.
func (h *Hand) habitsLike(groups [][]*instance) Habits {
	return Habits{Seed: uint64(len(groups)), Cursive: share(h.Natural.Joining > 0.6), Distortion: 0.3}
}
