package segment

// join adds the row of boundaries for time t, given that the levels from low up to high have live cells.
func (b *builder) join(t, low, high int, limit float32) row {
	tr, letters := &b.line.trace, b.line.letters
	lifted := tr.lifted(t)
	var before row // at the start of the stroke that has just ended
	var start int
	var passing float32
	first, last := low, high
	if lifted && t > 0 {
		f := &tr.frames[t-1]
		start = t - 1 - f.offset
		passing = passingCost(&tr.kept[f.piece], f.offset+1)
		before = b.rows[start]
		for before.from < before.to && b.boundaries[before.from].cost+passing+b.lookAhead(min(before.low, len(letters)-1), t) > limit {
			before.from++
			before.low++
		}
		if before.from < before.to {
			first = min(first, before.low)
			last = max(last, before.low+before.to-before.from-1)
		}
	}
	r := row{first, len(b.boundaries), len(b.boundaries)}
	for k := first; k <= len(letters); k++ {
		best := boundary{cost: impossible}
		if t == 0 && k == 0 {
			best.cost = 0
		}
		if k > low && k <= high {
			best = b.finish(k-1, t, lifted, limit)
		}
		if i := before.from + k - before.low; i >= before.from && i < before.to && b.boundaries[i].cost+passing < best.cost {
			best = boundary{b.boundaries[i].cost + passing, int32(start), passedOver}
		}
		if k > first {
			if cost := b.boundaries[r.to-1].cost + omittingCost(letters[k-1].character); cost < best.cost {
				best = boundary{cost, int32(t), omitted}
			}
		}
		if k > last && t < len(tr.frames) && (best.cost > limit-beam/2 || k > last+2) {
			break
		}
		b.boundaries = append(b.boundaries, best)
		r.to++
	}
	if t == len(tr.frames) && b.boundaries[r.to-1].cost >= impossible { // the ink ran out in mid-letter
		b.boundaries[r.to-1] = boundary{impossible, 0, passedOver}
	}
	b.rows = append(b.rows, r)
	return r
}

// finish returns the cheapest way to end letter k before frame t. The HMMs propose cuts,
// and the script code of the ink between them rescores those that have a chance.
func (b *builder) finish(k, t int, lifted bool, limit float32) boundary {
	best := boundary{cost: impossible}
	b.eachHMM(k, func(i int, c *hmm, cells []cell) {
		end, _ := c.exit(cells, lifted)
		if end.cost >= best.cost {
			return
		}
		if cost := end.cost + c.lengthCost(t-int(end.start)); cost < best.cost {
			best = boundary{cost, end.start, int16(i)}
		}
	})
	if b.rescoring && best.cost < impossible {
		best.cost += b.rescorer.cost(k, int(best.start), t, best.cost+b.lookAhead(k, t) < limit-beam+rescoreBeam)
	}
	return best
}

// passingCost is the cost of a whole stroke being a mark or a stray.
func passingCost(p *piece, frames int) float32 {
	switch {
	case p.floats():
		return dotFrame * float32(frames)
	case p.slight():
		return dotCost + dotFrame*float32(frames)
	}
	return strayCost + strayFrame*float32(frames)
}

func omittingCost(c *character) float32 {
	if c.punctuation {
		return omitSign
	}
	return omitLetter
}

// traceBack follows the boundaries from the end of the text and of the ink, and gives each letter its span.
func (b *builder) traceBack() {
	l := b.line
	l.stray = l.stray[:0]
	l.cost = float64(b.boundaries[len(b.boundaries)-1].cost)
	for k := range l.letters {
		l.letters[k].span = span{}
	}
	for k, t := len(l.letters), len(l.trace.frames); t > 0; {
		r := b.rows[t]
		j := b.boundaries[r.from+k-r.low]
		switch j.by {
		case passedOver:
			for p := l.trace.frames[j.start].piece; p <= l.trace.frames[t-1].piece; p++ {
				l.stray = append(l.stray, p)
			}
		case omitted:
			k--
		default:
			k--
			l.letters[k].span = b.align(&b.hmms(k)[j.by], int(j.start), t)
		}
		t = int(j.start)
	}
}
