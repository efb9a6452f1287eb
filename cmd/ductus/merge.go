package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ductus/ductus/cmd/internal/progress"
	"github.com/ductus/ductus/internal/atomicfile"
	"github.com/ductus/ductus/internal/choice"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/synth/merge"
	"github.com/ductus/ductus/synth/page"
)

func init() { commands = append(commands, newMergeCommand) }

func mergeFormats() []string { return append(render.FormatNames(), "eml") }

func newMergeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "merge TEMPLATE.txt TABLE.csv -o {ALL.pdf | FOLDER}",
		Short: "Write a letter for each row of a spreadsheet",
		Long:  "Write a letter for each row of a CSV table. {{Column}} in the template stands for the row's cell in that column.",
		Example: `  ductus merge thanks.txt guests.csv --page a5 -o thanks.pdf
  ductus merge thanks.txt guests.csv --format png --name "{{Name}}" -o cards
  ductus merge thanks.txt guests.csv --format eml --to "{{Email}}" --subject "Thank you, {{Name}}" -o outbox`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 {
				return errors.New("give a template and a table, as in ductus merge thanks.txt guests.csv -o thanks.pdf")
			}
			return nil
		},
	}
	var options merge.Options
	flags := cmd.Flags()
	flags.SortFlags = false
	output := flags.StringP("output", "o", "", "a .pdf or .jsonl file for all the letters, or a folder for a file each")
	formatName := flags.String("format", "", "of the files in a folder: "+strings.Join(mergeFormats(), ", ")+" (default pdf)")
	flags.StringVar(&options.Name, "name", "", "each file's name, such as \"{{Name}}\" (default: its number)")
	flags.StringVar(&options.Mail.To, "to", "", "recipient of each .eml, such as \"{{Name}} <{{Email}}>\"")
	flags.StringVar(&options.Mail.From, "from", "", "sender of each .eml")
	flags.StringVar(&options.Mail.Subject, "subject", "", "subject of each .eml")
	readOptions := addPageFlags(cmd)
	openHand := addHandFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		save, err := mergeDestination(*output, *formatName, options.Mail != merge.Mail{})
		if err != nil {
			return err
		}
		if options.Page, err = readOptions(); err != nil {
			return err
		}
		hand, err := openHand()
		if err != nil {
			return err
		}
		options.Progress = progress.Reporter(cmd.ErrOrStderr(), "letters")
		letters, err := openMerge(hand, args[0], args[1], options)
		if err != nil {
			return err
		}
		reportBorrowed(cmd.ErrOrStderr(), letters.Borrowed)
		if empty := letters.EmptyCells; len(empty) > 0 {
			fmt.Fprintf(cmd.ErrOrStderr(), "Rows with an empty cell: %d, the first on line %d of %s\n", len(empty), empty[0], args[1])
		}
		if err := save(letters); err != nil {
			return err
		}
		fmt.Fprintf(cmd.OutOrStdout(), "Letters written to %s: %d\n", *output, letters.Len())
		return nil
	}
	return cmd
}

// mergeDestination returns the way of saving that the output's name and the format call for.
func mergeDestination(output, formatName string, addressed bool) (func(*merge.Merge) error, error) {
	format, err := choice.Parse[render.Format]("format", cmp.Or(formatName, "pdf"), mergeFormats())
	if err != nil {
		return nil, err
	}
	mail := mergeFormats()[format] == "eml"
	implied, unknown := render.FormatOf(output)
	switch {
	case output == "":
		return nil, errors.New("name a PDF or a folder to write, as in -o letters.pdf")
	case addressed && !mail:
		return nil, errors.New("--to, --from and --subject are for mail; add --format eml")
	case unknown == nil && implied.ManyPages() && (formatName == "" || format == implied):
		return func(m *merge.Merge) error {
			return atomicfile.Write(output, atomicfile.Shared, func(w io.Writer) error { return m.Write(w, implied) })
		}, nil
	case unknown == nil || strings.HasSuffix(output, ".eml"):
		return nil, fmt.Errorf("%s cannot hold all the letters; name a folder and a --format, or a .pdf", output)
	case mail:
		return func(m *merge.Merge) error { return m.SaveMail(output) }, nil
	}
	return func(m *merge.Merge) error { return m.SaveFiles(output, format) }, nil
}

func openMerge(hand *model.Hand, templatePath, tablePath string, options merge.Options) (*merge.Merge, error) {
	template, err := os.Open(templatePath)
	if err != nil {
		return nil, err
	}
	defer template.Close()
	if options.Template, err = page.ReadText(template, templatePath); err != nil {
		return nil, err
	}
	table, err := os.Open(tablePath)
	if err != nil {
		return nil, err
	}
	defer table.Close()
	return merge.New(hand, table, tablePath, options)
}
