package dataset

import (
	"math"
	"slices"
	"unicode/utf8"

	"github.com/ductus/ductus/render/scan"
	"github.com/ductus/ductus/samples"
)

// extent is the box around some ink, as the picture shows it and as it lies on the flat sheet.
type extent struct{ seen, flat samples.Box }

func emptyExtent() extent { return extent{samples.EmptyBox(), samples.EmptyBox()} }

func (e extent) union(other extent) extent {
	return extent{e.seen.Union(other.seen), e.flat.Union(other.flat)}
}

// locator works out a label's regions, reusing its memory.
type locator struct {
	seen, flat []samples.Box // for each code point

	label    *Label
	shot     scan.Shot
	xHeight  float64
	polygons bool
	numbers  []int32 // one allocation for most of a label's boxes
}

// locate fills in the regions of a label that has its text and size.
func (l *locator) locate(label *Label, written *writing, shot scan.Shot, polygons bool) {
	count := utf8.RuneCountInString(label.Text)
	l.label, l.shot = label, shot
	l.xHeight, l.polygons = written.XHeight, polygons
	l.numbers = make([]int32, 0, 4*(count+2*len(written.lines)))
	l.seen = slices.Grow(l.seen[:0], count)[:count]
	l.flat = slices.Grow(l.flat[:0], count)[:count]
	if count > 0 {
		shot.CharBoxes(l.seen)
	}
	if count > 0 && polygons {
		shot.Flat().CharBoxes(l.flat)
	}
	label.Lines, label.Words, label.Chars = []TextLine{}, []Region{}, make([]Region, 0, count)
	if count > 0 {
		l.locateText(written.lines)
	}
	if written.Printed != nil {
		label.Fields = make([]Field, len(written.fields))
	}
	for i, field := range written.fields {
		label.Fields[i] = Field{Name: field.name, Kind: field.kind, Ticked: field.ticked, Region: l.region(field.text, l.extentOf(field))}
	}
}

func (l *locator) locateText(lines []writtenLine) {
	label := l.label
	char, word, line := emptyExtent(), emptyExtent(), emptyExtent()
	charStart, wordStart, lineStart, index := 0, 0, 0, -1
	for at, codePoint := range label.Text + "\n" {
		index++
		space := codePoint == ' ' || codePoint == '\n'
		// A code point with no ink of its own, such as a combining mark, is part of the character before it.
		if (space || !l.seen[index].Empty()) && !char.seen.Empty() {
			label.Chars = append(label.Chars, l.region(label.Text[charStart:at], char))
			word = word.union(char)
			char, charStart = emptyExtent(), at
		}
		if !space {
			char = char.union(extent{l.seen[index], l.flat[index]})
			continue
		}
		if !word.seen.Empty() {
			label.Words = append(label.Words, l.region(label.Text[wordStart:at], word))
		}
		line = line.union(word)
		word, charStart, wordStart = emptyExtent(), at+1, at+1
		if codePoint == '\n' {
			written := lines[len(label.Lines)]
			line.flat = line.flat.Union(written.baseline.Bounds())
			label.Lines = append(label.Lines, TextLine{l.region(label.Text[lineStart:at], line), l.polyline(written.baseline), written.block})
			line, lineStart = emptyExtent(), at+1
		}
	}
}

func (l *locator) extentOf(field writtenField) extent {
	ink := extent{l.shot.StrokesBox(field.strokes[0], field.strokes[1]), l.shot.Flat().StrokesBox(field.strokes[0], field.strokes[1])}
	if field.kind != tickKind && !ink.flat.Empty() {
		return ink
	}
	frame := extent{samples.EmptyBox(), field.box}
	for _, point := range l.border(field.box) {
		frame.seen = frame.seen.With(l.shot.Place(point))
	}
	return ink.union(frame)
}

func (l *locator) region(text string, e extent) Region {
	const bow = 0.01 // x-heights by which a curve may pass outside its points
	slack := bow * l.xHeight
	if l.shot.Moved() {
		slack += 0.5 // pixels by which resampling spreads ink
	}
	width, height := l.label.Width, l.label.Height
	l.numbers = append(l.numbers,
		clip(math.Floor(e.seen.Min.X-slack), width), clip(math.Floor(e.seen.Min.Y-slack), height),
		clip(math.Ceil(e.seen.Max.X+slack), width), clip(math.Ceil(e.seen.Max.Y+slack), height))
	region := Region{Text: text, Box: slices.Clip(l.numbers[len(l.numbers)-4:])}
	if l.polygons {
		room := samples.Point{X: slack + 0.5, Y: slack + 0.5} // its corners are rounded to the nearest pixel
		region.Polygon = l.polyline(l.border(samples.Box{Min: e.flat.Min.Sub(room), Max: e.flat.Max.Add(room)}))
	}
	return region
}

// border returns the corners of a box on the sheet, and points along its sides where the paper's curl bends them.
func (l *locator) border(box samples.Box) samples.Path {
	corners := [...]samples.Point{box.Min, {X: box.Max.X, Y: box.Min.Y}, box.Max, {X: box.Min.X, Y: box.Max.Y}}
	path := make(samples.Path, 0, len(corners))
	for i, corner := range corners {
		path = l.appendSide(path, corner, corners[(i+1)%len(corners)])
	}
	return path
}

// appendSide appends the start of a side, and as many points after it as keep it straight between them in the picture.
func (l *locator) appendSide(path samples.Path, from, to samples.Point) samples.Path {
	const straight, shortest = 0.3, 24 // pixels
	if !l.shot.Moved() || !(from.Distance(to) > shortest) {
		return append(path, from)
	}
	start := l.shot.Place(from)
	direction := l.shot.Place(to).Sub(start).Unit()
	for _, share := range [...]float64{0.5, 0.25, 0.75} {
		if math.Abs(l.shot.Place(from.Lerp(to, share)).Sub(start).Cross(direction)) > straight {
			middle := from.Lerp(to, 0.5)
			return l.appendSide(l.appendSide(path, from, middle), middle, to)
		}
	}
	return append(path, from)
}

// polyline returns points of the sheet as the picture's pixels.
func (l *locator) polyline(path samples.Path) []int32 {
	numbers := make([]int32, 0, 2*len(path))
	for _, point := range path {
		point = l.shot.Place(point)
		numbers = append(numbers, clip(point.X+0.5, l.label.Width), clip(point.Y+0.5, l.label.Height))
	}
	return numbers
}

func clip(value float64, size int32) int32 { return max(0, min(size, int32(value))) }

// outline returns the region's polygon, or else the corners of its box.
func (r Region) outline() []int32 {
	if r.Polygon != nil {
		return r.Polygon
	}
	left, top, right, bottom := r.Box[0], r.Box[1], r.Box[2], r.Box[3]
	return []int32{left, top, right, top, right, bottom, left, bottom}
}
