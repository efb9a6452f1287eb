package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/ductus/ductus/verify"
)

func init() { commands = append(commands, newEnrollCommand) }

func newEnrollCommand() *cobra.Command {
	var output, name string
	var strictness float64
	var twoStyles bool
	var reader func() verify.Reader
	cmd := &cobra.Command{
		Use:   "enroll REFERENCE... -o NAME.template",
		Short: "Make a signer's template from pen signatures or scans",
		Long: `Make a signer's template from one or more genuine signatures, all pen ink or all images.
Five, from more than one day, do much better than one. They may be in two styles.
An image may be a whole cheque, form or letter: enroll says what it took for the signature.
The template holds the signatures themselves, and only its owner can read it.`,
		Example: `  ductus enroll ada/genuine -o ada.template
  ductus enroll scan1.png scan2.png --strictness 1 -o ada.template`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			references, err := reader().ReadAll(paths)
			if err != nil {
				return err
			}
			template, err := verify.Enroll(references)
			if err != nil {
				return err
			}
			template.Name, template.Strictness = name, strictness
			reportPlaces(cmd, template)
			warnings := template.Warnings()
			if twoStyles && template.TwoStyles() {
				warnings = warnings[1:]
			}
			for _, warning := range warnings {
				fmt.Fprintln(cmd.ErrOrStderr(), "warning:", warning)
			}
			return template.Save(output)
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "the template `FILE` to write")
	cmd.Flags().StringVar(&name, "name", "", "the signer's name for identify (default: the file's name)")
	cmd.Flags().Float64Var(&strictness, "strictness", 0, "this signer's own threshold: above 0 is stricter, below is laxer")
	cmd.Flags().BoolVar(&twoStyles, "two-styles", false, "say that references in two styles are one person's")
	reader = addReaderFlags(cmd)
	enrollOnServer(cmd, reader, &strictness, &twoStyles)
	return cmd
}

// reportPlaces says what was taken for the signature in each document.
func reportPlaces(cmd *cobra.Command, template *verify.Template) {
	for _, reference := range template.References() {
		if place, ok := reference.Place(); ok {
			fmt.Fprintf(cmd.ErrOrStderr(), "%s: the signature is in %s\n", reference.Source, describePlace(place))
		}
	}
}
