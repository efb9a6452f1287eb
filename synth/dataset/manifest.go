package dataset

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"

	"github.com/ductus/ductus/internal/outdir"
)

// manifestName is the file in a set's folder that records how the set is made.
// Hugging Face knows not to load a file of this name as data.
const manifestName = "dataset_info.json"

const manifestVersion = 2

// Manifest is what it takes to make a set again.
type Manifest struct {
	Version int `json:"ductus_dataset"`
	Recipe
	Format string `json:"format"`
	Shards int    `json:"shards"`

	TextSHA256        string `json:"text_sha256,omitempty"`
	HandsSHA256       string `json:"hands_sha256,omitempty"`
	BackgroundsSHA256 string `json:"backgrounds_sha256,omitempty"`
	LayoutSHA256      string `json:"layout_sha256,omitempty"` // with the files that it names
	// FirstSHA256 is of the first picture. It tells whether another build of Ductus draws as this one did.
	FirstSHA256 string  `json:"first_sample_sha256"`
	Build       string  `json:"build"`
	Skipped     Skipped `json:"skipped"`
}

// ReadManifest reads a set's manifest.
func ReadManifest(path string) (*Manifest, error) {
	const mostBytes = 1 << 20
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var m Manifest
	if err := json.NewDecoder(io.LimitReader(file, mostBytes)).Decode(&m); err != nil || m.Version == 0 {
		return nil, fmt.Errorf("%s is not the %s of a training set", path, manifestName)
	}
	if m.Version > manifestVersion {
		return nil, fmt.Errorf("%s is from a later Ductus; upgrade to read it", path)
	}
	return &m, nil
}

// Open prepares the set that the manifest records, and refuses if it would not come out the same.
// The pictures of an earlier version cannot be drawn again: its recipe is followed, and the set has a warning.
func (m *Manifest) Open() (*Set, error) {
	s, err := Open(m.Recipe)
	if err != nil {
		return nil, err
	}
	now, err := s.manifest(Output{Format: m.Format, Shard: Shard{Of: m.Shards}})
	if err != nil {
		return nil, err
	}
	difference := m.inputDifference(now)
	if m.Version == manifestVersion {
		difference = cmp.Or(difference, m.drawingDifference(now))
	} else {
		s.warnings = append(s.warnings, "the manifest is from Ductus "+m.Build+", which drew differently: this set has its recipe, but not its pictures")
	}
	if difference != "" {
		return nil, fmt.Errorf("cannot make the same set: %s; use the same files, and Ductus %s", difference, m.Build)
	}
	return s, nil
}

func (s *Set) manifest(out Output) (*Manifest, error) {
	first, err := (&worker{set: s}).make(&s.splits[0], 0)
	if err != nil {
		return nil, err
	}
	build := runtime.GOARCH
	if info, ok := debug.ReadBuildInfo(); ok {
		build = info.Main.Version + " " + build
	}
	m := &Manifest{
		Version: manifestVersion, Recipe: s.recipe, Format: out.Format, Shards: max(1, out.Shard.Of),
		TextSHA256: s.corpus.sum, HandsSHA256: s.handsSum, BackgroundsSHA256: s.backgroundsSum,
		FirstSHA256: fmt.Sprintf("%x", sha256.Sum256(first.Image.Pix)), Build: build, Skipped: s.corpus.skipped,
	}
	if s.form != nil {
		m.LayoutSHA256 = s.form.sum
	}
	return m, nil
}

// inputDifference describes the first way in which two manifests' recipes or files differ, or is empty.
func (m *Manifest) inputDifference(now *Manifest) string {
	fields := func(m Manifest) (fields map[string]json.RawMessage) {
		m.Text, m.Hands, m.Layout, m.Backgrounds = "", "", "", "" // files may move
		m.Version, m.Build, m.FirstSHA256, m.Skipped = 0, "", "", Skipped{}
		data, _ := json.Marshal(m) // checked recipes are finite
		_ = json.Unmarshal(data, &fields)
		return fields
	}
	was, is := fields(*m), fields(*now)
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(was)), slices.Sorted(maps.Keys(is))) {
		if !bytes.Equal(was[name], is[name]) {
			return fmt.Sprintf("%s was %s and is now %s", name, cmp.Or(string(was[name]), "unset"), cmp.Or(string(is[name]), "unset"))
		}
	}
	return ""
}

func (m *Manifest) drawingDifference(now *Manifest) string {
	if m.FirstSHA256 != now.FirstSHA256 || m.Skipped != now.Skipped {
		return "it was made by Ductus " + m.Build + ", which draws differently"
	}
	return ""
}

// claim makes sure that a folder is this set's: by writing the manifest into an empty one, or by finding it there.
func (s *Set) claim(ctx context.Context, out Output) error {
	now, err := s.manifest(out)
	if err != nil {
		return err
	}
	err = outdir.Claim(ctx, out.Dir, manifestName, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(now)
	})
	if err != nil {
		return err
	}
	was, err := ReadManifest(filepath.Join(out.Dir, manifestName)) // another run may have come first
	if err != nil {
		return fmt.Errorf("%w; choose a new or empty folder", err)
	}
	if was.Version != now.Version {
		return fmt.Errorf("%s holds a set by Ductus %s, which drew differently; choose a new folder, or finish it with that release", out.Dir, was.Build)
	}
	if difference := cmp.Or(was.inputDifference(now), was.drawingDifference(now)); difference != "" {
		return fmt.Errorf("%s holds another set: %s; choose a new folder, or repeat the first command to finish that set", out.Dir, difference)
	}
	return nil
}
