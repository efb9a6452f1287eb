package segment

import "math"

// align finds the state of each frame from start up to end under one HMM.
// The span has no form if the HMM cannot fit so few frames.
func (b *builder) align(c *hmm, start, end int) span {
	tr := &b.line.trace
	n := len(c.states)
	b.columns = resized(b.columns, n*(end-start+1))
	column := func(t int) []cell { return b.columns[n*(t-start):][:n] } // the cells before frame t
	stepAt := func(t int) *step {
		s := step{frame: &tr.frames[t], limit: impossible / 2}
		if s.frame.offset == 0 {
			s.inside = b.gaps.inside(s.frame.gap)
		}
		return &s
	}
	for j := range n {
		b.columns[j].cost = impossible
	}
	entry := float32(0)
	for t := start; t < end; t++ {
		copy(column(t+1), column(t))
		c.advance(column(t+1), entry, stepAt(t))
		entry = impossible
	}
	last, j := c.exit(column(end), tr.lifted(end))
	if last.cost >= impossible {
		return span{}
	}
	s := span{form: c.form, start: start, end: end, bodyStart: start, bodyEnd: end, states: make([]uint8, end-start)}
	s.cost = float64(last.cost + c.lengthCost(end-start))
	for t := end - 1; t >= start; t-- {
		s.states[t-start] = uint8(j)
		switch j {
		case 0:
			s.bodyStart++
		case n - 1:
			s.bodyEnd--
		}
		_, j = c.arrival(column(t), j, stepAt(t))
	}
	if s.bodyStart >= s.bodyEnd {
		s.bodyStart, s.bodyEnd = start, end
	}
	if c.form.flat && c.form.unseen() { // its states are all alike, so only an even share means anything
		for i := s.bodyStart; i < s.bodyEnd; i++ {
			s.states[i-start] = uint8(1 + (i-s.bodyStart)*(n-2)/(s.bodyEnd-s.bodyStart))
		}
	}
	return s
}

// pin gives each letter of a locked line the longest stretch of frames that bears its label.
func (b *builder) pin(l *line) {
	b.line = l
	levels := l.levelsByIndex()
	levelAt := func(t int) int {
		f := &l.trace.frames[t]
		p := &l.trace.kept[f.piece]
		raw := int(p.indices[2*f.offset+1]/float64(l.strokes[p.stroke].density) + 0.5)
		return levels(l.raw[p.stroke].Char[raw])
	}
	for k := range l.letters {
		l.letters[k].span = span{}
	}
	for start, end := 0, 1; start < len(l.trace.frames); start, end = end, end+1 {
		k := levelAt(start)
		for end < len(l.trace.frames) && levelAt(end) == k {
			end++
		}
		if k < 0 || end-start <= l.letters[k].end-l.letters[k].start {
			continue
		}
		var best span
		for i := range b.hmms(k) {
			if s := b.align(&b.hmms(k)[i], start, end); s.form != nil && (best.form == nil || s.cost < best.cost) {
				best = s
			}
		}
		l.letters[k].span = best
	}
}

// ligatureMiddle returns the middle of the frames from first up to last, to the nearest half. What counts is mostly
// the advance to the right, so that a tall letter keeps its upstroke.
func (t *trace) ligatureMiddle(first, last int) float64 {
	weight := func(i int) float64 {
		const rising = 0.15
		return rising + max(0, float64(t.frames[i].features[directionCos]))
	}
	rest := 0.0
	for i := first; i < last; i++ {
		rest += weight(i) / 2
	}
	for i := first; i < last; i++ {
		if rest <= weight(i) {
			return float64(i) + math.Round(2*rest/weight(i))/2
		}
		rest -= weight(i)
	}
	return float64(last)
}

// divide gives each letter the ink of its span, moving each cut in joined writing to the middle of its ligature.
func (l *line) divide() {
	from := -1.0 // where the previous letter was cut, if it joins this one
	for k := range l.letters {
		c := &l.letters[k]
		c.body, c.marks = nil, nil
		if c.form == nil {
			from = -1
			continue
		}
		if from < 0 {
			from = float64(c.start)
		}
		to := float64(c.end)
		next := -1.0
		if k+1 < len(l.letters) && l.letters[k+1].form != nil && !l.trace.lifted(c.end) {
			first, last := c.end, c.end
			for first > c.bodyEnd && !l.trace.lifted(first-1) {
				first--
			}
			for last < l.letters[k+1].bodyStart && !l.trace.lifted(last+1) {
				last++
			}
			to = l.trace.ligatureMiddle(first, last)
			next = to
		}
		c.body = l.trace.runs(from, to)
		c.ends = l.ends(c)
		c.code = l.trace.code(c.start, c.end)
		from = next
	}
}
