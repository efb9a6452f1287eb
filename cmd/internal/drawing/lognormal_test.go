package drawing

import (
	"encoding/xml"
	"testing"

	"github.com/ductus/ductus/model/lognormal"
	"github.com/ductus/ductus/samples"
)

func TestFitShowsEveryStroke(t *testing.T) {
	path := samples.Path{{}, {X: 2, Y: 1}, {X: 3, Y: -1}}.Resampled(0.08)
	stroke := samples.Stroke{Points: path, T: lognormal.Pace(nil, path, 1, 1)}
	fit, err := lognormal.Analyse(samples.Ink{Strokes: []samples.Stroke{stroke}})
	if err != nil {
		t.Fatal(err)
	}
	var picture struct {
		Lines []struct{} `xml:"g>polyline"`
	}
	const pathsAndSpeeds = 4 // each recorded and rebuilt
	if err := xml.Unmarshal(LognormalFit(fit, nil), &picture); err != nil || len(picture.Lines) != pathsAndSpeeds+fit.Strokes {
		t.Errorf("the plot of %d strokes has %d lines (%v)", fit.Strokes, len(picture.Lines), err)
	}
}
