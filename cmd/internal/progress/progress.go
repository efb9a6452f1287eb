// Package progress shows how far a long job has come.
package progress

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// logInterval spaces the plain lines that stand in for a bar in a log file.
const logInterval = 5 * time.Second

// Reporter returns a callback, safe for concurrent use, that shows the count, rate and time left on w:
// as a bar on a terminal, and otherwise as a line every few seconds.
func Reporter(w io.Writer, label string) func(done, total int) {
	show := lines(w, label)
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		show = bar(w, label)
	}
	var mu sync.Mutex
	return func(done, total int) {
		mu.Lock()
		defer mu.Unlock()
		show(done, total)
	}
}

func bar(w io.Writer, label string) func(done, total int) {
	var bar *progressbar.ProgressBar
	return func(done, total int) {
		if bar == nil {
			bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(w), progressbar.OptionSetDescription(label),
				progressbar.OptionShowCount(), progressbar.OptionShowIts(),
				progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
		}
		_ = bar.Set(done)
	}
}

func lines(w io.Writer, label string) func(done, total int) {
	var start, lastLine time.Time
	var first int // a resumed job starts above zero, which must not count towards the rate
	return func(done, total int) {
		now := time.Now()
		if start.IsZero() {
			start, lastLine, first = now, now, done
		}
		if now.Sub(lastLine) < logInterval || done <= first {
			return
		}
		lastLine = now
		rate := float64(done-first) / now.Sub(start).Seconds()
		left := time.Duration(float64(total-done)/rate) * time.Second
		decimals := 0
		if rate < 10 {
			decimals = 2
		}
		_, _ = fmt.Fprintf(w, "%s: %d of %d, %.*f a second, %s left\n", label, done, total, decimals, rate, left)
	}
}
