package matcher

import (
	"bytes"
	_ "embed" // for the bundled calibration
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"
)

const (
	calibrationFormat  = "ductus-calibration"
	calibrationVersion = 1
	largestConstant    = 1e6
)

//go:embed calibration.json
var bundledFile []byte

// Calibration holds every constant that is fitted to corpora.
type Calibration struct {
	Format  string             `json:"format"`
	Version int                `json:"version"`
	Pen     map[string]Weights `json:"pen"`  // by matcher
	Scan    map[string]Weights `json:"scan"` // by matcher
	// PenDeviations holds how much each global parameter of a pen signature usually varies for one signer.
	PenDeviations map[string]float64 `json:"pen_deviations"`
}

// Weights turn one matcher's cues, by name, into the log-odds of genuine against skilled forgery.
type Weights map[string]Weight

// Weight is Single/n + Many·(1 − 1/n) with n references, since one reference tells nothing of how the signer
// varies, and each further one tells more.
type Weight struct {
	Single float64 `json:"single"`
	Many   float64 `json:"many"`
}

// Score returns the log-odds.
func (w Weights) Score(e Evidence) float64 {
	share := 1 / float64(max(e.References, 1))
	sum := 0.0
	for _, cue := range e.Cues {
		weight := w[cue.Name]
		sum += cue.Value * (weight.Single*share + weight.Many*(1-share))
	}
	if e.Adjust != nil {
		return e.Adjust(sum)
	}
	return sum
}

// Bundled returns the calibration that ships with Ductus, which must not be changed.
var Bundled = sync.OnceValue(func() *Calibration {
	var c Calibration
	if err := json.Unmarshal(bundledFile, &c); err != nil {
		panic(err)
	}
	return &c
})

// Clone returns a copy whose matchers' weights can be replaced.
func (c *Calibration) Clone() *Calibration {
	return &Calibration{c.Format, c.Version, maps.Clone(c.Pen), maps.Clone(c.Scan), maps.Clone(c.PenDeviations)}
}

// Encode returns the content of a calibration file, with one weight a line.
func (c *Calibration) Encode() ([]byte, error) {
	data, err := json.MarshalIndent(c, "", "  ")
	for _, inner := range [][2]string{{"{\n        ", "{"}, {",\n        ", ", "}, {"\n      }", "}"}} {
		data = bytes.ReplaceAll(data, []byte(inner[0]), []byte(inner[1]))
	}
	return append(data, '\n'), err
}

// Decode reads a calibration file. It must name exactly what the bundled one does, since weights that were fitted
// to other cues would give confident nonsense.
func Decode(data []byte) (*Calibration, error) {
	var c Calibration
	if err := json.Unmarshal(data, &c); err != nil || c.Format != calibrationFormat {
		return nil, errors.New("not a calibration, or a damaged one; fit one to a corpus")
	}
	if c.Version != calibrationVersion || !slices.Equal(c.names(), Bundled().names()) {
		return nil, errors.New("the calibration was fitted for other matchers than this release has; fit it again")
	}
	for name, value := range c.constants() {
		if math.Abs(value) > largestConstant {
			return nil, fmt.Errorf("%s is %g, which no fit gives; fit the calibration again", name, value)
		}
	}
	for name, deviation := range c.PenDeviations {
		if deviation < 1/largestConstant {
			return nil, fmt.Errorf("the deviation of %s is %g, and must be positive; fit the calibration again", name, deviation)
		}
	}
	return &c, nil
}

func (c *Calibration) names() []string { return slices.Sorted(maps.Keys(c.constants())) }

// constants returns every number by its path in the file.
func (c *Calibration) constants() map[string]float64 {
	all := map[string]float64{}
	for kind, matchers := range map[string]map[string]Weights{"pen": c.Pen, "scan": c.Scan} {
		for matcher, weights := range matchers {
			for cue, weight := range weights {
				path := kind + "." + matcher + "." + cue
				all[path+".single"] = weight.Single
				all[path+".many"] = weight.Many
			}
		}
	}
	for parameter, deviation := range c.PenDeviations {
		all["pen_deviations."+parameter] = deviation
	}
	return all
}
