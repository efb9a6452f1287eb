//go:build !amd64

package raster

func fill(pix []uint8, width int, capsules []capsule) { fillPlain(pix, width, capsules) }
