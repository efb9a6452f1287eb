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
	document.Page.Regions = textRegions(&sample.Label)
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
		Image   string        `xml:"imageFilename,attr"`
		Width   int32         `xml:"imageWidth,attr"`
		Height  int32         `xml:"imageHeight,attr"`
		Regions []pageElement `xml:"TextRegion"`
	}
}

// pageElement is a region, line, word or glyph. The schema fixes the order of the fields.
type pageElement struct {
	ID       string `xml:"id,attr"`
	Type     string `xml:"type,attr,omitempty"`
	Custom   string `xml:"custom,attr,omitempty"`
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
	return pageElement{ID: id, Coords: pointsOf(region.outline()...), Text: region.Text}
}

// boxAround returns the box that holds all the points, which are x, y, x, y…
func boxAround(points []int32) []int32 {
	box := []int32{points[0], points[1], points[0], points[1]}
	for i, value := range points {
		box[i%2] = min(box[i%2], value)
		box[2+i%2] = max(box[2+i%2], value)
	}
	return box
}

// regionTypes holds PAGE's names for the blocks of a page.
var regionTypes = map[string]string{headingBlock: "heading", bodyBlock: "paragraph", noteBlock: "marginalia"}

// textRegions returns a region for each field of a form, or else for each run of lines in one block.
func textRegions(label *Label) (regions []pageElement) {
	lines := textLines(label)
	next := 0
	// take returns the region of the next lines that are in a block, around them and the given points.
	take := func(block string, points []int32) pageElement {
		first := next
		var texts []string
		for ; next < len(lines) && label.Lines[next].Block == block; next++ {
			points = slices.Concat(points, label.Lines[next].outline(), label.Lines[next].Baseline)
			texts = append(texts, label.Lines[next].Text)
		}
		region := elementOf(fmt.Sprint("r", len(regions)), Region{Text: strings.Join(texts, "\n"), Box: boxAround(points)})
		region.Lines = lines[first:next]
		return region
	}
	for _, field := range label.Fields {
		region := take(field.Name, field.Polygon)
		region.Text = field.Text
		region.Custom = fmt.Sprintf("field {name:%s; kind:%s; ticked:%t;}", customEscaper.Replace(field.Name), field.Kind, field.Ticked)
		if len(region.Lines) == 0 {
			region.Coords = pointsOf(field.Polygon...)
		}
		regions = append(regions, region)
	}
	for next < len(lines) {
		block := label.Lines[next].Block
		region := take(block, nil)
		region.Type = regionTypes[block]
		regions = append(regions, region)
	}
	return regions
}

// customEscaper keeps a name from being read as part of the custom attribute's own syntax.
var customEscaper = strings.NewReplacer(`\`, `\u005c`, " ", `\u0020`, ";", `\u003b`, ":", `\u003a`, "{", `\u007b`, "}", `\u007d`)

// textLines nests the label's flat lists, which run in the order of its text.
func textLines(label *Label) (lines []pageElement) {
	words, chars := label.Words, label.Chars
	for i, textLine := range label.Lines {
		region := textLine.Region
		region.Box = boxAround(slices.Concat(region.Box, textLine.Baseline)) // a line's outline must hold its baseline
		line := elementOf(fmt.Sprint("l", i), region)
		line.Baseline = new(pointsOf(textLine.Baseline...))
		for text := range strings.SplitSeq(textLine.Text, " ") {
			if len(words) == 0 || words[0].Text != text { // it has no ink
				continue
			}
			word := elementOf(fmt.Sprint(line.ID, "w", len(line.Words)), words[0])
			for spelled := 0; spelled < len(word.Text); chars = chars[1:] {
				word.Glyphs = append(word.Glyphs, elementOf(fmt.Sprint(word.ID, "g", len(word.Glyphs)), chars[0]))
				spelled += len(chars[0].Text)
			}
			line.Words = append(line.Words, word)
			words = words[1:]
		}
		lines = append(lines, line)
	}
	return lines
}
