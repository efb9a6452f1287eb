package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/render/scan"
	"github.com/ductus/ductus/synth/dataset"
	"github.com/ductus/ductus/synth/page"
	"github.com/ductus/ductus/synth/signature"
	"github.com/ductus/ductus/verify"
)

// addCompletion adds the completion command, and tells the shells what each flag takes.
func addCompletion(root *cobra.Command) {
	known := flagCompletions()
	for _, cmd := range root.Commands() {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			_ = cmd.RegisterFlagCompletionFunc(flag.Name, completionOf(cmd, flag, known))
		})
	}
	root.InitDefaultCompletionCmd()
	completion := subcommand(root, "completion")
	completion.Short = "Print a script that completes commands and flags in your shell"
	completion.Example = "  source <(ductus completion bash)"
	for shell, example := range map[string]string{
		"bash":       completion.Example,
		"zsh":        "  source <(ductus completion zsh)",
		"fish":       "  ductus completion fish | source",
		"powershell": "  ductus completion powershell | Out-String | Invoke-Expression",
	} {
		subcommand(completion, shell).Example = example
	}
}

// flagCompletions is keyed by "command --flag", or by "--flag" for every command that has it.
func flagCompletions() map[string]cobra.CompletionFunc {
	matchers := slices.Concat(verify.Online.Matchers(), verify.Offline.Matchers())
	slices.Sort(matchers)
	known := map[string]cobra.CompletionFunc{
		"--hand":             completeHand,
		"--layout":           fileEnding("toml"),
		"merge --print-on":   oneOf("a4", "a3", "letter", "none"),
		"--matcher":          oneOf(slices.Compact(matchers)...),
		"--template":         fileEnding("template"),
		"bench --det":        fileEnding("svg"),
		"dataset --effects":  oneOf(scan.Presets()...),
		"dataset --layout":   fileEnding("toml"),
		"dataset --format":   oneOf(dataset.Formats()...),
		"dataset --manifest": fileEnding("json"),
		"dataset --preview":  fileEnding("png"),
		"dataset --unit":     oneOf(dataset.Units()...),
		"enroll --output":    fileEnding("template"),
		"identify --matcher": oneOf(verify.DefaultMatcher, "moments"),
		"learn --output":     fileEnding("hand"),
		"merge --format":     oneOf(mergeFormats()...),
		"sign --forge":       oneOf("traced", "fluent"),
		"sign --format":      oneOf(signature.FormatNames()...),
		"stress --output":    fileEnding("html"),
		"verify --explain":   fileEnding("png"),
		"write --format":     oneOf(render.FormatNames()...),
	}
	for _, setting := range page.Settings() {
		known["--"+setting.Name] = oneOf(setting.Choices...)
	}
	return known
}

func completionOf(cmd *cobra.Command, flag *pflag.Flag, known map[string]cobra.CompletionFunc) cobra.CompletionFunc {
	for _, key := range []string{cmd.Name() + " --" + flag.Name, "--" + flag.Name} {
		if complete, ok := known[key]; ok {
			return complete
		}
	}
	switch placeholder, _ := pflag.UnquoteUsage(flag); {
	case strings.EqualFold(placeholder, "dir"), strings.EqualFold(placeholder, "folder"):
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	case flag.Value.Type() == "string":
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault)
	}
	return cobra.NoFileCompletions
}

func oneOf(values ...string) cobra.CompletionFunc {
	return cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)
}

func fileEnding(extension string) cobra.CompletionFunc {
	return cobra.FixedCompletions([]string{extension}, cobra.ShellCompDirectiveFilterFileExt)
}

// completeHand offers the bundled hands, or .hand files once what is typed begins none of their names.
func completeHand(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	names := model.BundledNames()
	if slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, typed) }) {
		return names, cobra.ShellCompDirectiveNoFileComp
	}
	return fileEnding("hand")(cmd, args, typed)
}
