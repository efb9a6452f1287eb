package remarkable

import (
	"cmp"
	"fmt"

	"github.com/ductus/ductus/samples"
)

// A page of version 6 is a run of blocks, which build a tree: layers under the root, and groups and lines under those.
// What is deleted stays in the file as an item without a value.
const (
	groupBlock     = 0x02
	groupItemBlock = 0x04
	lineItemBlock  = 0x05
	textBlock      = 0x07
)

// group is a layer, or handwriting that moves with a place in the page's typed text.
type group struct {
	items    []item
	hidden   bool
	anchored bool
	anchor   id
	x        float64
}

// item is a line, or else a group.
type item struct {
	line  *Line
	group id
}

type scene struct {
	groups map[id]*group
	text   typedText
	tally  *samples.Tally
}

func readScene(c *cursor, tally *samples.Tally) (layers [][]Line, err error) {
	s := scene{groups: map[id]*group{}, tally: tally}
	for len(c.data) > 0 {
		length := c.uint32()
		c.take(2)
		version, kind := c.byte(), c.byte()
		block := recordOf(c.take(uint64(length)))
		if c.broken {
			return nil, errDamaged
		}
		if err := s.add(kind, version, &block); err != nil {
			return nil, err
		}
	}
	var loose []Line
	for _, top := range s.take(id{0, 1}).items {
		if top.line != nil {
			loose = append(loose, *top.line)
		} else {
			layers = append(layers, s.lines(nil, top.group, samples.Point{}))
		}
	}
	return append(layers, loose), nil
}

func (s *scene) group(name id) *group {
	if s.groups[name] == nil {
		s.groups[name] = new(group)
	}
	return s.groups[name]
}

func (s *scene) add(kind, version byte, block *record) error {
	if kind == textBlock {
		s.text = readText(block)
		return s.tally.Add(len(s.text.heights), 0, 0) // a character takes as much memory as a point
	} else if kind != groupBlock && kind != groupItemBlock && kind != lineItemBlock {
		return nil
	}
	if block[1] == nil {
		return errDamaged
	}
	g := s.group(block.at(1).id())
	if len(s.groups) > samples.MaxStrokes {
		return errDamaged
	}
	if kind == groupBlock {
		g.hidden = block[3] != nil && block.setting(3).byte() == 0
		g.anchored, g.anchor, g.x = block[7] != nil, block.setting(7).id(), block.setting(10).float32()
		return nil
	}
	if len(block[6]) == 0 {
		return nil
	}
	value := recordOf(block[6][1:]) // after a byte for the kind of item
	if kind == groupItemBlock {
		g.items = append(g.items, item{group: value.at(2).id()})
		return s.tally.Add(0, 1, 0)
	}
	pointBytes, known := map[byte]int{1: widePoint, 2: packedPoint}[version]
	if !known {
		return fmt.Errorf("its lines are of version %d, from newer software than Ductus knows; export the page as SVG", version)
	} else if value[5] == nil {
		return errDamaged
	}
	line, err := newLine(value.at(1).uint32(), value.at(2).uint32(), value[5], pointBytes, s.tally)
	g.items = append(g.items, item{line: &line})
	return err
}

// take gives each group out once, so that no file can make a loop of them.
func (s *scene) take(name id) *group {
	defer delete(s.groups, name)
	return cmp.Or(s.groups[name], new(group))
}

// lines appends the lines under a group, placed on the page.
func (s *scene) lines(lines []Line, name id, origin samples.Point) []Line {
	g := s.take(name)
	if g.hidden {
		return lines
	}
	if g.anchored {
		origin = origin.Add(samples.Point{X: g.x, Y: s.text.heightOf(g.anchor)})
	}
	for _, item := range g.items {
		if item.line == nil {
			lines = s.lines(lines, item.group, origin)
			continue
		}
		item.line.Points.Transform(samples.Translation(origin))
		lines = append(lines, *item.line)
	}
	return lines
}
