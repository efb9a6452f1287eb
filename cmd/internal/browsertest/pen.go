package browsertest

import "github.com/ductus/ductus/samples"

// fitted returns the map that makes ink as large as fits in the middle of a box.
func fitted(ink samples.Ink, box samples.Box) samples.Affine {
	bounds := ink.Bounds()
	scale := 0.8 * min(box.Width()/bounds.Width(), box.Height()/bounds.Height(), 1e6)
	return samples.Translation(bounds.Centre().Scale(-1)).Then(samples.Scaling(scale, scale)).Then(samples.Translation(box.Centre()))
}

// Draw is DrawAt, with the ink as large as fits in the middle of the element.
func (p *Page) Draw(selector string, ink samples.Ink) {
	p.t.Helper()
	p.DrawAt(selector, ink, fitted(ink, p.Box(selector)))
}

// DrawAt gives an element a pen's events for the ink, mapped to the viewport by place. They bear the ink's pressures
// and times, and are made within the page, which is a hundred times quicker than Trace.
func (p *Page) DrawAt(selector string, ink samples.Ink, place samples.Affine) {
	p.t.Helper()
	ink = ink.Clone()
	ink.Transform(place)
	apply[any](p, `(selector, {strokes}) => {
		const element = document.querySelector(selector);
		element.setPointerCapture = () => {}; // the browser knows of no such pointer
		const zero = performance.now() - (strokes[0].t?.[0] ?? 0);
		for (const {x, y, t, p} of strokes) {
			const send = (type, i, button, buttons) => {
				const event = new PointerEvent(type, {bubbles: true, pointerId: 7, pointerType: "pen", button, buttons, pressure: p?.[i] ?? 0.5});
				const value = t ? zero + t[i] : performance.now();
				element.dispatchEvent(Object.defineProperties(event, {timeStamp: {value}, clientX: {value: x[i]}, clientY: {value: y[i]}}));
			};
			for (const i of x.keys()) send(i ? "pointermove" : "pointerdown", i, i ? -1 : 0, 1);
			send("pointerup", x.length - 1, 0, 0);
		}
		delete element.setPointerCapture;
	}`, selector, ink)
}

// Trace moves the browser's own pen, or else its mouse, through ink that is mapped to the viewport by place.
func (p *Page) Trace(ink samples.Ink, place samples.Affine) {
	p.t.Helper()
	ink = ink.Clone()
	ink.Transform(place)
	p.check("tracing ink", p.tab.trace(ink.Strokes))
}

// Drag drags from one place in the viewport to another.
func (p *Page) Drag(from, to samples.Point) {
	p.t.Helper()
	p.check("dragging", p.tab.trace([]samples.Stroke{{Points: samples.Path{from, from.Lerp(to, 0.5), to}}}))
}
