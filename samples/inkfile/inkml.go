package inkfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ductus/ductus/samples"
)

// inkML is a W3C InkML document being read.
type inkML struct {
	byID     map[string]*element
	contexts map[*element]traceContext
	traces   map[*element]*trace
	read     []*trace   // in the document's order
	order    []*element // the traces on the page
	used     map[*element]bool
	tally    samples.Tally
}

// decodeInkML gives one sample if the whole document is labelled, or none of it.
// Otherwise it gives one for each outermost labelled group, and one for the ink outside them.
func (o Options) decodeInkML(root *element) ([]samples.Ink, error) {
	d := inkML{byID: defaultDefinitions(), contexts: map[*element]traceContext{}, traces: map[*element]*trace{}, used: map[*element]bool{}}
	d.contexts[d.byID["DefaultContext"]] = traceContext{}
	d.index(root)
	if err := d.readTraces(root, traceContext{}, true); err != nil {
		return nil, err
	}
	settleTraces(d.read, o)
	whole := annotate(samples.Ink{}, root)
	var inks []samples.Ink
	if whole.Text == "" {
		for _, group := range labelledGroups(nil, root) {
			traces, err := d.collect(group, 0)
			if err != nil {
				return nil, err
			}
			ink := annotate(whole, group)
			ink.Strokes = inOrderWritten(traces)
			inks = append(inks, ink)
		}
	}
	var rest []trace
	for _, e := range d.order {
		if !d.used[e] {
			rest = append(rest, *d.traces[e])
		}
	}
	if whole.Strokes = inOrderWritten(rest); len(whole.Strokes) == 0 {
		return inks, nil
	}
	if whole.Text == "" && inks == nil {
		whole.Text = strings.TrimSpace(string(appendRecognised(nil, root)))
	}
	return append(inks, whole), nil
}

func (d *inkML) index(e *element) {
	if id := e.attribute("id"); id != "" && (d.byID[id] == nil || e.name == "trace") {
		d.byID[id] = e
	}
	for _, child := range e.children {
		if child.name != "annotationXML" {
			d.index(child)
		}
	}
}

func (d *inkML) target(e *element, reference string) *element {
	return d.byID[strings.TrimPrefix(e.attribute(reference), "#")]
}

func (d *inkML) readTraces(parent *element, current traceContext, onPage bool) error {
	for _, e := range parent.children {
		context := current
		if named := d.target(e, "contextRef"); named != nil {
			context = d.context(named, traceContext{}, 0)
		}
		if brush := d.target(e, "brushRef"); brush != nil {
			context.brush = brush
		}
		switch e.name {
		case "context", "traceFormat", "inkSource":
			if onPage {
				current = d.context(e, current, 0)
			}
		case "definitions", "traceGroup":
			if err := d.readTraces(e, context, onPage && e.name != "definitions"); err != nil {
				return err
			}
		case "trace":
			if e.attribute("type") == "penUp" {
				continue
			}
			t, err := d.readTrace(e, context)
			if err != nil {
				return fmt.Errorf("trace %d: %w", len(d.traces)+1, err)
			}
			d.read = append(d.read, t)
			if d.traces[e] = t; onPage {
				d.order = append(d.order, e)
			}
		case "traceView":
			if viewed := d.target(e, "traceDataRef"); viewed != nil && onPage {
				d.order = append(d.order, viewed)
			}
		}
	}
	// A trace is on the page once, however many views show it.
	if parent.name == "ink" {
		seen := map[*element]bool{}
		d.order = slices.DeleteFunc(d.order, func(e *element) bool {
			_, isTrace := d.traces[e]
			again := seen[e]
			seen[e] = true
			return again || !isTrace
		})
	}
	return nil
}

// collect returns copies of the traces that a group or view stands for.
func (d *inkML) collect(e *element, depth int) ([]trace, error) {
	if depth > maxNesting {
		return nil, errTooDeep
	}
	t, isTrace := d.traces[e]
	if err := d.tally.Add(len(e.children), 1, 0); err != nil {
		return nil, err
	}
	if isTrace {
		if d.used[e] {
			if err := d.tally.Add(len(t.Points), 0, 0); err != nil {
				return nil, err
			}
		}
		d.used[e] = true
		shown := *t
		shown.Stroke = t.Clone()
		return []trace{shown}, nil
	}
	parts := e.children
	if reference := e.attribute("traceDataRef"); reference != "" {
		if parts = []*element{d.target(e, "traceDataRef")}; parts[0] == nil {
			return nil, fmt.Errorf("a traceView refers to %.40q, which is not in the file; save it again", reference)
		}
	}
	var traces []trace
	for _, part := range parts {
		if strings.HasPrefix(part.name, "trace") {
			more, err := d.collect(part, depth+1)
			if err != nil {
				return nil, err
			}
			traces = append(traces, more...)
		}
	}
	if e.attribute("from")+e.attribute("to") == "" {
		return traces, nil
	}
	if len(parts) != 1 || parts[0].name != "trace" || len(traces) != 1 {
		from, to, err := viewRange(e, len(traces))
		return traces[from:to], err
	}
	from, to, err := viewRange(e, len(traces[0].Points))
	traces[0].Stroke = traces[0].Slice(from, to)
	traces[0].inAir = traces[0].inAir[from:to]
	return traces, err
}

// viewRange converts a view's inclusive range, counted from 1, to slice bounds.
func viewRange(view *element, length int) (from, to int, err error) {
	from, errFrom := strconv.Atoi(cmp.Or(view.attribute("from"), "1"))
	to, errTo := strconv.Atoi(cmp.Or(view.attribute("to"), strconv.Itoa(length)))
	if errFrom != nil || errTo != nil || from < 1 || from > to || to > length {
		return 0, 0, errors.New("a traceView's from and to are nested or outside what it refers to; refer to whole traces")
	}
	return from - 1, to, nil
}

// inOrderWritten undoes Office's grouping by word, where every trace but the first says when it began.
// It joins the traces that continue each other, and leaves out what is not ink.
func inOrderWritten(traces []trace) (strokes []samples.Stroke) {
	slices.SortStableFunc(traces, func(a, b trace) int { return cmp.Compare(a.start, b.start) })
	unfinished := map[*element]int{} // the stroke in which a trace ended, if its pen was still down
	for _, t := range traces {
		last, down := unfinished[t.prior]
		for from, to := 0, 0; from < len(t.Points); from = to {
			for to < len(t.Points) && t.inAir[to] == t.inAir[from] {
				to++
			}
			switch {
			case t.inAir[from]:
			case down:
				strokes[last] = joined(strokes[last], t.Slice(from, to))
			default:
				last, strokes = len(strokes), append(strokes, t.Slice(from, to))
			}
			down = !t.inAir[from]
		}
		if down {
			unfinished[t.element] = last
		}
	}
	return strokes
}

// joined keeps the channels that both parts have.
func joined(a, b samples.Stroke) samples.Stroke {
	return samples.Stroke{
		Points: append(a.Points, b.Points...), T: both(a.T, b.T), P: both(a.P, b.P),
		Azimuth: both(a.Azimuth, b.Azimuth), Altitude: both(a.Altitude, b.Altitude), Char: both(a.Char, b.Char),
	}
}

func both[T any](a, b []T) []T {
	if a == nil || b == nil {
		return nil
	}
	return append(a, b...)
}
