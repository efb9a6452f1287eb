package model

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/copybook"
)

// loop is a cursive e: it rises to the right, turns back, and crosses its own lead-in.
func loop() samples.Path {
	var path samples.Path
	for angle := -math.Pi; angle <= math.Pi; angle += 0.02 {
		path = append(path, samples.Point{X: 0.2*angle - 0.5*math.Sin(angle), Y: -0.5 - 0.5*math.Cos(angle)})
	}
	return path.Resampled(Step)
}

func spreadAbout(members []samples.Path, mean samples.Path) (sum float64) {
	for _, member := range members {
		for k, point := range member {
			sum += point.Sub(mean[k]).Dot(point.Sub(mean[k]))
		}
	}
	return sum
}

func TestCongealingRemovesAffineVariationAndKeepsTheMean(t *testing.T) {
	rng := chance.New(1)
	members := make([]samples.Path, 8)
	for i := range members {
		vary := func() float64 { return 0.1 * rng.NormFloat64() }
		members[i] = loop()
		members[i].Transform(samples.Affine{XX: 1 + vary(), XY: vary(), X0: vary(), YX: vary(), YY: 1 + vary(), Y0: vary()})
	}
	mean := meanPath(members)
	before := spreadAbout(members, mean)
	congeal(members)
	if after := spreadAbout(members, mean); after > 0.02*before {
		t.Errorf("the spread about the first mean went from %.3f to %.3f", before, after)
	}
}

func TestModesHaveThePrincipalVariances(t *testing.T) {
	rng, length := chance.New(2), len(loop())
	members, rows := make([]samples.Path, 9), mat.NewDense(9, 2*length, nil)
	for i := range members {
		for k, point := range loop() {
			point = point.Add(samples.Point{X: 0.05 * rng.NormFloat64(), Y: 0.02 * rng.NormFloat64()})
			members[i] = append(members[i], point)
			rows.Set(i, 2*k, point.X)
			rows.Set(i, 2*k+1, point.Y)
		}
	}
	var reference stat.PC
	reference.PrincipalComponents(rows, nil)
	variances, modes := reference.VarsTo(nil), principalComponents(members, meanPath(members))
	if len(modes) != principalModes {
		t.Fatalf("%d modes", len(modes))
	}
	for m, mode := range modes {
		if got := spreadAbout([]samples.Path{mode}, make(samples.Path, length)); math.Abs(got-variances[m]) > 1e-9 {
			t.Errorf("mode %d has variance %g, want %g", m, got, variances[m])
		}
	}
}

func TestDisplacingSumsTheModes(t *testing.T) {
	rng := chance.New(3)
	for count := range principalModes + 1 {
		shape := newShape(loop(), slices.Repeat([]samples.Path{loop()}, count), 0.7)
		var weights Weights
		for m := range weights {
			weights[m] = rng.NormFloat64()
		}
		points := loop()
		shape.Displace(points, &weights)
		for k, want := range loop() {
			for m, move := range shape.ModesAt(k) {
				want = want.Add(move.Scale(weights[m]))
			}
			if points[k].Distance(want) > 1e-9 {
				t.Fatalf("with %d principal modes, point %d is at %v, want %v", count, k, points[k], want)
			}
		}
	}
}

func TestTrimmingLeavesLoopsClosed(t *testing.T) {
	e := &Example{Head: End{Joins: true}, Tail: End{Joins: true}}
	e.addStroke(loop())
	e.findPieces()
	body := e.Points[e.Head.Bare : len(e.Points)-e.Tail.Bare]
	if e.Head.Bare == 0 || body[0].X > 0 || body[len(body)-1].X < 0 { // the loop crosses at x = 0
		t.Errorf("without its lead-in and tail the e runs from %v to %v", body[0], body[len(body)-1])
	}
}

func TestZonesStretchOnlyAscendersAndDescenders(t *testing.T) {
	zones := ZonesBetween(Style{Ascender: 2, Descender: 1}, Style{Ascender: 3, Descender: 0.5})
	for y, want := range map[float64]float64{-2: -3, -1: -1, -0.4: -0.4, 0: 0, 1: 0.5} {
		if got := zones.Apply(y); math.Abs(got-want) > 1e-12 {
			t.Errorf("%g goes to %g, want %g", y, got, want)
		}
	}
}

func TestRedrawingLeavesWhatTheWriterHasNothingLike(t *testing.T) {
	zigzag := &Example{}
	zigzag.addStroke(samples.Path{{}, {X: 0.3, Y: -1}, {X: 0.4}, {X: 0.7, Y: -1}, {X: 0.8}}.Resampled(Step))
	own := movementsOf(map[string]*Letter{"n": {Char: 'n', Examples: []*Example{zigzag}}})
	for _, char := range "εξζ" {
		for _, move := range own.redraw(copybook.Forms(char)[0].Body[0]) {
			if move.Norm() > 0.17 {
				t.Fatalf("a point of %c moves by %.2f", char, move.Norm())
			}
		}
	}
}
