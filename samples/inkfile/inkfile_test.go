package inkfile

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/inktest"
)

const xournalPage = `<xournal><page><layer><stroke tool="pen" width="2 1 0.5">0 0 72 0 72 72</stroke>
<stroke tool="eraser" width="8">1 1 2 2</stroke><stroke tool="highlighter" width="8">1 1 2 2</stroke></layer></page><page/></xournal>`

// examples are files and the summary of what they hold.
var examples = []struct{ format, file, want string }{
	{"svc", "3\n1 2 100 0\n3 4 110 1\n5 6 300 0\n", `"" [{1 -2} {3 -4}] t[100 110] [{5 -6}] t[300]`},
	{"svc", "1 2 0.00 1 900 450 1023\n3 4 0.01 0 900 450 0\n3 4 0.02 0 900 450 0\n3 4 0.03 0 900 450 0\n3 4 0.04 0 900 450 0\n5 6 0.05 1 900 450 0\n",
		`"" [{1 -2}] t[0] p[1] az[90] alt[45] [{5 -6}] t[50] p[0] az[90] alt[45]`},
	{"inkml", `<ink><annotation type="truth"> é </annotation><trace>10 20,'1'2,"1"-1,0-1,!#A!*</trace><trace type="penUp">0 0</trace></ink>`,
		`"é" [{10 20} {11 22} {13 23} {15 23} {10 23}]`},
	{"inkml", `<i:ink xmlns:i="x"><i:definitions><i:context xml:id="c"><i:inkSource><i:traceFormat><i:channel name="Y" orientation="-ve"/>
<i:channel name="X"/><i:channel name="F" max="200"/></i:traceFormat><i:channelProperty channel="X" name="resolution" value="100" units="1/cm"/>
</i:inkSource></i:context></i:definitions><i:trace contextRef="#c" timeOffset="50" duration="8">1 20 50,2 30 100</i:trace></i:ink>`,
		`"" [{2 -1} {3 -2}] t[50 58] p[0.25 0.5]`},
	{"inkml", `<ink><trace id="0">1 1,2 2,3 3</trace><trace id="1">4 4</trace><traceGroup><traceGroup><annotation type="truth">a</annotation>
<traceView traceDataRef="0" from="2"/></traceGroup></traceGroup></ink>`, `"a" [{2 2} {3 3}]; "" [{4 4}]`},
	{"unipen", ".COORD Y X\n.X_POINTS_PER_MM 10\n.Y_POINTS_PER_MM 20\n.POINTS_PER_SECOND 100\n.WRITER_ID w\n.SEGMENT CHARACTER 0 OK \"a\"\n" +
		".SEGMENT WORD 0:1-2 OK \"a\\\"\"\n.PEN_DOWN\n0 0\n20 10\n.PEN_UP\n.PEN_UP\n9 9\n.PEN_DOWN\n40 30\n", `"a\"" by w [{1 -1}] t[10] [{3 -2}] t[30]`},
	{"iam", `<WhiteboardCaptureSession><Form writerID="7"/><TextLine text="a"/><TextLine text="b"/><Stroke><Point x="1" y="2" time="1.5"/></Stroke></WhiteboardCaptureSession>`,
		`"a\nb" by 7 [{1 2}] t[1500]`},
	{"xournal", xournalPage, `"" [{0 0} {25.4 0} {25.4 25.4}] p[0.5 0.25 0.25]`},
	{"json", `[{"points":[{"x":1,"y":2,"time":5,"pressure":0.5}]},{"compositeOperation":"destination-out","points":[{"x":1,"y":2}]}]`, `"" [{1 2}] t[5]`},
	{"json", `[[{"x":1,"y":2,"time":5}]]`, `"" [{1 2}] t[5]`},
	{"json", "{\n\"text\": \"a\",\n\"strokes\": [{\"x\": [1], \"y\": [2]}]\n}", `"a" [{1 2}]`},
	{"svg", `<svg width="20mm" height="20mm" viewBox="0 0 10 10"><path d="M0 0H10V10z" fill="#fff"/><defs><path stroke="red" d="M0 0 1 1"/></defs>
<g style="stroke:#000" transform="translate(1) scale(2)"><path d="m1 1 1-.5h1"/><line x1="3" y1=".5" x2="4"/><circle cx="1" r="1"/></g></svg>`,
		`"" [{6 4} {10 2} {14 2} {18 0}] [{6 0}]`},
	{"csv", "My pen\n\nStroke;X (mm);Y (mm);Time (s);Pressure;tilt_x\n1;1,5;2;0,5;1023;9\n;;\n2;3;4;0,75;0;9\n", `"" [{1.5 2}] t[500] p[1] [{3 4}] t[750] p[0]`},
	{"csv", "x\ty\tpen_down\tlabel\n1\t1\t1\ta\n2\t2\t0\ta\n3\t3\t1\ta\n4\t4\t1\tb\n", `"a" [{1 1}] [{3 3}]; "b" [{4 4}]`},
	{"csv", "sample,x,y,pressure (%),tiltX,tiltY\n1,1,1,80,0,45\n2,2,2,1,-45,0\n", `"" [{1 1}] p[0.8] az[90] alt[45]; "" [{2 2}] p[0.01] az[180] alt[45]`},
	{"csv", "sample,x,y,t,p\n1,1,1,0.00,2047\n1,2,2,0.01,2047\n2,3,3,5,1\n", `"" [{1 1} {2 2}] t[0 10] p[1 1]; "" [{3 3}] t[5000] p[0.00048852]`},
	{"csv", "x,y,Pressure (0-255)\n1,1,51\n", `"" [{1 1}] p[0.2]`},
	{"xournal", `<xournal><page><stroke width="1">0 0</stroke><stroke width="1">72 0</stroke><stroke tool="eraser" width="8">1 1</stroke></page></xournal>`, `"" [{25.4 0}]`},
	{"inkml", `<ink><trace id="a" continuation="begin">0 0,'1'1</trace><trace>9 9</trace><trace continuation="end" priorRef="#a">"1"0</trace></ink>`,
		`"" [{0 0} {1 1} {3 2}] [{9 9}]`},
	{"inkml", `<ink><traceFormat><channel name="X"/><channel name="Y"/><channel name="T"/></traceFormat><context><timestamp time="1e12"/></context>
<trace>0 0 0,1 1 9</trace><context><timestamp time="1000000000500"/></context><trace timeOffset="20">2 2 0</trace></ink>`, `"" [{0 0} {1 1}] t[0 9] [{2 2}] t[520]`},
	{"svg", `<svg viewBox="0 0 100 100"><style>/* } */ path{fill:none} g > .a{stroke:red} #b{display:none} @media print{path{display:none}}</style>
<symbol id="s" viewBox="0 0 1 1"><g><path class="x a" d="M0 0 1 1"/></g></symbol><use href="#s" x="5" width="20" height="10"/>
<path id="b" stroke="red" d="M0 0 9 9"/><path stroke="#0000" d="M0 0 9 9"/><path stroke="#ff0" opacity=".3" stroke-width="50" d="M0 0 9 9"/>
<path stroke="red" style="transform:rotate(.5turn);transform-origin:center" d="M1 2z"/></svg>`, `"" [{10 0} {20 10}] [{99 98}]`},
	{"svg", `<svg><rect width="9" height="9" fill="#123"/><g fill="none" stroke="white"><path d="M1 1 2 2"/><path d="M5 5 6 6"/>
<path stroke="#112233" stroke-width="4" d="M5 5 6 6"/><rect width="9" height="9"/></g></svg>`, `"" [{1 1} {2 2}]`},
	{"csv", "x,y,t\n1,1,0\n2,2,10\n3,3,500\n", `"" [{1 1} {2 2}] t[0 10] [{3 3}] t[500]`},
}

func summary(inks []samples.Ink, err error) string {
	if err != nil {
		return err.Error()
	}
	var parts []string
	for _, ink := range inks {
		part := fmt.Sprintf("%q", ink.Text)
		if ink.Writer != "" {
			part += " by " + ink.Writer
		}
		for _, s := range ink.Strokes {
			part += fmt.Sprintf(" %.6g", s.Points)
			for k, values := range optionalValues(&s) {
				if values != nil {
					part += fmt.Sprintf(" %s%.6g", []string{"t", "p", "az", "alt"}[k], values)
				}
			}
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, "; ")
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return packed.String()
}

func zipped(text string) string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	w, _ := archive.Create("content.xml")
	_, _ = io.WriteString(w, text)
	_ = archive.Close()
	return packed.String()
}

func TestFormatsAsPeopleSaveThem(t *testing.T) {
	for _, e := range examples {
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(e.file)
		for i, file := range []string{e.file, "\ufeff" + strings.ReplaceAll(e.file, "\n", "\r\n"), wide, gzipped(e.file), zipped(e.file)} {
			if got := summary(Decode([]byte(file), "f")); got != e.want {
				t.Errorf("%s, variant %d:\n got %s\nwant %s", e.format, i, got, e.want)
			}
		}
	}
}

func TestCurvesPassThroughTheirMiddles(t *testing.T) {
	for data, want := range map[string]samples.Point{
		"M0 0C0 4 4 4 4 0": {X: 2, Y: 3}, "M0 0q2 4 4 0": {X: 2, Y: 2}, "M0 0a2 2 0 014 0": {X: 2, Y: -2}, "M0 0A1 2 0 0 0 4 0": {X: 2, Y: 4},
	} {
		paths, err := flattenPath([]byte(data), new(samples.Tally))
		if err != nil || paths[0][len(paths[0])/2].Distance(want) > 1e-9 {
			t.Errorf("%s: got %v, %v", data, paths, err)
		}
	}
}

func TestBadFilesNameTheirCause(t *testing.T) {
	for file, want := range map[string]string{
		"":                                "no samples",
		"Dear Zoe":                        "not a known ink format",
		"9\n1 2 3 0\n":                    "cut short",
		"1 2 3 0\n1e300 2 4 1\n":          "give x and y between",
		"<ink><trace>1 2":                 "damaged",
		"<ink><trace>1 NaN</trace></ink>": `"NaN" is not a number`,
		strings.Repeat("<g>", 200):        "nested more than",
		`[{"points":[{"x":null,"y":1}]}]`: "point 1 has no x or y",
		"x,y\n1,2\n3,oops\n":              `line 3: y is "oops"`,
		"x,y\n\"1,234\",2\n":              "decimals or thousands",
		"x,y,text\n1,2,\"a\n3,4,b\n":      "double the quotes",
		"x,y\n" + strings.Repeat("\"\n\",,,,", 1<<18):                           "longer than 1 MB",
		"x,y,text\n1,2,caf\xe9\n":                                               "not UTF-8",
		".INCLUDE a.dat\n.SEGMENT W 0-3\n":                                      `"a.dat", which was not found`,
		`<svg><path d="M0 0` + strings.Repeat("c1 1 2 1 3 0", 9) + `z"/></svg>`: "filled outlines",
		`<ink><traceGroup id="a"><annotation type="truth">a</annotation><traceView traceDataRef="a"/></traceGroup></ink>`: "nested more than",
		strings.Repeat(gzipped(strings.Repeat(" ", 1<<20)), 129):                                                          "larger than 128 MB",
	} {
		if got := summary(Decode([]byte(file), "f")); !strings.Contains(got, want) {
			t.Errorf("%.40q: got %s, want %s", file, got, want)
		}
	}
}

func TestRoundTrips(t *testing.T) {
	inkML := func(w io.Writer, inks ...samples.Ink) error { return WriteInkML(w, Millimetres, inks...) }
	inktest.Check(t, func(t *rapid.T) {
		inks := rapid.SliceOfN(inktest.Ink(), 1, 3).Draw(t, "inks")
		for _, write := range []func(io.Writer, ...samples.Ink) error{WriteCSV, inkML} {
			var file bytes.Buffer
			if err := write(&file, inks...); err != nil {
				t.Fatal(err)
			}
			back, err := Decode(file.Bytes(), "")
			for i := range back {
				back[i].Source = ""
			}
			if err != nil || !reflect.DeepEqual(back, inks) {
				t.Fatalf("%s came back as %+v, %v", &file, back, err)
			}
		}
	})
}

func TestFolder(t *testing.T) {
	folder := t.TempDir()
	save := func(name, text string) string {
		path := filepath.Join(folder, name)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	const line = "<?xml version='1.0' encoding='ISO-8859-1'?><WhiteboardCaptureSession><Form writerID='\xe9'/><Stroke><Point x='1' y='2'/></Stroke></WhiteboardCaptureSession>"
	path := save("a-02.xml", line)
	save("a.txt", "CSR:\n\none\ntwo\n")
	save("B.TXT", "1\n3 4 5 0\n")
	for _, name := range []string{"Thumbs.db", "README", "notes.md", ".DS_Store", "preview.png"} {
		save(name, "\x00")
	}
	if got, want := summary(ReadAll([]string{folder})), `"" [{3 -4}] t[5]; "two" by é [{1 2}]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if inks, err := Decode([]byte(line), path); err != nil || inks[0].Text != "" {
		t.Errorf("Decode opened a file: %v, %v", inks, err)
	}
	save("c.txt", strings.Repeat("100 200 300\n", 20))
	if _, err := ReadAll([]string{folder}); err == nil {
		t.Error("damaged ink was passed over")
	}
}

// fuzz checks that whatever is read can be written.
func fuzz(f *testing.F, format string) {
	for _, e := range examples {
		if e.format == format {
			f.Add([]byte(e.file))
		}
	}
	files, _ := filepath.Glob("testdata/" + format + "-*.*")
	for _, file := range files {
		data, _ := os.ReadFile(file)
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		inks, err := Decode(data, "f")
		if err != nil {
			return
		}
		if err := samples.WriteJSONL(io.Discard, inks...); err != nil {
			t.Fatal(err)
		}
	})
}

func FuzzNamedColumns(f *testing.F) {
	f.Add("x y - t p", "2\n1 2 3 4 5\n6 7 8 9 0\n")
	f.Fuzz(func(t *testing.T, columns, table string) {
		if inks, err := (Options{Columns: columns}).Decode([]byte(table), "f"); err == nil && samples.WriteJSONL(io.Discard, inks...) != nil {
			t.Fatal("cannot write what was read")
		}
	})
}

func FuzzSVC(f *testing.F)     { fuzz(f, "svc") }
func FuzzInkML(f *testing.F)   { fuzz(f, "inkml") }
func FuzzUNIPEN(f *testing.F)  { fuzz(f, "unipen") }
func FuzzIAM(f *testing.F)     { fuzz(f, "iam") }
func FuzzXournal(f *testing.F) { fuzz(f, "xournal") }
func FuzzJSON(f *testing.F)    { fuzz(f, "json") }
func FuzzSVG(f *testing.F)     { fuzz(f, "svg") }
func FuzzCSV(f *testing.F)     { fuzz(f, "csv") }
