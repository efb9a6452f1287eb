package service

import (
	"bufio"
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ductus/ductus/cmd/internal/service/store"
	"github.com/ductus/ductus/internal/chance"
)

var (
	kills    = flag.Int("kills", 3, "times to kill the server during enrolment")
	load     = flag.Duration("load", time.Second, "how long 64 clients call the server")
	childDir = flag.String("serve", "", "be the server of another test, on this folder, until standard input ends")
)

func TestMain(m *testing.M) {
	if flag.Parse(); *childDir == "" {
		m.Run()
		return
	}
	service := must(Open(testConfig(*childDir)))
	defer service.Close()
	listener, url, _ := Endpoint{Address: "127.0.0.1:0"}.Listen()
	fmt.Println(url)
	ctx, stop := context.WithCancel(context.Background())
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		stop()
	}()
	if err := service.Serve(ctx, listener); err != nil {
		panic(err)
	}
}

// child is a server in a process of its own.
type child struct {
	*exec.Cmd
	url    string
	input  io.Closer
	faults strings.Builder
}

func spawn(t *testing.T, dir string) *child {
	c := &child{Cmd: exec.CommandContext(t.Context(), must(os.Executable()), "-serve", dir)}
	c.Stderr, c.input = &c.faults, must(c.StdinPipe())
	output := must(c.StdoutPipe())
	check(t, c.Start())
	line, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		t.Fatalf("the server did not start: %v\n%s", c.Wait(), &c.faults)
	}
	c.url = strings.TrimSpace(line)
	return c
}

// megabytes returns the resident memory, or 0 where there is no /proc.
func (c *child) megabytes() int {
	var total, resident int
	data, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", c.Process.Pid))
	_, _ = fmt.Sscan(string(data), &total, &resident)
	return resident * os.Getpagesize() >> 20
}

func TestKillsLoseNoAcknowledgedTemplate(t *testing.T) {
	config, references, rng := testConfig(t.TempDir()), ada()[:5], chance.New(1, 0)
	acknowledged := map[string]bool{}
	for round := range *kills {
		server := spawn(t, config.Dir)
		names := make(chan string)
		var group sync.WaitGroup
		for worker := range 4 {
			client := connect(server.url, config.Dir, "").enroller
			group.Go(func() {
				for i := 0; ; i++ {
					name := fmt.Sprint(round, "-", worker, "-", i)
					if _, err := client.Enroll(t.Context(), name, references, EnrollOptions{}); err != nil {
						return
					}
					names <- name
				}
			})
		}
		go func() { group.Wait(); close(names) }()
		before := len(acknowledged)
		for name := range names {
			if acknowledged[name] = true; len(acknowledged) == before+5 {
				time.AfterFunc(time.Duration(rng.IntN(50_000))*time.Microsecond, func() { _ = server.Process.Kill() })
			}
		}
		if len(acknowledged) < before+5 {
			t.Fatal("enrolment failed before the kill")
		}
		_ = server.Wait()
	}

	db := must(store.Open(config.Database(), config.Key()))
	defer db.Close()
	count, stored := len(acknowledged), must(db.Signers("", 1<<30))
	for _, status := range stored {
		signer := must(db.Signer(status.Name))
		if len(must(signer.Template()).References()) != 5 || !must(signer.Seen(references[4].Fingerprint())) {
			t.Errorf("%s is not whole", status.Name)
		}
		delete(acknowledged, status.Name)
	}
	t.Logf("%d kills: %d enrolments acknowledged, %d stored, %d lost", *kills, count, len(stored), len(acknowledged))
	if len(acknowledged) > 0 {
		t.Errorf("lost %v", acknowledged)
	}
}

// visit enrols a signer, tries genuine, forged and replayed signatures, and may delete the signer.
func (c clients) visit(ctx context.Context, name string, keep bool, timed func(time.Duration)) error {
	if _, err := c.enroller.Enroll(ctx, name, ada()[:5], EnrollOptions{}); err != nil {
		return err
	}
	probes := slices.Concat(ada()[5:9], stranger()[:2], ada()[5:6])
	for i, want := range []string{"genuine", "genuine", "genuine", "genuine", "forgery", "forgery", "replay"} {
		start := time.Now()
		if got := outcome(c.verifier.Verify(ctx, name, probes[i])); got != want {
			return fmt.Errorf("probe %d of %s gave %s, want %s", i, name, got, want)
		}
		timed(time.Since(start))
	}
	if keep {
		return nil
	}
	return c.enroller.Delete(ctx, name)
}

func TestLoad(t *testing.T) {
	dir := t.TempDir()
	server := spawn(t, dir)
	_, _ = ada(), stranger()
	var group sync.WaitGroup
	waits := make([][]time.Duration, 64)
	start := time.Now()
	for i := range waits {
		c := connect(server.url, dir, "")
		group.Go(func() {
			defer c.enroller.http.CloseIdleConnections()
			defer c.verifier.http.CloseIdleConnections()
			for round := 0; round == 0 || time.Since(start) < *load; round++ {
				if err := c.visit(t.Context(), fmt.Sprint(i, "-", round), (i+round)%4 > 0, func(d time.Duration) { waits[i] = append(waits[i], d) }); err != nil {
					t.Error(err)
					return
				}
			}
		})
	}
	var memory []int
	for range 6 {
		time.Sleep(*load / 6)
		memory = append(memory, server.megabytes())
	}
	group.Wait()
	elapsed := time.Since(start)
	check(t, server.input.Close())
	if err := server.Wait(); err != nil || server.faults.Len() > 0 || t.Failed() {
		t.Fatalf("the server ended with %v\n%s", err, &server.faults)
	}
	all := slices.Sorted(slices.Values(slices.Concat(waits...)))
	t.Logf("%d verifications and %d enrolments in %s, using %s of the server's processor time; median wait %s, 99th percentile %s; memory %v MB",
		len(all), len(all)/7, elapsed, server.ProcessState.UserTime()+server.ProcessState.SystemTime(), all[len(all)/2], all[len(all)*99/100], memory)
	// A short run ends before the memory has reached its level.
	if *load >= time.Minute && slices.Max(memory[3:]) > slices.Max(memory[:3])*5/4 {
		t.Errorf("memory grew: %v MB", memory)
	}
}
