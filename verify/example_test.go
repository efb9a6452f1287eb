package verify_test

import (
	"fmt"
	"log"

	"github.com/ductus/ductus/verify"
)

func ExampleEnroll() {
	signatures, err := verify.ReadAll([]string{"testdata/ada.jsonl"}) // six; pen ink or scans
	if err != nil {
		log.Fatal(err)
	}
	template, err := verify.Enroll(signatures[:5])
	if err != nil {
		log.Fatal(err)
	}
	result, err := template.Verify(signatures[5], verify.Options{})
	fmt.Println(result.Decision, err)
	// Output: genuine <nil>
}
