package document

import (
	"cmp"
	"image"
	"math"
	"slices"
	"sort"

	"github.com/ductus/ductus/internal/picture"
)

const (
	mostLargePieces = 24 // in one signature
	mostSeeds       = 12
	leastExtent     = 24 // pixels of a signature's length
)

// group is pieces that may together be a signature.
type group struct {
	pieces     []*piece
	box        image.Rectangle
	area       int
	prominence float64
	alone      bool
	spare      bool
}

// reach is how far a group takes in its neighbours, along x and y, in heights of its largest piece.
type reach struct{ x, y float64 }

// Words stand apart along their line, and an underline a little below it.
var (
	loose   = reach{2.8, 1.1}
	reaches = []reach{{2.8, 0.25}, {1.1, 0.25}, {0.3, 0.08}} // from the widest to the narrowest
)

func (r reach) upright() reach { return reach{r.y, r.x} }

// groups returns the ways in which the layer's handwriting may hold a signature.
func (l *layer) groups() []group {
	if len(l.pieces) == 0 {
		return nil
	}
	if len(l.bands)+len(l.form) > 0 {
		return l.groupsAround(nil)
	}
	whole := l.newGroup(withoutSpecks(l.pieces))
	main, line := l.largestGroup(loose), l.largestGroup(reaches[0])
	if 10*main.area < 6*whole.area || 100*line.area < 65*whole.area || l.largePieces() > mostLargePieces {
		whole.prominence += 0.5
		return l.groupsAround([]group{whole})
	}
	whole.alone = true
	if 10*main.area >= 9*whole.area {
		return []group{whole}
	}
	main.spare, main.prominence = true, whole.prominence-1
	return []group{whole, main}
}

// largestGroup returns what the longest piece reaches, level or upright.
func (l *layer) largestGroup(r reach) group {
	level, upright := l.newGroup(grow(l.pieces[0], l.pieces, r)), l.newGroup(grow(l.pieces[0], l.pieces, r.upright()))
	if upright.area > level.area {
		return upright
	}
	return level
}

// groupsAround adds the groups that grow from each of the most handwritten pieces.
func (l *layer) groupsAround(groups []group) []group {
	const handicap = 0.3 // of a group that is a part of another, or that takes in what looks printed
	add := func(g group) {
		if !slices.ContainsFunc(groups, g.sameAs) {
			groups = append(groups, g)
		}
	}
	grouped := map[*piece]bool{}
	seeds := 0
	for _, seed := range l.seeds() {
		if grouped[seed] {
			continue
		}
		if seeds++; seeds > mostSeeds {
			break
		}
		dark := slices.DeleteFunc(slices.Clone(l.pieces), func(p *piece) bool { return p.tone < 0.4*seed.tone })
		alike := slices.DeleteFunc(slices.Clone(dark), func(p *piece) bool { return l.isForeign(p, seed) })
		for _, way := range l.ways() {
			var widest group
			for i, r := range reaches {
				g := l.newGroup(withEnclosed(grow(seed, alike, way(r)), dark))
				if i == 0 {
					widest = g
				} else if !g.sameAs(widest) {
					g.prominence = min(g.prominence, widest.prominence+1) - handicap
				}
				add(g)
				for _, p := range g.pieces {
					grouped[p] = grouped[p] || i == len(reaches)-1
				}
			}
			g := l.newGroup(grow(seed, dark, way(reaches[1])))
			g.spare, g.prominence = true, min(g.prominence, widest.prominence)-handicap
			add(g)
		}
	}
	return groups
}

// seeds returns the pieces from which a signature may grow, the longest and darkest first.
func (l *layer) seeds() []*piece {
	seeds := slices.DeleteFunc(slices.Clone(l.pieces), func(p *piece) bool {
		return p.extent() < leastExtent || len(l.bands) > 0 && (p.doubtful || p.isSymbol())
	})
	merit := func(p *piece) float64 { return math.Sqrt(float64(p.extent()*p.Area)) * p.tone }
	slices.SortStableFunc(seeds, func(a, b *piece) int { return cmp.Compare(merit(b), merit(a)) })
	return seeds
}

// ways returns the directions in which lines of writing may run: that of the print, if there is enough to tell.
func (l *layer) ways() []func(reach) reach {
	level, upright := func(r reach) reach { return r }, reach.upright
	wide, tall := 0, 0
	for _, band := range slices.Concat(l.bands, l.form) {
		wide += band.Dx()
		tall += band.Dy()
	}
	switch {
	case wide > 2*tall:
		return []func(reach) reach{level}
	case tall > 2*wide:
		return []func(reach) reach{upright}
	}
	return []func(reach) reach{level, upright}
}

// isForeign reports whether a piece is more likely print, or another pen's, than a part of the seed's writing.
func (l *layer) isForeign(p, seed *piece) bool {
	if len(l.bands) == 0 || p.extent() > 2*seed.extent()/3 && p.isLike(seed) && !p.isSymbol() {
		return false
	}
	return p.pen() > 1.7*seed.pen()+0.5 || p.isSymbol() || p.doubtful && !p.isLike(seed)
}

// withEnclosed adds the pieces of the first member's pen that lie among the members, however printed they look.
func withEnclosed(members, pieces []*piece) []*piece {
	var box image.Rectangle
	taken := map[*piece]bool{}
	for _, p := range members {
		box = box.Union(p.Box)
		taken[p] = true
	}
	for _, p := range pieces {
		if p.Box.In(box) && !taken[p] && p.isLike(members[0]) {
			members = append(members, p)
		}
	}
	return members
}

func (g group) sameAs(other group) bool {
	return abs(other.area-g.area) <= g.area/40 && other.box.Overlaps(g.box)
}

// largePieces counts the pieces that are comparable in size to the largest.
func (l *layer) largePieces() int {
	return sort.Search(len(l.pieces), func(i int) bool { return 3*l.pieces[i].extent() < l.pieces[0].extent() })
}

// grow returns the seed and the pieces that it reaches, directly or through others. The smaller a piece,
// the nearer it must lie, and a speck leads on to nothing.
func grow(seed *piece, pieces []*piece, r reach) []*piece {
	height := max(float64(min(seed.Box.Dx(), seed.Box.Dy())), 0.3*float64(seed.extent()))
	taken := map[*piece]bool{seed: true}
	members, body := []*piece{seed}, seed.Box
	for before := (image.Rectangle{}); body != before; {
		before = body
		for _, p := range pieces {
			size := min(float64(p.extent())/(0.4*height), 1)
			across, down := gaps(body, p.Box)
			if across > height*min(r.x, 0.15+r.x*size) || down > height*min(r.y, 0.15+r.y*size) || taken[p] {
				continue
			}
			taken[p] = true
			members = append(members, p)
			if size > 0.25 {
				body = body.Union(p.Box)
			}
		}
	}
	return members
}

func gaps(a, b image.Rectangle) (across, down float64) {
	return float64(max(a.Min.X-b.Max.X, b.Min.X-a.Max.X, 0)), float64(max(a.Min.Y-b.Max.Y, b.Min.Y-a.Max.Y, 0))
}

// withoutSpecks leaves out small pieces that lie apart. The body is the largest pieces that hold most of the ink,
// and the smaller another piece, the nearer it must lie.
func withoutSpecks(pieces []*piece) (kept []*piece) {
	total := 0
	for _, p := range pieces {
		total += p.Area
	}
	var body image.Rectangle
	held := 0.0
	for _, p := range slices.SortedStableFunc(slices.Values(pieces), func(a, b *piece) int { return b.Area - a.Area }) {
		share := float64(p.Area) / float64(total)
		if held >= 0.7 && math.Hypot(gaps(body, p.Box)) >= math.Sqrt(float64(area(body)))*(0.12+20*share) {
			continue
		}
		kept = append(kept, p)
		if held += share; share > 0.005 || held < 0.7 {
			body = body.Union(p.Box)
		}
	}
	return kept
}

// newGroup judges a group's prominence. A signature has much dark ink in long strokes that lie close together,
// is no long line of words, and tends to stand low on its page.
func (l *layer) newGroup(pieces []*piece) group {
	g := group{pieces: pieces}
	var extent, tone, filled float64
	for _, p := range pieces {
		g.box = g.box.Union(p.Box)
		g.area += p.Area
		extent += float64(p.Area * p.extent())
		tone += float64(p.Area) * p.tone
		filled += float64(area(p.Box))
	}
	length, height := float64(max(g.box.Dx(), g.box.Dy())), float64(min(g.box.Dx(), g.box.Dy()))
	g.prominence = 0.6*math.Log(extent/float64(g.area)/100) +
		0.4*math.Log(math.Sqrt(length*height)/100) +
		1.5*math.Log(min(tone/float64(g.area)/0.5, 1)) +
		math.Log(min(filled/(length*height)/0.4, 1)) -
		1.5*max(math.Log(length/height/8), 0) -
		max(math.Log(float64(len(pieces))/30), 0) +
		1.5*float64(g.box.Min.Y+g.box.Max.Y)/float64(2*l.darkness.Rect.Dy())
	return g
}

// support returns the group's ink, with a margin of paper.
func (g group) support(margin int) *picture.Bitmap {
	ink := picture.NewBitmap(g.box.Dx()+2*margin, g.box.Dy()+2*margin)
	paint(ink, g.box.Min.Sub(image.Pt(margin, margin)), g.pieces...)
	return ink
}
