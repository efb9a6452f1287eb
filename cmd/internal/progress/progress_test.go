package progress

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestLogLinesCountOnlyNewWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		report := Reporter(&log, "words")
		for done := 500; done <= 570; done += 10 {
			report(done, 1000)
			time.Sleep(time.Second)
		}
		if want := "words: 550 of 1000, 10 a second, 45s left\n"; log.String() != want {
			t.Errorf("got %q, want %q", log.String(), want)
		}
	})
}
