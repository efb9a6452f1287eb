package bench

import (
	"github.com/ductus/ductus/verify"
	"github.com/ductus/ductus/verify/internal/corpus"
)

// hurry returns the timed forgeries with their clocks scaled to last as long as the references do, in turn.
// A verifier that merely punishes slowness fails on these.
func hurry(forgeries, references []*verify.Signature) (hurried []*verify.Signature) {
	for i, forgery := range forgeries {
		ink, _ := forgery.Ink()
		reference, _ := references[i%len(references)].Ink()
		if signature, err := verify.FromInk(corpus.Hurried(ink, reference, 1)); err == nil {
			hurried = append(hurried, signature)
		}
	}
	return hurried
}
