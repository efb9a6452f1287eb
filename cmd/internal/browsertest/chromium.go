package browsertest

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/ductus/ductus/samples"
)

// shared is the tab that tests take turns in, if Share has been called. A new tab costs more than most tests.
var shared struct {
	sync.Mutex
	wanted bool
	tab    chromiumTab
	stop   func()
}

// Share has tests take turns in one Chromium, which is started when first needed. Call it in TestMain, and its result last.
func Share() (stop func()) {
	shared.wanted = true
	return func() {
		if shared.stop != nil {
			shared.stop()
		}
		shared.wanted, shared.stop = false, nil
	}
}

func startChromium(t testing.TB) (browser context.Context, stop func()) {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(findChromium(t)),
		chromedp.DisableGPU, chromedp.WindowSize(1280, 900), chromedp.WSURLReadTimeout(patience),
		chromedp.IgnoreCertErrors, // the servers under test sign their own certificates
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	browser, stopBrowser := chromedp.NewContext(allocator)
	stop = func() {
		stopBrowser()
		stopAllocator()
	}
	if err := chromedp.Do(browser); err != nil {
		stop()
		t.Fatalf("starting Chromium: %v", err)
	}
	return browser, stop
}

func findChromium(t testing.TB) string {
	t.Helper()
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome", "chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skip("skipping a browser test: install Chromium, and put it on the PATH")
	return ""
}

type chromiumTab struct{ ctx context.Context }

func openChromium(t testing.TB) chromiumTab {
	t.Helper()
	if !shared.wanted {
		browser, stop := startChromium(t)
		t.Cleanup(stop)
		return watch(browser, t)
	}
	shared.Lock()
	t.Cleanup(shared.Unlock)
	if shared.stop == nil {
		shared.tab.ctx, shared.stop = startChromium(t)
	}
	t.Cleanup(func() {
		_, _ = shared.tab.eval("[localStorage.clear(), sessionStorage.clear()]") // a blank page has neither
		if err := errors.Join(shared.tab.load("about:blank"), do(shared.tab, chromedp.EmulateReset())); err != nil {
			t.Error(err)
		}
	})
	return watch(shared.tab.ctx, t)
}

// watch fails the test on what a tab reports, and keeps the tab as lively as one in front.
func watch(tab context.Context, t testing.TB) chromiumTab {
	t.Helper()
	ctx, stop := context.WithCancel(tab)
	messages, watched := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(watched)
		for message, err := range messages {
			if err != nil {
				return
			}
			if message.IsException() || message.Source == "security" {
				t.Errorf("the page reports: %s", message)
			}
		}
	}()
	t.Cleanup(func() {
		stop()
		<-watched
	})
	c := chromiumTab{ctx}
	if err := send(c, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}); err != nil {
		t.Fatalf("opening a tab: %v", err)
	}
	return c
}

func run[T any](c chromiumTab, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(c.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, action)
}

func do(c chromiumTab, action chromedp.Action[chromedp.Void]) error {
	_, err := run(c, action)
	return err
}

func send[Event any](c chromiumTab, command cdp.Command[Event, cdp.Empty], events ...Event) error {
	return do(c, chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		for _, event := range events {
			if _, err := cdp.Call(ctx, target, command, event); err != nil {
				return err
			}
		}
		return nil
	}))
}

func (c chromiumTab) load(url string) error { return do(c, chromedp.Navigate(url)) }

func (c chromiumTab) reload() error { return do(c, chromedp.Reload()) }

func (c chromiumTab) eval(expression string) (json.RawMessage, error) {
	text, err := run(c, chromedp.Evaluate[string](stringified(expression), chromedp.EvalAwaitPromise))
	return json.RawMessage(text), err
}

// stringified returns a promise of an expression's value as JSON.
func stringified(expression string) string {
	return "Promise.resolve(" + expression + ").then((value) => JSON.stringify(value ?? null))"
}

func (c chromiumTab) click(at samples.Point) error { return do(c, chromedp.MouseClickXY(at.X, at.Y)) }

func (c chromiumTab) press(keys string, control bool) error {
	if control {
		return do(c, chromedp.KeyEvent(keys, chromedp.KeyModifiers(chromedp.ModifierCtrl)))
	}
	return do(c, chromedp.KeyEvent(keys))
}

func (c chromiumTab) screenshot() ([]byte, error) { return run(c, chromedp.CaptureScreenshot()) }

// trace sends events that bear the strokes' pressures and times, without waiting.
func (c chromiumTab) trace(strokes []samples.Stroke) error {
	now := float64(time.Now().UnixMilli())
	var events []input.DispatchMouseEventParams
	for _, stroke := range strokes {
		first := len(events)
		for i, point := range stroke.Points {
			event := input.DispatchMouseEventParams{
				Type: input.DispatchMouseEventTypeMouseMoved, PointerType: input.DispatchMouseEventPointerTypePen,
				X: point.X, Y: point.Y, Button: input.MouseButtonLeft, Buttons: 1, Force: 0.5,
			}
			if stroke.P != nil {
				event.Force = stroke.P[i]
			}
			if stroke.T != nil {
				event.Timestamp = input.TimeSinceEpoch((now + stroke.T[i] - strokes[0].T[0]) / 1000)
			}
			events = append(events, event)
		}
		lift := events[len(events)-1]
		lift.Type, lift.Buttons, lift.Force, lift.ClickCount = input.DispatchMouseEventTypeMouseReleased, 0, 0, 1
		events[first].Type, events[first].ClickCount = input.DispatchMouseEventTypeMousePressed, 1
		events = append(events, lift)
	}
	return send(c, input.DispatchMouseEvent, events...)
}

// chromium returns the page's tab, or skips a test that needs what only Chromium offers.
func (p *Page) chromium() chromiumTab {
	p.t.Helper()
	c, is := p.tab.(chromiumTab)
	if !is {
		p.t.Skip("the rest of this test needs Chromium")
	}
	return c
}

// NewTab opens another tab of the same profile.
func (p *Page) NewTab() *Page {
	p.t.Helper()
	tab, closeTab := chromedp.NewContext(p.chromium().ctx, chromedp.WithNewWindow(true))
	p.t.Cleanup(closeTab)
	p.check("opening a tab", chromedp.Do(tab))
	return &Page{p.t, watch(tab, p.t)}
}

// Resize sets the size of the viewport, in CSS pixels, and whether the screen is one to touch.
func (p *Page) Resize(width, height int, touch bool) {
	p.t.Helper()
	var options []chromedp.EmulateViewportOption
	if touch {
		options = append(options, chromedp.EmulateTouch)
	}
	p.check("resizing", do(p.chromium(), chromedp.EmulateViewport(int64(width), int64(height), options...)))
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
	p.check("touching", send(p.chromium(), input.DispatchTouchEvent, append(events, lift)...))
}

// DropFolder drops a folder of this machine on an element.
func (p *Page) DropFolder(selector, path string) {
	p.t.Helper()
	at := p.Box(selector).Centre()
	var events []input.DispatchDragEventParams
	for _, step := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		data := &input.DragData{Items: []*input.DragDataItem{}, Files: []string{path}, DragOperationsMask: 1}
		events = append(events, input.DispatchDragEventParams{Type: step, X: at.X, Y: at.Y, Data: data})
	}
	p.check("dropping a folder", send(p.chromium(), input.DispatchDragEvent, events...))
}
