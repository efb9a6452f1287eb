package stress

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"math/rand/v2"

	"golang.org/x/image/draw"

	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/internal/raster"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/render/scan"
)

var scanConditions = []alteration{
	{"box", "In a box", "A printed frame with a label surrounds the signature.", onForm(box)},
	{"caption", "Over a caption", "It stands on a rule, with print beneath.", onForm(caption)},
	{"dotted-line", "On a dotted line", "A row of dots runs through it.", onForm(dottedLine)},
	{"stamp", "Stamped", "A violet rubber stamp covers one end.", onScan(stamped)},
	{"cheque", "On a cheque", "A whole cheque, filled in by hand. The references are clean.", onScan(onCheque)},
	{"quarter-turn", "Quarter turn", "The sheet went through the scanner sideways.", onScan(turned)},
	{"fax", "Faxed", "Coarse black and white dots, twice as high as wide.", onScan(faxed)},
	{"fine-pen", "Fine pen", "The same strokes, half as wide and paler.", onScan(inPen(0.5, 0.7))},
	{"felt-pen", "Felt pen", "The same strokes, twice as wide and black.", onScan(inPen(2, 1))},
	{"camera", "Photographed", "A tilted camera, with uneven light, a shadow and the desk around the paper.", onScan(photographed)},
	{"fax-file", "Fax file", "A TIFF file that states 204 by 98 dots an inch, so its pixels are not square.", onScan(asFaxFile)},
	{"fill-order", "Low bit first", "A TIFF file with FillOrder 2, as fax modems write.", onScan(lowBitFirst)},
	{"second-page", "Second page", "A TIFF file whose first page is a printed cover.", onScan(onSecondPage)},
	{"exif", "Exif orientation", "A JPEG file that is stored sideways and says so.", onScan(storedSideways)},
	{"thumbnail", "Turned thumbnail", "An upright JPEG file whose Exif thumbnail alone states a turn, as some editors leave it.", onScan(withTurnedThumbnail)},
	{"white-ink", "White on transparent", "A PNG file from a signature pad with a dark theme.", onScan(whiteOnTransparent)},
	{"pdf", "PDF", "The scan as the page of a PDF file.", onScan(asPDF)},
}

// cutting is a scanned signature, ready to be laid on other paper.
type cutting struct {
	encoding
	grey   *image.Gray
	marks  *picture.Bitmap
	extent image.Rectangle // of the marks
	paper  uint8           // the level of bare paper
	// perMillimetre is the scan's pixels, judged from a signature's usual size, since few files state it truly.
	perMillimetre float64
}

// newCutting returns nil if the file shows no ink.
func newCutting(file []byte) *cutting {
	const usualDiagonal, coarsest, finest = 55, 4, 16 // mm, and pixels in one
	source, err := decodeScan(file)
	if err != nil {
		return nil
	}
	c := &cutting{encoding: source.encoding, grey: greyOf(source.pixels)}
	c.marks = marksOf(c.grey)
	if c.extent = c.marks.Box(); c.extent.Empty() {
		return nil
	}
	c.paper = uint8(max(1, levelAbove(c.grey, 0.5)))
	c.perMillimetre = min(max(diagonal(c.extent)/usualDiagonal, coarsest), finest)
	return c
}

func onScan(change func(c *cutting, rng *rand.Rand) []byte) func(*original, *rand.Rand) Specimen {
	return func(probe *original, rng *rand.Rand) Specimen { return Specimen{Image: change(probe.cutting, rng)} }
}

// onForm signs a form that is made to fit around the signature, whose size it is given in millimetres.
func onForm(design func(width, height float64, rng *rand.Rand) *form) func(*original, *rand.Rand) Specimen {
	return onScan(func(c *cutting, rng *rand.Rand) []byte {
		width, height := c.millimetres()
		return c.encode(design(width, height, rng).signed(c, c.perMillimetre))
	})
}

func (c *cutting) millimetres() (width, height float64) {
	return float64(c.extent.Dx()) / c.perMillimetre, float64(c.extent.Dy()) / c.perMillimetre
}

func stamped(c *cutting, rng *rand.Rand) []byte {
	width, height := c.millimetres()
	return c.atLeast(colours).encode(stamp(width, height, rng).signed(c, c.perMillimetre))
}

func onCheque(c *cutting, rng *rand.Rand) []byte {
	return c.encode(cheque(rng.Uint64(), rng).signed(c, c.perMillimetre))
}

func turned(c *cutting, rng *rand.Rand) []byte {
	return c.encode(picture.Turned(c.grey, 1+2*rng.IntN(2)))
}

// faxDots returns the marks as a fax of standard resolution holds them.
func (c *cutting) faxDots() *picture.Bitmap {
	const inch, leastCover = 25.4, 150 // of 255: a fax drops what is thin or pale, to keep the paper white
	scale := min(1, 204/inch/c.perMillimetre)
	dots := picture.NewGrey(1+int(scale*float64(c.marks.Width)), 1+int(scale*98/204*float64(c.marks.Height)))
	draw.BiLinear.Scale(dots, dots.Rect, picture.Negative(greyOf(c.marks.Image())), c.grey.Rect, draw.Src, nil)
	return picture.Above(dots, leastCover)
}

func faxed(c *cutting, _ *rand.Rand) []byte {
	dots, printed := greyOf(c.faxDots().Image()), picture.NewGrey(c.marks.Width, c.marks.Height)
	draw.NearestNeighbor.Scale(printed, printed.Rect, dots, dots.Rect, draw.Src, nil)
	return c.encode(printed)
}

func asFaxFile(c *cutting, _ *rand.Rand) []byte {
	return tiffFile{dpi: image.Pt(204, 98)}.encode(c.faxDots())
}

func lowBitFirst(c *cutting, _ *rand.Rand) []byte { return tiffFile{lowBitFirst: true}.encode(c.marks) }

func onSecondPage(c *cutting, _ *rand.Rand) []byte {
	return tiffFile{}.encode(inkOf(cover().printed(c.perMillimetre)), c.marks)
}

func storedSideways(c *cutting, _ *rand.Rand) []byte {
	return exifJPEG(picture.Turned(c.grey, 3), turnedDirectory)
}

func withTurnedThumbnail(c *cutting, _ *rand.Rand) []byte {
	return exifJPEG(c.grey, silentDirectory+turnedDirectory)
}

// inPen draws the middle of each line again, with a multiple of its width and a darkness from 0 to 1.
func inPen(widening, darkness float64) func(*cutting, *rand.Rand) []byte {
	return func(c *cutting, _ *rand.Rand) []byte {
		const finest = 0.8 // pixels
		radius := max(finest, widening*c.marks.StrokeWidth()/2)
		skeleton := c.marks.Cropped(10 + int(radius)).Thinned()
		var page raster.Coverage
		page.Reset(skeleton.Width, skeleton.Height)
		for x, y := range skeleton.Pixels() {
			page.Polyline([]raster.Nib{{At: raster.Point{X: float64(x) + 0.5, Y: float64(y) + 0.5}, Radius: radius, Density: darkness}})
		}
		return c.atLeast(greys).encode(page.Invert())
	}
}

func photographed(c *cutting, rng *rand.Rand) []byte {
	const margin = 14 // mm
	width, height := c.millimetres()
	sheet := newForm(width, height, margin).signed(c, c.perMillimetre)
	look := &scan.Look{
		Perspective: 8 + 12*rng.Float64(), Skew: 8 * (rng.Float64() - 0.5), Curl: 0.2, Light: 0.5, Shadow: 0.35 * rng.Float64(),
		Contrast: 1, Colour: 1, Blur: math.Sqrt(c.perMillimetre) / 4, Noise: 3, JPEG: 80,
	}
	return c.atLeast(colours).encode(new(scan.Scanner).Capture(sheet, look, rng).Image())
}

func whiteOnTransparent(c *cutting, _ *rand.Rand) []byte {
	img := image.NewNRGBA(c.grey.Rect)
	for x, y := range c.marks.Pixels() {
		img.SetNRGBA(x, y, color.NRGBA{255, 255, 255, 255})
	}
	return new(raster.PNG).Bytes(img)
}

func asPDF(c *cutting, _ *rand.Rand) []byte {
	size := c.grey.Rect.Size()
	page := render.Page{
		Width: float64(size.X) / c.perMillimetre, Height: float64(size.Y) / c.perMillimetre,
		Paper: render.Paper{Picture: render.NewBackdrop(c.grey)},
	}
	var file bytes.Buffer
	if page.Write(&file, render.PDF) != nil {
		return c.encode(c.grey) // a picture larger or smaller than any page
	}
	return file.Bytes()
}
