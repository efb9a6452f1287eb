//go:build !amd64

package dtw

func (al *Aligner) fill(a, b Series, keep bool) float32 { return al.fillPlain(a, b, keep) }
