package render

import (
	"fmt"
	"image/color"
	"math"

	"github.com/ductus/ductus/internal/choice"
	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples"
)

// PenKind is a way of laying ink.
type PenKind int

// The kinds of pen.
const (
	Ballpoint PenKind = iota
	Fountain
	FeltTip
	Pencil
	Fineliner // even, solid ink whose width follows pressure alone: the pen for diagrams
	Monoline  // solid ink of one width, whatever the pressure
	Pointed   // a flexible steel nib, for copperplate: thick on downstrokes, and a hairline elsewhere
	BroadNib  // a square-cut nib, for italic: thick across its edge, and a hairline along it
)

// PenNames lists the kinds' names, in the order of their values.
func PenNames() []string {
	return []string{"ballpoint", "fountain", "felt-tip", "pencil", "fineliner", "monoline", "pointed", "broad-nib"}
}

func (k PenKind) String() string { return PenNames()[k] }

// ParsePen returns the kind of pen that has the name.
func ParsePen(name string) (PenKind, error) {
	if name == "felt" || name == "felttip" || name == "felt tip" {
		return FeltTip, nil
	}
	if name == "broad" || name == "broad nib" {
		return BroadNib, nil
	}
	return choice.Parse[PenKind]("pen", name, PenNames())
}

// Pen is a writing instrument.
type Pen struct {
	Kind   PenKind
	Colour color.NRGBA // the zero value means the kind's usual colour
	Width  float64     // millimetres at middling pressure; 0 means the kind's usual width

	Dryness float64 // 0 to 1: how much more than its kind the line thins and fades where ink runs short
	Shading float64 // 0 to 1: how much more than its kind the line thins on upstrokes
}

// penModel is what tells one kind of pen from another.
type penModel struct {
	width  float64 // millimetres
	colour string
	glow   float64 // how much brighter the dye is where it lies thin
	tooth  float64 // how far the paper's grain shows through, 0 to 1
	lay    func(touch) (width, density float64)
}

var penModels = [...]penModel{
	Ballpoint: {0.32, "blue", 0.9, 0.2, layBallpoint},
	Fountain:  {0.43, "blueblack", 3, 0, layFountain},
	FeltTip:   {0.56, "black", 1.2, 0.12, layFeltTip},
	Pencil:    {0.43, "graphite", 0, 0.85, layPencil},
	Fineliner: {0.35, "black", 0, 0, layFineliner},
	Monoline:  {0.35, "black", 0, 0, layMonoline},
	Pointed:   {0.48, "black", 0, 0, layPointed},
	BroadNib:  {0.6, "black", 1.5, 0, layBroad},
}

// LineWidth returns the width of the pen's line at middling pressure, in millimetres: of its thick strokes, if it has thin ones too.
func (p Pen) LineWidth() float64 {
	if p.Width == 0 {
		return penModels[p.Kind].width
	}
	return p.Width
}

// Ink returns the colour of the pen's ink.
func (p Pen) Ink() color.NRGBA { return p.colour() }

// Tooth returns how far the paper's grain shows through the pen's line, from 0 to 1.
func (p Pen) Tooth() float64 { return penModels[p.Kind].tooth }

func (p Pen) colour() color.NRGBA {
	if p.Colour.A == 0 {
		return stationery[penModels[p.Kind].colour]
	}
	return p.Colour
}

// shade returns ink of colour c as it lies at a density. A thin film of dye is brighter as well as more transparent.
func (p Pen) shade(c color.NRGBA, density float64) color.NRGBA {
	gain := min(1+penModels[p.Kind].glow*(1-max(density, 0.5)), 255/float64(max(c.R, c.G, c.B, 1)))
	channel := func(v uint8, by float64) uint8 { return uint8(float64(v)*by + 0.5) }
	return color.NRGBA{channel(c.R, gain), channel(c.G, gain), channel(c.B, gain), channel(c.A, density)}
}

func (p Pen) check() error {
	if p.Kind < 0 || int(p.Kind) >= len(penModels) {
		return fmt.Errorf("there is no pen of kind %d", int(p.Kind))
	}
	if width := p.LineWidth(); !(width >= 0.01 && width <= 50) {
		return fmt.Errorf("a pen %g mm wide is out of range; choose from 0.01 to 50 mm", width)
	}
	if !(min(p.Dryness, p.Shading) >= 0 && max(p.Dryness, p.Shading) <= 1) {
		return fmt.Errorf("a pen's dryness of %g or shading of %g is out of range; choose from 0 to 1", p.Dryness, p.Shading)
	}
	return nil
}

// touch is the state of the pen at one point of a stroke. Lengths are in pen widths, and so is the width that a nib lays.
type touch struct {
	pressure    float64       // 0 to 1
	force       float64       // the pressure before it is held to that range
	heading     samples.Point // unit direction of travel
	since, left float64       // distance from pen-down, and to pen-up
	dwell       float64       // 0 on a straight run, towards 1 in a tight turn, where the pen is slow
	flow        float64       // slow noise along the stroke, -1 to 1
}

// near is 1 at distance 0 and falls smoothly to 0 at reach.
func near(distance, reach float64) float64 {
	u := min(distance/reach, 1)
	return 1 - u*u*(3-2*u)
}

// flick is how far the pen has left the paper as a stroke ends. Dots and short marks are pressed, not flicked.
func (t touch) flick(reach float64) float64 {
	return near(t.left, reach) * (1 - near(t.since, 3*reach))
}

// lay returns the width and density of the pen's line: its kind's, less what Dryness and Shading take away.
func (p Pen) lay(t touch) (width, density float64) {
	width, density = penModels[p.Kind].lay(t)
	if p.Dryness == 0 && p.Shading == 0 {
		return width, density
	}
	// Ink runs short going up, under light pressure, as the pen lifts, and by chance.
	upward := 0.5 - 0.5*t.heading.Dot(downstroke)
	lack := 0.3 + 0.2*upward + 0.4*(0.6-t.force) + 0.5*t.flick(3) + 0.28*t.flow
	lack = p.Dryness * number.Clamp(lack, 0, 1)
	return width * (1 - 0.5*lack) * (1 - 0.8*p.Shading*upward), density * (1 - 0.7*lack)
}

// downstroke is the direction in which a right hand pulls the pen.
var downstroke = samples.Point{X: -0.3, Y: 0.954}

// layBallpoint starts dry, thins as it lifts, runs unevenly, and drops a bead of paste in some turns.
func layBallpoint(t touch) (width, density float64) {
	dry := near(t.since, 2) * (1 - near(t.left, 8))
	flick := t.flick(4)
	bead := t.dwell * max(0, t.flow)
	width = (0.68 + 0.64*t.pressure + 0.06*t.heading.Y + 0.3*bead) * (1 - 0.2*dry - 0.45*flick)
	density = (0.68 + 0.32*t.pressure + 0.07*t.heading.Y + 0.07*t.flow + 0.14*t.dwell) * (1 - 0.2*dry - 0.4*flick)
	return width, density
}

// layFountain is broad across its edge and fine along it, and its ink pools where the nib slows or lifts.
func layFountain(t touch) (width, density float64) {
	edge := samples.Point{X: 0.8, Y: -0.6}
	pool := max(near(t.left, 3.5), 0.6*near(t.since, 1.5), 0.8*t.dwell)
	broad := max(math.Abs(t.heading.Cross(edge)), 0.8*near(t.since+t.left, 3))
	width = (0.5 + 0.62*broad + 0.1*pool) * (0.66 + 0.68*t.pressure)
	density = 0.77 + 0.06*t.heading.Y + 0.07*t.flow + 0.1*(t.pressure-0.5) + 0.22*pool
	return width, density
}

// layFeltTip hardly feels pressure, and bleeds into the paper where it rests.
func layFeltTip(t touch) (width, density float64) {
	blot := max(near(t.since, 1.4), near(t.left, 1.1), 0.5*t.dwell)
	return 0.88 + 0.2*t.pressure + 0.15*blot, 0.83 + 0.03*t.flow + 0.15*blot
}

// layPencil darkens far more than it widens under pressure.
func layPencil(t touch) (width, density float64) {
	fade := max(0.5*near(t.since, 1.5)*(1-near(t.left, 6)), t.flick(3.5))
	width = (0.8 + 0.4*t.pressure + 0.08*t.flow) * (1 - 0.3*fade)
	density = (0.44 + 0.42*t.pressure + 0.08*t.heading.Y + 0.05*t.flow + 0.12*t.dwell) * (1 - 0.45*fade)
	return width, density
}

func layFineliner(t touch) (width, density float64) { return 0.6 + 0.8*t.pressure, 1 }

func layMonoline(touch) (width, density float64) { return 1, 1 }
