package render

import (
	"fmt"
	"strings"

	svg "github.com/ajstarks/svgo/float"
)

// player writes strokes that appear as they were written. Each stroke is hidden until its time, and masked by a growing
// centre line only while it is being drawn. So a browser works on one mask at a time, and a viewer
// without animation shows the finished page.
type player struct {
	canvas  *svg.SVG
	page    *Page
	shapes  *outliner
	started bool
	zero    float64 // the ink's time at the start of the animation, in milliseconds
	clock   float64 // when the last stroke ended, in seconds of the animation
}

const (
	untimedSpeed = 40   // millimetres a second, for ink without times
	untimedLift  = 0.15 // seconds between its strokes, and before the first stroke of any ink
)

// play writes stroke i, whose outline and fill are given.
func (p *player) play(i int, dabs []dab, outline, fill string) {
	times := p.page.Ink.Strokes[i].T
	begin := p.clock + untimedLift
	if times != nil && !p.started {
		p.zero = times[0] - 1000*begin
		p.started = true
	}
	seconds := func(d dab) float64 {
		if times == nil {
			return begin + d.along/untimedSpeed
		}
		return (valueAt(times, d.index) - p.zero) / 1000
	}
	last := dabs[len(dabs)-1]
	start := max(seconds(dabs[0]), 0.001)
	end := seconds(last)
	p.clock = end

	w := p.canvas.Writer
	fmt.Fprintf(w, `<path d="%s" %s><set attributeName="visibility" to="hidden" dur="%.3fs"/>`, outline, fill, start)
	if last.along == 0 || end-start < 0.002 {
		fmt.Fprintln(w, "</path>")
		return
	}
	span := fmt.Sprintf(`begin="%.3fs" dur="%.3fs"`, start, end-start)
	fmt.Fprintf(w, `<set attributeName="mask" to="url(#stroke%d)" %s/></path>`+"\n", i, span)

	const keyGap = 0.02 // seconds; about a frame
	keys, offsets := []string{"0"}, []string{"1000"}
	widest, keyed := last.radius+last.edge.Norm(), start
	for _, d := range dabs[:len(dabs)-1] {
		widest = max(widest, d.radius+d.edge.Norm())
		if at := seconds(d); at-keyed >= keyGap && at < end {
			keys = append(keys, fmt.Sprintf("%.4f", (at-start)/(end-start)))
			keyed = at
			offsets = append(offsets, fmt.Sprintf("%.1f", 1000*(1-d.along/last.along)))
		}
	}
	var centre svgPath
	p.shapes.centreLine(&centre, dabs)
	box := p.page.Ink.Strokes[i].Points.Bounds()
	pad := 3 * widest
	p.canvas.Mask(fmt.Sprint("stroke", i), box.Min.X-pad, box.Min.Y-pad, box.Width()+2*pad, box.Height()+2*pad, `maskUnits="userSpaceOnUse"`)
	fmt.Fprintf(w, `<path d="%s" pathLength="1000" fill="none" stroke="#fff" stroke-width="%.3f" stroke-linecap="round" stroke-linejoin="round" stroke-dasharray="1000 2000">`,
		centre.take(), 2.2*widest)
	fmt.Fprintf(w, `<animate attributeName="stroke-dashoffset" %s keyTimes="%s;1" values="%s;0"/></path>`,
		span, strings.Join(keys, ";"), strings.Join(offsets, ";"))
	p.canvas.MaskEnd()
}
