package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func withDescendants(cmd *cobra.Command) []*cobra.Command {
	all := []*cobra.Command{cmd}
	for _, child := range cmd.Commands() {
		all = append(all, withDescendants(child)...)
	}
	return all
}

func TestEveryHelpHasExamplesThatParse(t *testing.T) {
	for _, cmd := range withDescendants(newRoot()) {
		if !strings.Contains(cmd.Example, cmd.CommandPath()) {
			t.Errorf("%s has no example of itself", cmd.CommandPath())
		}
		for line := range strings.Lines(cmd.Example) {
			if err := parseExample(line); err != nil {
				t.Errorf("%s: %v", strings.TrimSpace(line), err)
			}
		}
	}
}

// parseExample checks the flags and arguments of a line that starts with ductus, up to any redirection.
func parseExample(line string) error {
	words, err := shellquote.Split(line)
	if err != nil || len(words) == 0 || words[0] != "ductus" {
		return err
	}
	if end := slices.IndexFunc(words, func(word string) bool { return slices.Contains([]string{"<", ">", "|", "#"}, word) }); end >= 0 {
		words = words[:end]
	}
	cmd, rest, err := newRoot().Find(words[1:])
	if err != nil {
		return err
	}
	if err := cmd.ParseFlags(rest); err != nil {
		return err
	}
	return cmd.ValidateArgs(cmd.Flags().Args())
}

func TestEveryCommandIsInAGroup(t *testing.T) {
	for _, cmd := range newRoot().Commands() {
		if cmd.GroupID == "" && cmd.Name() != "help" && cmd.Name() != "completion" {
			t.Errorf("%s is in no group", cmd.Name())
		}
	}
}

func TestCompletionsNameRealFlags(t *testing.T) {
	unused := flagCompletions()
	for _, cmd := range newRoot().Commands() {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			delete(unused, "--"+flag.Name)
			delete(unused, cmd.Name()+" --"+flag.Name)
		})
	}
	for key := range unused {
		t.Errorf("there is no %s", key)
	}
}
