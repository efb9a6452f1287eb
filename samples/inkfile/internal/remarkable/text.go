package remarkable

// Handwriting on a page with typed text is stored relative to a character of that text. The tablet's layout is not in
// the file, so heights are estimated, in pixels: writing keeps its shape and order, but may sit a line too high or low.
const (
	topAnchor, bottomAnchor = 1<<48 - 2, 1<<48 - 1 // the counts of two ids that stand for no character
	topOfText               = 100
	firstLineOffset         = -88
	mostCharacters          = 1 << 20
)

// typedText holds the height of each character's paragraph.
type typedText struct {
	heights map[id]float64
	bottom  float64
}

func (t typedText) heightOf(anchor id) float64 {
	if height, ok := t.heights[anchor]; ok {
		return height
	}
	if anchor.count == bottomAnchor && len(t.heights) > 0 {
		return t.bottom
	}
	return topOfText
}

func paragraphHeight(style byte) float64 {
	const heading, firstListStyle = 2, 4
	switch {
	case style == heading:
		return 150
	case style >= firstListStyle:
		return 35
	}
	return 70
}

// list returns the content of a field that is a counted list within two wrappers.
func list(wrapped []byte) (c *cursor, count uint64) {
	inner := recordOf(wrapped)
	c = inner.at(1)
	return c, min(c.varint(), mostCharacters)
}

func readText(block *record) typedText {
	content, position := recordOf(block[2]), block.at(3)
	position.float64() // x
	t := typedText{heights: map[id]float64{}, bottom: position.float64() + firstLineOffset}
	styles := readStyles(content[2])
	style := styles[id{}]
	for c, left := list(content[1]); left > 0 && !c.broken && len(t.heights) < mostCharacters; left-- {
		_, data := c.field()
		run := recordOf(data)
		character, value := run.at(2).id(), run.at(6)
		length := value.varint()
		value.take(1) // whether it is ASCII
		for _, r := range string(value.take(min(length, mostCharacters))) {
			if r == '\n' { // it starts a paragraph, and carries its style
				t.bottom += paragraphHeight(style)
				style = styles[character]
			}
			t.heights[character] = t.bottom
			character.count++
		}
		// Writing stays anchored to a character that has been deleted.
		for deleted := run.at(5).uint32(); deleted > 0 && len(t.heights) < mostCharacters; deleted-- {
			if _, again := t.heights[character]; again {
				break
			}
			t.heights[character] = t.bottom
			character.count++
		}
	}
	t.bottom += paragraphHeight(style)
	return t
}

func readStyles(wrapped []byte) map[id]byte {
	styles := map[id]byte{}
	for c, left := list(wrapped); left > 0 && !c.broken; left-- {
		character := c.id()
		c.field() // when it was set
		if _, value := c.field(); len(value) > 1 {
			styles[character] = value[1]
		}
	}
	return styles
}
