// Package browsertest drives a real Chromium in tests. Elements are named by CSS selectors, and any failure,
// uncaught exception or breach of the page's Content-Security-Policy fails the test.
package browsertest

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
)

// patience is how long one step may take on a busy machine.
const patience = 60 * time.Second

// Page is the one tab of a browser that lasts as long as its test.
type Page struct {
	t   testing.TB
	ctx context.Context
}

// Open starts a browser with an empty profile, or skips the test if none is installed.
func Open(t testing.TB) *Page {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(findBrowser(t)),
		chromedp.DisableGPU, chromedp.WindowSize(1280, 900), chromedp.WSURLReadTimeout(patience),
		chromedp.IgnoreCertErrors, // the servers under test sign their own certificates
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stop := chromedp.NewContext(allocator)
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
		stopAllocator()
		<-watched
	})
	return &Page{t, ctx}
}

func findBrowser(t testing.TB) string {
	t.Helper()
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome", "chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skip("skipping a browser test: install Chromium, and put it on the PATH")
	return ""
}

// run does an action, and names it if it fails.
func run[T any](p *Page, what string, action chromedp.Action[T]) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	if err != nil {
		ctx, cancel := context.WithTimeout(p.ctx, patience)
		defer cancel()
		shown, _ := chromedp.Run(ctx, chromedp.Evaluate[string]("document.body.innerText"))
		p.t.Fatalf("%s: %v\nthe page shows:\n%.2000s", what, err, shown)
	}
	return value
}

// Eval returns the value of a JavaScript expression, waiting for it if it is a promise.
func Eval[T any](p *Page, expression string) T {
	p.t.Helper()
	return run(p, expression, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// Go loads a page.
func (p *Page) Go(url string) {
	p.t.Helper()
	run(p, "loading "+url, chromedp.Navigate(url))
}

// Reload loads the page again.
func (p *Page) Reload() {
	p.t.Helper()
	run(p, "reloading", chromedp.Reload())
}

// Resize sets the size of the viewport, in CSS pixels.
func (p *Page) Resize(width, height int) {
	p.t.Helper()
	run(p, "resizing", chromedp.EmulateViewport(int64(width), int64(height)))
}

// Wait returns once a JavaScript expression is true.
func (p *Page) Wait(expression string) {
	p.t.Helper()
	run(p, "waiting for "+expression, chromedp.Poll[chromedp.Void]("Boolean("+expression+")",
		chromedp.WithPollingInterval(20*time.Millisecond), chromedp.WithPollingTimeout(0)))
}

// WaitFor returns once an element is shown and enabled.
func (p *Page) WaitFor(selector string) {
	p.t.Helper()
	p.Wait(fmt.Sprintf("%s?.checkVisibility() && !%[1]s.disabled", Query(selector)))
}

// WaitText returns once an element is shown and contains the text.
func (p *Page) WaitText(selector, text string) {
	p.t.Helper()
	p.Wait(fmt.Sprintf("%s?.checkVisibility() && %[1]s.textContent.includes(%q)", Query(selector), text))
}

// Query returns the JavaScript expression for an element.
func Query(selector string) string { return "document.querySelector(" + strconv.Quote(selector) + ")" }

// Click clicks the middle of an element, once it is shown and enabled.
func (p *Page) Click(selector string) {
	p.t.Helper()
	middle := p.Box(selector).Centre()
	run(p, "clicking "+selector, chromedp.MouseClickXY(middle.X, middle.Y))
}

// Fill sets the value of a field or a menu, as if the user had.
func (p *Page) Fill(selector, value string) {
	p.t.Helper()
	p.WaitFor(selector)
	Eval[chromedp.Void](p, fmt.Sprintf(`{ const field = %s; field.focus(); field.value = %q;
		for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, {bubbles: true})) }`, Query(selector), value))
}

// Press types keys into whatever has the focus. Package chromedp/kb names the special ones.
func (p *Page) Press(keys string, modifiers ...chromedp.Modifier) {
	p.t.Helper()
	run(p, "pressing keys", chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

// Upload chooses files in a file input.
func (p *Page) Upload(selector string, paths ...string) {
	p.t.Helper()
	run(p, "uploading to "+selector, chromedp.SetUploadFiles(chromedp.CSS(selector), paths))
}

// Download clicks an element, and returns the name and content of the file that the browser then saves.
func (p *Page) Download(selector string) (string, []byte) {
	p.t.Helper()
	folder := p.t.TempDir()
	if _, err := chromedp.CallBrowser(p.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: folder,
	}); err != nil {
		p.t.Fatal(err)
	}
	p.Click(selector)
	for start := time.Now(); time.Since(start) < patience; time.Sleep(20 * time.Millisecond) {
		files, _ := os.ReadDir(folder)
		if len(files) != 1 || files[0].Name()[0] == '.' || filepath.Ext(files[0].Name()) == ".crdownload" {
			continue
		}
		if data, _ := os.ReadFile(filepath.Join(folder, files[0].Name())); len(data) > 0 {
			return files[0].Name(), data
		}
	}
	p.t.Fatalf("%s downloaded nothing", selector)
	return "", nil
}

// Screenshot returns the viewport as a PNG.
func (p *Page) Screenshot() []byte {
	p.t.Helper()
	return run(p, "taking a screenshot", chromedp.CaptureScreenshot())
}
