package remarkable

import (
	"encoding/binary"
	"math"
)

// cursor reads little-endian values. Past the end it gives zeros, and is broken.
type cursor struct {
	data   []byte
	broken bool
}

func (c *cursor) take(count uint64) []byte {
	if count > uint64(len(c.data)) {
		c.data, c.broken = nil, true
		return nil
	}
	taken := c.data[:count]
	c.data = c.data[count:]
	return taken
}

func (c *cursor) unsigned(size uint64) uint64 {
	var bytes [8]byte
	copy(bytes[:], c.take(size))
	return binary.LittleEndian.Uint64(bytes[:])
}

func (c *cursor) byte() byte       { return byte(c.unsigned(1)) }
func (c *cursor) uint16() uint16   { return uint16(c.unsigned(2)) }
func (c *cursor) uint32() uint32   { return uint32(c.unsigned(4)) }
func (c *cursor) float32() float64 { return float64(math.Float32frombits(c.uint32())) }
func (c *cursor) float64() float64 { return math.Float64frombits(c.unsigned(8)) }

func (c *cursor) varint() uint64 {
	value, length := binary.Uvarint(c.data)
	if length <= 0 {
		length = len(c.data) + 1
	}
	c.take(uint64(length))
	return value
}

// id names an item: the device that made it, and that device's count.
type id struct {
	author byte
	count  uint64
}

func (c *cursor) id() id { return id{c.byte(), c.varint()} }

// field reads one tagged value of version 6. A tag holds the field's number, and the kind of its value.
func (c *cursor) field() (number uint64, value []byte) {
	const nested, identity = 0xc, 0xf
	tag := c.varint()
	switch kind := tag & 0xf; kind {
	case 1, 2, 4, 8:
		value = c.take(kind)
	case nested:
		value = c.take(uint64(c.uint32()))
	case identity:
		start := c.data
		c.id()
		value = start[:len(start)-len(c.data)]
	default:
		c.data, c.broken = nil, true
	}
	return tag >> 4, value
}

// record holds a run of fields by number. One that is absent is nil.
type record [11][]byte

// recordOf reads fields for as long as they make sense, since later software adds its own at the end.
func recordOf(data []byte) (r record) {
	for c := (cursor{data: data}); len(c.data) > 0; {
		if number, value := c.field(); !c.broken && number < uint64(len(r)) && r[number] == nil {
			r[number] = value
		}
	}
	return r
}

func (r *record) at(number int) *cursor { return &cursor{data: r[number]} }

// setting returns the value of a field that also holds the time at which it was set.
func (r *record) setting(number int) *cursor {
	timed := recordOf(r[number])
	return timed.at(2)
}
