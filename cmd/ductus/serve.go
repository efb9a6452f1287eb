package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"

	"github.com/spf13/cobra"

	"github.com/ductus/ductus/cmd/internal/service"
)

func init() { commands = append(commands, newServeCommand) }

func newServeCommand() *cobra.Command {
	var endpoint service.Endpoint
	config := service.Config{Limit: service.DefaultLimit()}
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Verify signatures over HTTP, against templates that stay on the server",
		Long: `Run the verification service: a JSON API, described at /openapi.yaml, and a signing page.
The first run makes an encrypted database, its key, and one token each for enrolling and verifying.
Its clients are enroll --server, verify --server, and the commands below.
Back it up with ductus serve backup.`,
		Example: `  ductus serve
  ductus serve --addr :8750 --tls-cert cert.pem --tls-key cert.key --data /var/lib/ductus`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return serve(cmd, endpoint, config) },
	}
	set := cmd.Flags()
	set.StringVar(&endpoint.Address, "addr", service.DefaultAddress, "the `HOST:PORT` to listen on; off loopback, TLS is required")
	set.StringVar(&endpoint.CertFile, "tls-cert", "", "the certificate chain, as a PEM `FILE`")
	set.StringVar(&endpoint.KeyFile, "tls-key", "", "the certificate's private key, as a PEM `FILE`")
	addDataFlags(cmd, &config)
	set.IntVar(&config.Limit.Failures, "max-failures", config.Limit.Failures, "failed attempts in a row that lock a signer")
	set.DurationVar(&config.Limit.Lockout, "lockout", config.Limit.Lockout, "the first lock; each further failure doubles it, up to a day")
	set.BoolVar(&config.Learn, "adapt", true, "let templates learn from confidently genuine signatures; --adapt=false keeps them as enrolled")
	cmd.AddCommand(
		newListCommand("signers", "List a running service's signers, as JSON Lines", (*service.Client).Signers),
		newListCommand("audit", "Print a running service's audit log, as JSON Lines", (*service.Client).Audit),
		newChangeCommand("unlock", "Forget a signer's failed attempts on a running service", (*service.Client).Unlock),
		newChangeCommand("delete", "Erase a signer from a running service", (*service.Client).Delete))
	cmd.AddCommand(upkeepCommands()...)
	return cmd
}

func serve(cmd *cobra.Command, endpoint service.Endpoint, config service.Config) (err error) {
	ctx := untilInterrupted(cmd)
	if err := settleDataFolder(&config); err != nil {
		return err
	}
	listener, url, err := endpoint.Listen()
	if err != nil {
		return err
	}
	defer listener.Close()
	config.Log = slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil))
	server, err := service.Open(config)
	if err != nil {
		return err
	}
	fmt.Fprintf(cmd.OutOrStdout(), `Serving at %s
  enrol token   %s
  verify token  %s
  database      %s
  key           %s (back it up, apart from the database)
`, url, service.Enroller.TokenFile(config.Dir), service.Verifier.TokenFile(config.Dir), config.Database(), config.Key())
	return errors.Join(server.Serve(ctx, listener), server.Close())
}

func newListCommand[T any](name, short string, list func(*service.Client, context.Context, func(T) error) error) *cobra.Command {
	cmd := &cobra.Command{Use: name, Short: short, Example: "  ductus serve " + name, Args: cobra.NoArgs}
	return asEnroller(cmd, func(client *service.Client, _ []string, out io.Writer) error {
		encoder := json.NewEncoder(out)
		return list(client, cmd.Context(), func(item T) error { return encoder.Encode(item) })
	})
}

func newChangeCommand(name, short string, change func(*service.Client, context.Context, string) error) *cobra.Command {
	cmd := &cobra.Command{Use: name + " NAME", Short: short, Example: "  ductus serve " + name + ` "Ada Lovelace"`, Args: cobra.ExactArgs(1)}
	return asEnroller(cmd, func(client *service.Client, args []string, _ io.Writer) error {
		return change(client, cmd.Context(), args[0])
	})
}

// asEnroller makes a command run with a client that has the enrol token.
func asEnroller(cmd *cobra.Command, run func(*service.Client, []string, io.Writer) error) *cobra.Command {
	flags := addServerFlags(cmd, "http://"+service.DefaultAddress, "the service's `URL`")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		client, err := flags.client(service.Enroller)
		if err != nil {
			return err
		}
		return run(client, args, cmd.OutOrStdout())
	}
	return cmd
}
