package bench

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/ductus/ductus/verify/internal/plot"
)

// Table returns the report as aligned text.
func (r *Report) Table() string {
	var out strings.Builder
	fmt.Fprintf(&out, "%d %s signers, enrolled from %d each; %d genuine, %d skilled and %d random trials.\n",
		r.Signers, r.Kind, r.References, r.Genuine, r.Skilled, r.Random)
	fmt.Fprintln(&out, "Rates are in percent, with 95% intervals.")
	table := func(heading string, columns func(Figures) []*Estimate) {
		w := tabwriter.NewWriter(&out, 0, 0, 3, ' ', 0)
		fmt.Fprintf(w, "\n%s\n", heading)
		for _, f := range r.Matchers {
			cells := []string{f.Matcher}
			for _, e := range columns(f) {
				cells = append(cells, cell(e))
			}
			fmt.Fprintln(w, strings.Join(cells, "\t"))
		}
		w.Flush()
	}
	table("Equal error rate\tskilled\tper signer\trandom\tper signer\thurried", func(f Figures) []*Estimate {
		return []*Estimate{f.Skilled, f.SkilledPerSigner, f.Random, f.RandomPerSigner, f.Hurried}
	})
	table("Default decision\tFRR\tFAR skilled\tFAR random\tunknown\taccuracy at 20% unknown", func(f Figures) []*Estimate {
		return []*Estimate{f.FRR, f.FAR, f.FARRandom, f.Unknown, f.Accuracy}
	})
	if r.Identified != nil {
		fmt.Fprintf(&out, "\nIdentified among %d signers: %s\n", r.Signers, cell(r.Identified))
	}
	return out.String()
}

func cell(e *Estimate) string {
	if e == nil {
		return "-"
	}
	return fmt.Sprintf("%.2f (%.1f-%.1f)", e.Value, e.Low, e.High)
}

// DET returns an SVG plot of every matcher against skilled forgeries, or against random ones if the corpus has none.
func (r *Report) DET() []byte {
	var lines []plot.Line
	for _, f := range r.Matchers {
		lines = append(lines, plot.Line{Name: f.Matcher, Curve: f.curve})
	}
	against := "Skilled"
	if r.Skilled == 0 {
		against = "Random"
	}
	return plot.DET(fmt.Sprintf("%s forgeries: %d signers, enrolled from %d each", against, r.Signers, r.References), lines)
}
