package main

import (
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/ductus/ductus/verify"
)

func init() { commands = append(commands, newIdentifyCommand) }

func newIdentifyCommand() *cobra.Command {
	var folder, matcher string
	var asJSON bool
	var options verify.Options
	var reader func() verify.Reader
	cmd := &cobra.Command{
		Use:   "identify --templates DIR PROBE...",
		Short: "Name the enrolled signer whom each signature most resembles",
		Long: `Name the likeliest signer of each probe among a folder of templates, then verify the probe against
that signer. Someone is always named: "forgery" means that the probe is a forgery of theirs, or a stranger's.`,
		Example: `  ductus identify --templates signers/ cheque.png`,
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			gallery, err := verify.OpenGallery(folder)
			if err != nil {
				return err
			}
			identify, err := gallery.Identifier(matcher)
			if err != nil {
				return err
			}
			judge := func(probe *verify.Signature) (verify.Identity, error) { return identify(probe, options) }
			return verify.Each(reader(), paths, judge, func(probe *verify.Signature, found verify.Identity) error {
				if asJSON {
					return json.NewEncoder(cmd.OutOrStdout()).Encode(struct {
						probeJSON
						verify.Identity
					}{probeJSON{probe.File, probe.Sample}, found})
				}
				_, err := fmt.Fprintf(cmd.OutOrStdout(), "%-12s %-7s %+6.2f  %s%s\n", found.Signer, found.Decision, found.Score, probe.Source, remarks(found.Result))
				return err
			})
		},
	}
	cmd.Flags().StringVar(&folder, "templates", "", "the `DIR` of .template files, one a signer")
	cmd.Flags().StringVar(&matcher, "matcher", verify.DefaultMatcher, "how to choose the signer: `NAME` is fusion, or moments for images")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object a probe")
	calibrationFlag(cmd, &options.Calibration)
	reader = addReaderFlags(cmd)
	cobra.CheckErr(cmd.MarkFlagRequired("templates"))
	return cmd
}
