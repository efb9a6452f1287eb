package main

import (
	"bufio"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// The scripts in testdata/served meet a server that was started with no set-up, at $SERVER.
func TestServed(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send an interrupt")
	}
	testscript.Run(t, testscript.Params{Dir: "testdata/served", Setup: func(env *testscript.Env) error {
		env.Setenv("HOME", env.WorkDir)
		server := exec.Command("ductus", "serve", "--addr", "127.0.0.1:0")
		server.Env, server.Stderr = env.Vars, os.Stderr
		output, err := server.StdoutPipe()
		if err != nil {
			return err
		}
		if err := server.Start(); err != nil {
			return err
		}
		env.Defer(func() {
			_ = server.Process.Signal(os.Interrupt)
			if err := server.Wait(); err != nil {
				t.Errorf("the server ended with %v", err)
			}
		})
		lines := bufio.NewScanner(output)
		for _, line := range [][2]string{{"SERVER", "Serving at"}, {"ENROL", "enrol token"}, {"VERIFY", "verify token"}} {
			lines.Scan()
			_, value, _ := strings.Cut(lines.Text(), line[1])
			env.Setenv(line[0], strings.TrimSpace(value))
		}
		return lines.Err()
	}})
}
