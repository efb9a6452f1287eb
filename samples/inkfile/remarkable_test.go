package inkfile

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/ductus/ductus/samples"
)

// The tablet's numbers for some tools.
const fineliner, eraser, areaEraser, highlighter = 17, 6, 8, 18

func pack(values ...any) (packed []byte) {
	for _, value := range values {
		packed, _ = binary.Append(packed, binary.LittleEndian, value)
	}
	return packed
}

func rmHeader(version int) []byte {
	return fmt.Appendf(nil, "reMarkable .lines file, version=%-11d", version)
}

func rmTag(number, kind uint64, value ...any) []byte {
	return append(binary.AppendUvarint(nil, number<<4|kind), pack(value...)...)
}

func rmID(number uint64, count byte) []byte { return rmTag(number, 0xf, byte(0), count) }

func rmNested(number uint64, parts ...[]byte) []byte {
	return rmTag(number, 0xc, uint32(len(slices.Concat(parts...))), slices.Concat(parts...))
}

func rmBlock(kind byte, parts ...[]byte) []byte {
	return pack(uint32(len(slices.Concat(parts...))), []byte{0, 2, 2, kind}, slices.Concat(parts...))
}

func rmChild(parent, child byte) []byte {
	return rmBlock(4, rmID(1, parent), rmNested(6, []byte{2}, rmID(2, child)))
}

// rmLine takes x and y in turn, in inches, and is a fifth of an inch wide.
func rmLine(parent byte, tool uint32, inches ...float32) []byte {
	var points []byte
	for xy := range slices.Chunk(inches, 2) {
		points = append(points, pack(226*xy[0], 226*xy[1], uint16(0), uint16(180), byte(0), byte(51))...)
	}
	return rmBlock(5, rmID(1, parent), rmNested(6, []byte{3}, rmTag(1, 4, tool), rmTag(2, 4, uint32(0)), rmNested(5, points)))
}

func rmScene(blocks ...[]byte) []byte {
	return slices.Concat(rmHeader(6), rmChild(1, 11), slices.Concat(blocks...))
}

func rmOldPage(version int) []byte {
	extra := make([]byte, 2*(version-3))
	return pack(rmHeader(version), uint32(1), uint32(1), uint32(fineliner), make([]byte, 12), extra, uint32(1), []float32{226, 1646, 0, 0, 2, 0.5})
}

func rmNotebook(list string, pages map[string][]byte) []byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	w, _ := archive.Create("doc.content")
	_, _ = io.WriteString(w, list)
	for name, page := range pages {
		w, _ = archive.Create("doc/" + name + ".rm")
		_, _ = w.Write(page)
	}
	_ = archive.Close()
	return packed.Bytes()
}

type remarkableExample struct {
	name string
	file []byte
	want string
}

func remarkableExamples() []remarkableExample {
	dot := func(x float32) []byte { return rmLine(11, fineliner, x, 0) }
	hidden := rmBlock(2, rmID(1, 12), rmNested(3, rmID(1, 1), rmTag(2, 1, byte(0))))
	anchored := rmBlock(2, rmID(1, 12), rmNested(7, rmID(2, 21)), rmNested(10, rmTag(2, 4, float32(226))))
	typed := rmBlock(7, rmNested(2, rmNested(1, rmNested(1, []byte{1}, rmNested(0, rmID(2, 20), rmNested(6, []byte("\x02\x01a\n")))))),
		rmNested(3, pack(0.0, 244.0)))
	return []remarkableExample{
		{"pen", rmScene(rmLine(11, fineliner, 0, 0, 1, 2)), `"" [{0 0} {25.4 50.8}] p[0.2 0.2]`},
		{"highlighted, deleted, unknown", rmScene(dot(1), rmLine(11, highlighter, 1, 0), rmBlock(5, rmID(1, 11)), rmBlock(99, []byte("new"))), `"" [{25.4 0}] p[0.2]`},
		{"erased", rmScene(dot(1), dot(2), dot(3), rmLine(11, eraser, 1, -1, 1, 1), rmLine(11, areaEraser, 2.5, -1, 4, 0, 2.5, 1), dot(1)),
			`"" [{50.8 0}] p[0.2] [{25.4 0}] p[0.2]`},
		{"hidden and deleted layers", rmScene(dot(1), hidden, rmChild(1, 12), rmLine(12, fineliner, 2, 2), rmLine(13, fineliner, 3, 3)), `"" [{25.4 0}] p[0.2]`},
		{"anchored to text", rmScene(typed, anchored, rmChild(11, 12), rmChild(12, 11), rmLine(12, fineliner, 0, 0)), `"" [{25.4 25.4}] p[0.2]`},
		{"version 3", rmOldPage(3), `"" [{25.4 184.993}] p[0.5]`},
		{"landscape", rmNotebook(`{"orientation": "landscape", "pages": ["a"]}`, map[string][]byte{"a": rmOldPage(5)}), `"" [{25.4 25.4}] p[0.5]`},
		{"notebook", rmNotebook(`{"cPages": {"pages": [{"id": "a", "idx": {"value": "bb"}}, {"id": "blank"}, {"id": "b", "idx": {"value": "ba"}},
			{"id": "c", "deleted": {"value": 1}}]}}`, map[string][]byte{"a": rmScene(dot(1)), "b": rmScene(dot(2)), "c": rmScene(dot(3))}),
			`"" [{50.8 0}] p[0.2]; "" [{25.4 0}] p[0.2]`},
		{"cut short", rmScene(dot(1), dot(2)[:20]), "f: the reMarkable page is damaged or cut short; export it again"},
		{"later version", rmHeader(7), `f: a reMarkable page of version "7", and only 3, 5 and 6 are known; export it as SVG`},
	}
}

func TestRemarkable(t *testing.T) {
	for _, e := range remarkableExamples() {
		if got := summary(Decode(e.file, "f")); got != e.want {
			t.Errorf("%s:\n got %s\nwant %s", e.name, got, e.want)
		}
	}
	if got := summary(Decode(rmScene(rmLine(11, fineliner, float32(math.NaN()), 0)), "f")); !strings.Contains(got, "give x and y between") {
		t.Error(got)
	}
}

func TestEraserCutsAStroke(t *testing.T) {
	var page canvas
	page.draw(samples.Stroke{Points: pathOf([]float64{0, 1, 2, 3, 4, 5, 6, 7}, make([]float64, 8))})
	for x, width := range map[float64]float64{2: 2.5, 6: 0.5} {
		if err := page.rub(samples.Path{{X: x, Y: -9}, {X: x, Y: 9}}, width); err != nil {
			t.Fatal(err)
		}
	}
	if got := summary([]samples.Ink{{Strokes: page.visible()}}, nil); got != `"" [{0 0}] [{4 0} {5 0} {6 0} {7 0}]` {
		t.Error(got)
	}
}

func FuzzRemarkable(f *testing.F) {
	for _, e := range remarkableExamples() {
		f.Add(e.file)
	}
	fuzz(f, "remarkable")
}
