package studio

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image/png"
	"io"
	"log"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/ductus/ductus/cmd/internal/browsertest"
	"github.com/ductus/ductus/cmd/internal/studio/workspace"
	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/inkfile"
	"github.com/ductus/ductus/samples/prompts"
	"github.com/ductus/ductus/segment"
	"github.com/ductus/ductus/synth"
	"github.com/ductus/ductus/synth/signature"
	"github.com/ductus/ductus/verify"
)

// TestMain lets the test program stand in for the command, so that tests can kill a real server.
func TestMain(m *testing.M) {
	if len(os.Args) != 4 || os.Args[1] != "studio" {
		stop := browsertest.Share()
		status := m.Run()
		stop()
		os.Exit(status)
	}
	server := must(Listen(Options{Dir: os.Args[2], Addr: os.Args[3]}))
	fmt.Println(server.URL)
	log.Fatal(server.Serve(context.Background()))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// process is a studio in a process of its own.
type process struct {
	t        testing.TB
	dir, url string
	command  *exec.Cmd
}

func startProcess(t testing.TB) *process {
	p := &process{t: t, dir: t.TempDir(), url: "http://127.0.0.1:0"}
	p.start()
	t.Cleanup(p.kill)
	return p
}

// start starts the studio at the address that it had before.
func (p *process) start() {
	p.command = exec.Command(must(os.Executable()), "studio", p.dir, must(url.Parse(p.url)).Host)
	p.command.Stderr = os.Stderr
	out := must(p.command.StdoutPipe())
	if err := p.command.Start(); err != nil {
		p.t.Fatal(err)
	}
	p.url = strings.TrimSpace(must(bufio.NewReader(out).ReadString('\n')))
}

func (p *process) kill() {
	_ = p.command.Process.Kill()
	_ = p.command.Wait()
}

// client calls the API of a studio in this process.
type client struct {
	t       testing.TB
	dir     string
	handler http.Handler
}

func newClient(t testing.TB) client { return openClient(t, filepath.Join(t.TempDir(), "studio")) }

func openClient(t testing.TB, dir string) client {
	store := must(workspace.Open(dir))
	t.Cleanup(func() { _ = store.Close() })
	return client{t, dir, routes(store)}
}

type file = browsertest.File

// files is a form. One without a name is a field, as in "insist=true".
type files []file

// send takes the body as a form if it is files, and otherwise as JSON.
func (c client) send(method, path string, body any) *httptest.ResponseRecorder {
	var data bytes.Buffer
	request := httptest.NewRequest(method, "/api/"+path, io.MultiReader(&data))
	if parts, ok := body.(files); ok {
		form := multipart.NewWriter(&data)
		for _, part := range parts {
			if part.Name == "" {
				field, value, _ := strings.Cut(string(part.Data), "=")
				must(0, form.WriteField(field, value))
			} else {
				must(must(form.CreateFormFile("file", part.Name)).Write(part.Data))
			}
		}
		_ = form.Close()
		request.Header.Set("Content-Type", form.FormDataContentType())
	} else {
		data.Write(must(json.Marshal(body)))
	}
	response := httptest.NewRecorder()
	c.handler.ServeHTTP(response, request)
	return response
}

// owner returns the ID of the hand or signer with a name, which it makes if need be.
func (c client) owner(kind workspace.Kind, name string) string {
	c.t.Helper()
	roster := call[workspace.Roster](c, "GET", "roster", nil)
	for _, owner := range map[workspace.Kind][]workspace.Owner{workspace.Hands: roster.Hands, workspace.Signers: roster.Signers}[kind] {
		if owner.Name == name {
			return owner.ID
		}
	}
	return call[workspace.Owner](c, "POST", string(kind), name).ID
}

// hand returns the API path of a hand.
func (c client) hand(name string) string { return "hands/" + c.owner(workspace.Hands, name) }

func (c client) signer(name string) string { return "signers/" + c.owner(workspace.Signers, name) }

func (c client) own(name string) string { return ownPrefix + c.owner(workspace.Hands, name) }

func (c client) add(hand string, inks ...samples.Ink) imported {
	c.t.Helper()
	return call[imported](c, "POST", c.hand(hand)+"/files", files{inkFile("words.jsonl", inks...)})
}

func (c client) enrol(signer string, inks ...samples.Ink) {
	c.t.Helper()
	call[any](c, "POST", c.signer(signer)+"/references", files{inkFile("own.jsonl", inks...), {Data: []byte("insist=true")}})
}

// saved reads a hand's samples as ductus learn does.
func (c client) saved(hand string) []samples.Ink {
	path := filepath.Join(c.dir, "samples", hand+".jsonl")
	if _, err := os.Stat(path); err != nil {
		return nil
	}
	return must(inkfile.Read(path))
}

func (c client) savedAs(text string) samples.Ink {
	c.t.Helper()
	inks := c.saved(myHand)
	at := slices.IndexFunc(inks, func(ink samples.Ink) bool { return ink.Text == text })
	if at < 0 {
		c.t.Fatalf("there is no sample %q, only %q", text, textsOf(inks))
	}
	return inks[at]
}

func (c client) expectSaved(hand string, texts ...string) {
	c.t.Helper()
	if got := textsOf(c.saved(hand)); !slices.Equal(got, texts) {
		c.t.Fatalf("%s has the samples %q, want %q", hand, got, texts)
	}
}

// references returns the IDs of the references in a signer's file.
func (c client) references(signer string) (ids []string) {
	if template, err := verify.Open(filepath.Join(c.dir, "signatures", signer+".template")); err == nil {
		for _, reference := range template.References() {
			ids = append(ids, workspace.ReferenceID(reference))
		}
	}
	return ids
}

func textsOf(inks []samples.Ink) (texts []string) {
	for _, ink := range inks {
		texts = append(texts, ink.Text)
	}
	return texts
}

// pointsOf counts the points that are labelled as one character.
func pointsOf(ink samples.Ink, char int) (points int) {
	for _, stroke := range ink.Strokes {
		for _, label := range stroke.Char {
			if label == char {
				points++
			}
		}
	}
	return points
}

func call[Answer any](c client, method, path string, body any) (answer Answer) {
	c.t.Helper()
	response := c.send(method, path, body)
	if err := json.Unmarshal(response.Body.Bytes(), &answer); err != nil || response.Code != http.StatusOK {
		c.t.Fatalf("%s %s: %d %.300s", method, path, response.Code, response.Body)
	}
	return answer
}

func (c client) refuses(method, path string, body any, why string) {
	c.t.Helper()
	if response := c.send(method, path, body); response.Code < 400 || !strings.Contains(response.Body.String(), why) {
		c.t.Errorf("%s %s: %d %.300s; want a refusal with %q", method, path, response.Code, response.Body, why)
	}
}

// written returns a text in a bundled hand, in x-heights, as a pen would record it.
func written(text string) samples.Ink {
	writer := synth.NewWriter(model.Bundled(model.DefaultName))
	ink := must(writer.Line(text, chance.New(uint64(len(text)))))
	writer.Time(ink)
	for i := range ink.Strokes {
		ink.Strokes[i].Char = nil
	}
	ink.Writer = ""
	return ink
}

// onPad returns texts as they would be written on the pad, in its unit.
func onPad(texts ...string) (inks []samples.Ink) {
	for _, text := range texts {
		ink := written(text)
		ink.Transform(ontoGuides)
		inks = append(inks, ink.Rounded(2))
	}
	return inks
}

// promptedWords returns the first words that a new user is asked for.
func promptedWords(count int) []samples.Ink { return onPad(prompts.Next(nil, count)...) }

// ontoGuides maps x-heights to the writing pad's unit.
var ontoGuides = samples.Scaling(32, 32).Then(samples.Translation(samples.Point{X: 50, Y: 146}))

func fileOf(name string, fill func(io.Writer) error) file {
	return file{Name: name, Data: must(attach(name, "", fill)).data}
}

func inkFile(name string, inks ...samples.Ink) file {
	return fileOf(name, func(w io.Writer) error { return samples.WriteJSONL(w, inks...) })
}

func scanFile(name string, ink samples.Ink) file {
	return fileOf(name, func(w io.Writer) error { return png.Encode(w, signature.Paper{}.Scan(ink, chance.New(1))) })
}

// learnedHand is a hand file of 20 words.
var learnedHand = sync.OnceValue(func() []byte {
	hand, _, err := model.Learn(promptedWords(20), segment.Options{})
	return fileOf("", must(hand, err).Encode).Data
})

func examplesIn(hand *model.Hand) (count int) {
	for _, char := range hand.LearnedCharacters() {
		count += len(hand.Examples(char))
	}
	return count
}

// dan and eve are invented signers.
var dan, eve = inventedPerson(0), inventedPerson(1)

func inventedPerson(index int) func() []samples.Ink {
	return sync.OnceValue(func() []samples.Ink {
		return must(signature.Corpus{Signers: 2, Genuine: 8, Sittings: 1, Variation: 1, Seed: 1}.Person(index)).Genuine
	})
}
