package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

// checkUsage makes every command under parent check its command line before it runs, and show its form after a mistake.
func checkUsage(parent *cobra.Command) {
	for _, cmd := range parent.Commands() {
		checkUsage(cmd)
		checkArgs := cmd.Args
		if checkArgs == nil {
			checkArgs = cobra.ArbitraryArgs
		}
		cmd.Args = func(cmd *cobra.Command, args []string) error {
			if err := errors.Join(checkArgs(cmd, args), cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups()); err != nil {
				return fmt.Errorf("%w\nUsage: %s", err, strings.TrimSuffix(cmd.UseLine(), " [flags]"))
			}
			return keepInputs(cmd, args)
		}
	}
}
