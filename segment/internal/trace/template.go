package trace

import (
	"math"
	"slices"

	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/copybook"
)

// evidence sums a form's examples, each with a weight for how well it fits.
type evidence struct {
	weight  float64
	offsets samples.Path // of each waypoint of the body
	barless float64      // the weight of those that lack a bar
}

func (e *evidence) add(more evidence, sign float64) {
	if e.offsets == nil {
		e.offsets = make(samples.Path, len(more.offsets))
	}
	e.weight += sign * more.weight
	e.barless += sign * more.barless
	for i, offset := range more.offsets {
		e.offsets[i] = e.offsets[i].Add(offset.Scale(sign))
	}
}

// template is a form as one writer bends it.
type template struct {
	form    *form
	body    []waypoint
	dots    []samples.Point // with the accents
	accents int             // how many of the last dots are those
	cost    float64         // of choosing it
	barless float64         // the cost of each bar that is not found
	slack   float64         // how much more than a small letter it may stray
}

const (
	formPrior    = 3.0 // examples' worth of trust in the copybook's shares
	shapePrior   = 2.0 // and in its shapes
	rarestForm   = 0.008
	barlessCost  = 4.0
	capitalSlack = 1.4
)

// templates returns a character's forms as the writer's lines have bent them, all but the given one:
// a line that learned from itself would keep its own mistakes.
func (a *alphabet) templates(char rune, l *line) []*template {
	c := a.of(char)
	seen := make([]evidence, len(c.forms))
	total := 0.0
	for i, f := range c.forms {
		seen[i].offsets = make(samples.Path, len(f.body))
		seen[i].add(f.seen, 1)
		seen[i].add(l.taught[f], -1)
		total += seen[i].weight
	}
	var templates []*template
	for i, f := range c.forms {
		share := (seen[i].weight + formPrior*f.share) / (total + formPrior)
		if share < rarestForm {
			continue
		}
		t := &template{form: f, body: slices.Clone(f.body), cost: f.directionCost - math.Log(share), slack: 1}
		t.barless = barlessCost * (1 - 0.8*seen[i].barless/(seen[i].weight+1))
		if !isSmall(char) {
			t.slack = capitalSlack
		}
		for k, offset := range seen[i].offsets {
			t.body[k].at = t.body[k].at.Add(offset.Scale(1 / (seen[i].weight + shapePrior)))
		}
		if !c.dotless {
			t.dots = slices.Clone(f.dots)
		}
		for _, accent := range copybook.PlaceAccents(c.accents, f.box) {
			t.dots = append(t.dots, accent.Bounds().Centre())
			t.accents++
		}
		templates = append(templates, t)
	}
	return templates
}
