package main

import (
	"image/color"
	"math"

	"github.com/ductus/ductus/samples"
)

var (
	ivory = color.NRGBA{0xfd, 0xfa, 0xf1, 0xff}
	gold  = color.NRGBA{0xb8, 0x9b, 0x5e, 0xff}
	sage  = color.NRGBA{0x7d, 0x94, 0x78, 0xff}
)

func invitation() *printer {
	p := newPrinter(148, 210, ivory)
	p.use(gold, 0.45)
	p.rectangle(9, 9, 130, 192)
	p.use(gold, 0.15)
	p.rectangle(10.6, 10.6, 126.8, 188.8)
	p.laurel(samples.Point{X: 74, Y: 29}, 34, 7)
	p.laurel(samples.Point{X: 74, Y: 188}, 20, 4)
	return p
}

func placeCard() *printer {
	p := newPrinter(85, 55, color.NRGBA{}) // white, so that a cut a little out leaves no edge
	p.laurel(samples.Point{X: 42.5, Y: 11.5}, 17, 4)
	return p
}

// laurel draws two sprigs that rise from a berry to either side.
func (p *printer) laurel(root samples.Point, reach float64, leafPairs int) {
	for _, side := range []float64{-1, 1} {
		stem := func(t float64) samples.Point {
			return root.Add(samples.Point{X: side * (1.8 + reach*t), Y: -0.16 * reach * t * t})
		}
		p.use(sage, 0.22)
		p.curve(16, stem)
		for pair := range leafPairs + 1 {
			t := (float64(pair) + 0.4) / (float64(leafPairs) + 0.4)
			heading := stem(t + 0.01).Sub(stem(t)).Unit().Scale((1.3 - 0.4*t) * reach / float64(leafPairs))
			if pair == leafPairs {
				p.leaf(stem(t), heading)
				continue
			}
			p.leaf(stem(t), samples.Rotation(0.6).Apply(heading))
			p.leaf(stem(t), samples.Rotation(-0.6).Apply(heading))
		}
	}
	p.use(gold, 1.3)
	p.line(root.X, root.Y, root.X+0.01, root.Y)
}

func (p *printer) leaf(base, toTip samples.Point) {
	across := samples.Point{X: -toTip.Y, Y: toTip.X}
	for _, bulge := range []float64{-0.16, 0.16} {
		p.curve(8, func(t float64) samples.Point {
			return base.Add(toTip.Scale(t)).Add(across.Scale(bulge * math.Sin(math.Pi*t)))
		})
	}
}
