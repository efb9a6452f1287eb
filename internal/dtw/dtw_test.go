package dtw

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

func randomSeries(rng *rand.Rand, length, channels int) Series {
	s := NewSeries(length, channels)
	for c := range channels {
		for i := range length {
			s.Channel(c)[i] = float32(rng.NormFloat64())
		}
	}
	return s
}

func pointCost(cost Cost, a, b Series, at Pair) (sum float64) {
	for c := range a.Channels() {
		d := float64(a.At(at.A, c) - b.At(at.B, c))
		if cost == L1 {
			sum += math.Abs(d)
		} else {
			sum += d * d
		}
	}
	if cost == Euclidean {
		return math.Sqrt(sum)
	}
	return sum
}

// textbook is the recurrence as it is usually printed.
func textbook(al *Aligner, a, b Series) float64 {
	table := map[Pair]float64{{-1, -1}: 0}
	at := func(i, j int) float64 {
		if value, ok := table[Pair{i, j}]; ok {
			return value
		}
		return math.Inf(1)
	}
	for i := range a.Len() {
		for j := range b.Len() {
			aside := min(at(i-1, j), at(i, j-1)) + float64(al.Penalty)
			table[Pair{i, j}] = pointCost(al.Cost, a, b, Pair{i, j}) + min(at(i-1, j-1), aside)
		}
	}
	return at(a.Len()-1, b.Len()-1)
}

func TestKernelsAndPathAgreeWithTheRecurrence(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var al Aligner
	for trial := range 600 {
		al.Cost, al.Penalty = Cost(trial%3), float32(trial%2)*rng.Float32()
		n, m, channels := 1+rng.IntN(35), 1+rng.IntN(35), 1+rng.IntN(9)
		a := randomSeries(rng, n, channels)
		b := randomSeries(rng, m+5, channels+2).Select(1, channels+1).Slice(2, m+2)
		want := textbook(&al, a, b)
		check := func(what string, got float64) {
			if !(math.Abs(got-want) <= 1e-4*(1+want)) {
				t.Fatalf("%dx%dx%d, cost %d: %s is %g, want %g", n, m, channels, al.Cost, what, got, want)
			}
		}
		check("Distance", float64(al.Distance(a, b)))
		check("the plain twin", float64(al.fillPlain(a, b, true)))
		check("the plain twin's table", float64(al.table[cell(n-1, m-1, stripSize(m))]))
		path, distance := al.Path(a, b)
		check("Path's distance", float64(distance))
		sum, previous := 0.0, Pair{-1, -1}
		for _, pair := range path {
			switch step := (Pair{pair.A - previous.A, pair.B - previous.B}); step {
			case Pair{0, 1}, Pair{1, 0}:
				sum += float64(al.Penalty)
			case Pair{1, 1}:
			default:
				t.Fatalf("the path steps by %v", step)
			}
			sum, previous = sum+pointCost(al.Cost, a, b, pair), pair
		}
		check("the cost along the path", sum)
		if previous != (Pair{n - 1, m - 1}) {
			t.Fatalf("the path ends at %v of %dx%d", previous, n, m)
		}
	}
}

func TestEmptySeriesAreInfinitelyFar(t *testing.T) {
	var al Aligner
	if path, distance := al.Path(Series{}, NewSeries(3, 2)); path != nil || distance != infinity {
		t.Errorf("got %v, %v", path, distance)
	}
}

func TestWarmAlignerDoesNotAllocate(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	a, b := randomSeries(rng, 50, 4), randomSeries(rng, 70, 4)
	var al Aligner
	if count := testing.AllocsPerRun(5, func() { al.Distance(a, b); al.Path(a, b) }); count != 0 {
		t.Errorf("%v allocations", count)
	}
}

// tunedLoop is the fastest scalar Go that we know: one row, and eight interleaved channels unrolled.
func tunedLoop(a, b [][8]float32, row []float32) float32 {
	row = row[:len(b)]
	for j := range row {
		row[j] = infinity
	}
	corner := float32(0)
	for _, p := range a {
		diagonal, left := corner, infinity
		for j := range b {
			q := &b[j]
			d0, d1, d2, d3 := p[0]-q[0], p[1]-q[1], p[2]-q[2], p[3]-q[3]
			d4, d5, d6, d7 := p[4]-q[4], p[5]-q[5], p[6]-q[6], p[7]-q[7]
			best := min(math.Float32bits(diagonal), math.Float32bits(row[j]), math.Float32bits(left))
			diagonal = row[j]
			left = math.Float32frombits(best) + ((d0*d0 + d1*d1 + d2*d2 + d3*d3) + (d4*d4 + d5*d5 + d6*d6 + d7*d7))
			row[j] = left
		}
		corner = infinity
	}
	return row[len(row)-1]
}

func interleaved(s Series) [][8]float32 {
	points := make([][8]float32, s.Len())
	for i := range points {
		for c := range s.Channels() {
			points[i][c] = s.At(i, c)
		}
	}
	return points
}

func BenchmarkCells(b *testing.B) {
	const variety = 16 // different series, so that the branch predictor cannot learn a path
	rng := rand.New(rand.NewPCG(5, 6))
	for _, shape := range []struct{ length, channels int }{{250, 8}, {50, 4}} {
		var series [variety]Series
		var points [variety][][8]float32
		for k := range series {
			series[k] = randomSeries(rng, shape.length, shape.channels)
			points[k] = interleaved(series[k])
		}
		run := func(name string, align func(i, j int)) {
			b.Run(fmt.Sprintf("%dx%d/%s", shape.length, shape.channels, name), func(b *testing.B) {
				for k := 0; b.Loop(); k++ {
					align(k%variety, k/variety%variety)
				}
				b.ReportMetric(float64(b.N*shape.length*shape.length)/1e6/b.Elapsed().Seconds(), "Mcells/s")
			})
		}
		squared, l1, row := Aligner{}, Aligner{Cost: L1}, make([]float32, shape.length)
		run("Distance", func(i, j int) { squared.Distance(series[i], series[j]) })
		run("DistanceL1", func(i, j int) { l1.Distance(series[i], series[j]) })
		run("Path", func(i, j int) { squared.Path(series[i], series[j]) })
		run("PlainTwin", func(i, j int) { squared.fillPlain(series[i], series[j], false) })
		if shape.channels == 8 {
			run("TunedLoop", func(i, j int) { tunedLoop(points[i], points[j], row) })
		}
	}
}
