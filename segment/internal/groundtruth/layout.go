package groundtruth

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/ianaindex"

	"github.com/ductus/ductus/internal/textfile"
	"github.com/ductus/ductus/samples"
)

// Layout is what a PAGE or ALTO file says of a picture.
type Layout struct {
	Picture string        // its file's name, as given
	Size    samples.Point // of the whole picture, in the unit of the regions; zero if not given
	Lines   []Line        // those that have a text
}

// Line is a transcribed line.
type Line struct {
	Text   string
	Region samples.Path // a polygon
}

func newDecoder(data []byte) *xml.Decoder {
	marked := bytes.HasPrefix(data, []byte{0xff, 0xfe}) || bytes.HasPrefix(data, []byte{0xfe, 0xff}) || bytes.HasPrefix(data, []byte("\ufeff"))
	var text io.Reader = bytes.NewReader(data)
	if marked {
		text = textfile.NewReader(text)
	}
	decoder := xml.NewDecoder(text)
	decoder.CharsetReader = func(name string, input io.Reader) (io.Reader, error) {
		encoding, err := ianaindex.IANA.Encoding(name)
		if marked || err != nil || encoding == nil || strings.HasPrefix(strings.ToLower(name), "utf") {
			return input, nil
		}
		return encoding.NewDecoder().Reader(input), nil
	}
	return decoder
}

// isLayout reports whether a file starts as PAGE or ALTO does.
func isLayout(head []byte) bool {
	for decoder := newDecoder(head); ; {
		token, err := decoder.Token()
		if err != nil {
			return false
		}
		if root, ok := token.(xml.StartElement); ok {
			return root.Name.Local == "PcGts" || root.Name.Local == "alto"
		}
	}
}

// textLine has the fields of both formats' TextLine.
type textLine struct {
	// PAGE
	Coords struct {
		Points string `xml:"points,attr"`
		Old    []struct {
			X string `xml:"x,attr"`
			Y string `xml:"y,attr"`
		} `xml:"Point"`
	}
	Readings []reading `xml:"TextEquiv"`
	Words    []struct {
		Readings []reading `xml:"TextEquiv"`
	} `xml:"Word"`

	// ALTO
	Left    string `xml:"HPOS,attr"`
	Top     string `xml:"VPOS,attr"`
	Width   string `xml:"WIDTH,attr"`
	Height  string `xml:"HEIGHT,attr"`
	Polygon struct {
		Points string `xml:"POINTS,attr"`
	} `xml:"Shape>Polygon"`
	Strings []altoText `xml:"String"`
	Hyphen  *altoText  `xml:"HYP"`
}

type reading struct {
	Index string `xml:"index,attr"`
	Text  string `xml:"Unicode"`
}

type altoText struct {
	Content string `xml:"CONTENT,attr"`
}

// parseLayout reads PAGE of any version, or ALTO.
func parseLayout(data []byte) (layout Layout, err error) {
	for decoder := newDecoder(data); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return layout, nil
		}
		if element, ok := token.(xml.StartElement); ok {
			err = layout.read(decoder, element)
		}
		if err != nil {
			return Layout{}, fmt.Errorf("the file is damaged (%w); export it again", err)
		}
	}
}

func (l *Layout) read(decoder *xml.Decoder, element xml.StartElement) error {
	switch element.Name.Local {
	case "fileName":
		return decoder.DecodeElement(&l.Picture, &element)
	case "Page":
		for _, attribute := range element.Attr {
			switch attribute.Name.Local {
			case "imageFilename":
				l.Picture = attribute.Value
			case "imageWidth", "WIDTH":
				l.Size.X = numberOf(attribute.Value)
			case "imageHeight", "HEIGHT":
				l.Size.Y = numberOf(attribute.Value)
			}
		}
	case "TextLine":
		var line textLine
		if err := decoder.DecodeElement(&line, &element); err != nil {
			return err
		}
		if text := strings.Join(strings.Fields(line.text()), " "); text != "" {
			l.Lines = append(l.Lines, Line{text, line.region()})
		}
	}
	return nil
}

func (l textLine) text() string {
	if text := firstReading(l.Readings); text != "" {
		return text
	}
	var words []string
	for _, word := range l.Words {
		words = append(words, firstReading(word.Readings))
	}
	for _, word := range l.Strings {
		words = append(words, word.Content)
	}
	if l.Hyphen != nil {
		return strings.Join(words, " ") + "-"
	}
	return strings.Join(words, " ")
}

// firstReading returns the text with the lowest index, which PAGE makes the main one.
func firstReading(readings []reading) (text string) {
	lowest := math.Inf(1)
	for _, r := range readings {
		if index := numberOf(r.Index); index < lowest {
			text, lowest = r.Text, index
		}
	}
	return text
}

func (l textLine) region() (polygon samples.Path) {
	numbers := strings.Fields(strings.NewReplacer(",", " ", "(", " ", ")", " ").Replace(l.Coords.Points + " " + l.Polygon.Points))
	for _, point := range l.Coords.Old {
		numbers = append(numbers, point.X, point.Y)
	}
	for i := 0; i+1 < len(numbers); i += 2 {
		polygon = append(polygon, samples.Point{X: numberOf(numbers[i]), Y: numberOf(numbers[i+1])})
	}
	if len(polygon) >= 3 {
		return polygon
	}
	left, top := numberOf(l.Left), numberOf(l.Top)
	right, bottom := left+numberOf(l.Width), top+numberOf(l.Height)
	return samples.Path{{X: left, Y: top}, {X: right, Y: top}, {X: right, Y: bottom}, {X: left, Y: bottom}}
}

// numberOf returns 0 for anything but a number of a picture's size.
func numberOf(text string) float64 {
	number, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || !(math.Abs(number) < 1e7) {
		return 0
	}
	return number
}
