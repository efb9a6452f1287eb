package inkfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/ductus/ductus/internal/decimal"
	"github.com/ductus/ductus/samples"
)

const maxIncludes = 16

// unipen is a UNIPEN 1.0 file being read.
type unipen struct {
	near       neighbours
	columns    []string
	perMM      samples.Point
	period     float64 // ms between points, or 0
	clock      float64
	writer     string
	includes   int
	missing    string // an include that was not found
	components []component
	segments   []segment
	inks       []samples.Ink
	read, kept samples.Tally
}

// component is a block of points, on the paper or above it.
type component struct {
	samples.Stroke
	down           bool
	writer, heldBy string // heldBy is the level of the segments that use it
}

type segment struct {
	level, extent, label string
	next                 int // the component that follows it in the file
}

func isUNIPEN(text []byte) bool {
	return slices.ContainsFunc([]string{".PEN_DOWN", ".SEGMENT", ".COORD"}, func(keyword string) bool {
		return bytes.HasPrefix(text, []byte(keyword)) || bytes.Contains(text, []byte("\n"+keyword))
	})
}

// decodeUNIPEN also says which way y grows.
func (o Options) decodeUNIPEN(text []byte, near neighbours) (inks []samples.Ink, axis string, err error) {
	u := unipen{near: near}
	if err := u.statements(text); err != nil {
		return nil, "", err
	}
	if err := u.endSet(); err != nil {
		return nil, "", err
	}
	o.toUnitPressure(tabletRanges, pressuresOf(u.inks)...)
	if slices.Contains(u.columns, "T") {
		o.mendSeconds(timesOf(u.inks)...)
	}
	// y points up, but some files without the required header are in screen coordinates.
	// Writing is mostly downstrokes, which shows them.
	strokes, rising := 0, 0
	for _, ink := range u.inks {
		for _, s := range ink.Strokes {
			if strokes++; s.Points[len(s.Points)-1].Y > s.Points[0].Y {
				rising++
			}
		}
	}
	if u.columns == nil && u.includes == 0 && strokes >= 10 && 3*rising > 2*strokes {
		return u.inks, "down", nil
	}
	return u.inks, "up", nil
}

// statements splits text where a line starts with a dot and a capital.
func (u *unipen) statements(text []byte) error {
	start, end := 0, 0
	for line := range bytes.Lines(text) {
		if len(line) > 1 && line[0] == '.' && line[1]-'A' < 26 {
			if err := u.statement(text[start:end]); err != nil {
				return err
			}
			start = end
		}
		end += len(line)
	}
	return u.statement(text[start:])
}

func cutWord(text []byte) (word string, rest []byte) {
	if end := bytes.IndexAny(text, " \t\r\n"); end >= 0 {
		return string(text[:end]), bytes.TrimSpace(text[end:])
	}
	return string(text), nil
}

func (u *unipen) statement(text []byte) error {
	keyword, rest := cutWord(text)
	number, _ := decimal.Scan(rest)
	switch keyword {
	case ".COORD":
		u.columns = strings.Fields(string(rest[:min(len(rest), 200)]))
	case ".X_POINTS_PER_MM", ".X_POINTS_PER_INCH":
		u.perMM.X = number / cmp.Or(millimetresIn(strings.ToLower(keyword[14:16])), 1)
	case ".Y_POINTS_PER_MM", ".Y_POINTS_PER_INCH":
		u.perMM.Y = number / cmp.Or(millimetresIn(strings.ToLower(keyword[14:16])), 1)
	case ".POINTS_PER_SECOND":
		if number > 0 {
			u.period = 1000 / number
		}
	case ".DT":
		u.clock += number
	case ".WRITER_ID":
		u.writer, _ = cutWord(rest)
	case ".START_SET":
		if len(u.components) > 0 {
			return u.endSet()
		}
	case ".INCLUDE":
		name, _ := cutWord(rest)
		return u.include(strings.Trim(name, `"`))
	case ".SEGMENT":
		head, label, _ := bytes.Cut(rest, []byte(`"`))
		label = label[:max(0, bytes.LastIndexByte(label, '"'))]
		level, head := cutWord(head)
		extent, _ := cutWord(head)
		unescape := strings.NewReplacer(`\"`, `"`, `\\`, `\`, `\t`, "\t", `\n`, "\n")
		u.segments = append(u.segments, segment{level, extent, unescape.Replace(string(label)), len(u.components)})
		return u.read.Add(0, 1, 0)
	case ".PEN_DOWN", ".PEN_UP":
		if err := u.component(rest, keyword == ".PEN_DOWN"); err != nil {
			return fmt.Errorf("component %d: %w", len(u.components), err)
		}
	}
	return nil
}

// include looks beside the file, then in an include folder beside it or above, as the UNIPEN releases are laid out.
func (u *unipen) include(name string) error {
	if u.includes++; u.includes > maxIncludes {
		return fmt.Errorf("more than %d .INCLUDE files, which is the limit; check that none includes itself", maxIncludes)
	}
	var paths []string
	if folder := filepath.Dir(string(u.near)); filepath.IsLocal(name) {
		paths = append(paths, filepath.Join(folder, name), filepath.Join(folder, filepath.Base(name)))
		for up := range 6 {
			paths = append(paths, filepath.Join(folder, strings.Repeat("../", up), "include", name))
		}
	}
	text, found := u.near.text(paths...)
	if !found {
		u.missing = name
		return nil
	}
	if u.includes > 1 && len(text) > maxFileBytes/maxIncludes*2 {
		return errTooLarge
	}
	return u.statements(text)
}

func (u *unipen) component(text []byte, down bool) error {
	values, err := appendNumbers(nil, text)
	if err != nil || len(values) == 0 {
		return err
	}
	columns := u.columns
	if columns == nil {
		first, _, _ := bytes.Cut(text[:min(len(text), 200)], []byte("\n"))
		columns = append([]string{"X", "Y"}, make([]string, max(0, len(bytes.Fields(first))-2))...)
	}
	column := func(name string) (picked []float64) {
		for i := slices.Index(columns, name); i >= 0 && i < len(values); i += len(columns) {
			picked = append(picked, values[i])
		}
		return picked
	}
	x, y := column("X"), column("Y")
	if x == nil || y == nil || len(values)%len(columns) != 0 {
		return errors.New("the numbers do not fill the columns of .COORD, which needs X and Y; mend one or the other")
	}
	if u.perMM.X > 0 && u.perMM.Y > 0 {
		scale(1/u.perMM.X, x)
		scale(1/u.perMM.Y, y)
	}
	s := samples.Stroke{Points: pathOf(x, y), T: column("T"), P: column("P")}
	for i := range x {
		if u.period > 0 && len(s.T) == i {
			s.T = append(s.T, u.clock)
			u.clock += u.period
		}
	}
	u.components = append(u.components, component{Stroke: s, down: down, writer: u.writer})
	return u.read.Add(len(x), 1, 0)
}

// endSet turns segments into samples. Where levels of the hierarchy share ink, words win, and then longer labels.
func (u *unipen) endSet() error {
	if len(u.segments) == 0 && len(u.components) > 0 {
		u.segments = []segment{{level: "ALL"}}
	}
	rank := map[string]int{"WORD": samples.MaxTextLength}
	for i, s := range u.segments {
		rank[s.level] = max(rank[s.level], len(s.label))
		if s.extent == "" || s.extent == "?" {
			end := len(u.components)
			if k := slices.IndexFunc(u.segments[i+1:], func(later segment) bool { return later.next > s.next }); k >= 0 {
				end = u.segments[i+1+k].next
			}
			u.segments[i].extent = fmt.Sprintf("%d-%d", s.next, end-1)
		}
	}
	slices.SortStableFunc(u.segments, func(a, b segment) int { return rank[b.level] - rank[a.level] })
	for _, s := range u.segments {
		if err := u.addSample(s); err != nil {
			return err
		}
	}
	u.segments, u.components = nil, nil
	return nil
}

func (u *unipen) addSample(s segment) error {
	ink := samples.Ink{Text: s.label}
	for span := range strings.SplitSeq(s.extent, ",") {
		from, to, isRange := strings.Cut(span, "-")
		if !isRange {
			to = from
		}
		first, firstPoint, firstOK := u.place(from)
		last, lastPoint, lastOK := u.place(to)
		if !firstOK || !lastOK {
			if u.missing != "" {
				return fmt.Errorf("the ink is in the .INCLUDE file %.80q, which was not found; put it beside this file", u.missing)
			}
			return fmt.Errorf("the segment %.40q refers to %.40q, but there are %d components; the file may be cut short", s.label, span, len(u.components))
		}
		for k := first; k <= last; k++ {
			c := &u.components[k]
			if c.heldBy != "" && c.heldBy != s.level {
				return nil
			}
			c.heldBy, ink.Writer = s.level, c.writer
			start, end := 0, len(c.Points)
			if k == first {
				start = max(0, firstPoint)
			}
			if k == last && lastPoint >= 0 {
				end = min(end, lastPoint+1)
			}
			if err := u.kept.Add(max(0, end-start), 1, 0); err != nil {
				return err
			}
			if c.down && start < end {
				ink.Strokes = append(ink.Strokes, c.Slice(start, end).Clone())
			}
		}
	}
	u.inks = append(u.inks, ink)
	return u.kept.Add(0, 0, 1)
}

// place reads "component" or "component:point". The point is -1 when absent.
func (u *unipen) place(text string) (index, point int, ok bool) {
	before, after, _ := strings.Cut(text, ":")
	index, errIndex := strconv.Atoi(before)
	point, errPoint := strconv.Atoi(cmp.Or(after, "-1"))
	return index, point, errIndex == nil && errPoint == nil && index >= 0 && index < len(u.components)
}
