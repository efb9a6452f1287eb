package samples_test

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ductus/ductus/internal/corpora"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/inktest"
)

func TestVersion1OpensWhole(t *testing.T) {
	data, err := os.ReadFile("testdata/version1.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	inks, err := samples.ReadJSONL(bytes.NewReader(data), "v1")
	if err != nil {
		t.Fatal(err)
	}
	dot := samples.Stroke{Points: samples.Path{{X: 5, Y: -6.25}}, T: []float64{140}, P: []float64{1},
		Azimuth: []float64{88}, Altitude: []float64{61}, Char: []int{1}}
	if !reflect.DeepEqual(inks[0].Strokes[1], dot) || inks[1].Text != `é "1"` || inks[2].Source != "v1, line 3" {
		t.Errorf("read %+v", inks)
	}
	var again bytes.Buffer
	if err := samples.WriteJSONL(&again, inks...); err != nil || again.String() != strings.ReplaceAll(string(data), "\r", "") {
		t.Errorf("wrote %s, %v", &again, err)
	}
}

func TestJSONRoundTrip(t *testing.T) {
	inktest.Check(t, func(t *rapid.T) {
		ink := inktest.Ink().Draw(t, "ink")
		line, err := samples.AppendJSONL([]byte(" "), ink)
		if err != nil || line[0] != ' ' || bytes.Count(line, []byte("\n")) != 1 {
			t.Fatalf("wrote %s, %v", line, err)
		}
		var back samples.Ink
		if err := json.Unmarshal(line, &back); err != nil || !reflect.DeepEqual(back, ink) {
			t.Fatalf("%s came back as %+v, %v", line, back, err)
		}
	})
}

func TestWritingRefusesNaN(t *testing.T) {
	ink := samples.Ink{Strokes: []samples.Stroke{{Points: samples.Path{{}}, T: []float64{math.NaN()}}}}
	if b, err := samples.AppendJSONL([]byte("kept"), ink); err == nil || string(b) != "kept" {
		t.Errorf("got %q, %v", b, err)
	}
}

func TestReadingMendsWhatDevicesGive(t *testing.T) {
	var ink samples.Ink
	err := ink.UnmarshalJSON([]byte(` { "Text": "a", "writer": 7, "more": {"x": ["]"]}, "strokes": [ {"x": [], "y": []} ,
		{"x": [ 1 , 2e0, 3 ], "y": [0,0,0], "t": [0,0,10], "p": [-0.01,0.5,1.01], "azimuth": null, "char": []} ] }`))
	want := samples.Ink{Text: "a", Writer: "7", Strokes: []samples.Stroke{
		{Points: samples.Path{{X: 1}, {X: 2}, {X: 3}}, T: []float64{0, 5, 10}, P: []float64{0, 0.5, 1}}}}
	if err != nil || !reflect.DeepEqual(ink, want) {
		t.Errorf("got %+v, %v", ink, err)
	}
}

var badLines = map[string]string{
	`{"strokes":[{"x":[1,null],"y":[1,2]}]}`:                  "value 2 of x is null",
	`{"strokes":[{"x":["1"],"y":[1]}]}`:                       `value 1 of x is "1"`,
	`{"strokes":[{"x":[1 2],"y":[1,2]}]}`:                     "value 1 of x is 1 2",
	`{"strokes":[{"x":[NaN],"y":[1]}]}`:                       "value 1 of x is NaN",
	`{"strokes":[{"x":[1e999],"y":[1]}]}`:                     "point 1 is at (+Inf, 1)",
	`{"strokes":[{"x":[1e200],"y":[1]}]}`:                     "give x and y between",
	`{"strokes":[{"x":[1,2],"y":[1]}]}`:                       "x has 2 values but y has 1",
	`{"strokes":[{"x":[1,2],"y":[1,2],"t":[1]}]}`:             "x has 2 values but t has 1",
	`{"strokes":[{"x":[1],"y":[1],"t":[1e18]}]}`:              "in milliseconds",
	`{"strokes":[{"x":[1],"y":[1],"p":[512]}]}`:               "pressure 512",
	`{"text":"é","strokes":[{"x":[1],"y":[1],"char":[1]}]}`:   "the text has 1 characters",
	`{"text":"a","strokes":[{"x":[1],"y":[1],"char":[0.5]}]}`: "value 1 of char is 0.5",
	`{"strokes":[{"points":[[1,2]]}]}`:                        `there is no "x"`,
	`{"text":"a"}`:                                            `there is no "strokes"`,
	`{"text":["a"],"strokes":[]}`:                             "JSON string",
	`{"synthetic":"yes","strokes":[]}`:                        "true or false",
	`{"strokes":[]}{"strokes":[]}`:                            "one object a line",
	`{"strokes":[{"x":[1],"y":[1`:                             "cut short",
	"{\"text\":\"caf\xe9\",\"strokes\":[]}":                   "not UTF-8",
}

func TestBadLinesNameTheirCause(t *testing.T) {
	for line, want := range badLines {
		_, err := samples.ReadJSONL(strings.NewReader("\n"+line), "f")
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "f, line 2: ") {
			t.Errorf("%s: got %v, want %s", line, err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	for want, text := range map[string]string{
		"5000000 points":    `{"strokes":[{"x":[` + strings.Repeat("0,", samples.MaxPoints) + `0]}]}`,
		"100000 samples":    strings.Repeat(`{"strokes":[]}`+"\n", samples.MaxSamples+1),
		"100000 characters": `{"strokes":[],"text":"` + strings.Repeat("a", samples.MaxTextLength+1) + `"}`,
	} {
		if _, err := samples.ReadJSONL(strings.NewReader(text), "f"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzJSONL(f *testing.F) {
	for line := range badLines {
		f.Add([]byte(line))
	}
	f.Add([]byte(`{"text":"h\u00e9","locked":true,"strokes":[{"x":[3,4],"y":[9,7],"t":[0,0],"p":[0.4,1],"char":[0,1]}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		var ink samples.Ink
		if ink.UnmarshalJSON(data) != nil {
			return
		}
		line, err := ink.MarshalJSON()
		if err != nil || !json.Valid(line) {
			t.Fatalf("wrote %s, %v", line, err)
		}
	})
}

func BenchmarkJSONL(b *testing.B) {
	data, err := os.ReadFile(corpora.Path(b, "words", "w07", "learn.jsonl"))
	if err != nil {
		b.Fatal(err)
	}
	inks, err := samples.ReadJSONL(bytes.NewReader(data), "")
	if err != nil {
		b.Fatal(err)
	}
	type plain struct {
		Text    string
		Strokes []struct{ X, Y, T []float64 }
	}
	lines := bytes.Split(bytes.TrimSpace(data), []byte("\n"))
	plains := make([]plain, len(lines))
	run := func(name string, do func(i int)) {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			for b.Loop() {
				for i := range lines {
					do(i)
				}
			}
		})
	}
	var line []byte
	run("read", func(i int) { _ = inks[i].UnmarshalJSON(lines[i]) })
	run("read with encoding-json", func(i int) { plains[i] = plain{}; _ = json.Unmarshal(lines[i], &plains[i]) })
	run("write", func(i int) { line, _ = samples.AppendJSONL(line[:0], inks[i]) })
	run("write with encoding-json", func(i int) { line, _ = json.Marshal(plains[i]) })
}
