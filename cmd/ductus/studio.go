package main

import (
	"fmt"
	"os"

	"github.com/mdp/qrterminal/v3"
	"github.com/pkg/browser"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/ductus/ductus/cmd/internal/studio"
)

func init() { commands = append(commands, newStudioCommand) }

func newStudioCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "studio",
		Short: "Capture your hand and write in it, in a browser",
		Long: `Studio serves a page on which you write a few words, check how they were cut into
letters, and then type letters in your own hand. It also enrols and tests signatures.
Every stroke is saved as it is made, in a folder that only you can read.`,
		Example: `  ductus studio
  ductus studio --tablet
  ductus studio --dir my-studio --addr 127.0.0.1:8000`,
		Args: cobra.NoArgs,
	}
	var options studio.Options
	cmd.Flags().StringVar(&options.Dir, "dir", "", "the `folder` for samples, hands and signatures (default: ductus/studio in your configuration folder)")
	cmd.Flags().StringVar(&options.Addr, "addr", studio.DefaultAddr, "`HOST:PORT` to listen on; without a host, only this machine can connect, unless --tablet is given")
	cmd.Flags().BoolVar(&options.Tablet, "tablet", false, "let a tablet on the same network connect, by a secret link shown as a QR code")
	noBrowser := cmd.Flags().Bool("no-browser", false, "do not open the page")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		ctx := untilInterrupted(cmd)
		server, err := studio.Listen(options)
		if err != nil {
			return err
		}
		out := cmd.OutOrStdout()
		fmt.Fprintf(out, "The studio is at %s\nYour samples, hands and signatures are kept in %s\n", server.URL, server.Dir)
		if options.Tablet {
			qrterminal.GenerateHalfBlock(server.URL, qrterminal.L, out)
			fmt.Fprintln(out, "Scan this with the tablet. Its browser will warn that the studio signed its own certificate: choose to go on.")
		} else if !*noBrowser && term.IsTerminal(int(os.Stdout.Fd())) {
			go func() { _ = browser.OpenURL(server.URL) }() // if it fails, the link is there to click
		}
		fmt.Fprintln(out, "Press Ctrl+C to stop.")
		return server.Serve(ctx)
	}
	return cmd
}
