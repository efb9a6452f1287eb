package dataset

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/ductus/ductus/internal/atomicfile"
)

// manifestName is the file in a set's folder that records how the set is made.
// Hugging Face knows not to load a file of this name as data.
const manifestName = "dataset_info.json"

const manifestVersion = 1

// Manifest is what it takes to make a set again.
type Manifest struct {
	Version int `json:"ductus_dataset"`
	Recipe
	Format string `json:"format"`
	Shards int    `json:"shards"`

	TextSHA256  string `json:"text_sha256,omitempty"`
	HandsSHA256 string `json:"hands_sha256,omitempty"`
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
func (m *Manifest) Open() (*Set, error) {
	s, err := Open(m.Recipe)
	if err != nil {
		return nil, err
	}
	now, err := s.manifest(Output{Format: m.Format, Shard: Shard{Of: m.Shards}})
	if err != nil {
		return nil, err
	}
	if difference := m.difference(now); difference != "" {
		return nil, fmt.Errorf("cannot make the same set: %s; use the same text and hands, and Ductus %s", difference, m.Build)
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
	return &Manifest{manifestVersion, s.recipe, out.Format, max(1, out.Shard.Of), s.corpus.sum, s.handsSum,
		fmt.Sprintf("%x", sha256.Sum256(first.Image.Pix)), build, s.corpus.skipped}, nil
}

// difference describes the first way in which two manifests' sets differ, or is empty.
func (m *Manifest) difference(now *Manifest) string {
	fields := func(m Manifest) (fields map[string]json.RawMessage) {
		m.Text = ""
		m.Hands = ""
		m.Build = ""
		m.FirstSHA256 = ""
		m.Skipped = Skipped{}      // files may move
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
	if m.FirstSHA256 != now.FirstSHA256 || m.Skipped != now.Skipped {
		return "it was made by Ductus " + m.Build + ", which draws differently"
	}
	return ""
}

// claim makes sure that a folder is this set's: by writing the manifest into an empty one, or by finding it there.
func (s *Set) claim(out Output) error {
	now, err := s.manifest(out)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(out.Dir, 0o777); err != nil {
		return fmt.Errorf("cannot make the folder: %w; choose another", err)
	}
	path := filepath.Join(out.Dir, manifestName)
	entries, err := os.ReadDir(out.Dir) // before the manifest is looked for, as another shard may be starting
	if err != nil {
		return err
	}
	was, err := ReadManifest(path)
	if errors.Is(err, fs.ErrNotExist) {
		if i := slices.IndexFunc(entries, isContent); i >= 0 {
			return fmt.Errorf("%s holds other files, such as %s; choose a new or empty folder", out.Dir, entries[i].Name())
		}
		return atomicfile.Write(path, atomicfile.Shared, func(w io.Writer) error {
			encoder := json.NewEncoder(w)
			encoder.SetIndent("", "  ")
			return encoder.Encode(now)
		})
	}
	if err != nil {
		return fmt.Errorf("%w; choose a new or empty folder", err)
	}
	if difference := was.difference(now); difference != "" {
		return fmt.Errorf("%s holds another set: %s; choose a new folder, or repeat the first command to finish that set", out.Dir, difference)
	}
	return nil
}

// isContent tells a user's files from what file systems and interrupted writes leave in an empty folder.
func isContent(entry fs.DirEntry) bool {
	return !isLeftover(entry) && !slices.Contains([]string{"lost+found", ".DS_Store"}, entry.Name())
}

func isLeftover(entry fs.DirEntry) bool {
	return strings.HasPrefix(entry.Name(), ".ductus-") && strings.HasSuffix(entry.Name(), ".tmp")
}
