package signature

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/ductus/ductus/internal/atomicfile"
	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/outdir"
	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/internal/raster"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/inkfile"
)

const (
	// scanFormat names the one format that is not package render's: a grey PNG with scan effects.
	scanFormat = "scan"
	// maxCount is the most signatures that one call writes.
	maxCount = 1_000_000
)

// FormatNames lists what Output.Format may be.
func FormatNames() []string { return append(render.FormatNames(), scanFormat) }

// Output says how signatures are written to files. Every format carries the synthetic mark.
type Output struct {
	Format string     // one of FormatNames. Ink formats keep the ink's unit, and pictures have a signature's usual size.
	Pen    render.Pen // for pictures other than scans
	Paper  render.Paper
	// Public lets others read the files. Without it only their owner can, since they let anyone sign as the signer.
	Public bool
}

// Extension returns the ending of the files' names, or an error if the format is unknown.
func (o Output) Extension() (string, error) {
	if o.Format == scanFormat {
		return ".png", nil
	}
	format, err := render.ParseFormat(o.Format)
	if err != nil {
		return "", fmt.Errorf("no format is called %q; choose from %s", o.Format, strings.Join(FormatNames(), ", "))
	}
	return format.Extension(), nil
}

// Write writes one signature. Only scans draw on rng.
func (o Output) Write(w io.Writer, ink samples.Ink, rng *rand.Rand) error {
	if o.Format == scanFormat {
		encoder := raster.PNG{DPI: 300, Text: []raster.Text{raster.SyntheticMark}, Noisy: true}
		return encoder.Encode(w, Paper{}.Scan(ink, rng))
	}
	format, err := render.ParseFormat(o.Format)
	switch {
	case err != nil:
		return err
	case format == render.JSONL:
		return samples.WriteJSONL(w, rounded(ink))
	case format == render.InkML:
		return inkfile.WriteInkML(w, inkfile.DeviceUnits, rounded(ink))
	}
	box := ink.Bounds()
	height := min(22, 70*box.Height()/box.Width()) // millimetres
	page := render.Sheet([]render.Cell{{Ink: ink}}, render.SheetOptions{Height: max(height, 2), Pen: o.Pen})
	page.Paper = o.Paper
	return page.Write(w, format)
}

// rounded keeps five digits of the signature's size, whatever its unit.
func rounded(ink samples.Ink) samples.Ink {
	box := ink.Bounds()
	return ink.Rounded(max(0, 4-int(math.Floor(math.Log10(max(box.Width(), box.Height(), 1e-100))))))
}

// Save writes count signatures into a folder, as synthetic-01 and so on, calling sign concurrently for each.
// Signature i depends only on the seed and on i. The folder gets the whole run or nothing, and never mixes two.
func (o Output) Save(folder string, count int, seed uint64, sign func(i int, rng *rand.Rand) (samples.Ink, error)) error {
	if count < 1 || count > maxCount {
		return fmt.Errorf("the count is %d; give a number from 1 to %d", count, maxCount)
	}
	extension, err := o.Extension()
	if err != nil {
		return err
	}
	names := fileNames(count, extension)
	return outdir.Fill(folder, names, func(dir string) error { return o.saveAs(dir, names, seed, sign) })
}

func fileNames(count int, extension string) []string {
	names := make([]string, count)
	for i := range names {
		names[i] = numbered("synthetic-", i, count) + extension
	}
	return names
}

func (o Output) saveAs(folder string, names []string, seed uint64, sign func(i int, rng *rand.Rand) (samples.Ink, error)) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	mode := atomicfile.Private
	if o.Public {
		mode = atomicfile.Shared
	}
	return parallel.Try(len(names), func(i int) error {
		rng := chance.New(seed, uint64(i))
		ink, err := sign(i, rng)
		if err != nil {
			return err
		}
		return atomicfile.Write(filepath.Join(folder, names[i]), mode, func(w io.Writer) error { return o.Write(w, ink, rng) })
	})
}

// numbered names item i of count, from 1 and padded so that names sort.
func numbered(prefix string, i, count int) string {
	return fmt.Sprintf("%s%0*d", prefix, max(2, len(strconv.Itoa(count))), i+1)
}
