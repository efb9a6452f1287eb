package dataset

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ductus/ductus/internal/chance"
)

const testForm = "testdata/form.toml"

// holds reports whether the middle of a pixel is inside a polygon.
func holds(polygon []int32, pixel image.Point) (inside bool) {
	x, y := float64(pixel.X)+0.5, float64(pixel.Y)+0.5
	for i := 0; i < len(polygon); i += 2 {
		next := (i + 2) % len(polygon)
		x0, y0, x1, y1 := float64(polygon[i]), float64(polygon[i+1]), float64(polygon[next]), float64(polygon[next+1])
		if (y0 < y) != (y1 < y) && x < x0+(y-y0)/(y1-y0)*(x1-x0) {
			inside = !inside
		}
	}
	return inside
}

// Each field's ink is found from the pixels alone: it is what goes when the same photograph is taken with that field's pen dry.
func TestEachFieldHoldsItsInkAndNoOtherInAPhotograph(t *testing.T) {
	// Show-through is placed by the writing, and the halo of blur and JPEG is no part of a box.
	set := open(t, Recipe{Layout: testForm, Count: 3, Height: 1000, Effects: effects(t, "photo",
		"perspective=12..30", "curl=0.5..1", "skew=-6..6", "show-through=off", "blur=off", "jpeg=off")})
	for index, sample := range collect(t, set, Shard{}, 0) {
		w := &worker{set: set}
		photograph := func(dry int) *image.Gray {
			at := w.turnOf(&set.splits[0], index)
			check(t, w.takeWriter(at))
			written, err := w.writeForm(at)
			check(t, err)
			for i := range written.Pens { // one pigment, so that every photograph draws the same random numbers
				written.Pens[i].Kind, written.Pens[i].Colour = written.Pens[0].Kind, color.NRGBA{A: 255}
				if dry >= 0 && i >= written.fields[dry].strokes[0] && i < written.fields[dry].strokes[1] {
					written.Ink.Strokes[i].Points = nil
				}
			}
			at.look.Print, at.look.Stamp = 0, 0
			shot := w.scanner.Scan(&written.Sheet, at.look, chance.New(uint64(index)))
			if dry < 0 {
				w.locator.locate(&sample.Label, written, shot, true)
			}
			return &image.Gray{Pix: slices.Clone(shot.Grey.Pix), Stride: shot.Grey.Stride, Rect: shot.Grey.Rect}
		}
		whole := photograph(-1)
		for i, field := range sample.Fields {
			if field.Text == "" && !field.Ticked || field.Kind == tableKind && index > 0 {
				continue
			}
			checkFieldInk(t, sample.Fields, i, whole, photograph(i))
		}
	}
}

func checkFieldInk(t *testing.T, fields []Field, index int, with, without *image.Gray) {
	t.Helper()
	const visible = 30 // grey levels
	field, ink := fields[index], image.Rectangle{}
	for i, level := range with.Pix {
		if int(without.Pix[i])-int(level) < visible {
			continue
		}
		pixel := image.Pt(i%with.Stride, i/with.Stride)
		ink = ink.Union(image.Rectangle{pixel, pixel.Add(image.Pt(1, 1))})
		for k, other := range fields {
			if holds(other.Polygon, pixel) != (k == index) {
				t.Fatalf("ink of %s at %v is on the wrong side of the polygon of %s, %v", field.Name, pixel, other.Name, other.Polygon)
			}
		}
	}
	box := rectangle(field.Region)
	if ink.Empty() || !ink.In(box) || field.Kind != tickKind && !box.In(ink.Inset(-5)) {
		t.Errorf("%s has its ink in %v, and the box %v", field.Name, ink, box)
	}
}

func TestFormsAreFilledConsistentlyByNewWriters(t *testing.T) {
	writers, names := map[string]bool{}, map[string]bool{}
	forms := collect(t, open(t, Recipe{Layout: testForm, Count: 20, Height: 300}), Shard{}, 0)
	for _, sample := range forms {
		fields := map[string]Field{}
		for _, field := range sample.Fields {
			fields[field.Name] = field
			var written []string
			for _, line := range sample.Lines {
				if line.Block == field.Name {
					written = append(written, line.Text)
				}
			}
			if got := strings.Join(written, " "); field.Kind != signatureKind && got != strings.Join(strings.Fields(field.Text), " ") {
				t.Errorf("%s is %q, but its lines say %q", field.Name, field.Text, got)
			}
		}
		writers[sample.Writer], names[fields["name"].Text] = true, true
		if fields["single"].Ticked == fields["married"].Ticked || fields["signature"].Text != fields["name"].Text ||
			!strings.HasPrefix(fields["iban"].Text, "DE") || !strings.Contains(fields["address"].Text, fields["place"].Text) ||
			fields["remarks"].Text == "" || fields["items.1.2"].Text == "" {
			t.Errorf("form %d says %q", sample.Index, sample.Text)
		}
	}
	if len(writers) != len(forms) || len(names) < len(forms)-1 {
		t.Errorf("%d forms have %d writers and %d names", len(forms), len(writers), len(names))
	}
}

func TestEveryFormatHasTheFields(t *testing.T) {
	set := open(t, Recipe{Layout: testForm, Count: 1, Height: 200})
	for _, format := range Formats() {
		dir := t.TempDir()
		write(t, set, Output{Dir: dir, Format: format})
		labels := map[string]string{"paddle": "labels.txt", "pagexml": "000000/000000000.xml", "ink": "labels.jsonl",
			"webdataset": "000000000.tar", "parquet": "000000000.parquet"}[format]
		if labels == "" {
			labels = "metadata.jsonl"
		}
		if text := contents(t, dir)[labels]; !strings.Contains(text, "items.5.3") || !strings.Contains(text, "ticked") {
			t.Errorf("%s has no fields in %s", format, labels)
		}
	}
}

func layoutFile(t *testing.T, layout string, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	check(t, os.WriteFile(filepath.Join(dir, "form.toml"), []byte("page = \"a6\"\n"+layout), 0o600))
	return filepath.Join(dir, "form.toml")
}

func lineField(name string, sheet, top int, source string) string {
	return fmt.Sprintf("[[field]]\nname = %q\nsheet = %d\nkind = \"line\"\nbox = [10, %d, 50, 10]\nsource = %q\n", name, sheet, top, source)
}

func TestFilesAreSourcesAndWhatDoesNotFitIsDrawnAgain(t *testing.T) {
	layout := layoutFile(t,
		lineField("who", 1, 10, "column:people.csv#Name")+lineField("where", 2, 10, "column:people.csv#City")+lineField("note", 2, 30, "file:notes.txt"),
		map[string]string{
			"people.csv": "\ufeffName;City\r\nAnn;Aachen\r\n;Celle\r\n\"Bo, Jr\";Bonn\r\n",
			"notes.txt":  "fine\n\n" + strings.Repeat("much too long ", 30),
		})
	sheets := collect(t, open(t, Recipe{Layout: layout, Count: 24, Height: 100}), Shard{}, 0)
	seen := map[string]bool{}
	for form := range slices.Chunk(sheets, 2) {
		seen[form[0].Text+"/"+form[1].Text] = true
		if form[0].Writer != form[1].Writer {
			t.Errorf("%s and %s share a form", form[0].Writer, form[1].Writer)
		}
	}
	if want := map[string]bool{"Ann/Aachen\nfine": true, "/Celle\nfine": true, "Bo, Jr/Bonn\nfine": true}; !reflect.DeepEqual(seen, want) {
		t.Errorf("the forms say %v", seen)
	}
}

func TestMistakesInSourcesAreNamedByLineAndField(t *testing.T) {
	for source, want := range map[string]string{
		"nome":                                 `line 7, field "who": no source is called "nome"`,
		"file:absent.txt":                      `line 7, field "who": cannot read`,
		"column:people.csv#Age":                "Age",
		"pattern:" + strings.Repeat("A ", 200): `field "who"`,
	} {
		set, err := Open(Recipe{Layout: layoutFile(t, lineField("who", 1, 10, source), map[string]string{"people.csv": "Name\nAnn\n"}), Count: 1, Height: 80})
		if err == nil {
			_, err = set.Sample(0)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s: got %v, want %q", source, err, want)
		}
	}
}

func TestExamplesStandWhereNoSourceDoes(t *testing.T) {
	layout := layoutFile(t, "[values]\nWho = \"Ann\"\nwhere = \"here\"\n"+lineField("who", 1, 10, "pattern:b")+lineField("where", 1, 30, ""), nil)
	if text := first(t, Recipe{Layout: layout, Height: 100}).Text; text != "b\nhere" {
		t.Errorf("the form says %q", text)
	}
}

func TestBlankFormHasEmptyLabels(t *testing.T) {
	set := open(t, Recipe{Layout: layoutFile(t, lineField("who", 1, 10, "name?100%"), nil), Count: 8, Height: 100, Ink: true,
		Effects: effects(t, "photo", "show-through=0.2", "print=1")})
	for _, format := range Formats() {
		write(t, set, Output{Dir: t.TempDir(), Format: format})
	}
	if sample := collect(t, set, Shard{}, 0)[0]; sample.Text != "" || len(sample.Lines) > 0 || rectangle(sample.Fields[0].Region).Dx() < 20 {
		t.Errorf("%+v", sample.Label)
	}
}

// BenchmarkForms stores filled A4 forms at 150 dpi on one core.
func BenchmarkForms(b *testing.B) {
	for _, preset := range []string{"none", "scan", "photo", "fax"} {
		b.Run(preset, func(b *testing.B) {
			set := open(b, Recipe{Layout: "../../examples/layouts/claim-form.toml", Count: b.N, Effects: effects(b, preset)})
			b.ResetTimer()
			write(b, set, Output{Dir: b.TempDir(), Jobs: 1})
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "forms/s")
		})
	}
}
