package dtw

import "slices"

// margin is the number of spare values on each side of a series' data. The vector kernel reads into them
// for cells that lie outside the table, and never uses what it finds.
const margin = 16

// Series is a sequence of points with the same number of channels each. It is stored channel by channel,
// and like a slice it is a view: copies share their values. The zero value is empty.
type Series struct {
	data             []float32 // channel c starts at margin + c·stride
	length, channels int
	stride           int
}

// NewSeries returns a series of zeros.
func NewSeries(length, channels int) Series {
	var s Series
	s.Reset(length, channels)
	return s
}

// FromChannels returns a series that holds a copy of each channel. All must be equally long.
func FromChannels(channels ...[]float64) Series {
	s := NewSeries(len(channels[0]), len(channels))
	for c, values := range channels {
		channel := s.Channel(c)
		for i := range channel {
			channel[i] = float32(values[i])
		}
	}
	return s
}

// Reset makes s a series of zeros, reusing its memory where that is large enough.
func (s *Series) Reset(length, channels int) {
	size := length*channels + 2*margin
	*s = Series{data: slices.Grow(s.data[:0], size)[:size], length: length, channels: channels, stride: length}
	clear(s.data)
}

// Len returns the number of points.
func (s Series) Len() int { return s.length }

// Channels returns the number of values in each point.
func (s Series) Channels() int { return s.channels }

// Channel returns the values of channel c, to read or to write.
func (s Series) Channel(c int) []float32 {
	start := margin + c*s.stride
	return s.data[start : start+s.length : start+s.length]
}

// At returns channel c of point i.
func (s Series) At(i, c int) float32 { return s.Channel(c)[i] }

// Set stores the first channels of point i.
func (s Series) Set(i int, values ...float32) {
	for c, value := range values {
		s.Channel(c)[i] = value
	}
}

// Slice returns a view of the points from up to but not including to.
func (s Series) Slice(from, to int) Series {
	if from < 0 || to < from || to > s.length {
		panic("dtw: points out of range")
	}
	s.data, s.length = s.data[from:], to-from
	return s
}

// Select returns a view of the channels from up to but not including to.
func (s Series) Select(from, to int) Series {
	if from < 0 || to < from || to > s.channels {
		panic("dtw: channels out of range")
	}
	s.data, s.channels = s.data[from*s.stride:], to-from
	return s
}
