package dataset

import (
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
)

var pageXML = &sidecar{".xml", func(sample *Sample) ([]byte, error) {
	const epoch = "1970-01-01T00:00:00Z" // the schema wants dates, and the bytes must repeat
	document := pageDocument{Creator: "Ductus", Created: epoch, LastChange: epoch, Comments: "Synthetic handwriting by " + sample.Writer}
	document.Page.Image = stem(int(sample.Index)) + ".png"
	document.Page.Width = sample.Width
	document.Page.Height = sample.Height
	document.Page.Region = textRegion(&sample.Label)
	data, err := xml.Marshal(document)
	return slices.Concat([]byte(xml.Header), data, []byte("\n")), err
}}

type pageDocument struct {
	XMLName    xml.Name `xml:"http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15 PcGts"`
	Creator    string   `xml:"Metadata>Creator"`
	Created    string   `xml:"Metadata>Created"`
	LastChange string   `xml:"Metadata>LastChange"`
	Comments   string   `xml:"Metadata>Comments"`
	Page       struct {
		Image  string      `xml:"imageFilename,attr"`
		Width  int32       `xml:"imageWidth,attr"`
		Height int32       `xml:"imageHeight,attr"`
		Region pageElement `xml:"TextRegion"`
	}
}

// pageElement is a region, line, word or glyph. The schema fixes the order of the fields.
type pageElement struct {
	ID       string `xml:"id,attr"`
	Coords   pagePoints
	Baseline *pagePoints
	Lines    []pageElement `xml:"TextLine"`
	Words    []pageElement `xml:"Word"`
	Glyphs   []pageElement `xml:"Glyph"`
	Text     string        `xml:"TextEquiv>Unicode"`
}

type pagePoints struct {
	Points string `xml:"points,attr"`
}

func pointsOf(numbers ...int32) pagePoints {
	var points []byte
	for i := 0; i < len(numbers); i += 2 {
		points = fmt.Appendf(points, " %d,%d", numbers[i], numbers[i+1])
	}
	return pagePoints{string(points[1:])}
}

func elementOf(id string, region Region) pageElement {
	left, top, right, bottom := region.Box[0], region.Box[1], region.Box[2], region.Box[3]
	return pageElement{ID: id, Coords: pointsOf(left, top, right, top, right, bottom, left, bottom), Text: region.Text}
}

// textRegion nests the label's flat lists, which run in the order of its text.
func textRegion(label *Label) pageElement {
	var lines []pageElement
	words := label.Words
	chars := label.Chars
	all := slices.Clone(label.Lines[0].Box)
	for i, textLine := range label.Lines {
		line := elementOf(fmt.Sprint("l", i), textLine.Region)
		baseline := pointsOf(textLine.Baseline...)
		box := textLine.Box
		line.Baseline = &baseline
		all = []int32{min(all[0], box[0]), min(all[1], box[1]), max(all[2], box[2]), max(all[3], box[3])}
		for k := range strings.Count(textLine.Text, " ") + 1 {
			word := elementOf(fmt.Sprint(line.ID, "w", k), words[0])
			for spelled := 0; spelled < len(word.Text); chars = chars[1:] {
				word.Glyphs = append(word.Glyphs, elementOf(fmt.Sprint(word.ID, "g", len(word.Glyphs)), chars[0]))
				spelled += len(chars[0].Text)
			}
			line.Words = append(line.Words, word)
			words = words[1:]
		}
		lines = append(lines, line)
	}
	region := elementOf("r0", Region{label.Text, all})
	region.Lines = lines
	return region
}
