package stress

import (
	"fmt"
	"strings"
)

// Table returns the outcome of each grade and condition as plain text.
func (r *Report) Table() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s on %s: %d signers, %d enrolled for each, threshold %.4g\n\n", r.Verifier, r.Corpus, len(r.Signers), r.References, r.Threshold)
	fmt.Fprintf(&text, "%-18s %10s %14s %7s %9s\n", "grade", "accepted %", "95% interval", "scored", "unscored")
	for _, g := range r.Grades {
		fmt.Fprintf(&text, "%-18s ", g.Grade.Title())
		switch {
		case g.Rate != nil:
			fmt.Fprintf(&text, "%10.1f %14s %7d %9d\n", g.Percent(), fmt.Sprintf("%.1f-%.1f", g.Rate.Low, g.Rate.High), g.Scored, g.Unscored)
		case g.Needs != "":
			fmt.Fprintf(&text, "not run: it needs %s\n", g.Needs)
		default:
			fmt.Fprintf(&text, "%10s %14s %7d %9d\n", "-", "-", 0, g.Unscored)
		}
	}
	if len(r.Conditions) > 0 {
		fmt.Fprintf(&text, "\n%-21s %10s %10s %10s %7s\n", "condition", "accepted %", "rejected %", "unscored %", "probes")
	}
	for _, c := range r.Conditions {
		fmt.Fprintf(&text, "%-21s %10.1f %10.1f %10.1f %7d", c.Title, c.Share(c.Accepted), c.Share(c.Rejected()), c.Share(c.Unscored), c.Presented())
		if c.Breaks {
			text.WriteString("  breaks it")
		} else if c.MostlyRefused() {
			text.WriteString("  mostly refused")
		}
		text.WriteString("\n")
	}
	return text.String()
}

// Warnings returns a line for each kind of failure, and one for the signers who were left out.
func (r *Report) Warnings() (warnings []string) {
	for _, incident := range r.Incidents {
		warnings = append(warnings, fmt.Sprintf("%s, %d unscored; for signer %s %s", incident.Request(), incident.Count, incident.Signer, incident.Error()))
	}
	if len(r.Untested) > 0 {
		warnings = append(warnings, "left out, with no signature to spare or not enrolled: "+strings.Join(r.Untested, ", "))
	}
	return warnings
}
