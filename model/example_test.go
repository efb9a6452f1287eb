package model_test

import (
	"fmt"
	"log"

	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples/inkfile"
	"github.com/ductus/ductus/segment"
)

func ExampleLearn() {
	inks, err := inkfile.Read("testdata/words.jsonl")
	if err != nil {
		log.Fatal(err)
	}
	hand, _, err := model.Learn(inks, segment.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(hand.Learned())) // hand.Save("mine.hand") keeps it
	// Output: abcdefghijklmnopqrstuvwxyz
}
