package verify

import (
	"io"

	"github.com/ductus/ductus/internal/atomicfile"
	"github.com/ductus/ductus/internal/limited"
	"github.com/ductus/ductus/verify/internal/matcher"
)

const maxCalibrationBytes = 1 << 20

// Calibration holds the weights that turn what the matchers measure into scores. Fit makes one from corpora.
// A nil Calibration is the one that ships with Ductus.
type Calibration struct{ constants *matcher.Calibration }

// OpenCalibration reads a file that Save wrote.
func OpenCalibration(path string) (*Calibration, error) {
	data, err := limited.ReadFile(path, maxCalibrationBytes, "give a calibration that was fitted to a corpus")
	if err != nil {
		return nil, err
	}
	constants, err := matcher.Decode(data)
	if err != nil {
		return nil, named(path, err)
	}
	return &Calibration{constants}, nil
}

// Save writes the calibration atomically. It holds nothing of any signer's.
func (c *Calibration) Save(path string) error {
	data, err := c.orBundled().Encode()
	if err != nil {
		return err
	}
	return atomicfile.Write(path, atomicfile.Shared, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

func (c *Calibration) orBundled() *matcher.Calibration {
	if c == nil || c.constants == nil {
		return matcher.Bundled()
	}
	return c.constants
}

// weights returns those of each matcher of the kind.
func (k Kind) weights(c *matcher.Calibration) map[string]matcher.Weights {
	if k == Online {
		return c.Pen
	}
	return c.Scan
}
