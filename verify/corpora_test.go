package verify_test

import (
	"testing"

	"github.com/ductus/ductus/internal/corpora"
	"github.com/ductus/ductus/verify"
	"github.com/ductus/ductus/verify/internal/corpus"
)

// TestAdaptingHelpsALaterSitting presents each signer's remaining signatures in order, with a forgery after each,
// and counts the second sitting's outcomes. Forgeries may be learned from too, if they score well enough.
func TestAdaptingHelpsALaterSitting(t *testing.T) {
	const sitting = 10
	signers, err := corpus.Find(corpora.Path(t, "signatures", "svc-task2"))
	check(t, err)
	for _, count := range []int{1, 5} {
		var refused, accepted [2]int // fixed, and adapting
		for _, signer := range signers {
			genuine, forged := must(verify.ReadAll(signer.Genuine)), must(verify.ReadAll(signer.Forged))
			fixed := must(verify.Enroll(genuine[:count]))
			adapting := fixed
			for i := count; i < len(genuine); i++ {
				for _, probe := range []*verify.Signature{genuine[i], forged[i]} {
					for k, template := range []*verify.Template{fixed, adapting} {
						passes := i >= sitting && must(template.Verify(probe, verify.Options{})).Decision == verify.Genuine
						if probe == forged[i] && passes {
							accepted[k]++
						} else if probe == genuine[i] && i >= sitting && !passes {
							refused[k]++
						}
					}
					adapting, _, err = adapting.Adapt(probe)
					check(t, err)
				}
			}
		}
		t.Logf("%d references, of %d each: genuine not accepted %d, adapting %d; forgeries accepted %d, adapting %d",
			count, sitting*len(signers), refused[0], refused[1], accepted[0], accepted[1])
		if refused[1] >= refused[0] || accepted[1] > accepted[0] {
			t.Error("adapting does not help, or lets more forgeries in")
		}
	}
}
