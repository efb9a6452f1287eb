package raster

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

//go:generate go run -C asm . -out ../fill_amd64.s

//go:noescape
func fillAVX2(pix *uint8, width int, capsules *byte, count int)

func fill(pix []uint8, width int, capsules []capsule) {
	if !cpu.X86.HasAVX2 || len(capsules) == 0 || cap(pix)-len(pix) < overrun {
		fillPlain(pix, width, capsules)
		return
	}
	fillAVX2(&pix[0], width, (*byte)(unsafe.Pointer(&capsules[0])), len(capsules))
}
