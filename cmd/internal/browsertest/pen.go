package browsertest

import (
	"context"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/ductus/ductus/samples"
)

// Box scrolls an element into view, once it is shown and enabled, and returns where it is in the viewport.
func (p *Page) Box(selector string) samples.Box {
	p.t.Helper()
	p.WaitFor(selector)
	edges := Eval[[4]float64](p, `{ const element = `+Query(selector)+`; element.scrollIntoView({block: "center"});
		const box = element.getBoundingClientRect(); [box.left, box.top, box.right, box.bottom] }`)
	return samples.Box{Min: samples.Point{X: edges[0], Y: edges[1]}, Max: samples.Point{X: edges[2], Y: edges[3]}}
}

// Draw replays ink of any unit with a pen, as large as fits in the middle of an element.
func (p *Page) Draw(selector string, ink samples.Ink) {
	p.t.Helper()
	box, bounds := p.Box(selector), ink.Bounds()
	scale := 0.8 * min(box.Width()/bounds.Width(), box.Height()/bounds.Height())
	p.Replay(ink, samples.Translation(bounds.Centre().Scale(-1)).Then(samples.Scaling(scale, scale)).Then(samples.Translation(box.Centre())))
}

// Replay moves a pen through the ink, mapped to the viewport by place. The events bear the ink's pressures and
// times, but are sent without waiting.
func (p *Page) Replay(ink samples.Ink, place samples.Affine) {
	p.t.Helper()
	now := float64(time.Now().UnixMilli())
	for _, stroke := range ink.Strokes {
		var events []input.DispatchMouseEventParams
		for i, point := range stroke.Points {
			at := place.Apply(point)
			event := input.DispatchMouseEventParams{
				Type: input.DispatchMouseEventTypeMouseMoved, PointerType: input.DispatchMouseEventPointerTypePen,
				X: at.X, Y: at.Y, Button: input.MouseButtonLeft, Buttons: 1, Force: 0.5,
			}
			if stroke.P != nil {
				event.Force = stroke.P[i]
			}
			if stroke.T != nil {
				event.Timestamp = input.TimeSinceEpoch((now + stroke.T[i] - ink.Strokes[0].T[0]) / 1000)
			}
			events = append(events, event)
		}
		lift := events[len(events)-1]
		lift.Type, lift.Buttons, lift.Force, lift.ClickCount = input.DispatchMouseEventTypeMouseReleased, 0, 0, 1
		events[0].Type, events[0].ClickCount = input.DispatchMouseEventTypeMousePressed, 1
		send(p, input.DispatchMouseEvent, append(events, lift)...)
	}
}

// Touch drags a contact of some width along a path in the viewport.
func (p *Page) Touch(path samples.Path, width float64) {
	p.t.Helper()
	var events []input.DispatchTouchEventParams
	for _, point := range path {
		contact := &input.TouchPoint{X: point.X, Y: point.Y, RadiusX: new(width / 2), RadiusY: new(width / 2)}
		events = append(events, input.DispatchTouchEventParams{Type: input.DispatchTouchEventTypeTouchMove, TouchPoints: []*input.TouchPoint{contact}})
	}
	events[0].Type = input.DispatchTouchEventTypeTouchStart
	lift := input.DispatchTouchEventParams{Type: input.DispatchTouchEventTypeTouchEnd, TouchPoints: []*input.TouchPoint{}}
	send(p, input.DispatchTouchEvent, append(events, lift)...)
}

func send[Event any](p *Page, command cdp.Command[Event, cdp.Empty], events ...Event) {
	p.t.Helper()
	run(p, command.Method, chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		for _, event := range events {
			if _, err := cdp.Call(ctx, target, command, event); err != nil {
				return err
			}
		}
		return nil
	}))
}
