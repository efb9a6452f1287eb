package signature

import (
	"image"
	"math"
	"testing"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/dtw"
	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/segment/paper"
)

func TestVariantsAreAsAlikeAsTheirReferences(t *testing.T) {
	source := mustLearn(t, doodle(1))
	for _, variation := range []float64{0.5, 1, 2} {
		var references []samples.Ink
		var figures []dtw.Series
		for i := range uint64(6) {
			references = append(references, source.Variant(variation, chance.New(i)))
			figures = append(figures, figureOf(references[i]))
		}
		signer := mustLearn(t, references...)
		var ruler ruler
		var own, made []float64
		for i := range 30 {
			own = append(own, ruler.nearest(figures[i%6], figures))
			made = append(made, ruler.nearest(figureOf(signer.Variant(1, chance.New(9, uint64(i)))), figures))
		}
		if ratio := number.Median(made, 0) / number.Median(own, 0); ratio < 0.8 || ratio > 1.4 {
			t.Errorf("references of variation %g give variants that differ %.2f times as much as they do", variation, ratio)
		}
	}
}

func TestScansServeAsReferences(t *testing.T) {
	var references []samples.Ink
	for seed := range uint64(3) {
		written := doodle(seed)
		ink, penWidth, err := paper.Recover(Paper{Scale: 1, Pen: 4, WidthFromPressure: true}.Scan(written, nil))
		if err != nil {
			t.Fatal(err)
		}
		orderless := ruler{orderless: true}
		if gap := orderless.between(figureOf(ink), figureOf(written)); gap > 0.15 || math.Abs(penWidth-4.8) > 1.5 {
			t.Errorf("the strokes lie %.2f deviations from those written, in a pen of %.1f pixels", gap, penWidth)
		}
		references = append(references, ink)
	}
	signer := mustLearn(t, references...)
	if base := signer.references[0]; !base.recovered || base.modes != nil {
		t.Error("strokes whose order is a guess must not be aligned")
	}
	checkInk(t, signer.Variant(1, chance.New(1)))

	blank := image.NewGray(image.Rect(0, 0, 9, 9))
	for i := range blank.Pix {
		blank.Pix[i] = 255
	}
	if _, _, err := paper.Recover(blank); err == nil {
		t.Error("a blank picture gave a signature")
	}
}
