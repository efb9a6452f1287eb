package inkfile

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ductus/ductus/samples"
)

// Each of these is easily taken for something that it is not.
func TestFilesThatInviteMisreading(t *testing.T) {
	for name, want := range map[string]string{
		"csv-iso-time.csv":                       `"" [{0 0} {1 1}] t[1.7041e+12 1.7041e+12]`,
		"csv-pencilkit-force.csv":                `"" [{0 0} {1 1} {2 2}] t[0 4 8] p[0.096 0.24 0.384]`,
		"csv-pencilkit-force-high.csv":           `"" [{0 0} {1 1} {2 2}] t[0 4 8] p[0.096 0.24 0.552]`,
		"iam-percent-separator":                  `"second line" [{1 2} {3 4}] t[0 10]; "third line" [{1 2} {3 4}] t[0 10]`,
		"inkml-canvas-transform.inkml":           `"" [{0 100} {10 70}]`,
		"inkml-continuation.inkml":               `"" [{100 100} {110 100} {120 100} {130 100}]`,
		"inkml-default-context.inkml":            `"" [{1 2} {3 4}] t[0 10] [{5 6} {7 8}]`,
		"inkml-highlighter-over-pen.inkml":       `"" [{1 0} {1 5}]`,
		"inkml-intermittent-pressure.inkml":      `"" [{0 0} {1 1} {2 2} {3 3}] p[0 0.5 0.5 0.8]`,
		"inkml-mathwriting.inkml":                `"\\frac{a}{b}" [{1.5 2} {3 4}] t[0 16]`,
		"inkml-negative-hex.inkml":               `"" [{0 0} {10 -15}]`,
		"inkml-pressure-no-max.inkml":            `"" [{0 0} {5 5}] p[0.2442 0.2442] [{9 0} {9 5}] p[0.2442 0.26862] [{20 0} {20 5}] p[0.2442 0.512821] [{30 0} {30 1}] p[0.0002442 0.0002442]`,
		"inkml-tilt-otx.inkml":                   `"" [{0 0} {1 1}] az[16.9831 19.4814] alt[58.8816 57.4886]`,
		"inkml-time-seconds-no-units.inkml":      `"" [{0 0} {1 1} {2 2}] t[0 10 20]`,
		"inkml-timestamp-ref-offset.inkml":       `"" [{1 0} {1 1}] [{2 0} {2 1}]`,
		"inkml-timestring-zone.inkml":            `"" [{1 0} {1 1}] [{2 0} {2 1}]`,
		"inkml-tip-switch-hover.inkml":           `"" [{0 0} {0 10}] [{20 0} {20 10}]`,
		"inkml-vnondb-truth.inkml":               `"li" by w1 [{10 0} {10 20} {10 40}] [{25 20} {25 30} {25 40}] [{25 10}]`,
		"inkml-wildcard-second-difference.inkml": `"" [{10 20} {12 23} {15 25} {19 26}]`,
		"svg-css-transform.svg":                  `"" [{60 10} {70 50}]`,
		"svg-illustrator-entities.svg":           `"" [{10 10} {20 50}]`,
		"svg-nested-viewbox.svg":                 `"" [{0 0} {10 20}] [{0 50} {10 70}]`,
		"svg-white-and-invisible.svg":            `"" [{10 10} {20 50}]`,
		"svg-class-filled-outline.svg":           "testdata/svg-class-filled-outline.svg: " + errOutlines.Error(),
		"svg-filled-and-stroked-outline.svg":     "testdata/svg-filled-and-stroked-outline.svg: " + errOutlines.Error(),
		"unipen-pressure-per-stroke.dat":         `"" [{0 0} {5 -5}] p[0.2442 0.2442] [{9 0} {9 -5}] p[0.2442 0.26862] [{20 0} {20 -5}] p[0.2442 0.512821]`,
		"xopp-pressures-attr.xml":                `"" [{0 0} {0.352778 0.352778} {0.705556 0.705556}] p[0.2 0.5 0.8]`,
		"xopp-pressure-multiplier.xml": `"" [{0 0} {0.352778 0.352778} {0.705556 0.705556} {1.05833 1.05833} {1.41111 1.41111}] ` +
			`p[0.15 0.3 0.45 0.6 0.6]`,
	} {
		if got := summary(ReadAll([]string{"testdata/" + name})); got != want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, want)
		}
	}
}

func TestDatesKeepTheirMilliseconds(t *testing.T) {
	inks, err := Decode([]byte("x;y;time\n0;0;2024-01-01 10:00:00,995+01:00\n1;1;2024-01-01T09:00:01.005Z\n"), "f")
	if err != nil || inks[0].Strokes[0].T[1]-inks[0].Strokes[0].T[0] != 10 {
		t.Error(inks, err)
	}
}

func TestRingsAreStrokes(t *testing.T) {
	inks, err := Read("testdata/svg-ellipse-circle.svg")
	if err != nil || len(inks[0].Strokes) != 3 {
		t.Fatal(inks, err)
	}
	for i, want := range []samples.Box{
		{Min: samples.Point{X: 12, Y: 20}, Max: samples.Point{X: 28, Y: 40}}, {Min: samples.Point{X: 40, Y: 20}, Max: samples.Point{X: 60, Y: 40}},
	} {
		if got := inks[0].Strokes[i+1].Points.Bounds(); got.Min.Distance(want.Min)+got.Max.Distance(want.Max) > 1e-6 {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestOtherTablesAreNotSVC(t *testing.T) {
	files, _ := filepath.Glob("testdata/svc-*")
	for _, file := range files {
		if _, err := Read(file); !errors.Is(err, ErrColumns) {
			t.Errorf("%s: %v", file, err)
		}
	}
	for _, table := range []string{
		"1,2\n3,4\n",
		"0 5 9 1\n10 6 8 1\n20 7 7 1\n",                        // t x y down
		"1 2 0 0.5\n3 4 10 0.6\n",                              // x y t p
		"1 2 0 1\n3 4 10 2\n5 6 20 3\n",                        // x y t stroke
		"1 2 0 1 300 1200 500\n3 4 10 1 300 1200 500\n",        // pressure before the angles
		strings.Repeat("1 2 0 0\n", 20) + "3 4 9 1\n3 4 9 0\n", // x y t up
	} {
		if _, err := Decode([]byte(table), "f"); !errors.Is(err, ErrColumns) {
			t.Errorf("%q: %v", table, err)
		}
	}
}

func TestOptions(t *testing.T) {
	for _, c := range []struct {
		options    Options
		file, want string
	}{
		{Options{Columns: "x y t p"}, "2\n1 2 0 1023\n3 4 5 1023\n", `"" [{1 2} {3 4}] t[0 5] p[1 1]`},
		{Options{Columns: "x y t p"}, "3\n1 2 0 1023\n3 4 5 1023\n", "cut short"},
		{Options{Columns: "t,x,y,p,penup,azimuth,altitude", YAxis: "up", FullPressure: 400}, "0.00\t1.5\t2\t300\t0\t120\t50\n0.01\t2\t3\t100\t0\t120\t50\n",
			`"" [{1.5 -2} {2 -3}] t[0 10] p[0.75 0.25] az[120 120] alt[50 50]`},
		{Options{Columns: "- y x"}, "Title\nNr;Hoch;Rechts\n1;2,5;3\n", `"" [{3 2.5}]`},
		{Options{Columns: "x y t"}, "n/a,2,3\n1,2,4\n", `line 1: x is "n/a"`},
		{Options{Columns: "x y"}, "1 2 3\n", "has 3 columns, but 2 are named"},
		{Options{Columns: "x y presure"}, "1 2 3\n", `"presure" is unknown`},
		{Options{YAxis: "down", TimeUnit: "us"}, "1 2 0 0\n3 4 500 1\n", `"" [{1 2} {3 4}] t[0 0.5]`},
		{Options{YAxis: "up", TimeUnit: "s"}, `{"strokes": [{"x": [1], "y": [2], "t": [3]}]}`, `"" [{1 -2}] t[3000]`},
		{Options{YAxis: "down"}, ".COORD X Y\n.PEN_DOWN\n1 2\n", `"" [{1 2}]`},
		{Options{TimeUnit: "s", AngleUnit: "decideg"}, "x,y,t (ms),az,alt\n1,2,3,90,45\n", `"" [{1 2}] t[3] az[9] alt[4.5]`},
		{Options{FullPressure: 255}, "x,y,p\n1,2,900\n", "give pressure from 0 to 1"},
		{Options{YAxis: "left"}, "x,y\n1,2\n", "give up or down"},
	} {
		if got := summary(c.options.Decode([]byte(c.file), "f")); !strings.Contains(got, c.want) {
			t.Errorf("%+v:\n got %s\nwant %s", c.options, got, c.want)
		}
	}
}
