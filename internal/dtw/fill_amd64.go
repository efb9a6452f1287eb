package dtw

import "golang.org/x/sys/cpu"

//go:generate go run -C asm . -out ../strip_amd64.s

// strip is the vector kernel's argument. asm/main.go mirrors its fields, in order.
type strip struct {
	a, b             *float32 // the strip's first row in channel 0, and column −7 in channel 0
	aStride, bStride int      // bytes from one channel to the next
	channels         int
	blocks           int      // groups of unroll anti-diagonals to fill
	row              *float32 // column 0 of the row above, which is replaced by the strip's last row
	table            *float32
	tableStep        int      // bytes to move on after each block: 0 keeps only the last
	scratch          *float32 // lanes values for each channel
	corner           float32  // the cell above and left of the strip's first
	penalty          float32
}

//go:noescape
func stripSquared(s *strip)

//go:noescape
func stripL1(s *strip)

//go:noescape
func stripEuclidean(s *strip)

func (al *Aligner) fill(a, b Series, keep bool) float32 {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return al.fillPlain(a, b, keep)
	}
	const floatBytes = 4
	al.row, al.scratch = resized(al.row, b.length+2*margin), resized(al.scratch, a.channels*lanes)
	for j := range al.row {
		al.row[j] = infinity
	}
	s := strip{
		b: &b.data[margin-(lanes-1)], aStride: a.stride * floatBytes, bStride: b.stride * floatBytes,
		channels: a.channels, row: &al.row[margin], scratch: &al.scratch[0], penalty: al.Penalty,
	}
	size := 0
	if keep {
		al.reserveTable(a, b)
		size, s.tableStep = stripSize(b.length), unroll*lanes*floatBytes
	} else {
		al.table = resized(al.table, unroll*lanes)
	}
	for i := 0; i < a.length; i += lanes {
		diagonals := b.length + min(lanes, a.length-i) - 1
		s.a, s.table, s.blocks = &a.data[margin+i], &al.table[i/lanes*size], (diagonals+unroll-1)/unroll
		switch al.Cost {
		case L1:
			stripL1(&s)
		case Euclidean:
			stripEuclidean(&s)
		default:
			stripSquared(&s)
		}
		s.corner = infinity
	}
	last := cell(a.length-1, b.length-1, size)
	if !keep {
		last %= unroll * lanes
	}
	return al.table[last]
}
