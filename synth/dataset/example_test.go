package dataset_test

import (
	"fmt"
	"log"

	"github.com/ductus/ductus/render/scan"
	"github.com/ductus/ductus/synth/dataset"
)

func ExampleSet_Samples() {
	effects, _ := scan.Preset("scan")
	set, err := dataset.Open(dataset.Recipe{Unit: dataset.Line, Count: 2, Seed: 1, Effects: effects})
	if err != nil {
		log.Fatal(err)
	}
	for sample, err := range set.Samples(dataset.Shard{}, 0) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(sample.Image.Rect.Dy(), len(sample.Words), sample.Text)
	}
	// Output:
	// 64 8 He kept a diary for exactly eleven days.
	// 64 9 Oliver planted beans, leeks and a row of onions.
}
