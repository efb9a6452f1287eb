package stress

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"html/template"
	"image"
	"image/jpeg"
	"strings"

	"golang.org/x/image/draw"

	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/samples"
)

// The frame of a signature's picture, in pixels.
const frameWidth, frameHeight, speedHeight = 240, 110, 24

// drawing is a specimen ready for the page: a data URL, or SVG path data for its shape and its speed.
type drawing struct {
	Image        template.URL
	Shape, Speed string
	Seconds      float64
}

func drawingOf(s Specimen) drawing {
	if s.Image != nil {
		return drawing{Image: thumbnail(s.Image)}
	}
	box := s.Ink.Bounds()
	scale := min((frameWidth-8)/box.Width(), (frameHeight-8)/box.Height(), 1e100)
	var shapes []samples.Path
	for _, stroke := range s.Ink.Strokes {
		shapes = append(shapes, stroke.Points)
	}
	d := drawing{Shape: pathData(shapes, samples.Translation(box.Centre().Scale(-1)).Then(samples.Scaling(scale, scale)).
		Then(samples.Translation(samples.Point{X: frameWidth / 2, Y: frameHeight / 2})))}

	var speeds []samples.Path
	extent := samples.EmptyBox()
	for _, stroke := range s.Ink.Strokes {
		if len(stroke.T) < 2 {
			continue
		}
		hump := samples.Path{{X: stroke.T[0]}}
		smooth := stroke.Points.Smoothed(1)
		for i := 1; i < len(smooth); i++ {
			from, to := max(i-3, 0), min(i+2, len(smooth)-1) // one step of a tablet's clock is too unsteady
			hump = append(hump, samples.Point{X: stroke.T[i], Y: -smooth[from:to+1].Length() / (stroke.T[to] - stroke.T[from])})
		}
		speeds = append(speeds, append(hump, samples.Point{X: stroke.T[len(smooth)-1]}))
		extent = extent.Union(hump.Bounds())
	}
	if len(speeds) > 0 && extent.Height() > 0 {
		d.Seconds = extent.Width() / 1000
		d.Speed = pathData(speeds, samples.Translation(extent.Min.Scale(-1)).
			Then(samples.Scaling(frameWidth/extent.Width(), speedHeight/extent.Height())).Then(samples.Translation(samples.Point{Y: frameHeight + 2})))
	}
	return d
}

func pathData(paths []samples.Path, place samples.Affine) string {
	var data strings.Builder
	for _, path := range paths {
		data.WriteString("M")
		var drawn samples.Point
		for i, point := range path {
			if at := place.Apply(point); i == 0 || i == len(path)-1 || at.Distance(drawn) > 0.7 {
				fmt.Fprintf(&data, "%.1f %.1f ", at.X, at.Y)
				drawn = at
			}
		}
		data.WriteString("h0") // so that a dot shows
	}
	return data.String()
}

// thumbnail returns the last page of a scan, small, as a data URL. Browsers cannot show every format of scan.
func thumbnail(file []byte) template.URL {
	var source *image.RGBA
	err := picture.DecodePages(file, func(p picture.Picture, _, _ int) error {
		source = p.Sampled(1)
		return nil
	})
	if err != nil {
		return "data:,"
	}
	size := source.Bounds().Size()
	scale := 2 * min(frameWidth/float64(size.X), frameHeight/float64(size.Y))
	small := image.NewRGBA(image.Rect(0, 0, 1+int(scale*float64(size.X)), 1+int(scale*float64(size.Y))))
	draw.BiLinear.Scale(small, small.Bounds(), source, source.Bounds(), draw.Src, nil)
	var preview bytes.Buffer
	_ = jpeg.Encode(&preview, small, nil) // to memory
	return template.URL("data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(preview.Bytes()))
}
