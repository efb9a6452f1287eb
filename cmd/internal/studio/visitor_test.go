package studio

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ductus/ductus/cmd/internal/browsertest"
	"github.com/ductus/ductus/cmd/internal/studio/workspace"
	"github.com/ductus/ductus/samples"
)

// visitor is a user at a studio, whose folder and API the test can reach too.
type visitor struct {
	*browsertest.Page
	client
	url  string
	gate *gate
}

const myHand = "My hand"

// arrive starts a studio, and a tab that has yet to open it.
func arrive(t testing.TB) visitor { return arriveAt(newClient(t)) }

func arriveAt(c client) visitor {
	gate := &gate{next: guard{next: c.handler}}
	server := httptest.NewServer(gate)
	c.t.Cleanup(server.Close)
	return visitor{browsertest.Open(c.t), c, server.URL, gate}
}

func visit(t testing.TB, view string) visitor {
	v := arrive(t)
	v.open(view)
	return v
}

func (v visitor) open(view string) {
	v.t.Helper()
	v.Go(v.url + "/#" + view)
	v.settle()
}

func (v visitor) inNewTab(view string) visitor {
	v.t.Helper()
	v.Page = v.NewTab()
	v.open(view)
	return v
}

// settle has the page catch up with the folder, and waits until it has nothing under way.
func (v visitor) settle() {
	v.t.Helper()
	v.WaitFor("main > *")
	browsertest.Eval[any](v.Page, `dispatchEvent(new Event("focus"))`)
	v.Wait(`!document.body.hasAttribute("data-busy")`)
}

// do clicks, and waits for all that follows.
func (v visitor) do(selector string) {
	v.t.Helper()
	v.Click(selector)
	v.settle()
}

func (v visitor) turnTo(view string) {
	v.t.Helper()
	v.Click(`nav [href="#` + view + `"]`)
	v.WaitFor("#" + view + "-view")
	v.settle()
}

func (v visitor) reload() {
	v.t.Helper()
	v.Reload()
	v.settle()
}

// freeze keeps the tab from hearing of changes until it acts, as if it were in the background.
func (v visitor) freeze() {
	browsertest.Eval[any](v.Page, `Object.defineProperty(document, "hidden", {value: true}) && null`)
	v.settle()
}

func (v visitor) choose(kind workspace.Kind, name string) {
	v.t.Helper()
	id := v.owner(kind, name)
	v.Wait(fmt.Sprintf(`document.querySelector('#owner [value=%q]')`, id))
	v.Fill("#owner", id)
}

// write puts ink that is in the pad's unit on a pad.
func (v visitor) write(pad string, ink samples.Ink) {
	v.t.Helper()
	v.DrawAt(pad, ink, v.padPlace(pad))
}

func (v visitor) padPlace(pad string) samples.Affine {
	v.t.Helper()
	box := v.Box(pad + `[aria-busy="false"]`)
	scale := box.Height() / 240
	return samples.Scaling(scale, scale).Then(samples.Translation(box.Min))
}

func (v visitor) strokesOn(pad string) (count int) {
	v.t.Helper()
	must(fmt.Sscanf(browsertest.Eval[string](v.Page, fmt.Sprintf("document.querySelector(%q).ariaLabel", pad)), "Pad with %d", &count))
	return count
}

// edit opens the editor on the sample with a text.
func (v visitor) edit(text string) {
	v.t.Helper()
	v.Wait(fmt.Sprintf(`[...document.querySelectorAll('.tile[aria-busy="false"] .letters')].some((e) => e.textContent == %q)`, text))
	v.Click(fmt.Sprintf("#samples .tile:nth-child(%d)", 1+slices.Index(v.Texts(".tile .letters"), text)))
	v.WaitFor("#cutter svg")
}

// redrawn does something, and waits for the sheet to change.
func (v visitor) redrawn(do func()) {
	v.t.Helper()
	const source = "document.querySelector('#sheet img')?.src"
	before := browsertest.Eval[string](v.Page, source)
	do()
	v.Wait(fmt.Sprintf("%s != %q", source, before))
	v.settle()
}

func (v visitor) expect(selector string, want ...string) {
	v.t.Helper()
	if got := v.Texts(selector); !slices.Equal(got, want) {
		v.t.Fatalf("%s shows %q, want %q", selector, got, want)
	}
}

// gate stands between the browser and the studio, and makes requests and answers late.
type gate struct {
	next http.Handler

	mu    sync.Mutex
	holds []*hold
	delay func() time.Duration // before each request to the API, and before each answer
}

// hold keeps back the answer to one request.
type hold struct {
	request        *regexp.Regexp
	done, released chan struct{}
}

// hold keeps back the answer to the next request whose method and path match. Its first result waits until the studio
// has made that answer, and its second lets it go.
func (v visitor) hold(pattern string) (reached, release func()) {
	h := &hold{regexp.MustCompile(pattern), make(chan struct{}), make(chan struct{})}
	v.gate.mu.Lock()
	defer v.gate.mu.Unlock()
	v.gate.holds = append(v.gate.holds, h)
	release = sync.OnceFunc(func() { close(h.released) })
	v.t.Cleanup(release)
	return func() {
		select {
		case <-h.done:
		case <-time.After(3 * time.Minute):
			v.t.Fatalf("no request matches %s", pattern)
		}
	}, release
}

func (g *gate) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	g.mu.Lock()
	var held *hold
	if at := slices.IndexFunc(g.holds, func(h *hold) bool { return h.request.MatchString(r.Method + " " + r.URL.Path) }); at >= 0 {
		held = g.holds[at]
		g.holds = slices.Delete(g.holds, at, at+1)
	}
	var before, after time.Duration
	if g.delay != nil && strings.HasPrefix(r.URL.Path, "/api/") {
		before, after = g.delay(), g.delay()
	}
	g.mu.Unlock()

	time.Sleep(before)
	answer := httptest.NewRecorder()
	g.next.ServeHTTP(answer, r)
	time.Sleep(after)
	if held != nil {
		close(held.done)
		<-held.released
	}
	maps.Copy(w.Header(), answer.Header())
	w.WriteHeader(answer.Code)
	_, _ = w.Write(answer.Body.Bytes())
}

func (g *gate) setDelay(delay func() time.Duration) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.delay = delay
}
