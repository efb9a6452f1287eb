package picture

// Levels counts the pixels of each level.
type Levels [256]int

// LevelsOf counts pixels.
func LevelsOf(pix []uint8) *Levels {
	// Four tables keep runs of one level from waiting on each other's counts.
	var parts [4]Levels
	for i, level := range pix {
		parts[i&3][level]++
	}
	for level := range parts[0] {
		parts[0][level] += parts[1][level] + parts[2][level] + parts[3][level]
	}
	return &parts[0]
}

// from returns the count and the sum of the levels from first up.
func (h *Levels) from(first int) (count, sum float64) {
	for level := first; level < len(h); level++ {
		count, sum = count+float64(h[level]), sum+float64(level*h[level])
	}
	return count, sum
}

// Quantile returns the level below which lies the given share of the pixels.
func (h *Levels) Quantile(share float64) int {
	left, _ := h.from(0)
	left *= share
	for level, count := range h {
		if left -= float64(count); left < 0 {
			return level
		}
	}
	return len(h) - 1
}

// Split returns the first level of the upper class into which Otsu's method parts the levels from first up.
func (h *Levels) Split(first int) int {
	count, sum := h.from(first)
	var lowCount, lowSum, best float64
	split, last := len(h), len(h)
	for level := first; level < len(h); level++ {
		lowCount += float64(h[level])
		lowSum += float64(h[level]) * (float64(level) - sum/count)
		if lowCount == 0 || lowCount == count {
			continue
		}
		between := lowSum * lowSum * count / (lowCount * (count - lowCount))
		if between > best {
			best, split = between, level+1
		}
		if between == best {
			last = level + 1
		}
	}
	return (split + last) / 2
}

// Count returns the number of pixels.
func (h *Levels) Count() int {
	count, _ := h.from(0)
	return int(count)
}
