package model_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth"
)

func written(tb testing.TB, hand *model.Hand, text string) samples.Ink {
	tb.Helper()
	ink, err := synth.NewWriter(hand).Line(text, chance.New(1))
	if err != nil {
		tb.Fatal(err)
	}
	return ink
}

func packed(content string) []byte {
	var file bytes.Buffer
	packer := gzip.NewWriter(&file)
	_, _ = packer.Write([]byte(content))
	_ = packer.Close()
	return file.Bytes()
}

func unpacked(tb testing.TB, hand *model.Hand) string {
	tb.Helper()
	unpacker, err := gzip.NewReader(bytes.NewReader(encoded(tb, hand)))
	if err != nil {
		tb.Fatal(err)
	}
	content, err := io.ReadAll(unpacker)
	if err != nil {
		tb.Fatal(err)
	}
	return string(content)
}

func TestEveryKindOfHandSurvivesItsFile(t *testing.T) {
	learned := learnedHand(t)
	for _, hand := range []*model.Hand{learned, model.Random(8), model.Bundled(model.DefaultName), model.Blend(learned, model.Random(2), 0.4)} {
		path := filepath.Join(t.TempDir(), "a.hand")
		if err := hand.Save(path); err != nil {
			t.Fatal(err)
		}
		loaded, err := model.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(encoded(t, loaded), encoded(t, hand)) {
			t.Errorf("%s: saving it again gives another file", hand.Name)
		}
		before, after := written(t, hand, "Quiz the bright fox").Bounds(), written(t, loaded, "Quiz the bright fox").Bounds()
		if math.Abs(after.Width()/before.Width()-1) > 0.05 {
			t.Errorf("%s: it wrote in %v, and after loading in %v", hand.Name, before, after)
		}
	}
}

// testdata/v1.hand was learned from twelve words in a bundled hand. Every release must open it, whole.
func TestVersion1HandOpens(t *testing.T) {
	hand, err := model.Load("testdata/v1.hand")
	if err != nil {
		t.Fatal(err)
	}
	examples := 0
	for _, char := range hand.Learned() {
		examples += len(hand.Letter(char).Examples)
	}
	if got := string(hand.Learned()); got != "abcdefghijklmnoqrstuvwxyz" || examples != 58 {
		t.Errorf("it holds %d examples of %q", examples, got)
	}
	if hand.Name != "v1" || math.Abs(hand.Style.Slant-14) > 4 || hand.Style.Joining < 0.8 {
		t.Errorf("its name is %q and its style %+v", hand.Name, hand.Style)
	}
	if box := written(t, hand, "jumbo").Bounds(); math.Abs(box.Min.Y+2) > 0.5 || math.Abs(box.Max.Y-1) > 0.5 || math.Abs(box.Width()-7) > 2 {
		t.Errorf("it writes jumbo in %v", box)
	}
}

func TestUnreadableHandsSayWhy(t *testing.T) {
	whole, content := encoded(t, learnedHand(t)), unpacked(t, learnedHand(t))
	flipped := bytes.Clone(whole)
	flipped[len(flipped)/2] ^= 1
	for name, c := range map[string]struct {
		file []byte
		want string
	}{
		"empty":       {nil, "not a hand file"},
		"samples":     {[]byte(`{"text":"a","strokes":[]}`), "not a hand file"},
		"other gzip":  {packed("<xournal/>"), "not a hand file"},
		"cut short":   {whole[:len(whole)/2], "damaged"},
		"flipped bit": {flipped, "damaged"},
		"newer":       {packed(`{"format":"ductus-hand","version":2,"hand":[]}`), "upgrade Ductus"},
		"lost kin":    {packed(strings.Replace(content, `"kin":[`, `"kin":[999,`, 1)), "damaged"},
		"many values": {packed(`{"format":"ductus-hand","hand":{"letters":[` + strings.Repeat("{},", 2e6)), "values"},
		"too large":   {packed(strings.Repeat(" ", 33<<20)), "larger than 32 MB"},
	} {
		if _, err := model.Decode(bytes.NewReader(c.file)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	small := learn(f, samplesOf(f, model.Bundled(model.DefaultName), 2))
	f.Add(unpacked(f, small))
	f.Add(unpacked(f, model.Blend(small, model.Random(1), 0.5)))
	f.Fuzz(func(t *testing.T, content string) {
		hand, err := model.Decode(bytes.NewReader(packed(content)))
		if err != nil {
			return
		}
		ink := written(t, hand, "when the tt é"+string(hand.Learned()[:min(8, len(hand.Learned()))]))
		synth.NewWriter(hand).Time(ink)
		if box := ink.Bounds(); !(box.Width() < 1e6) {
			t.Errorf("it writes in %v", box)
		}
	})
}
