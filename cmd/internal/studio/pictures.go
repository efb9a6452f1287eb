package studio

import (
	"encoding/base64"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"net/http"
	"strconv"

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

// showPicture answers with the "page" of a file's picture, counted from 1, upright, in a format that any browser shows.
func showPicture(r *http.Request) (any, error) {
	const longestSide = 2000
	file, err := readFile(r)
	if err != nil {
		return nil, err
	}
	var shown shownPicture
	err = picture.DecodePages(file.data, func(p picture.Picture, index, _ int) (err error) {
		if strconv.Itoa(index+1) != r.URL.Query().Get("page") {
			return nil
		}
		size := p.Size()
		shown.Width, shown.Height = size.X, size.Y
		shown.Picture, err = photoPicture(p.Sampled(1 + max(size.X, size.Y)/longestSide))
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
