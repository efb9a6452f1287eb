package trace

import "math"

const (
	contraryFormCost = 12.0 // of a form that runs wholly against its character's others
	usualContrary    = 0.1
	nearStep         = 0.3 // x-heights
)

// priceDirections gives a lasting cost to forms that pass where a character's others do, but the other way.
// A picture does not show direction, so such a form would otherwise win on small likenesses and teach itself.
func priceDirections(forms []*form) {
	for _, f := range forms {
		contrary := 0.0
		for i := range f.body {
			var against, near float64
			for _, other := range forms {
				if passes, agrees := other.passes(f.body, i); passes {
					near += other.share
					if !agrees {
						against += other.share
					}
				}
			}
			contrary += against / (near + 0.1) / float64(len(f.body))
		}
		f.directionCost = contraryFormCost * max(0, contrary-usualContrary)
	}
}

// passes reports whether a form runs along the step that ends at a waypoint, and whether it ever does so the same way.
func (f *form) passes(body []waypoint, i int) (passes, agrees bool) {
	if body[i].touch {
		return false, false
	}
	middle, heading := body[i].at.Lerp(body[i-1].at, 0.5), body[i].at.Sub(body[i-1].at).Unit()
	for k, p := range f.body {
		if p.touch {
			continue
		}
		if d := p.at.Lerp(f.body[k-1].at, 0.5).Sub(middle); d.Dot(d) < nearStep*nearStep {
			along := p.at.Sub(f.body[k-1].at).Unit().Dot(heading)
			passes, agrees = passes || math.Abs(along) > 0.5, agrees || along > 0.5
		}
	}
	return passes, agrees
}
