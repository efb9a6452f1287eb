package scan

import (
	"image/color"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/ductus/ductus/internal/noise"
	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples"
)

// Tilted reports whether the look has a camera that bends or foreshortens the sheet.
func (l *Look) Tilted() bool { return l.Perspective > 0 || l.Curl > 0 }

// curl is the height of a sheet above the desk. Positions run from -1 to 1 across the sheet.
type curl struct {
	across, down bend
	corner       samples.Point // the one that lifts
	lift         float64
}

// bend is the sheet's profile in one direction: a bow, and a ripple.
type bend struct{ bow, ripple, turns, phase float64 }

func newCurl(rng *rand.Rand) curl {
	anyBend := func() bend {
		return bend{bow: 1.4*rng.Float64() - 0.6, ripple: 0.14 * rng.Float64(), turns: 0.4 + 0.6*rng.Float64(), phase: rng.Float64()}
	}
	anySide := func() float64 { return float64(2*rng.IntN(2) - 1) }
	return curl{across: anyBend(), down: anyBend(), corner: samples.Point{X: anySide(), Y: anySide()}, lift: 0.6 * rng.Float64()}
}

func (b bend) at(u float64) float64 { return b.bow*u*u + b.ripple*wave(b.phase+b.turns*u) }

func (c *curl) at(u, v float64) float64 {
	u, v = number.Clamp(u, -1, 1), number.Clamp(v, -1, 1)
	towards := max(0, u*c.corner.X+v*c.corner.Y-1)
	return c.across.at(u) + c.down.at(v) + c.lift*towards*towards
}

// view is a pinhole camera over a sheet. Its unit is the sheet's pixel.
type view struct {
	centre   samples.Point // of the sheet, and so half its size
	curl     curl
	rise     float64 // pixels for each unit of curl
	distance float64
	axes     [3]r3.Vec      // the sheet's x, y and z as the camera sees them
	framing  samples.Affine // from the lens to the picture
	unframe  samples.Affine

	width, height int // of the picture
}

// newView frames a whole sheet in a picture of its size, or a cropped strip, kept level, in one of its height.
func newView(width, height int, cropped bool, look *Look, rng *rand.Rand) *view {
	v := &view{centre: samples.Point{X: float64(width) / 2, Y: float64(height) / 2}, width: width, height: height}
	v.distance = 2.6 * v.centre.Norm()
	v.curl = newCurl(rng)
	v.rise = look.Curl * min(0.12*v.centre.Norm(), 0.6*min(v.centre.X, v.centre.Y))
	hinge := anyDirection(rng)
	tilt := r3.NewRotation(look.Perspective*math.Pi/180, r3.Vec{X: hinge.X, Y: hinge.Y})
	v.axes = [3]r3.Vec{tilt.Rotate(r3.Vec{X: 1}), tilt.Rotate(r3.Vec{Y: 1}), tilt.Rotate(r3.Vec{Z: 1})}

	roll := look.Skew * math.Pi / 180
	if cropped {
		roll = -math.Atan2(v.axes[0].Y, v.axes[0].X)
	}
	v.framing = samples.Rotation(roll)
	seen := v.outlineBounds()
	scale := min(float64(width)/seen.Width(), float64(height)/seen.Height())
	if cropped {
		scale = min(1, float64(height)/seen.Height())
		v.width = int(math.Ceil(scale * seen.Width()))
	} else if look.Tilted() {
		scale *= 0.98 - 0.08*rng.Float64() // a photographer leaves a margin
	}
	middle := samples.Point{X: float64(v.width) / 2, Y: float64(height) / 2}
	v.framing = v.framing.Then(samples.Translation(seen.Centre().Scale(-1))).Then(samples.Scaling(scale, scale)).Then(samples.Translation(middle))
	v.unframe = samples.Translation(middle.Scale(-1)).Then(samples.Scaling(1/scale, 1/scale)).
		Then(samples.Translation(seen.Centre())).Then(samples.Rotation(-roll))
	return v
}

func (v *view) outlineBounds() samples.Box {
	const steps = 16
	size, seen := v.centre.Scale(2), samples.EmptyBox()
	for step := range steps + 1 {
		along := size.Scale(float64(step) / steps)
		for _, point := range [...]samples.Point{{X: along.X}, {X: along.X, Y: size.Y}, {Y: along.Y}, {X: size.X, Y: along.Y}} {
			seen = seen.With(v.place(point))
		}
	}
	return seen
}

// depth returns how far the paper at a point, from the sheet's centre, lies beyond the plane of the desk.
func (v *view) depth(p samples.Point) float64 {
	return -v.rise * v.curl.at(p.X/v.centre.X, p.Y/v.centre.Y)
}

// place returns where a point of the sheet shows in the picture.
func (v *view) place(point samples.Point) samples.Point {
	p := point.Sub(v.centre)
	at := r3.Add(r3.Scale(p.X, v.axes[0]), r3.Scale(p.Y, v.axes[1]))
	at = r3.Add(at, r3.Scale(v.depth(p), v.axes[2]))
	return v.framing.Apply(samples.Point{X: at.X, Y: at.Y}.Scale(v.distance / (v.distance + at.Z)))
}

// origin is the inverse of place. It follows a pixel's ray to the paper, whose depth it finds by repeated guessing.
func (v *view) origin(pixel samples.Point) samples.Point {
	const guesses, closeEnough = 12, 0.1
	onLens := v.unframe.Apply(pixel)
	toSheet := func(a r3.Vec) r3.Vec {
		return r3.Vec{X: r3.Dot(a, v.axes[0]), Y: r3.Dot(a, v.axes[1]), Z: r3.Dot(a, v.axes[2])}
	}
	eye := toSheet(r3.Vec{Z: -v.distance})
	ray := toSheet(r3.Vec{X: onLens.X, Y: onLens.Y, Z: v.distance})
	ray.Z = max(ray.Z, 1e-3*v.distance) // a ray above the horizon meets the desk far away
	var p samples.Point
	for range guesses {
		length := (v.depth(p) - eye.Z) / ray.Z
		guess := p
		p = samples.Point{X: eye.X + length*ray.X, Y: eye.Y + length*ray.Y}
		if v.rise == 0 || p.Distance(guess) < closeEnough {
			break
		}
	}
	return p.Add(v.centre)
}

// photograph replaces the surface by what a camera, or a scanner that it lies askew in, sees of it.
func (s *Scanner) photograph(cropped bool, desk *Surface, look *Look, rng *rand.Rand) *view {
	v := newView(s.surface.dark.width, s.surface.dark.height, cropped, look, rng)
	s.other.reset(v.width, v.height, look.Colour > 0)
	switch {
	case cropped || !look.Tilted(): // there is more paper, or a scanner's white lid
	case desk != nil:
		s.other.cutFrom(desk, rng)
	default:
		s.other.paintDesk(rng)
	}
	s.other.resample(s.surface, v.origin, true)
	s.surface, s.other = s.other, s.surface
	return v
}

// paintDesk fills s with a table top that has a grain.
func (s *Surface) paintDesk(rng *rand.Rand) {
	tops := [...]color.RGBA{{150, 108, 70, 255}, {96, 64, 44, 255}, {186, 150, 108, 255}, {58, 58, 62, 255}, {128, 130, 134, 255}, {62, 78, 104, 255}}
	top := tops[rng.IntN(len(tops))]
	luma, cb, cr := color.RGBToYCbCr(top.R, top.G, top.B)
	seed, streaks := rng.Uint64(), 14*rng.Float64()
	for y := range s.dark.height {
		streak := noise.Smooth(seed, float64(y)/37) + 0.5*noise.Smooth(^seed, float64(y)/5)
		fill(s.dark.row(y), clampByte(255-int(luma)+int(streaks*streak)))
	}
	for i := range s.chroma {
		fill(s.chroma[i].pix, [...]uint8{cb, cr}[i])
	}
}
