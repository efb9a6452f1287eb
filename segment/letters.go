package segment

import (
	"math"
	"slices"

	"github.com/ductus/ductus/samples"
)

// levelsByIndex returns a function from a point's label to the letter that it names, or -1.
func (l *line) levelsByIndex() func(index int) int {
	levels := map[int]int{}
	for k, c := range l.letters {
		for index := c.Index; index < c.End; index++ {
			levels[index] = k
		}
	}
	return func(index int) int {
		if k, found := levels[index]; found {
			return k
		}
		return -1
	}
}

// keepLabels gives each letter of a locked line the ink that bears its label.
func (l *line) keepLabels() {
	levels := l.levelsByIndex()
	for k := range l.letters {
		l.letters[k].body = nil
	}
	for i, raw := range l.raw {
		density := float64(l.strokes[i].density)
		for start, end := 0, 1; start < len(raw.Char); start, end = end, end+1 {
			for end < len(raw.Char) && raw.Char[end] == raw.Char[start] {
				end++
			}
			if k := levels(raw.Char[start]); k >= 0 {
				r := run{i, density * max(0, float64(start)-0.5), density * min(float64(end)-0.5, float64(len(raw.Char)-1))}
				l.letters[k].body = append(l.letters[k].body, r)
			}
		}
	}
	markOwners := l.markOwners()
	for i := range l.trace.aside {
		p := &l.trace.aside[i]
		if k := levels(l.raw[p.stroke].Char[0]); k >= 0 && len(l.letters[k].body) > 1 {
			if at := slices.Index(l.letters[k].body, l.whole(p.stroke)); at >= 0 {
				l.letters[k].body = slices.Delete(l.letters[k].body, at, at+1)
				l.give(&markOwners[k], p, l.whole(p.stroke))
			}
		}
	}
	l.detachMarks(markOwners)
}

// label writes each point's letter into the strokes of the line's sample.
func (l *line) label(strokes []samples.Stroke) {
	for _, c := range l.letters {
		for _, r := range slices.Concat(c.body, c.marks, c.strays) {
			labels := strokes[l.places[r.stroke]].Char
			density := float64(l.strokes[r.stroke].density)
			for i := int(math.Ceil(r.from / density)); i <= int(r.to/density); i++ {
				labels[i] = c.Index
			}
		}
	}
}

// export returns the line's words, each in its own x-heights.
func (l *line) export() []Word {
	words := make([]Word, len(l.words))
	boxes := make([]samples.Box, len(l.words)) // of the bodies, in level coordinates
	for i, w := range l.words {
		boxes[i] = samples.EmptyBox()
		for _, c := range w.letters {
			for _, r := range c.body {
				boxes[i] = boxes[i].Union(l.points(r).Bounds())
			}
		}
		skew := math.Atan(w.zone.slope)
		origin := w.zone.centre
		if !boxes[i].Empty() {
			origin = samples.Point{X: boxes[i].Min.X, Y: w.zone.knot(boxes[i].Min.X).base}
		}
		toWord := samples.Translation(origin.Scale(-1)).Then(samples.Rotation(-skew)).Then(samples.Scaling(l.sense()/w.zone.xHeight, 1/w.zone.xHeight))
		words[i] = Word{Size: w.zone.xHeight / l.usual, Skew: l.sense() * (l.turn + skew), RightToLeft: l.mirrored, Doubtful: w.doubtful, EndsLine: i == len(words)-1}
		for k, c := range w.letters {
			out := Letter{Char: c.Char, Combining: c.Combining, Index: c.Index, Fit: c.fit, Body: l.extract(c.body, toWord), Marks: l.extract(c.marks, toWord)}
			if k+1 < len(w.letters) && len(c.body) > 0 && len(w.letters[k+1].body) > 0 {
				last, next := c.body[len(c.body)-1], w.letters[k+1].body[0]
				out.JoinsNext = last.stroke == next.stroke && last.to == next.from
			}
			words[i].Letters = append(words[i].Letters, out)
		}
		if i > 0 && !boxes[i].Empty() && !boxes[i-1].Empty() {
			words[i-1].Gap = (boxes[i].Min.X - boxes[i-1].Max.X) / l.xHeight
		}
	}
	return words
}

// extract returns runs as strokes of their own, transformed, with points Step apart.
func (l *line) extract(runs []run, transform samples.Affine) []samples.Stroke {
	var strokes []samples.Stroke
	for _, r := range runs {
		indices := []float64{r.from}
		for i := math.Floor(r.from) + 1; i < r.to; i++ {
			indices = append(indices, i)
		}
		stroke := l.strokes[r.stroke].Pick(append(indices, r.to))
		stroke.Points.Transform(transform)
		strokes = append(strokes, stroke.Resampled(Step))
	}
	return strokes
}
