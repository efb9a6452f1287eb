package studio

import (
	"encoding/base64"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"net/http"

	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
)

// shownPicture is a picture made small enough for the page. Places on it are in the pixels of the original.
type shownPicture struct {
	Picture string `json:"picture"`
	Width   int    `json:"width"`
	Height  int    `json:"height"`
}

// showPicture answers with a file's picture, upright, in a format that any browser shows.
func showPicture(r *http.Request) (any, error) {
	const longestSide = 1600
	file, err := readFile(r)
	if err != nil {
		return nil, err
	}
	var shown shownPicture
	err = picture.Decode(file.data, func(p picture.Picture) (err error) {
		size := p.Size()
		shown.Width, shown.Height = size.X, size.Y
		shown.Picture, err = photoPicture(p.Sampled(longestSide))
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.name, err)
	}
	return shown, nil
}

func inkPicture(ink samples.Ink) (string, error) {
	return dataURL(render.SVG.MediaType(), func(w io.Writer) error { return render.Picture(ink, render.OneColour).Write(w, render.SVG) })
}

func imagePicture(img image.Image) (string, error) {
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	return dataURL(render.PNG.MediaType(), func(w io.Writer) error { return encoder.Encode(w, img) })
}

func photoPicture(img image.Image) (string, error) {
	return dataURL("image/jpeg", func(w io.Writer) error { return jpeg.Encode(w, img, nil) })
}

func dataURL(mediaType string, fill func(io.Writer) error) (string, error) {
	file, err := attach("", mediaType, fill)
	return "data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(file.data), err
}
