package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/ductus/ductus/cmd/internal/service"
	"github.com/ductus/ductus/cmd/internal/service/secret"
	"github.com/ductus/ductus/verify"
)

const tokenVariable = "DUCTUS_TOKEN"

// serverFlags make a command a client of ductus serve. None takes the token itself, which other users could see in
// the list of processes.
type serverFlags struct{ url, tokenFile, caFile string }

func addServerFlags(cmd *cobra.Command, url, usage string) *serverFlags {
	var f serverFlags
	cmd.Flags().StringVar(&f.url, "server", url, usage)
	cmd.Flags().StringVar(&f.tokenFile, "token-file", "", "the `FILE` of the server's token (default: $"+tokenVariable+", or on loopback that of your own ductus serve)")
	cmd.Flags().StringVar(&f.caFile, "ca", "", "trust the server's private certificate, in this PEM `FILE`")
	return &f
}

func (f *serverFlags) client(role service.Role) (*service.Client, error) {
	token, err := f.token(role)
	if err != nil {
		return nil, err
	}
	return service.NewClient(f.url, token, f.caFile)
}

func (f *serverFlags) token(role service.Role) (string, error) {
	server, err := service.ParseServer(f.url)
	switch {
	case err != nil:
		return "", err
	case f.tokenFile != "":
		return secret.Read(f.tokenFile)
	case os.Getenv(tokenVariable) != "":
		return secret.Parse(os.Getenv(tokenVariable), tokenVariable)
	}
	if dir, err := service.DefaultDir(); err == nil && service.IsLoopback(server.Hostname()) {
		if token, err := secret.Read(role.TokenFile(dir)); !errors.Is(err, fs.ErrNotExist) {
			return token, err
		}
	}
	return "", fmt.Errorf("no token; give the server's %s.token as --token-file, or its content in %s", role, tokenVariable)
}

// serverMode is the way that a command on template files works with --server instead.
type serverMode struct {
	role         service.Role
	instead      string   // the flag that names a template file
	shared, only []string // flags that work in both modes, and in this one alone
	run          func(client *service.Client, name string, paths []string) error
}

func (m serverMode) addTo(cmd *cobra.Command) {
	flags := addServerFlags(cmd, "", "use the ductus serve at this `URL`, and no template file")
	m.only = append(m.only, "server", "token-file", "ca")
	onFiles := cmd.RunE
	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		remote := cmd.Flags().Changed("server")
		if err := m.check(cmd.Flags(), remote); err != nil {
			return err
		}
		if !remote {
			return onFiles(cmd, paths)
		}
		name := cmd.Flag("name").Value.String()
		if name == "" {
			return errors.New("--server needs the signer's name; give it with --name")
		}
		client, err := flags.client(m.role)
		if err != nil {
			return err
		}
		return m.run(client, name, paths)
	}
}

// check refuses a flag that the chosen mode would ignore.
func (m serverMode) check(set *pflag.FlagSet, remote bool) (err error) {
	if !remote && !set.Changed(m.instead) {
		return fmt.Errorf("give a template file with --%s, or a service with --server", m.instead)
	}
	set.Visit(func(flag *pflag.Flag) {
		switch only := slices.Contains(m.only, flag.Name); {
		case only && !remote:
			err = fmt.Errorf("--%s works only with --server; leave it out", flag.Name)
		case remote && !only && !slices.Contains(m.shared, flag.Name):
			err = fmt.Errorf("--%s does not work with --server, which keeps templates and scores to itself; leave it out", flag.Name)
		}
	})
	return err
}

func enrollOnServer(cmd *cobra.Command, reader func() verify.Reader, strictness *float64, twoStyles *bool) {
	replace := cmd.Flags().Bool("replace", false, "with --server, overwrite the signer's template if there is one")
	cmd.Example += "\n  ductus enroll ada/genuine --server http://" + service.DefaultAddress + " --name Ada"
	serverMode{service.Enroller, "output", append([]string{"name", "strictness", "two-styles"}, readerFlagNames...), []string{"replace"},
		func(client *service.Client, name string, paths []string) error {
			references, err := reader().ReadAll(paths)
			if err != nil {
				return err
			}
			template, err := verify.Enroll(references) // which finds the signatures, so that the documents stay here
			if err != nil {
				return err
			}
			reportPlaces(cmd, template)
			options := service.EnrollOptions{Strictness: *strictness, Replace: *replace, TwoStyles: *twoStyles}
			enrolment, err := client.Enroll(cmd.Context(), name, template.References(), options)
			if refusedAs(err, service.TwoStyles) {
				return fmt.Errorf("%w with --two-styles", err)
			}
			if refusedAs(err, service.Enrolled) {
				return fmt.Errorf("%w with --replace", err)
			}
			for _, warning := range enrolment.Warnings {
				fmt.Fprintln(cmd.ErrOrStderr(), "warning:", warning)
			}
			return err
		}}.addTo(cmd)
}

func verifyOnServer(cmd *cobra.Command, reader func() verify.Reader, asJSON *bool) {
	cmd.Flags().String("name", "", "with --server, the signer's name")
	cmd.Example += "\n  ductus verify --server http://" + service.DefaultAddress + " --name Ada probe.jsonl"
	serverMode{service.Verifier, "template", append([]string{"json"}, readerFlagNames...), []string{"name"},
		func(client *service.Client, name string, paths []string) error {
			var refusals []error
			// Probes are sent one by one, in order, since each attempt bears on the next.
			err := verify.Each(reader(), paths, func(*verify.Signature) (none struct{}, _ error) { return none, nil },
				func(probe *verify.Signature, _ struct{}) error {
					decision, err := client.Verify(cmd.Context(), name, probe)
					if refusedAs(err, service.Replay, service.Invalid) {
						refusals = append(refusals, err)
						return nil
					} else if err != nil {
						return err
					}
					return printDecision(cmd, probe, decision, *asJSON)
				})
			return errors.Join(append(refusals, err)...)
		}}.addTo(cmd)
}

func printDecision(cmd *cobra.Command, probe *verify.Signature, decision verify.Decision, asJSON bool) error {
	if asJSON {
		return json.NewEncoder(cmd.OutOrStdout()).Encode(struct {
			probeJSON
			Decision verify.Decision `json:"decision"`
		}{probeJSON{probe.File, probe.Sample}, decision})
	}
	_, err := fmt.Fprintf(cmd.OutOrStdout(), "%-7s  %s\n", decision, probe.Source)
	return err
}

func refusedAs(err error, codes ...service.Code) bool {
	refusal, ok := errors.AsType[*service.Refusal](err)
	return ok && slices.Contains(codes, refusal.Code)
}
