package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/ductus/ductus/cmd/internal/service"
)

// upkeepCommands work on a service's folder, and not through its API.
func upkeepCommands() []*cobra.Command {
	return []*cobra.Command{
		onDataFolder(&cobra.Command{
			Use: "backup FILE", Short: "Copy the service's database to one file, even while it runs",
			Example: "  ductus serve backup /backups/signers.db", Args: cobra.ExactArgs(1),
		}, backUp),
		onDataFolder(&cobra.Command{
			Use: "restore FILE", Short: "Replace a stopped service's database by a backup",
			Example: "  ductus serve restore /backups/signers.db", Args: cobra.ExactArgs(1),
		}, restore),
		onDataFolder(&cobra.Command{
			Use: "rotate-key", Short: "Encrypt a stopped service's database under a new key",
			Example: "  ductus serve rotate-key", Args: cobra.NoArgs,
		}, rotateKey),
	}
}

func backUp(out io.Writer, config service.Config, args []string) error {
	signers, err := config.Backup(args[0])
	if err == nil {
		fmt.Fprintf(out, "Signers backed up to %s: %d\nThe backup is no use without the key, %s. Keep a copy of that somewhere else.\n", args[0], signers, config.Key())
	}
	return err
}

func restore(out io.Writer, config service.Config, args []string) error {
	done, err := config.Restore(args[0])
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "Signers restored to %s: %d\n", config.Database(), done.Signers)
	if done.SetAside != "" {
		fmt.Fprintf(out, "The database that was there is now %s. Delete it when you no longer need it.\n", done.SetAside)
	}
	return nil
}

func rotateKey(out io.Writer, config service.Config, _ []string) error {
	retired, err := config.RotateKey()
	if err == nil {
		fmt.Fprintf(out, "%s holds a new key. Back it up, and make a new backup of the database.\nEarlier backups need the old key, which is now %s. Delete it with them.\n",
			config.Key(), retired)
	}
	return err
}

func onDataFolder(cmd *cobra.Command, run func(io.Writer, service.Config, []string) error) *cobra.Command {
	var config service.Config
	addDataFlags(cmd, &config)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if err := settleDataFolder(&config); err != nil {
			return err
		}
		return run(cmd.OutOrStdout(), config, args)
	}
	return cmd
}

func addDataFlags(cmd *cobra.Command, config *service.Config) {
	cmd.Flags().StringVar(&config.Dir, "data", "", "the `FOLDER` for the database and tokens (default: ductus/service in your configuration folder)")
	cmd.Flags().StringVar(&config.KeyFile, "key", "", "the `FILE` of the database's key (default: key, in the data folder)")
}

func settleDataFolder(config *service.Config) (err error) {
	if config.Dir == "" {
		config.Dir, err = service.DefaultDir()
	}
	return err
}
