package main

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/ductus/ductus/cmd/internal/drawing"
	"github.com/ductus/ductus/internal/atomicfile"
	"github.com/ductus/ductus/internal/outdir"
	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/model/lognormal"
	"github.com/ductus/ductus/samples"
)

// analyseInks prints a line for each ink's lognormal fit, and plots it into the folder unless that is "".
func analyseInks(out io.Writer, inks []samples.Ink, folder string) error {
	if folder == "" {
		return analyseInto(out, inks, "")
	}
	names := make([]string, len(inks))
	for i := range names {
		names[i] = plotName(i)
	}
	return outdir.Fill(folder, names, func(dir string) error { return analyseInto(out, inks, dir) })
}

func plotName(i int) string { return fmt.Sprintf("fit-%02d.svg", i+1) }

func analyseInto(out io.Writer, inks []samples.Ink, folder string) error {
	lines, snrs := make([]string, len(inks)), make([]float64, len(inks))
	err := parallel.Try(len(inks), func(i int) error {
		fit, err := lognormal.Analyse(inks[i])
		if err != nil {
			return fmt.Errorf("%s: %w", inks[i].Source, err)
		}
		snrs[i] = fit.SNR
		lines[i] = fmt.Sprintf("%4d %7.1f %8d %6d  %s\n", i+1, fit.SNR, fit.Strokes, fit.Peaks, inks[i].Source)
		var rapid *lognormal.Delta
		if d, snr, err := lognormal.FitDelta(inks[i]); err == nil {
			rapid = &d
			lines[i] += fmt.Sprintf("%12.1f  as one delta-lognormal stroke: %v\n", snr, d)
		}
		if folder == "" {
			return nil
		}
		return atomicfile.Write(filepath.Join(folder, plotName(i)), atomicfile.Private, func(w io.Writer) error {
			_, err := w.Write(drawing.LognormalFit(fit, rapid))
			return err
		})
	})
	if err != nil {
		return err
	}
	fmt.Fprintln(out, " fit  SNR dB  strokes  peaks  ink")
	for _, line := range lines {
		fmt.Fprint(out, line)
	}
	slices.Sort(snrs)
	_, err = fmt.Fprintf(out, "median SNR %.1f dB\n", (snrs[len(snrs)/2]+snrs[(len(snrs)-1)/2])/2)
	return err
}
