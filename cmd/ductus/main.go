// Ductus learns a person's handwriting, writes new text in it, and verifies signatures.
package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"
)

// commands holds each command's constructor; a command's file adds its own.
var commands []func() *cobra.Command

func main() {
	if err := newRoot().Execute(); err != nil {
		fmt.Fprintln(os.Stderr, "ductus:", err)
		os.Exit(1)
	}
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:           "ductus",
		Short:         "Learn a hand, write in it, and verify signatures",
		Example:       `  ductus write "Hello, world" -o hello.png`,
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	for _, build := range commands {
		root.AddCommand(build())
	}
	return root
}
