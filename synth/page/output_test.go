package page

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/inkfile"
)

func TestTextStaysTextInEveryFormat(t *testing.T) {
	const text = `a, "b" <c> & 3/4 (?!~)`
	inThreeHands(t, func(t *testing.T, hand *model.Hand) {
		d := document(t, hand, text, Options{})
		for format := range render.Format(len(render.FormatNames())) {
			data := file(t, d, format)
			if !bytes.Contains(bytes.ToLower(data), []byte("synthetic")) || !bytes.Equal(data, file(t, d, format)) {
				t.Errorf("%v is unmarked, or differs between runs", format)
			}
			switch format.Extension() {
			case ".svg":
				var svg struct {
					Desc string `xml:"desc"`
				}
				if err := xml.Unmarshal(data, &svg); err != nil || svg.Desc != text {
					t.Errorf("%v holds %q: %v", format, svg.Desc, err)
				}
			case ".inkml":
				var ink struct {
					Notes []string `xml:"traceGroup>annotation"`
				}
				if err := xml.Unmarshal(data, &ink); err != nil || !slices.Contains(ink.Notes, text) {
					t.Errorf("InkML holds %q: %v", ink.Notes, err)
				}
			case ".jsonl":
				inks, err := inkfile.Decode(data, "note.jsonl")
				if err != nil || len(inks) != 1 || inks[0].Text != text || !inks[0].Synthetic || inks[0].Strokes[0].T == nil {
					t.Errorf("%v does not read back: %v", format, err)
				}
			case ".gcode":
				if bytes.ContainsAny(data, "?!~&") {
					t.Error("the text reached the G-code")
				}
			}
		}
	})
}

// plot returns what a plotter would draw, with y down again.
func plot(t *testing.T, gcode string, page *Page) (paths []samples.Path) {
	var at samples.Point
	down, grammar := false, regexp.MustCompile(`^(\(.*\)|([GXYZF]\d+(\.\d+)? ?)+)$`)
	for _, line := range strings.Split(strings.TrimSpace(gcode), "\n") {
		var code int
		if len(line) >= 80 || !grammar.MatchString(line) {
			t.Fatalf("GRBL would refuse %q", line)
		}
		if line == render.DefaultPenDown {
			down, paths = true, append(paths, samples.Path{at})
		} else if line == render.DefaultPenUp {
			down = false
		} else if _, err := fmt.Sscanf(line, "G%d X%f Y%f", &code, &at.X, &at.Y); err == nil {
			if at.X > page.Width || at.Y > page.Height || down != (code == 1) {
				t.Fatalf("%q leaves the page, or has the pen in the wrong state", line)
			}
			if at.Y = page.Height - at.Y; down {
				paths[len(paths)-1] = append(paths[len(paths)-1], at)
			}
		}
	}
	if down {
		t.Error("the pen is left down")
	}
	return paths
}

// furthest returns how far any point of a lies from path b.
func furthest(a, b samples.Path) (distance float64) {
	dense := b.Resampled(0.02)
	for _, p := range a {
		nearest := math.Inf(1)
		for _, q := range dense {
			nearest = min(nearest, p.Sub(q).Dot(p.Sub(q)))
		}
		distance = max(distance, math.Sqrt(nearest))
	}
	return distance
}

func TestGCodeRetracesTheInk(t *testing.T) {
	inThreeHands(t, func(t *testing.T, hand *model.Hand) {
		const text = "Quiz the jiffy: Łódź, 3/4."
		options := set(t, "page=45x60", "margin=0")
		page := layOut(t, hand, text, options)[0]
		paths := plot(t, string(file(t, document(t, hand, text, options), render.GCode)), page)
		if len(paths) != len(page.Ink.Strokes) {
			t.Fatalf("%d strokes were plotted as %d", len(page.Ink.Strokes), len(paths))
		}
		for i, stroke := range page.Ink.Strokes {
			if miss := max(furthest(paths[i], stroke.Points), furthest(stroke.Points, paths[i])); miss > 0.06 {
				t.Errorf("stroke %d is missed by %.3f mm", i, miss)
			}
		}
	})
}

func TestManyPagesLoseNothing(t *testing.T) {
	d := document(t, open(t, "peter"), "one\ftwo\fthree", set(t, "page=place-card"))
	var out bytes.Buffer
	if err := d.Write(&out, render.PNG); !errors.Is(err, render.ErrManyPages) || out.Len() > 0 {
		t.Errorf("wrote %d bytes: %v", out.Len(), err)
	}
	names, err := d.Save(filepath.Join(t.TempDir(), "note.svg"), render.SVG)
	if err != nil || len(names) != 3 || !slices.IsSorted(names) {
		t.Errorf("saved %v: %v", names, err)
	}
	if err := d.WriteZip(&out, "note.png", render.PNG); err != nil {
		t.Fatal(err)
	}
	if archive, err := zip.NewReader(bytes.NewReader(out.Bytes()), int64(out.Len())); err != nil || len(archive.File) != 3 {
		t.Errorf("the archive is wrong: %v", err)
	}
	if !bytes.Contains(file(t, d, render.PDF), []byte("/Count 3")) || bytes.Count(file(t, d, render.JSONL), []byte("\n")) != 3 {
		t.Error("PDF or JSON Lines lacks a page")
	}
}

func TestEachLineIsOneUnwrappedSample(t *testing.T) {
	lines := []string{"first", "", " " + strings.TrimSpace(prose(100)), "first"}
	options := set(t, "page=a6")
	options.EachLine = true
	d := document(t, open(t, "peter"), strings.Join(lines, "\r\n")+"\r\n", options)
	var texts []string
	for sheet, err := range d.Sheets(render.JSONL) {
		if err != nil || sheet.Height > 30 {
			t.Fatalf("a sample is wrapped: %v", err)
		}
		texts = append(texts, sheet.Ink.Text)
	}
	if !slices.Equal(texts, lines) {
		t.Errorf("got %q", texts)
	}
}

func TestFiveHundredPagesTakeNoMoreMemoryThanFive(t *testing.T) {
	d := document(t, open(t, "peter"), strings.Repeat("Thank you for the quince jelly\f", 500), set(t, "page=a6"))
	var live []uint64
	err := d.encoder(render.PDF).EncodeAll(io.Discard, func(yield func(*render.Page, error) bool) {
		count := 0
		for sheet, err := range d.Sheets(render.PDF) {
			if count++; count == 5 || count == 500 {
				var stats runtime.MemStats
				runtime.GC()
				runtime.GC() // the second empties sync.Pools
				runtime.ReadMemStats(&stats)
				live = append(live, stats.HeapAlloc)
			}
			if !yield(sheet, err) {
				return
			}
		}
	})
	if err != nil || len(live) != 2 || live[1] > live[0]+200<<10 { // keeping the pages would take 20 MB
		t.Errorf("live bytes at pages 5 and 500: %v: %v", live, err)
	}
}

// BenchmarkA4 times full A4 pages from text to file bytes: writing, layout, drawing and compression.
func BenchmarkA4(b *testing.B) {
	text := prose(50_000)
	for _, c := range []struct {
		format  render.Format
		setting string
	}{
		{render.PNG, "pen=ballpoint"}, {render.PNG, "pen=pencil"}, {render.PNG, "paper=ruled"},
		{render.PDF, "pen=ballpoint"}, {render.SVG, "pen=ballpoint"}, {render.GCode, "pen=ballpoint"},
	} {
		b.Run(c.format.String()+"/"+c.setting, func(b *testing.B) {
			d := document(b, open(b, model.DefaultName), text, set(b, "page=a4", c.setting))
			encoder := d.encoder(c.format)
			b.ResetTimer()
			for done := 0; done < b.N; {
				for sheet, err := range d.Sheets(c.format) {
					if err := errors.Join(err, encoder.Encode(io.Discard, sheet)); err != nil {
						b.Fatal(err)
					}
					if done++; done == b.N {
						break
					}
				}
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "pages/s")
		})
	}
}
