package textfile

import (
	"io"
	"strings"
	"testing"
)

func TestEncodings(t *testing.T) {
	for _, saved := range []string{"é", "\ufeffé", "\xff\xfe\xe9\x00", "\xfe\xff\x00\xe9"} {
		if got, err := io.ReadAll(NewReader(strings.NewReader(saved))); err != nil || string(got) != "é" {
			t.Errorf("%q gave %q, %v", saved, got, err)
		}
	}
}
