package groundtruth

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	pageXML = `<?xml version="1.0" encoding="ISO-8859-1"?>
<pc:PcGts xmlns:pc="http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15">
<pc:Page imageFilename="C:\scans\one.jpg" imageWidth="200" imageHeight="100"><pc:TextRegion>
<pc:TextLine><pc:Coords points="1,2 30,2 30,9"/>
<pc:TextEquiv index="2"><pc:Unicode>cafe</pc:Unicode></pc:TextEquiv><pc:TextEquiv index="1"><pc:Unicode>caf` + "\xe9" + `</pc:Unicode></pc:TextEquiv></pc:TextLine>
<pc:TextLine><pc:Coords points="0,0 1,1 2,0"/></pc:TextLine>
<pc:TextLine><pc:Coords><pc:Point x="1" y="12"/><pc:Point x="30" y="12"/><pc:Point x="30" y="19"/></pc:Coords>
<pc:Word><pc:TextEquiv><pc:Unicode>au</pc:Unicode></pc:TextEquiv></pc:Word><pc:Word><pc:TextEquiv><pc:Unicode>lait</pc:Unicode></pc:TextEquiv></pc:Word></pc:TextLine>
</pc:TextRegion></pc:Page></pc:PcGts>`
	altoXML = "\ufeff" + `<alto><Description><sourceImageInformation><fileName>lost.tif</fileName></sourceImageInformation></Description>
<Layout><Page WIDTH="2100" HEIGHT="2970"><TextLine HPOS="10" VPOS="20.5" WIDTH="100" HEIGHT="10">
<String CONTENT="Tom"/><SP/><String CONTENT="&amp; Jer"/><HYP CONTENT="¬"/></TextLine></Page></Layout></alto>`
	ink = `{"text": "a", "strokes": [{"x": [0, 1], "y": [0, 1]}]}`
)

// listed describes what List makes of some files.
func listed(t *testing.T, files map[string]string, paths ...string) string {
	t.Chdir(t.TempDir())
	for name, content := range files {
		if os.MkdirAll(filepath.Dir(name), 0o700) != nil || os.WriteFile(name, []byte(content), 0o600) != nil {
			t.Fatal("cannot write", name)
		}
	}
	items, rest, err := List(paths)
	if err != nil {
		return err.Error()
	}
	var parts []string
	for _, item := range items {
		part := fmt.Sprintf("%s %q %v %s", item.Path, item.Text, item.Transcribed, item.Writer)
		if item.Layout != nil {
			part += fmt.Sprint(item.Layout.Size, item.Layout.Lines)
		}
		parts = append(parts, strings.TrimSpace(part))
	}
	return filepath.ToSlash(strings.Join(append(parts, rest...), "; "))
}

func TestPicturesArePairedWithTheirTexts(t *testing.T) {
	type files = map[string]string
	for name, c := range map[string]struct {
		files files
		paths []string
		want  string
	}{
		"lines": {
			files{"d/b.bin.png": "", "d/b.gt.txt": "[1]", "d/a.JPG": "", "d/a.gt.txt": "\xff\xfeh\x00i\x00", "d/c.png": "", "d/._a.JPG": "", "d/README.md": "x"},
			[]string{"d"}, `d/a.JPG "hi" true; d/b.bin.png "[1]" true; d/c.png "" true`,
		},
		"a pattern":         {files{"a.png": "", "a.gt.txt": "hi"}, []string{"a.gt.txt", "a.png"}, `a.png "hi" true`},
		"no extension":      {files{"d/scan": "%PDF-1.4", "d/scan.txt": "hi"}, []string{"d"}, `d/scan "hi" false`},
		"ink and a drawing": {files{"d/a.jsonl": ink, "d/a.png": ""}, []string{"d"}, "d"},
		"ink and lines":     {files{"d/a.jsonl": ink, "d/b.png": "", "d/b.gt.txt": "hi"}, []string{"d"}, `d/b.png "hi" true; d/a.jsonl`},
		"a folder a writer": {files{"d/x/a.png": "", "d/x/a.gt.txt": "hi", "d/y/a.png": "", "d/y/a.gt.txt": "ho"}, []string{"d"}, `d/x/a.png "hi" true; d/y/a.png "ho" true`},
		"imagefolder": {
			files{"d/train/metadata.jsonl": `{"file_name": "2.png", "text": "null", "writer": 7}` + "\r\n\n" + `{"file_name": "1.png", "text": 12}`},
			[]string{"d"}, `d/train/1.png "12" true; d/train/2.png "null" true 7`,
		},
		"imagefolder as CSV": {files{"d/metadata.csv": "\ufefffile_name,Text\n1.png,\"a, b\"\n"}, []string{"d"}, `d/1.png "a, b" true`},
		"no text column":     {files{"d/metadata.csv": "file_name\n1.png\n"}, []string{"d"}, `d/metadata.csv: row 1 lacks "file_name" or "text"; give each row both`},
		"PAGE in its own folder": {
			files{"d/one.jpg": "", "d/page/one.xml": pageXML},
			[]string{"d"}, `d/one.jpg "" true {200 100} [{café [{1 2} {30 2} {30 9}]} {au lait [{1 12} {30 12} {30 19}]}]`,
		},
		"ALTO, renamed": {
			files{"d/a.png": "", "d/a.xml": altoXML, "d/a.txt": "Tom"},
			[]string{"d"}, `d/a.png "" true {2100 2970} [{Tom & Jer- [{10 20.5} {110 20.5} {110 30.5} {10 30.5}]}]`,
		},
		"ALTO alone": {files{"a.xml": altoXML}, []string{"a.xml"}, `a.xml: its picture "lost.tif" is missing; put it in the same folder`},
	} {
		t.Run(name, func(t *testing.T) {
			if got := listed(t, c.files, c.paths...); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func FuzzDescriptions(f *testing.F) {
	for _, seed := range []string{pageXML, altoXML, `{"file_name": "a", "text": "b"}`, "file_name,text\na,b\n"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		_, _ = parseMetadata(data, "metadata.jsonl")
		_, _ = parseMetadata(data, "metadata.csv")
		layout, _ := parseLayout(data)
		for _, line := range layout.Lines {
			if box := line.Region.Bounds(); line.Text == "" || len(line.Region) < 3 || !(box.Width()+box.Height() < 1e8) {
				t.Errorf("line %v", line)
			}
		}
	})
}
