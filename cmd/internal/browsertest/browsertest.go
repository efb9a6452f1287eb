// Package browsertest drives a real browser in tests. Elements are named by CSS selectors, and any failure fails the
// test. In Chromium, so does an uncaught exception or a breach of the page's Content-Security-Policy.
//
// The browser is Chromium, unless DUCTUS_BROWSER is firefox or webkit. Those two have a mouse and one tab.
// DUCTUS_PATIENCE shortens the wait for a page, in seconds, which makes a failing test quicker to mend.
package browsertest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"testing"
	"time"

	"github.com/ductus/ductus/samples"
)

// patience is how long one step may take on a busy machine.
const patience = 3 * time.Minute

// tab is what every browser can do.
type tab interface {
	load(url string) error
	reload() error
	eval(expression string) (json.RawMessage, error)
	trace(strokes []samples.Stroke) error // with a pen or a mouse, in the viewport
	click(at samples.Point) error
	press(keys string, control bool) error
	screenshot() ([]byte, error)
}

// Page is a tab that lasts as long as its test.
type Page struct {
	t   testing.TB
	tab tab
}

// Open opens a tab with empty storage, or skips the test if no browser is installed.
func Open(t testing.TB) *Page {
	t.Helper()
	if name := cmp.Or(os.Getenv("DUCTUS_BROWSER"), "chromium"); name != "chromium" {
		return &Page{t, openWebDriver(t, name)}
	}
	return &Page{t, openChromium(t)}
}

// check fails the test, naming the step, if it went wrong.
func (p *Page) check(step string, err error) {
	p.t.Helper()
	if err != nil {
		var shown string
		text, _ := p.tab.eval("document.body.innerText")
		_ = json.Unmarshal(text, &shown) // a page that cannot answer shows nothing
		p.t.Fatalf("%.300s: %v\nthe page shows:\n%.2000s", step, err, shown)
	}
}

// Eval returns the value of a JavaScript expression, waiting for it if it is a promise.
func Eval[T any](p *Page, expression string) (value T) {
	p.t.Helper()
	text, err := p.tab.eval(expression)
	if err == nil && len(text) > 0 {
		err = json.Unmarshal(text, &value)
	}
	p.check(expression, err)
	return value
}

// apply calls a JavaScript function with arguments that JSON can hold.
func apply[T any](p *Page, function string, arguments ...any) T {
	p.t.Helper()
	list, err := json.Marshal(arguments)
	p.check(function, err)
	return Eval[T](p, fmt.Sprintf("(%s)(...%s)", function, list))
}

// Go loads a page.
func (p *Page) Go(url string) {
	p.t.Helper()
	p.check("loading "+url, p.tab.load(url))
}

// Reload loads the page again.
func (p *Page) Reload() {
	p.t.Helper()
	p.check("reloading", p.tab.reload())
}

// Wait returns once a JavaScript expression is true.
func (p *Page) Wait(expression string) {
	p.t.Helper()
	limit := patience
	if seconds, err := strconv.Atoi(os.Getenv("DUCTUS_PATIENCE")); err == nil {
		limit = time.Duration(seconds) * time.Second
	}
	for start := time.Now(); !Eval[bool](p, "Boolean("+expression+")"); time.Sleep(30 * time.Millisecond) {
		if time.Since(start) > limit {
			p.check("waiting for "+expression, os.ErrDeadlineExceeded)
		}
	}
}

// WaitFor returns once an element is shown and enabled.
func (p *Page) WaitFor(selector string) {
	p.t.Helper()
	p.Wait(fmt.Sprintf("%s?.checkVisibility() && !%[1]s.disabled", query(selector)))
}

// WaitText returns once an element is shown and contains the text.
func (p *Page) WaitText(selector, text string) {
	p.t.Helper()
	p.Wait(fmt.Sprintf("%s?.checkVisibility() && %[1]s.textContent.includes(%q)", query(selector), text))
}

// WaitGone returns once no such element is shown.
func (p *Page) WaitGone(selector string) {
	p.t.Helper()
	p.Wait("!" + query(selector) + "?.checkVisibility()")
}

func query(selector string) string { return "document.querySelector(" + strconv.Quote(selector) + ")" }

// Texts returns the text of each such element, or for a field its value.
func (p *Page) Texts(selector string) []string {
	p.t.Helper()
	return apply[[]string](p, `(selector) => [...document.querySelectorAll(selector)].map((element) =>
		element.matches("input, textarea, select") ? element.value : element.textContent.trim())`, selector)
}

// Text returns the first of Texts, once there is such an element.
func (p *Page) Text(selector string) string {
	p.t.Helper()
	p.Wait(query(selector))
	return p.Texts(selector)[0]
}

// Count returns the number of such elements.
func (p *Page) Count(selector string) int {
	p.t.Helper()
	return len(p.Texts(selector))
}

// Box scrolls an element into view, once it is shown and enabled, and returns where it is in the viewport.
func (p *Page) Box(selector string) samples.Box {
	p.t.Helper()
	p.WaitFor(selector)
	edges := apply[[4]float64](p, `(selector) => {
		const element = document.querySelector(selector);
		const before = element.getBoundingClientRect();
		const top = document.elementFromPoint(before.left + before.width / 2, before.top + before.height / 2);
		if (!element.contains(top) || before.top < 0 || before.bottom > innerHeight) element.scrollIntoView({block: "center"});
		const box = element.getBoundingClientRect();
		return [box.left, box.top, box.right, box.bottom];
	}`, selector)
	return samples.Box{Min: samples.Point{X: edges[0], Y: edges[1]}, Max: samples.Point{X: edges[2], Y: edges[3]}}
}

// Click clicks the middle of an element, once it is shown and enabled.
func (p *Page) Click(selector string) {
	p.t.Helper()
	p.check("clicking "+selector, p.tab.click(p.Box(selector).Centre()))
}

// Fill sets the value of a field or a menu, as if the user had.
func (p *Page) Fill(selector, value string) {
	p.t.Helper()
	p.WaitFor(selector)
	apply[any](p, `(selector, value) => {
		const field = document.querySelector(selector);
		field.focus();
		field.value = value;
		for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, {bubbles: true}));
	}`, selector, value)
}

// Press types keys into whatever has the focus. Package chromedp/kb names the special ones.
func (p *Page) Press(keys string) {
	p.t.Helper()
	p.check("pressing keys", p.tab.press(keys, false))
}

// PressControl presses a key with Ctrl held.
func (p *Page) PressControl(key string) {
	p.t.Helper()
	p.check("pressing keys", p.tab.press(key, true))
}

// Screenshot returns the viewport as a PNG.
func (p *Page) Screenshot() []byte {
	p.t.Helper()
	picture, err := p.tab.screenshot()
	p.check("taking a screenshot", err)
	return picture
}
