package model

import (
	"math"
	"unicode"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/segment"
)

// Step is the distance between an example's points, in x-heights.
const Step = segment.Step

// Neighbours of an example that are not characters.
const (
	WordEdge     rune = 0
	AnyNeighbour rune = -1 // a copybook form suits every context
)

// Neighbour returns what a character is to the one beside it: a letter ends its word before punctuation too.
func Neighbour(char rune) rune {
	if unicode.IsLetter(char) {
		return char
	}
	return WordEdge
}

// Example is one writing of a letter: upright, in x-heights, with the baseline at y = 0.
type Example struct {
	Points   samples.Path // the body's strokes, one after another
	Ends     []int        // one past the last point of each stroke
	Pressure []float64    // for each point, over the hand's mean
	Marks    []Mark
	// Before and After are the characters between which it was written.
	Before, After rune
	Head, Tail    End
	// Cost is how unwilling the hand is to use it: 0 for a typical example, several for a likely bad cut.
	Cost      float64
	Allograph int

	doubt  float64 // the part of Cost that came from cutting it, and cannot be worked out again
	fault  string  // why it is never written, if so
	chosen bool    // a person vouched for it, so it has no fault
	kin    []int   // the examples that share in its shape model
	shape  func() *Shape
}

// Mark is a dot, bar or accent, which may be written after the body.
type Mark struct {
	Path samples.Path
	// Anchor is the nearest point of the body, which the mark follows when the body varies.
	Anchor int
}

// End describes the head or the tail of an example. Counts are points from its tip.
type End struct {
	Joins bool // it can run into a ligature
	Lifts bool // it can begin or end a stroke
	Bar   bool // it is the bar of a t
	// Piece is the length of the arc that may bend, and Spare how much of it may be trimmed at a join.
	Piece, Spare int
	// Bare is how much to drop to leave no lead-in or tail.
	Bare int
	// Sweep is how much to drop of a long level stroke so that it suits the inside of a word, and Overlong how much so that it suits an end.
	Sweep, Overlong int
	// Cell is the x, from the tip, at which a joined neighbour's own cell begins.
	Cell float64
	// Gap is how much wider than usual the writer left the lift at this end.
	Gap float64

	// Y and Direction are the tip's; Top and Bottom span the heights that trimming can reach.
	Y, Top, Bottom float64
	Direction      samples.Point
	// Reach is how far the cell extends past the letter's body; below zero the body overhangs it.
	Reach float64
}

// Shape returns the example's shape model, which is fitted on first use.
func (e *Example) Shape() *Shape { return e.shape() }

// Stroke returns the range of Points that the body's i-th stroke covers.
func (e *Example) Stroke(i int) (from, to int) {
	if i > 0 {
		from = e.Ends[i-1]
	}
	return from, e.Ends[i]
}

// Strokes returns the body's strokes through the given points, which correspond to the example's own.
func (e *Example) Strokes(points samples.Path) []samples.Path {
	strokes := make([]samples.Path, len(e.Ends))
	for i := range strokes {
		from, to := e.Stroke(i)
		strokes[i] = points[from:to:to]
	}
	return strokes
}

// trimmedStrokes returns the body's strokes without so many points at the head and at the tail.
func (e *Example) trimmedStrokes(head, tail int) []samples.Path {
	strokes := e.Strokes(e.Points)
	last := len(strokes) - 1
	strokes[last] = strokes[last][:len(strokes[last])-tail]
	strokes[0] = strokes[0][min(head, len(strokes[0])-1):]
	return strokes
}

func (e *Example) addStroke(path samples.Path) {
	e.Points = append(e.Points, path...)
	e.Ends = append(e.Ends, len(e.Points))
}

func (e *Example) addMark(path samples.Path) {
	centre := path.Bounds().Centre()
	anchor := 0
	least := math.Inf(1)
	for i, point := range e.Points {
		if d := point.Sub(centre); d.Dot(d) < least {
			anchor, least = i, d.Dot(d)
		}
	}
	e.Marks = append(e.Marks, Mark{path, anchor})
}

// Arm returns a view of the head of points, which correspond to the example's own, or of their tail.
func (e *Example) Arm(points samples.Path, tail bool) Arm {
	if tail {
		from, to := e.Stroke(len(e.Ends) - 1)
		return Arm{points, to - 1, -1, to - from}
	}
	return Arm{points, 0, 1, e.Ends[0]}
}

// Arm is the first or last stroke of a letter, counted inwards from its tip, so that heads and tails share their code.
type Arm struct {
	Points samples.Path
	Tip    int // index in Points
	Inward int // +1 for a head, -1 for a tail
	Len    int
}

// Index returns the index in Points of the point depth from the tip.
func (a Arm) Index(depth int) int { return a.Tip + a.Inward*depth }

// At returns the point depth from the tip.
func (a Arm) At(depth int) samples.Point { return a.Points[a.Index(depth)] }

// Chord returns the pen's displacement over the two steps inside a depth, in the direction of writing.
func (a Arm) Chord(depth int) samples.Point {
	return a.At(min(depth+2, a.Len-1)).Sub(a.At(depth)).Scale(float64(a.Inward))
}

// Onward counts the points from the tip over which the pen moves on along the line and does not plunge: a lead-in, tail or ligature.
func (a Arm) Onward() int {
	run := 0
	for run < a.Len/2 {
		if heading := a.Chord(run).Unit(); heading.X < 0.1 || heading.Y > 0.5 {
			break
		}
		run++
	}
	return run
}

// Trimmed returns the arm without its first depth points.
func (a Arm) Trimmed(depth int) Arm { return Arm{a.Points, a.Index(depth), a.Inward, a.Len - depth} }

// describeEnds fills in what follows from the points once each end's counts are set.
func (e *Example) describeEnds() {
	body := OutlineOf(e.Points[e.Head.Bare : len(e.Points)-e.Tail.Bare])
	e.Head.Reach = body.Left - e.Points[0].X - e.Head.Cell
	e.Tail.Reach = e.Points[len(e.Points)-1].X + e.Tail.Cell - body.Right
	for i, end := range [...]*End{&e.Head, &e.Tail} {
		arm := e.Arm(e.Points, i == 1)
		end.Y = arm.At(0).Y
		end.Direction = arm.Chord(0).Unit()
		end.Top, end.Bottom = end.Y, end.Y
		for depth := 1; depth <= end.Spare; depth++ {
			end.Top = min(end.Top, arm.At(depth).Y)
			end.Bottom = max(end.Bottom, arm.At(depth).Y)
		}
	}
}

// naturalPressure gives ink that has none the usual pattern: downstrokes press harder than upstrokes.
func (e *Example) naturalPressure() {
	const swing, lag = 0.2, 0.35
	e.Pressure = make([]float64, len(e.Points))
	for i := range e.Ends {
		from, to := e.Stroke(i)
		level := 1.0
		for k := from; k < to; k++ {
			if k > from {
				descent := number.Clamp((e.Points[k].Y-e.Points[k-1].Y)/Step, -1, 1)
				level += lag * (1 + swing*descent - level)
			}
			e.Pressure[k] = level
		}
	}
}
