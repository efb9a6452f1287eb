package inkfile

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/ductus/ductus/internal/corpora"
)

func TestSVC2004KeepsEveryPointOnPaper(t *testing.T) {
	files, _ := filepath.Glob(corpora.Path(t, "signatures", "svc-task?", "*", "*", "*.txt"))
	if len(files) == 0 {
		t.Fatal("no signatures")
	}
	onPaper := regexp.MustCompile(`(?m)^\d+ \d+ \d+ [0135]\b`)
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		inks, err := Decode(data, file)
		if err != nil {
			t.Error(err)
		} else if rows := len(onPaper.FindAllIndex(data, -1)); inks[0].PointCount() != rows {
			t.Errorf("%s: %d points from %d rows", file, inks[0].PointCount(), rows)
		}
	}
}
