package main

import (
	"context"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/ductus/ductus/internal/outdir"
)

// windDown, if set, asks the running command to stop by itself.
var windDown atomic.Pointer[context.CancelFunc]

// untilInterrupted is for a command that has work to finish before it stops.
// The first Ctrl-C only cancels the context; a second ends the process.
func untilInterrupted(cmd *cobra.Command) context.Context {
	ctx, cancel := context.WithCancel(cmd.Context())
	windDown.Store(&cancel)
	return ctx
}

// watchInterrupts makes Ctrl-C, kill and a closed terminal leave no temporary file behind.
func watchInterrupts() {
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // it is under nohup
		signal.Notify(interrupts, syscall.SIGHUP)
	}
	go func() {
		for received := range interrupts {
			if cancel := windDown.Swap(nil); cancel != nil {
				(*cancel)()
				continue
			}
			outdir.Abandon()
			dieOf(received)
		}
	}()
}

// dieOf ends the process by the signal itself, since a shell carries on with its loop after a mere exit status.
func dieOf(received os.Signal) {
	signal.Reset(received)
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(received) == nil {
		time.Sleep(time.Second)
	}
	os.Exit(130) // Windows cannot send the signal
}
