package dataset

import (
	"fmt"
	"image"
	"image/draw"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render/scan"
)

func open(t testing.TB, recipe Recipe) *Set {
	t.Helper()
	set, err := Open(recipe)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func collect(t testing.TB, set *Set, shard Shard, jobs int) (all []*Sample) {
	t.Helper()
	for sample, err := range set.Samples(shard, jobs) {
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, sample)
	}
	return all
}

func effects(t testing.TB, preset string, settings ...string) scan.Effects {
	t.Helper()
	effects, _ := scan.Preset(preset)
	for _, setting := range settings {
		if err := effects.Set(setting); err != nil {
			t.Fatal(err)
		}
	}
	return effects
}

func textFile(t testing.TB, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "text.txt")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestSampleDependsOnlyOnSeedAndIndex(t *testing.T) {
	for unit, count := range map[Unit]int{Word: 300, Line: 80, Page: 4} {
		recipe := Recipe{Unit: unit, Count: count, Seed: 5, Effects: effects(t, "scan"), Ink: true, Sources: map[string]int{"text": 3, "dates": 1}, Height: 48}
		want := collect(t, open(t, recipe), Shard{}, 1)
		recipe.Count += 2
		var got []*Sample
		for index := range 3 {
			got = append(got, collect(t, open(t, recipe), Shard{index, 3}, 4)...)
		}
		if len(got) != count+2 || !reflect.DeepEqual(got[:count], want) {
			t.Errorf("%s samples change with the count, shards or workers", unit)
		}
		recipe.Seed++
		if reflect.DeepEqual(collect(t, open(t, recipe), Shard{0, count}, 1)[0].Image, want[0].Image) {
			t.Errorf("%s samples ignore the seed", unit)
		}
	}
}

func rectangle(region Region) image.Rectangle {
	return image.Rect(int(region.Box[0]), int(region.Box[1]), int(region.Box[2]), int(region.Box[3]))
}

// inkIn returns the box around the dark pixels within a rectangle.
func inkIn(picture *image.Gray, within image.Rectangle) (box image.Rectangle) {
	for y := within.Min.Y; y < within.Max.Y; y++ {
		for x := within.Min.X; x < within.Max.X; x++ {
			if picture.GrayAt(x, y).Y < 180 {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

func TestBoxesHugTheInkAfterDistortion(t *testing.T) {
	for _, recipe := range []Recipe{{Unit: Word, Count: 100, Height: 96}, {Unit: Line, Count: 30, Height: 200}, {Unit: Page, Count: 2}} {
		recipe.Effects = effects(t, "none", "skew=-6..6", "warp=0.2", "pen=0.15..0.3")
		for _, sample := range collect(t, open(t, recipe), Shard{}, 0) {
			levels := map[string][]Region{" ": sample.Words, "": sample.Chars}
			for _, line := range sample.Lines {
				levels["\n"] = append(levels["\n"], line.Region)
				for i := 0; i < len(line.Baseline); i += 2 {
					if at := image.Pt(int(line.Baseline[i]), int(line.Baseline[i+1])); !at.In(rectangle(line.Region).Inset(-25)) {
						t.Errorf("%q: baseline point %v is far from %v", line.Text, at, line.Box)
					}
				}
			}
			for separator, regions := range levels {
				rest := *sample.Image
				rest.Pix = slices.Clone(rest.Pix)
				for _, stroke := range sample.Ink.Strokes {
					if box := stroke.Points.Bounds(); stroke.Char == nil { // an underline, or what is crossed out
						around := image.Rect(int(box.Min.X), int(box.Min.Y), int(box.Max.X), int(box.Max.Y)).Inset(-5)
						draw.Draw(&rest, around, image.White, image.Point{}, draw.Src)
					}
				}
				var texts []string
				for _, region := range regions {
					box := rectangle(region)
					if !box.In(inkIn(sample.Image, box).Inset(-2)) {
						t.Errorf("%q: the box %v of %q is loose", sample.Text, box, region.Text)
					}
					draw.Draw(&rest, box, image.White, image.Point{}, draw.Src)
					texts = append(texts, region.Text)
				}
				if outside := inkIn(&rest, rest.Rect); !outside.Empty() {
					t.Errorf("%q: ink at %v lies in no box of level %q", sample.Text, outside, separator)
				}
				if got := strings.Join(texts, separator); got != sample.Text && got != strings.Join(strings.Fields(sample.Text), separator) {
					t.Errorf("regions spell %q, not %q", got, sample.Text)
				}
			}
		}
	}
}

func TestLettersStandOnTheBaseline(t *testing.T) {
	recipe := Recipe{Count: 60, Height: 128, Text: textFile(t, "aeaeaeae eaeaeaea aaeeaaee"), Effects: effects(t, "none", "skew=-3..3", "pen=0.02")}
	miss, count := 0.0, 0.0
	for _, sample := range collect(t, open(t, recipe), Shard{}, 0) {
		baseline := sample.Lines[0].Baseline
		for _, char := range sample.Chars {
			at := 0
			for at+2 < len(baseline) && baseline[at] < char.Box[0] {
				at += 2
			}
			miss, count = miss+math.Abs(float64(baseline[at+1]-char.Box[3])/float64(char.Box[3]-char.Box[1])), count+1
		}
	}
	if miss/count > 0.15 {
		t.Errorf("letters stand %.2f of their height off the baseline", miss/count)
	}
}

func TestSplitsShareNoWriter(t *testing.T) {
	folder := t.TempDir()
	for i := range residentHands + 4 {
		if err := model.Random(uint64(i)).Save(filepath.Join(folder, fmt.Sprint("w", i, ".hand"))); err != nil {
			t.Fatal(err)
		}
	}
	for _, hands := range []string{"", folder} {
		recipe := Recipe{Unit: Word, Count: 200, Hands: hands, Blends: 0.5, Splits: map[string]int{"train": 2, "validation": 1, "test": 1}}
		splitOf, counts, blends := map[string]string{}, map[string]int{}, 0
		for _, sample := range collect(t, open(t, recipe), Shard{}, 0) {
			counts[sample.Split]++
			names, _, blended := strings.Cut(sample.Writer, "@")
			if blended {
				blends++
			}
			for name := range strings.SplitSeq(names, "+") {
				if other, seen := splitOf[name]; seen && other != sample.Split {
					t.Fatalf("%s writes for %s and %s", name, other, sample.Split)
				}
				splitOf[name] = sample.Split
			}
		}
		if counts["train"] != 100 || counts["test"] != 50 || len(splitOf) < residentHands+4 || (blends > 0) != (hands != "") {
			t.Errorf("hands %q: counts %v, %d writers, %d blends", hands, counts, len(splitOf), blends)
		}
	}
}

func TestSplitsWarnOfFewHandsAndMayHaveTheirOwn(t *testing.T) {
	folder := t.TempDir()
	for i, name := range []string{"train/ann", "train/bo", "train/cy", "train/di", "test/ed"} {
		check(t, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o700))
		check(t, model.Random(uint64(i)).Save(filepath.Join(folder, name+".hand")))
	}
	recipe := Recipe{Unit: Word, Count: 20, Height: 16, Hands: filepath.Join(folder, "train"), Splits: map[string]int{"train": 9, "test": 1}}
	if warnings := open(t, recipe).Warnings(); len(warnings) != 1 || !strings.Contains(warnings[0], "test split has only 1") {
		t.Errorf("warned %q", warnings)
	}
	recipe.Hands = folder
	for _, sample := range collect(t, open(t, recipe), Shard{}, 0) {
		if (sample.Writer == "ed") != (sample.Split == "test") {
			t.Errorf("%s writes for %s", sample.Writer, sample.Split)
		}
	}
}

func TestTextIsTidiedOrSkipped(t *testing.T) {
	text := "\ufeffone\t two \r\n\r\ncafe\u0301 so\u00adft\rsnow ☃ man\nbad \xff byte\n\u200b\nabcdefghijklmnop\nthis line is broken up"
	set := open(t, Recipe{Count: 10, Text: textFile(t, text), MaxChars: 12})
	uses := map[string]int{}
	for _, sample := range collect(t, set, Shard{}, 0) {
		uses[sample.Text]++
	}
	if want := []string{"one two", "café soft", "this line is", "broken up"}; len(uses) != len(want) || slices.ContainsFunc(want, func(line string) bool { return uses[line] < 2 }) {
		t.Errorf("wrote %v", uses)
	}
	if got := set.Skipped(); got != (Skipped{2, 1, "☃\ufffd", "3, 4, 6"}) {
		t.Errorf("skipped %#v", got)
	}
}

func TestGeneratorsVary(t *testing.T) {
	for _, name := range Generators() {
		texts := map[string]bool{}
		for _, sample := range collect(t, open(t, Recipe{Unit: Word, Count: 100, Height: 16, Sources: map[string]int{name: 1}}), Shard{}, 0) {
			texts[sample.Text] = true
			if strings.Contains(sample.Text, " ") {
				t.Errorf("%s made the word %q", name, sample.Text)
			}
		}
		if len(texts) < 20 {
			t.Errorf("%s made only %d different texts", name, len(texts))
		}
	}
}

func FuzzText(f *testing.F) {
	for _, seed := range []string{"a b\nc", "e\u0301 \u0301x \u200b y\u00a0z", "ﬁ … ½ ß “q”", "a\x1cb\u2028c"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, unit := range []Unit{Word, Line, Page} {
			set, err := Open(Recipe{Unit: unit, Count: 3, Height: 32, Text: textFile(t, text)})
			if err != nil {
				return
			}
			for _, sample := range collect(t, set, Shard{}, 1) {
				if len(sample.Chars) != utf8.RuneCountInString(strings.Join(strings.Fields(sample.Text), "")) ||
					slices.ContainsFunc(sample.Chars, func(r Region) bool { return r.Box[0] >= r.Box[2] }) {
					t.Fatalf("%q has the characters %v", sample.Text, sample.Chars)
				}
				textRegions(&sample.Label)
			}
		}
	})
}

func BenchmarkWrite(b *testing.B) {
	for _, unit := range []Unit{Word, Line, Page} {
		for _, preset := range []string{"none", "scan"} {
			b.Run(string(unit)+"/"+preset, func(b *testing.B) {
				write(b, open(b, Recipe{Unit: unit, Count: b.N, Effects: effects(b, preset)}), Output{Dir: b.TempDir(), Jobs: 1})
			})
		}
	}
}
