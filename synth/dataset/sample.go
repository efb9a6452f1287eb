package dataset

import (
	"image"
	"math"
	"slices"

	"github.com/ductus/ductus/internal/raster"
	"github.com/ductus/ductus/samples"
)

// Sample is one picture with its labels.
type Sample struct {
	Label
	Split  string // "" when the set has no splits
	Image  *image.Gray
	Colour *image.YCbCr // nil in a grey set; otherwise the picture that is stored, of which Image is the luma
	// Ink is the pen's trace in the picture's pixels. If the recipe asks for ink, it is timed and sampled at 100 Hz.
	Ink samples.Ink

	noisy, clean bool // as the encoder takes them
}

// Label says what a picture shows and where. Positions are in pixels from its top left corner.
type Label struct {
	Text   string `json:"text" parquet:"text"` // a page's lines end in "\n", all but the last
	Writer string `json:"writer" parquet:"writer"`
	Seed   int64  `json:"seed" parquet:"seed"`
	Index  int64  `json:"index" parquet:"index"` // within its split
	Width  int32  `json:"width" parquet:"width"`
	Height int32  `json:"height" parquet:"height"`

	Lines  []TextLine `json:"lines" parquet:"lines,list"`
	Words  []Region   `json:"words" parquet:"words,list"`
	Chars  []Region   `json:"chars" parquet:"chars,list"`            // all but white space
	Fields []Field    `json:"fields,omitzero" parquet:"fields,list"` // of a form
}

// Region is a piece of text and the box around its ink.
type Region struct {
	Text string `json:"text" parquet:"text"`
	// Box is left, top, right, bottom. The right and bottom edges lie just past the last pixel.
	Box []int32 `json:"box" parquet:"box,list"`
	// Polygon is x, y, x, y… clockwise from the top left: the box as it lies on the paper. Only forms, and sets with
	// perspective or curl, have it.
	Polygon []int32 `json:"polygon,omitempty" parquet:"polygon,list"`
}

// TextLine is a line's region and its baseline, which is x, y, x, y… along each word in turn.
type TextLine struct {
	Region
	Baseline []int32 `json:"baseline" parquet:"baseline,list"`
	// Block is "heading", "body" or "note" on a page, and the field's name on a form.
	Block string `json:"block,omitempty" parquet:"block"`
}

// Field is what a form holds in one place. A tick box's region is at least the layout's box, and so is a blank field's.
type Field struct {
	Name string `json:"name" parquet:"name"`
	Kind string `json:"kind" parquet:"kind"`
	Region
	Ticked bool `json:"ticked" parquet:"ticked"`
}

// picture returns the image that is stored.
func (s *Sample) picture() image.Image {
	if s.Colour != nil {
		return s.Colour
	}
	return s.Image
}

// PNG returns the picture as the file that Set.Write stores.
func (s *Sample) PNG() []byte { return s.encode(new(raster.PNG)) }

var syntheticMark = []raster.Text{raster.SyntheticMark}

// encode returns the picture as a file that is valid until the encoder's next use.
func (s *Sample) encode(encoder *raster.PNG) []byte {
	encoder.Text = syntheticMark
	encoder.Noisy, encoder.Clean = s.noisy, s.clean
	return encoder.Bytes(s.picture())
}

// detach gives the sample pixels of its own, in place of its worker's.
func (s *Sample) detach() {
	grey := *s.Image
	grey.Pix = slices.Clone(grey.Pix)
	s.Image = &grey
	if s.Colour != nil {
		colour := *s.Colour
		colour.Y, colour.Cb, colour.Cr = grey.Pix, slices.Clone(colour.Cb), slices.Clone(colour.Cr)
		s.Colour = &colour
	}
}

// inkJSON returns the sample's ink as one JSON object, rounded to what a tablet could tell apart.
func (s *Sample) inkJSON() ([]byte, error) {
	round := func(value *float64) { *value = math.Round(*value*100) / 100 }
	for _, stroke := range s.Ink.Strokes {
		for i := range stroke.Points {
			round(&stroke.Points[i].X)
			round(&stroke.Points[i].Y)
			round(&stroke.T[i])
		}
		for i := range stroke.P {
			round(&stroke.P[i])
		}
	}
	return s.Ink.MarshalJSON()
}
