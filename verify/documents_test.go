package verify_test

import (
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth/signature"
	"github.com/ductus/ductus/verify"
)

func judge(template *verify.Template, page image.Image) verify.Result {
	return must(template.Verify(scanOf(page), verify.Options{}))
}

func TestOnlyTheSignatureIsJudged(t *testing.T) {
	printed := func(draw func(form)) func(samples.Ink) image.Image {
		return func(ink samples.Ink) image.Image {
			f := newForm(800, 460, color.White)
			draw(f)
			f.write(ink, signingBox, 4, black)
			return f.Image()
		}
	}
	turned := func(quarters int) func(samples.Ink) image.Image {
		return func(ink samples.Ink) image.Image {
			f := cheque(9)
			f.write(ink, chequeBox, 2.5, black)
			return picture.Turned(picture.Upright(f.Image()).Grey(picture.MaxPixels), quarters)
		}
	}
	plain := judge(fromPlain(), signedSheet(stored(own), 4, black).Image())
	for name, page := range map[string]func(samples.Ink) image.Image{
		"fine pen":  func(ink samples.Ink) image.Image { return signedSheet(ink, 2, blue).Image() },
		"broad pen": func(ink samples.Ink) image.Image { return signedSheet(ink, 6, color.Gray{150}).Image() },
		"box":       printed(func(f form) { f.DrawRoundedRectangle(80, 105, 620, 250, 25); f.stroke(3, black) }),
		"caption": printed(func(f form) {
			f.DrawLine(40, 318, 760, 322)
			f.stroke(3, black)
			f.print("Signature of applicant", 130, 365, 28, black)
		}),
		"dots": printed(func(f form) {
			f.print("X", 55, 310, 44, black)
			for x := 40.0; x < 760; x += 12 {
				f.DrawCircle(x, 318, 2)
			}
			f.Fill()
		}),
		"red stamp":      printed(func(f form) { f.stamp(red) }),
		"cheque":         turned(0),
		"cheque on end":  turned(1),
		"cheque on head": turned(2),
	} {
		if got := judge(fromPlain(), page(stored(own))); got.Decision != verify.Genuine || math.Abs(got.Score-plain.Score) > 1+plain.Score/2 {
			t.Errorf("%s: %+v, where the plain signature scores %.1f", name, got, plain.Score)
		}
		if got := judge(fromPlain(), page(stored(stranger))); got.Decision == verify.Genuine || got.Score > -2 {
			t.Errorf("%s: a stranger's gives %+v", name, got)
		}
	}
}

func TestAStampOfTheSameColourNeverMakesAForgery(t *testing.T) {
	f := signedSheet(stored(own), 4, black)
	f.stamp(black)
	if got := judge(fromPlain(), f.Image()); got.Decision != verify.Genuine && !strings.Contains(got.Reason, "stamp") {
		t.Errorf("got %+v", got)
	}
}

func TestPrintIsNoLikeness(t *testing.T) {
	for i, reference := range fromCheques().References() {
		place, _ := reference.Place()
		if !image.Rect(place.Left, place.Top, place.Left+place.Width, place.Top+place.Height).In(chequeBox.Inset(-15)) {
			t.Errorf("reference %d was taken from %+v", i, place)
		}
	}
	if got := judge(fromCheques(), signedCheque(own).Image()); got.Decision != verify.Genuine || got.Found == nil {
		t.Errorf("a signed cheque gives %+v", got)
	}
	if got := judge(fromCheques(), cheque(0).Image()); got.Decision != verify.Unknown || !strings.Contains(got.Reason, "unsigned") {
		t.Errorf("an unsigned cheque gives %+v", got)
	}
	blank := newForm(800, 200, color.White)
	blank.print("Signature of the account holder", 50, 120, 36, black)
	if _, err := verify.Decode(pngOf(blank.Image()), "blank.png"); !errors.Is(err, verify.ErrNoSignature) {
		t.Errorf("a blank form gives %v", err)
	}
}

func TestARegionLimitsTheSearch(t *testing.T) {
	f := signedCheque(own)
	other := f.write(stored(stranger), image.Rect(300, 480, 740, 680), 2.5, blue)
	for region, want := range map[image.Rectangle]verify.Decision{{}: verify.Genuine, chequeBox.Inset(-30): verify.Genuine, other.Inset(-30): verify.Forgery} {
		probe := must(verify.Reader{Region: region}.DecodeAll(pngOf(f.Image()), "cheque.png"))[0]
		if got := must(fromPlain().Verify(probe, verify.Options{})); got.Decision != want {
			t.Errorf("in %v: %+v", region, got)
		}
	}
	_, err := verify.Reader{Region: image.Rect(5000, 0, 5100, 100)}.DecodeAll(pngOf(f.Image()), "cheque.png")
	wantError(t, err, "outside the picture")
	if panels := must(fromPlain().Panels(scanOf(f.Image()))); len(panels) != 3 || !strings.Contains(panels[0].Caption, "taken for the signature") {
		t.Errorf("%d panels, the first %q", len(panels), panels[0].Caption)
	}
}

// The first release enrolled testdata/v1/cheques.template from signedCheque(0) to (4), print and all.
func TestOldTemplateOfChequesRefusesAnUnsignedOne(t *testing.T) {
	template := must(verify.Open("testdata/v1/cheques.template"))
	if got := judge(template, cheque(0).Image()); got.Decision != verify.Unknown {
		t.Errorf("an unsigned cheque gives %+v", got)
	}
	if got := judge(template, signedCheque(own).Image()); got.Decision != verify.Genuine {
		t.Errorf("a signed cheque gives %+v", got)
	}
}

func TestPicturesAsPeopleSaveThem(t *testing.T) {
	template := must(verify.Open("testdata/saved/ada.template"))
	files := must(filepath.Glob("testdata/saved/ada-*"))
	for _, file := range files {
		data := must(os.ReadFile(file))
		for name, content := range map[string][]byte{file: data, "no extension": data, "url.txt": []byte("data:image/png;base64," + base64.StdEncoding.EncodeToString(data))} {
			if got := must(template.Verify(must(verify.Decode(content, name)), verify.Options{})); got.Score < 3 {
				t.Errorf("%s as %s: %+v", file, name, got)
			}
		}
	}
	fax := must(verify.Read("testdata/saved/ada-fax-204x98dpi.tif"))
	if got := must(template.Verify(fax, verify.Options{Strictness: 10})); got.Decision != verify.Unknown || !strings.Contains(got.Reason, "fax") {
		t.Errorf("a fax that falls short gives %+v", got)
	}
	if len(files) < 9 {
		t.Errorf("only %d files", len(files))
	}
	if first, err := (verify.Reader{Page: 1}).ReadAll([]string{"testdata/saved/ada-on-page-two.tif"}); err == nil {
		if got := must(template.Verify(first[0], verify.Options{})); got.Decision == verify.Genuine {
			t.Errorf("the other page gives %+v", got)
		}
	}
	_, err := verify.Read("testdata/saved/photo.heic")
	wantError(t, err, "save it as JPEG")
}

// A template keeps what it derived from its references. If this fails, a feature has changed: raise derivedRevision,
// and run with -update-scores.
func TestStoredDigestIsCurrent(t *testing.T) {
	const path = "testdata/digest.template"
	fresh := must(verify.Open("testdata/v1/offline.template"))
	if *updateScores {
		check(t, fresh.Save(path))
	}
	probe := must(verify.Read("testdata/v1/genuine.png"))
	if want, got := must(fresh.Verify(probe, verify.Options{})), must(must(verify.Open(path)).Verify(probe, verify.Options{})); math.Abs(got.Score-want.Score) > 0.02 {
		t.Errorf("with the stored digest %v, and without %v", got, want)
	}
}

func TestGalleryOfFilesNamesTheSignerOfACheque(t *testing.T) {
	folder := t.TempDir()
	check(t, fromPlain().Save(filepath.Join(folder, "ada.template")))
	other := must(must(verify.Open("testdata/v1/offline.template")).MarshalBinary())
	for i := range 40 {
		check(t, os.WriteFile(filepath.Join(folder, fmt.Sprint(i, ".template")), other, 0o600))
	}
	found := must(must(verify.OpenGallery(folder)).Identify(scanOf(signedCheque(own).Image()), verify.Options{}))
	if found.Signer != "ada" || found.Decision != verify.Genuine {
		t.Errorf("got %+v", found)
	}
}

func FuzzDocument(f *testing.F) {
	f.Add([]byte{10, 10, 200, 40, 30, 90, 120, 5, 7, 200, 250, 200}, uint8(3))
	f.Fuzz(func(t *testing.T, corners []byte, style uint8) {
		page := newForm(40+4*int(style%64), 260, color.White)
		page.print("Signed by me", 5, 240, 20, black)
		for i := 1; i < min(len(corners), 120); i += 2 {
			page.LineTo(float64(corners[i-1]), float64(corners[i]))
			if corners[i]%5 == 0 {
				page.stroke(float64(style%16)/2, []color.Color{black, blue, red}[corners[i]%3])
			}
		}
		if probe, err := verify.DecodeImage(pngOf(page.Image())); err == nil {
			if got := must(fromPlain().Verify(probe, verify.Options{})); math.IsNaN(got.Score) || got.Decision == verify.Genuine {
				t.Errorf("got %+v", got)
			}
		}
	})
}

// benchmarkCold measures all that a command does after it starts: opening the template, reading the probe and judging it.
func benchmarkCold(b *testing.B, page image.Image) {
	var references []*verify.Signature
	for _, ink := range must(signature.Corpus{Signers: 1, Genuine: 16, Sittings: 1, Variation: 1, Seed: 1}.Person(0)).Genuine {
		references = append(references, scanOf(signedSheet(ink, 4, black).Image()))
	}
	template, file := must(must(verify.Enroll(references)).MarshalBinary()), pngOf(page)
	for b.Loop() {
		must(must(verify.DecodeTemplate(template)).Verify(must(verify.DecodeImage(file)), verify.Options{}))
	}
}

func BenchmarkColdScan(b *testing.B)   { benchmarkCold(b, signedSheet(stored(own), 4, black).Image()) }
func BenchmarkColdCheque(b *testing.B) { benchmarkCold(b, signedCheque(own).Image()) }

func BenchmarkIdentifyAmong10000(b *testing.B) {
	folder, data := b.TempDir(), must(fromPlain().MarshalBinary())
	for i := range 10_000 {
		must(0, os.WriteFile(filepath.Join(folder, fmt.Sprint(i, ".template")), data, 0o600))
	}
	gallery, file := must(verify.OpenGallery(folder)), pngOf(signedSheet(stored(own), 4, black).Image())
	for b.Loop() {
		must(gallery.Identify(must(verify.DecodeImage(file)), verify.Options{}))
	}
}
