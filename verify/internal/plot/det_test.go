package plot

import (
	"bytes"
	"encoding/xml"
	"testing"

	"github.com/ductus/ductus/verify/internal/rates"
)

func TestDETKeepsNamesAsText(t *testing.T) {
	const name = "<b>&"
	plot := DET(name, []Line{{name, rates.Curve([]float64{2, 5, 6}, []float64{0, 3, 5.5})}, {"empty", nil}})
	if err := xml.Unmarshal(plot, new(struct{})); err != nil || bytes.Contains(plot, []byte(name)) || bytes.Count(plot, []byte("<polyline")) != 1 {
		t.Errorf("%v in\n%s", err, plot)
	}
}
