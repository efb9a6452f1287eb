package signature

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"path/filepath"

	"github.com/ductus/ductus/internal/atomicfile"
	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/outdir"
	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
)

// NameFile is the file in a signer's folder that holds their name.
const NameFile = "name.txt"

// These make an invented corpus about as hard to verify as SVC2004 task 2, and its scans as CEDAR.
const (
	ownShape    = 0.52 // variation within a sitting
	ownDynamics = 1.0
	ownTwitch   = 0.92
	steadiness  = 0.05 // σ of the log of a signer's own factor on all three
	offDays     = 0.2  // the same for one signature
	newSitting  = 0.4  // the share of that variation by which a sitting drifts

	forgerShape    = 1.6  // variation between the original and what a forger has learned
	forgerSlips    = 1.25 // variation between one forger's attempts
	forgerSlowness = 0.19 // mean log of a forger's time over the signer's
	forgerGrip     = 0.9  // the share of a forger's pressure that is their own
)

const attemptsPerForger = 5

// Corpus describes a set of invented signers.
type Corpus struct {
	Signers         int
	Genuine, Forged int         // signatures for each signer
	Sittings        int         // over which the genuine ones are spread, in order
	Variation       float64     // 1 is like real signers; more makes the corpus harder
	Hand            *model.Hand // nil gives each signer a random one
	Seed            uint64
}

// Person is one invented signer's part of a corpus.
type Person struct {
	Name            string
	Genuine, Forged []samples.Ink
}

func (c Corpus) check() error {
	for _, limit := range []struct {
		name               string
		value, least, most int
	}{{"signers", c.Signers, 1, 100_000}, {"genuine signatures", c.Genuine, 1, 1000}, {"forgeries", c.Forged, 0, 1000}, {"sittings", c.Sittings, 1, 1000}} {
		if limit.value < limit.least || limit.value > limit.most {
			return fmt.Errorf("the number of %s is %d; give one from %d to %d", limit.name, limit.value, limit.least, limit.most)
		}
	}
	return nil
}

// Person invents signer i, who is the same whatever the number of signers.
func (c Corpus) Person(i int) (Person, error) {
	if err := c.check(); err != nil {
		return Person{}, err
	}
	rng := chance.New(c.Seed, uint64(i))
	person := Person{Name: RandomName(rng)}
	intended, err := newDesign(person.Name, c.Hand, abstract, rng)
	if err != nil {
		return Person{}, err
	}
	signer, err := intended.signer(nil)
	if err != nil {
		return Person{}, err
	}
	variation := c.Variation * math.Exp(steadiness*rng.NormFloat64())
	var today *Signer
	for k := range c.Genuine {
		if k == 0 || k*c.Sittings/c.Genuine != (k-1)*c.Sittings/c.Genuine {
			if today, err = Learn([]samples.Ink{signer.perform(newSitting*variation, rng)}); err != nil {
				return Person{}, err
			}
		}
		person.Genuine = append(person.Genuine, today.perform(variation, rng))
	}
	var forger *Signer
	for k := range c.Forged {
		if k%attemptsPerForger == 0 {
			if forger, err = practise(intended, rng); err != nil {
				return Person{}, err
			}
		}
		person.Forged = append(person.Forged, forger.perform(forgerSlips, rng))
	}
	return person, nil
}

// perform returns one act of signing. Unlike a variant, it does not keep all of the fine detail of its source.
func (s *Signer) perform(variation float64, rng *rand.Rand) samples.Ink {
	variation *= math.Exp(offDays * rng.NormFloat64())
	return twitched(s.vary(ownShape*variation, ownDynamics*variation, rng), ownTwitch*variation, rng)
}

// practise models the skilled forger of public corpora, who has watched the signature being written and has
// practised it: right in outline and roughly in tempo, but slower, and with letter forms and motor habits of their own.
func practise(intended design, rng *rand.Rand) (*Signer, error) {
	forger, err := newCopyist(intended.hand, rng)
	if err != nil {
		return nil, err
	}
	signer, err := intended.signer(forger)
	if err != nil {
		return nil, err
	}
	clumsiness := forger.clumsiness
	watched := signer.vary(forgerShape*clumsiness, 1, rng)
	slowness := forgerSlowness * clumsiness * (1 + 0.7*rng.NormFloat64())
	tempo := penDownTime(paced(watched, 1)) / penDownTime(watched) * math.Exp(-slowness)
	copied := habitual(watched, tempo, rng)
	own := copied.Clone()
	hold(own, channelsOf(watched), rng)
	for k, stroke := range own.Strokes {
		for i, pressure := range copied.Strokes[k].P {
			stroke.P[i] = forgerGrip*stroke.P[i] + (1-forgerGrip)*pressure
		}
	}
	return Learn([]samples.Ink{own})
}

// Save writes the corpus twice under a folder: as ink in online/, and as pictures of the same signatures in scans/.
// Each holds SIGNER/genuine, SIGNER/forged and SIGNER/name.txt. Progress may be nil.
func (c Corpus) Save(folder string, progress func(done, total int)) error {
	if err := c.check(); err != nil {
		return err
	}
	return outdir.Fill(folder, nil, func(dir string) error { return c.save(dir, progress) })
}

func (c Corpus) save(folder string, progress func(done, total int)) error {
	advance := parallel.Counter(c.Signers, progress)
	return parallel.Try(c.Signers, func(i int) error {
		person, err := c.Person(i)
		if err != nil {
			return err
		}
		id := numbered("invented-", i, c.Signers)
		for kind, format := range map[string]string{"online": "jsonl", "scans": scanFormat} {
			if err := person.save(filepath.Join(folder, kind, id), Output{Format: format, Public: c.Hand == nil}, chance.Derive(c.Seed, uint64(i))); err != nil {
				return err
			}
		}
		advance()
		return nil
	})
}

func (p Person) save(folder string, output Output, seed uint64) error {
	extension, err := output.Extension()
	if err != nil {
		return err
	}
	for role, inks := range [][]samples.Ink{p.Genuine, p.Forged} {
		if len(inks) == 0 {
			continue
		}
		err := output.saveAs(filepath.Join(folder, []string{"genuine", "forged"}[role]), fileNames(len(inks), extension), chance.Derive(seed, uint64(role)),
			func(i int, _ *rand.Rand) (samples.Ink, error) { return inks[i], nil })
		if err != nil {
			return err
		}
	}
	return atomicfile.Write(filepath.Join(folder, NameFile), atomicfile.Shared, func(w io.Writer) error {
		_, err := fmt.Fprintln(w, p.Name)
		return err
	})
}
