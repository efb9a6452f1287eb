package studio

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ductus/ductus/cmd/internal/studio/workspace"
	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/prompts"
	"github.com/ductus/ductus/synth"
	"github.com/ductus/ductus/synth/signature"
)

// TestMain lets the test program stand in for the command, so that tests can kill a real server.
func TestMain(m *testing.M) {
	if len(os.Args) != 4 || os.Args[1] != "studio" {
		os.Exit(m.Run())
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

func newClient(t testing.TB) client {
	store := must(workspace.Open(filepath.Join(t.TempDir(), "studio")))
	t.Cleanup(func() { _ = store.Close() })
	return client{t, store.Dir(), routes(store)}
}

// send takes the body as a form if it is a list of uploads, and otherwise as JSON.
func (c client) send(method, path string, body any) *httptest.ResponseRecorder {
	var data bytes.Buffer
	request := httptest.NewRequest(method, "/api/"+path, io.MultiReader(&data))
	if uploads, ok := body.([]upload); ok {
		form := multipart.NewWriter(&data)
		for _, file := range uploads {
			must(must(form.CreateFormFile("file", file.name)).Write(file.data))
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

// promptedWords returns the first words that a new user is asked for, in the unit of the pad.
func promptedWords(count int) (inks []samples.Ink) {
	for _, word := range prompts.Next(nil, count) {
		ink := written(word)
		ink.Transform(ontoGuides)
		inks = append(inks, ink)
	}
	return inks
}

// ontoGuides maps x-heights to the writing pad's unit.
var ontoGuides = samples.Scaling(32, 32).Then(samples.Translation(samples.Point{X: 50, Y: 146}))

func jsonLines(inks ...samples.Ink) []byte {
	var data bytes.Buffer
	return must(&data, samples.WriteJSONL(&data, inks...)).Bytes()
}

func inventedPerson(index int) signature.Person {
	return must(signature.Corpus{Signers: 2, Genuine: 6, Forged: 1, Sittings: 1, Variation: 1, Seed: 1}.Person(index))
}
