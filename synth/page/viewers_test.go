package page

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/fogleman/gg"
	"golang.org/x/image/draw"

	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
)

// A sheet of 4 by 1.5 inches at 192 dpi is a whole number of CSS pixels, at twice their size.
const viewWidth, viewHeight = 768, 288

const mostUnlike = 0.35

// viewable saves a sheet in each pen and on each paper, as n.png, n.svg and n.pdf, and returns their folder and number.
func viewable(t *testing.T) (folder string, count int) {
	folder = t.TempDir()
	wash := image.NewNRGBA(image.Rect(0, 0, 90, 60))
	for i := range 90 * 60 {
		wash.SetNRGBA(i%90, i/90, color.NRGBA{255, uint8(160 + i%90), uint8(130 + i/45), uint8(255 - i/90)})
	}
	cases := [][]string{
		{model.DefaultName, "paper=ruled", "margin=3,14"}, {"peter", "pen=fountain", "paper=squared", "paper-colour=cream"},
		{"random:7", "pen=felt-tip", "paper=dotted", "colour=red"}, {model.DefaultName, "pen=pencil"}, {"peter", "colour=green"},
	}
	for i, c := range cases {
		options := set(t, append(c[1:], "page=4x1.5in", "dpi=192", "fit=true", "size=3.2")...)
		if i == len(cases)-1 {
			options.Paper.Picture = render.NewBackdrop(wash)
		}
		d := document(t, open(t, c[0]), "Quiz Xavier Zoe, gypsy\na, \"b\" <c> & 3/4", options)
		for name, format := range map[string]render.Format{".png": render.PNG, ".svg": render.SVG, ".pdf": render.PDF, "-animated.svg": render.AnimatedSVG} {
			if _, err := d.Save(filepath.Join(folder, fmt.Sprint(i, name)), format); err != nil {
				t.Fatal(err)
			}
		}
	}
	return folder, len(cases)
}

// view runs a program in folder, and returns the picture that it leaves in shown.png. Without the program, the test is skipped.
func view(t *testing.T, folder, program string, args ...string) image.Image {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		t.Skip(program, "is not installed")
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = folder
	if output, err := cmd.CombinedOutput(); err != nil || program != "chromium" && len(output) > 0 {
		t.Fatalf("%s: %v\n%s", program, err, output)
	}
	return load(t, folder, "shown.png")
}

func load(t *testing.T, folder, name string) image.Image {
	t.Helper()
	img, err := gg.LoadPNG(filepath.Join(folder, name))
	if err != nil {
		t.Fatal(err)
	}
	return img
}

// blurred returns a part of a picture under a Gaussian of sigma pixels.
func blurred(img image.Image, part image.Rectangle, sigma float64) *image.RGBA {
	gaussian := draw.Kernel{Support: 3 * sigma, At: func(t float64) float64 { return math.Exp(-t * t / (2 * sigma * sigma)) }}
	out := image.NewRGBA(image.Rectangle{Max: part.Size()})
	gaussian.Scale(out, out.Rect, img, part, draw.Src, nil)
	return out
}

// fitted returns a part of a picture, at the size at which sheets are compared.
func fitted(img image.Image, part image.Rectangle) image.Image {
	box := draw.Kernel{Support: 0.5, At: func(float64) float64 { return 1 }}
	out := image.NewRGBA(image.Rect(0, 0, viewWidth, viewHeight))
	box.Scale(out, out.Rect, img, part, draw.Src, nil)
	return out
}

// unlikeness returns the difference of two slightly blurred pictures, as a share of all the marks in the first.
func unlikeness(want, got image.Image) float64 {
	frame := image.Rect(2, 2, viewWidth-2, viewHeight-2)
	a, b := blurred(want, frame, 1.5), blurred(got, frame, 1.5)
	paper := blurred(a, a.Rect, 8)
	var difference, marks float64
	for i := range a.Pix {
		difference += math.Pow(float64(a.Pix[i])-float64(b.Pix[i]), 2)
		marks += math.Pow(float64(a.Pix[i])-float64(paper.Pix[i]), 2)
	}
	return math.Sqrt(difference / marks)
}

// checkSame allows for shading and antialiasing.
func checkSame(t *testing.T, folder string, i int, got image.Image) {
	t.Helper()
	score := unlikeness(load(t, folder, fmt.Sprint(i, ".png")), got)
	if t.Logf("sheet %d: %.2f", i, score); score > mostUnlike {
		t.Errorf("sheet %d is not shown as its PNG", i)
	}
}

func TestAQuarterMillimetreShiftIsNotTheSamePage(t *testing.T) {
	folder, _ := viewable(t)
	want := load(t, folder, "0.png")
	shifted := gg.NewContextForImage(want)
	shifted.DrawImage(want, 2, 0)
	if score := unlikeness(want, shifted.Image()); score < mostUnlike {
		t.Errorf("the shift scores only %.2f", score)
	}
}

func TestPdftoppmShowsThePNG(t *testing.T) {
	folder, count := viewable(t)
	for i := range count {
		// Poppler snaps thin lines to whole pixels, so it draws large, to be scaled down.
		large := view(t, folder, "pdftoppm", "-r", "576", "-png", "-singlefile", fmt.Sprint(i, ".pdf"), "shown")
		checkSame(t, folder, i, fitted(large, large.Bounds()))
	}
}

func TestRsvgShowsThePNG(t *testing.T) {
	folder, count := viewable(t)
	for i := range count {
		checkSame(t, folder, i, view(t, folder, "rsvg-convert", "-d", "192", "-p", "192", "-o", "shown.png", fmt.Sprint(i, ".svg")))
	}
	checkSame(t, folder, 0, view(t, folder, "rsvg-convert", "-d", "192", "-p", "192", "-o", "shown.png", "0-animated.svg"))
}

func TestChromiumShowsThePNGAndPlaysTheAnimation(t *testing.T) {
	folder, count := viewable(t)
	html := `<!DOCTYPE html><style>body { margin: 0 } img, svg { display: block }</style>`
	for i := range count {
		html += fmt.Sprintf(`<img src="%d.svg">`, i)
	}
	animated, err := os.ReadFile(filepath.Join(folder, "0-animated.svg"))
	if err != nil {
		t.Fatal(err)
	}
	for i := range 3 {
		html += strings.NewReplacer(`id="stroke`, fmt.Sprintf(`id="copy%d-`, i), `#stroke`, fmt.Sprintf(`#copy%d-`, i)).Replace(string(animated[strings.Index(string(animated), "<svg"):]))
	}
	html += `<script>document.querySelectorAll("svg").forEach((svg, i) => { svg.pauseAnimations(); svg.setCurrentTime([0, 4, 600][i]) })</script>`
	if err := os.WriteFile(filepath.Join(folder, "all.html"), []byte(html), 0o600); err != nil {
		t.Fatal(err)
	}
	args := strings.Fields(`--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update
		--disable-sync --hide-scrollbars --force-device-scale-factor=2 --window-size=600,1400 --user-data-dir=profile --screenshot=shown.png all.html`)
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	screen := view(t, folder, "chromium", args...)
	shown := func(i int) image.Image {
		return fitted(screen, image.Rect(0, i*viewHeight, viewWidth, (i+1)*viewHeight))
	}
	for i := range count {
		checkSame(t, folder, i, shown(i))
	}
	checkSame(t, folder, 0, shown(count+2))
	if start, partway := unlikeness(shown(0), shown(count)), unlikeness(shown(0), shown(count+1)); start < 0.9 || partway > start-0.03 || partway < 0.3 {
		t.Errorf("the animation differs from the finished page by %.2f at its start and %.2f partway", start, partway)
	}
}
