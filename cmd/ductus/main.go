// Ductus learns a person's handwriting, writes new text in it, and verifies signatures.
package main

import (
	"fmt"
	"os"
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"
)

// version is set by a release's linker flags.
var version string

// commands holds each command's constructor; a command's file adds its own.
var commands []func() *cobra.Command

// groups arranges the root's help, with commands in the order of use.
var groups = []struct {
	title string
	names []string
}{
	{"Writing:", []string{"write", "merge", "font", "dataset", "studio"}},
	{"Hands and ink:", []string{"hands", "prompts", "learn", "segment", "convert"}},
	{"Verifying signatures:", []string{"enroll", "verify", "identify", "serve"}},
	{"Testing verifiers:", []string{"sign", "bench", "stress"}},
}

func main() {
	watchInterrupts()
	if err := newRoot().Execute(); err != nil {
		fmt.Fprintln(os.Stderr, "ductus:", explain(err))
		os.Exit(1)
	}
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "ductus",
		Short: "Learn a hand, write in it, and verify signatures",
		Example: `  ductus write "Hello, world" -o hello.png
  ductus studio
  ductus dataset --count 10000 --effects scan -o lines`,
		Version:       currentVersion(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	addGrouped(root)
	checkUsage(root)
	addCompletion(root)
	root.InitDefaultHelpCmd()
	subcommand(root, "help").Example = "  ductus help write"
	return root
}

func currentVersion() string {
	if build, ok := debug.ReadBuildInfo(); ok && version == "" {
		return build.Main.Version
	}
	return version
}

func addGrouped(root *cobra.Command) {
	var order []string
	titles := map[string]string{}
	for _, group := range groups {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		order = append(order, group.names...)
		for _, name := range group.names {
			titles[name] = group.title
		}
	}
	built := make([]*cobra.Command, len(commands))
	for i, build := range commands {
		built[i] = build()
		built[i].GroupID = titles[built[i].Name()]
	}
	slices.SortFunc(built, func(a, b *cobra.Command) int { return slices.Index(order, a.Name()) - slices.Index(order, b.Name()) })
	cobra.EnableCommandSorting = false
	root.AddCommand(built...)
}

// subcommand returns a command that is known to exist.
func subcommand(parent *cobra.Command, name string) *cobra.Command {
	children := parent.Commands()
	return children[slices.IndexFunc(children, func(child *cobra.Command) bool { return child.Name() == name })]
}
