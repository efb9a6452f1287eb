package trace

import (
	"slices"

	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/segment"
)

const (
	closeOverlap = 0.65 // of a letter's two cuts, from which they differ only in where a join is divided
	sureFault    = 2.3  // below which a letter keeps its ink even where they differ more
	disputeFault = 2.2  // for a letter whose two cuts share no ink
)

// recut asks the segmenter of pen ink for a second opinion on the words that are not doubted. It sees the strokes in
// order and in finer detail, so it divides joins better, and a letter that it disputes is more likely wrong.
func recut(routes []*route) {
	type source struct {
		route    *route
		from, to int
		strokes  []samples.Stroke // with labels that are the route's own
	}
	var sources []source
	var inks []samples.Ink
	for _, r := range routes {
		text := r.text()
		for from, to := range r.words {
			s := source{route: r, from: from, to: to}
			for _, stroke := range r.drawn {
				if stroke.Char[0] >= from && stroke.Char[0] < to {
					s.strokes = append(s.strokes, stroke)
				}
			}
			if to-from > 1 && s.strokes != nil && !r.readings[from].dropping {
				ink := samples.Ink{Text: string(text[r.letters[from].index:r.letters[to-1].end]), Strokes: s.strokes}.Clone()
				ink.Transform(samples.Scaling(1/r.zone.xHeight, 1/r.zone.xHeight))
				sources, inks = append(sources, s), append(inks, ink)
			}
		}
	}
	cut, err := segment.Cut(inks, segment.Options{Insist: true})
	if err != nil {
		return // the first opinion stands
	}
	for i, s := range sources {
		if sample := cut.Samples[i]; sample.Err == nil {
			s.route.reconcile(s.strokes, sample.Ink.Strokes, s.from, s.to)
		}
	}
}

// reconcile moves the points of a word's strokes to the letters that the segmenter gives them, where it is likely right.
func (r *route) reconcile(strokes, second []samples.Stroke, from, to int) {
	word := r.letters[from:to]
	both, either := make([]float64, len(word)), make([]float64, len(word))
	eachDispute := func(visit func(mine *int, theirs int)) {
		for i, stroke := range strokes {
			if r.isDot(stroke) {
				continue // its place was weighed against the text's own accents
			}
			for k := range stroke.Char {
				theirs := slices.IndexFunc(word, func(c letter) bool { return c.index-word[0].index == second[i].Char[k] })
				if mine := stroke.Char[k]; theirs >= 0 && mine >= from && mine < to {
					visit(&stroke.Char[k], theirs)
				}
			}
		}
	}
	eachDispute(func(mine *int, theirs int) {
		if either[*mine-from]++; *mine-from == theirs {
			both[theirs]++
		} else {
			either[theirs]++
		}
	})
	overlap := func(k int) float64 { return (both[k] + 1) / (either[k] + 1) }
	eachDispute(func(mine *int, theirs int) {
		if min(overlap(*mine-from), overlap(theirs)) > closeOverlap || max(r.faults[*mine], r.faults[from+theirs]) > sureFault {
			*mine = from + theirs
		}
	})
	for k := range word {
		r.faults[from+k] += disputeFault * (1 - overlap(k))
	}
}
