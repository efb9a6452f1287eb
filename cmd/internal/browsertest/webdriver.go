package browsertest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"net"
	"net/http"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/ductus/ductus/samples"
)

type object = map[string]any

// drivers gives each browser's W3C WebDriver server, and what to ask of it. WebKit needs a display.
var drivers = map[string]struct {
	command      string
	capabilities object
}{
	"firefox": {"geckodriver", object{"moz:firefoxOptions": object{"args": []string{"-headless"}}}},
	"webkit":  {"WebKitWebDriver", object{}},
}

// webDriver is the address of a WebDriver server, or of a session on it.
type webDriver string

func openWebDriver(t testing.TB, browser string) webDriver {
	t.Helper()
	fail := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatalf("starting %s: %v", browser, err)
		}
	}
	driver, known := drivers[browser]
	if !known {
		t.Fatalf("DUCTUS_BROWSER is %q; choose chromium, firefox or webkit", browser)
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	fail(err)
	server := webDriver("http://" + free.Addr().String())
	command := exec.Command(driver.command, "--host=127.0.0.1", fmt.Sprint("--port=", free.Addr().(*net.TCPAddr).Port))
	fail(free.Close())
	fail(command.Start())
	t.Cleanup(func() {
		_ = command.Process.Kill()
		_ = command.Wait()
	})
	for start := time.Now(); server.call(http.MethodGet, "/status", nil, nil) != nil && time.Since(start) < patience; {
		time.Sleep(50 * time.Millisecond)
	}
	var created struct{ SessionID string }
	fail(server.call(http.MethodPost, "/session", object{"capabilities": object{"alwaysMatch": driver.capabilities}}, &created))
	session := server + webDriver("/session/"+created.SessionID)
	t.Cleanup(func() { _ = session.call(http.MethodDelete, "", nil, nil) }) // which closes the browser
	fail(session.call(http.MethodPost, "/timeouts", object{"script": patience.Milliseconds()}, nil))
	fail(session.call(http.MethodPost, "/window/rect", object{"width": 1280, "height": 1000}, nil))
	return session
}

func (d webDriver) call(method, path string, body, result any) error {
	var data []byte
	if body != nil {
		data, _ = json.Marshal(body) // it holds only text and numbers
	}
	request, err := http.NewRequest(method, string(d)+path, bytes.NewReader(data))
	if err != nil {
		return err
	}
	response, err := (&http.Client{Timeout: patience}).Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var answer struct{ Value json.RawMessage }
	switch err := json.NewDecoder(response.Body).Decode(&answer); {
	case err != nil:
		return err
	case response.StatusCode != http.StatusOK:
		return fmt.Errorf("%.500s", answer.Value)
	case result == nil:
		return nil
	}
	return json.Unmarshal(answer.Value, result)
}

func (d webDriver) load(url string) error {
	return d.call(http.MethodPost, "/url", object{"url": url}, nil)
}

func (d webDriver) reload() error { return d.call(http.MethodPost, "/refresh", object{}, nil) }

func (d webDriver) eval(expression string) (json.RawMessage, error) {
	var text string
	err := d.call(http.MethodPost, "/execute/sync", object{"script": "return " + stringified(expression), "args": []any{}}, &text)
	return json.RawMessage(text), err
}

func (d webDriver) perform(device string, actions []object) error {
	return d.call(http.MethodPost, "/actions", object{"actions": []object{{"type": device, "id": device, "actions": actions}}}, nil)
}

func (d webDriver) trace(strokes []samples.Stroke) error {
	var actions []object
	for _, stroke := range strokes {
		for i, point := range stroke.Points {
			actions = append(actions, object{"type": "pointerMove", "x": math.Round(point.X), "y": math.Round(point.Y), "duration": 0})
			if i == 0 {
				actions = append(actions, object{"type": "pointerDown", "button": 0})
			}
		}
		actions = append(actions, object{"type": "pointerUp", "button": 0})
	}
	return d.perform("pointer", actions)
}

func (d webDriver) click(at samples.Point) error {
	return d.trace([]samples.Stroke{{Points: samples.Path{at}}})
}

func (d webDriver) press(keys string, control bool) error {
	const controlKey = "\uE009"
	names := strings.NewReplacer(kb.Enter, "\uE006", kb.Escape, "\uE00C", kb.Tab, "\uE004")
	var actions []object
	for _, key := range names.Replace(keys) {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	if control {
		actions = append([]object{{"type": "keyDown", "value": controlKey}}, append(actions, object{"type": "keyUp", "value": controlKey})...)
	}
	return d.perform("key", actions)
}

func (d webDriver) screenshot() (picture []byte, err error) {
	err = d.call(http.MethodGet, "/screenshot", nil, &picture)
	return picture, err
}
