package model

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/klauspost/compress/gzip"

	"github.com/ductus/ductus/internal/atomicfile"
	"github.com/ductus/ductus/internal/limited"
	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples"
)

// A hand file is gzipped JSON; docs/hand-file.md describes it.
const (
	formatName    = "ductus-hand"
	formatVersion = 1
	mostUnpacked  = 32 << 20  // bytes; 200 words take 0.5 MB, and 160 examples of every ASCII character 8 MB
	mostValues    = 1_500_000 // an empty one takes three bytes to store and up to 120 to hold
	deepestBlend  = 8
)

type fileJSON struct {
	Format  string   `json:"format"`
	Version int      `json:"version"`
	Hand    handJSON `json:"hand"`
}

type handJSON struct {
	Name    string       `json:"name"`
	Style   Style        `json:"style"`
	Natural Style        `json:"natural"`
	Rhythm  Rhythm       `json:"rhythm"`
	XHeight float64      `json:"x_height,omitempty"`
	Pen     samples.Pen  `json:"pen,omitzero"`
	Habits  formHabits   `json:"habits"`
	Letters []letterJSON `json:"letters,omitempty"`
	// Pairs maps two characters to how often they were joined and how often seen.
	Pairs map[string][2]int `json:"pairs,omitempty"`
	Blend *blendJSON        `json:"blend,omitempty"`
}

type blendJSON struct {
	A      handJSON `json:"a"`
	B      handJSON `json:"b"`
	Weight float64  `json:"weight"`
}

// Save writes the hand to a file, atomically. Only its owner may read it, since whoever has it can write in the hand.
func (h *Hand) Save(path string) error { return atomicfile.Write(path, atomicfile.Private, h.Encode) }

// Encode writes the hand in its file format.
func (h *Hand) Encode(w io.Writer) error {
	packer := gzip.NewWriter(w)
	return errors.Join(json.NewEncoder(packer).Encode(fileJSON{formatName, formatVersion, h.toJSON()}), packer.Close())
}

func (h *Hand) toJSON() handJSON {
	out := handJSON{Name: h.Name, Style: h.Style, Natural: h.Natural, Rhythm: h.Rhythm, XHeight: h.XHeight, Pen: h.Pen, Habits: h.habits, Pairs: map[string][2]int{}}
	for _, char := range slices.Sorted(maps.Keys(h.learned)) {
		out.Letters = append(out.Letters, h.learned[char].toJSON())
	}
	for key, count := range h.pairs {
		out.Pairs[string([]rune{key.left, key.right})] = [2]int{count.joined, count.seen}
	}
	if h.blend != nil {
		out.Blend = &blendJSON{h.blend.a.toJSON(), h.blend.b.toJSON(), h.blend.weight}
	}
	return out
}

// Load reads a hand file.
func Load(path string) (*Hand, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	hand, err := Decode(bufio.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return hand, nil
}

// Decode reads a hand in its file format.
func Decode(r io.Reader) (*Hand, error) {
	errForeign := errors.New("this is not a hand file; make one by learning from samples of writing")
	damaged := func(cause error) error {
		return fmt.Errorf("the hand file is damaged (%w); copy it again, or learn it again from its samples", cause)
	}
	unpacker, err := gzip.NewReader(r)
	if err != nil {
		return nil, errForeign
	}
	data, err := limited.Read(unpacker, mostUnpacked, "no hand unpacks to that much")
	if err != nil {
		return nil, damaged(err)
	}
	if bytes.Count(data, []byte(",")) > mostValues {
		return nil, damaged(fmt.Errorf("it holds more than %d values", mostValues))
	}
	var in fileJSON
	err = json.Unmarshal(data, &in)
	switch {
	case in.Format != formatName:
		return nil, errForeign
	case in.Version > formatVersion:
		return nil, fmt.Errorf("the hand has format version %d and this Ductus reads up to %d; upgrade Ductus", in.Version, formatVersion)
	case err != nil:
		return nil, damaged(err)
	}
	hand, err := in.Hand.toHand(0)
	if err != nil {
		return nil, damaged(err)
	}
	return hand, nil
}

func (in *handJSON) toHand(depth int) (*Hand, error) {
	h := &Hand{
		Name: in.Name, Style: in.Style.limited(), Natural: in.Natural.limited(), Rhythm: in.Rhythm.limited(), habits: in.Habits.limited(),
		learned: map[string]*Letter{}, pairs: map[pair]pairCount{}, derived: &letterCache{}, XHeight: in.XHeight, Pen: in.Pen,
	}
	if err := h.Pen.Check(); err != nil {
		return nil, err
	}
	for _, stored := range in.Letters {
		letter, err := stored.toLetter()
		if err != nil {
			return nil, fmt.Errorf("letter %q: %w", stored.Char, err)
		}
		h.learned[letter.String()] = letter
	}
	for text, count := range in.Pairs {
		chars := []rune(text)
		if len(chars) != 2 || count[0] < 0 || count[0] > count[1] {
			return nil, fmt.Errorf("pair %q", text)
		}
		h.pairs[pair{chars[0], chars[1]}] = pairCount{count[0], count[1]}
	}
	if in.Blend == nil {
		return h, nil
	}
	if depth == deepestBlend {
		return nil, fmt.Errorf("blends lie more than %d deep", deepestBlend)
	}
	a, errA := in.Blend.A.toHand(depth + 1)
	b, errB := in.Blend.B.toHand(depth + 1)
	h.blend = &blend{a, b, number.Clamp(in.Blend.Weight, 0, 1)}
	return h, errors.Join(errA, errB)
}

func (r Rhythm) limited() Rhythm {
	return Rhythm{
		Size:      number.Clamp(r.Size, 0, 0.2),
		Skew:      number.Clamp(r.Skew, 0, 0.2),
		Tilt:      number.Clamp(r.Tilt, -0.2, 0.2),
		LetterGap: number.Clamp(r.LetterGap, 0, 1),
		WordGap:   number.Clamp(r.WordGap, 0, 1),
		Lead:      number.Clamp(r.Lead, 0, 3),
		Tail:      number.Clamp(r.Tail, 0, 3),
		Stems:     number.Clamp(r.Stems, 0, mostStems),
		Opening:   number.Clamp(r.Opening, 0, mostOpening),
		Clearance: number.Clamp(r.Clearance, -1, 1),
	}
}
