package decimal

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
)

func TestAgreesWithStrconv(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 50000 {
		places := math.Pow10(rng.IntN(18))
		value := math.Round(rng.NormFloat64()*math.Pow10(rng.IntN(14))*places) / places
		text := Append(nil, value)
		if back, ok := Parse(text); !ok || back != value || value != 0 && string(text) != strconv.FormatFloat(value, 'f', -1, 64) {
			t.Fatalf("%v was written %s and read as %v", value, text, back)
		}
	}
}

func FuzzScan(f *testing.F) {
	for _, text := range []string{"3-5", "-.5.5", "1e", "1E+3x", "12345678901234567890.5", "."} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		value, length := Scan(text)
		if want, _ := strconv.ParseFloat(string(text[:length]), 64); value != want {
			t.Fatalf("%q gave %v, want %v", text, value, want)
		}
	})
}
