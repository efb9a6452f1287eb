package signature

import (
	"bytes"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
)

func TestInventedSignaturesHaveASignaturesSizeAndPace(t *testing.T) {
	for seed, name := range []string{"Ada Quill", "i", "Zoë O'Brien-Łukasz", "J. R. R. 3rd", "  lower  case ", "A . -", strings.Repeat("Wm ", 20)} {
		for _, hand := range []*model.Hand{nil, model.Bundled(model.DefaultName)} {
			rng := chance.New(uint64(seed))
			signer, err := Invent(name, hand, rng)
			if err != nil {
				t.Fatalf("%q: %v", name, err)
			}
			ink := signer.Variant(1, rng)
			checkInk(t, ink)
			perLetter := penDownTime(ink) / float64(len(name))
			if width := ink.Bounds().Width(); ink.Text != name || width > 130 || penDownTime(ink) < 100 || perLetter > 1500 {
				t.Errorf("%q is %.0f mm wide and takes %.0f ms a letter", ink.Text, width, perLetter)
			}
		}
	}
}

func TestInventRefusesWhatIsNoName(t *testing.T) {
	for name, want := range map[string]string{" ": "no letters", "王": "王", strings.Repeat("a", 61): "at most 60"} {
		if _, err := Invent(name, nil, chance.New(1)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v", name, err)
		}
	}
}

func TestASignerIsMoreAlikeWithinASittingThanBetween(t *testing.T) {
	var within, between, forged float64
	corpus := Corpus{Signers: 12, Genuine: 4, Forged: 1, Sittings: 2, Variation: 1}
	for i := range corpus.Signers {
		person, err := corpus.Person(i)
		if err != nil {
			t.Fatal(err)
		}
		checkInk(t, person.Forged[0])
		const direction = 4
		for k, genuine := range person.Genuine {
			sameSitting, otherSitting := person.Genuine[k^1], person.Genuine[k^2]
			within += departures(genuine, sameSitting)[direction]
			between += departures(genuine, otherSitting)[direction]
			forged += departures(genuine, person.Forged[0])[direction]
		}
	}
	if within >= between || between >= forged {
		t.Errorf("distances: %.2f in a sitting, %.2f between, %.2f to forgeries", within, between, forged)
	}
}

func TestEveryFormatIsMarkedSyntheticAndLeavesTheInk(t *testing.T) {
	ink := mustLearn(t, doodle(1)).Variant(1, chance.New(1))
	before := ink.Clone()
	for _, format := range FormatNames() {
		var file bytes.Buffer
		if err := (Output{Format: format}).Write(&file, ink, chance.New(1)); err != nil {
			t.Fatalf("%s: %v", format, err)
		}
		text := bytes.ReplaceAll(file.Bytes(), []byte{0}, nil) // PDF metadata is UTF-16
		if !bytes.Contains(bytes.ToLower(text), []byte("synthetic")) || !reflect.DeepEqual(ink, before) {
			t.Errorf("%s has no mark, or changed the ink", format)
		}
	}
}

func TestEveryFormCanBeDrawnAndForged(t *testing.T) {
	seen := map[form]int{}
	for seed := range uint64(60) {
		rng := chance.New(seed)
		name := []string{RandomName(rng), "i", "Zoë O'Brien-Łukasz", "A . -", "3rd (x)"}[seed%5]
		intended, err := newDesign(name, nil, abstract, rng)
		if err != nil {
			t.Fatal(err)
		}
		seen[intended.form]++
		forger, err := newCopyist(intended.hand, rng)
		if err != nil {
			t.Fatal(err)
		}
		own, err := intended.draw(nil)
		again, _ := intended.draw(nil)
		forged, err2 := intended.draw(forger)
		if err := errors.Join(err, err2, Check(own), Check(forged)); err != nil {
			t.Fatalf("%q in form %d: %v", name, intended.form, err)
		}
		if !reflect.DeepEqual(own, again) || reflect.DeepEqual(own, forged) {
			t.Errorf("%q: the signer must repeat the design, and the forger must not", name)
		}
	}
	if len(seen) != len(formShares) {
		t.Errorf("the forms came up %v times", seen)
	}
}

func TestAForgersLetterTakesThePlaceOfTheSigners(t *testing.T) {
	word := []samples.Stroke{{Points: samples.Path{{X: 0}, {X: 1}, {X: 2, Y: -1}, {X: 3}}, Char: []int{0, 1, 1, 2}}}
	own := []samples.Stroke{{Points: samples.Path{{X: 5}, {X: 6, Y: -4}, {X: 7}}, Char: []int{1, 1, 1}}}
	want := samples.Path{{X: 0}, {X: 1}, {X: 1.5, Y: -1}, {X: 2}, {X: 3}}
	if got := withLetter(word, own, 1); len(got) != 1 || !reflect.DeepEqual(got[0].Points, want) {
		t.Errorf("got %v", got)
	}
}
