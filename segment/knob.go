package segment

import (
	"os"
	"strconv"
)

func K(v float64, name string) float64 {
	if s := os.Getenv("K_" + name); s != "" {
		v, _ = strconv.ParseFloat(s, 64)
	}
	return v
}
func F(v float64, name string) float32 { return float32(K(v, name)) }
