package picture

import "image"

// LightOnDark reports whether the picture is dark and its bright parts are narrow: strokes, and not a sheet on a table.
func LightOnDark(grey *image.Gray, window int) bool {
	levels := LevelsOf(grey.Pix)
	ground, brightest := levels.Quantile(0.5), levels.Quantile(0.999)
	if ground > 110 || brightest-ground < 2*(ground-levels.Quantile(0.001)) {
		return false
	}
	bright, _ := levels.from((ground + brightest) / 2)
	narrow, _ := LevelsOf(depthOf(Negative(grey), window)).from((brightest - ground) / 2)
	return narrow > 0.6*bright
}

// depthOf returns how much darker each pixel is than the paper around it, as a share of 255.
func depthOf(grey *image.Gray, window int) []uint8 {
	depth := paperOf(grey, window)
	// The floor keeps the grain of a dark table from counting as much as ink.
	floor := max(LevelsOf(depth).Quantile(0.95)*2/3, 128)
	var gain [256]int
	for paper := range gain {
		gain[paper] = 255 << 16 / max(paper, floor)
	}
	for i, paper := range depth {
		depth[i] = uint8(int(paper-grey.Pix[i]) * gain[paper] >> 16)
	}
	return depth
}
