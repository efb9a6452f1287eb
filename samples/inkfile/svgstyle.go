package inkfile

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/ductus/ductus/internal/decimal"
)

// inheritedProperties pass from an element to those within it, and ownProperties do not.
var (
	inheritedProperties = []string{"stroke", "fill", "color", "stroke-width", "stroke-opacity", "fill-opacity", "visibility"}
	ownProperties       = []string{"display", "opacity", "transform", "transform-origin", "transform-box", "background", "background-color"}
)

// properties are CSS values by name, in lower case.
type properties map[string]string

// cssRule is one selector with its declarations. It understands names, classes and ids, within or under each other.
type cssRule struct {
	selector          []string // compounds such as "path.ink", and ">"
	specificity       int
	normal, important properties
}

var cssNoise = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)/\*.*?\*/|@(?:import|charset|namespace)[^;{]*;`)
})

func parseDeclarations(text string) (normal, important properties) {
	if text == "" {
		return nil, nil
	}
	normal, important = properties{}, properties{}
	for declaration := range strings.SplitSeq(strings.ToLower(text), ";") {
		name, value, _ := strings.Cut(declaration, ":")
		if name = strings.TrimSpace(name); !slices.Contains(inheritedProperties, name) && !slices.Contains(ownProperties, name) {
			continue
		}
		if value, _, insists := strings.Cut(value, "!"); insists {
			important[name] = strings.TrimSpace(value)
		} else {
			normal[name] = strings.TrimSpace(value)
		}
	}
	return normal, important
}

// styleSheet returns a document's rules, the weakest first. It passes over those within @media and the like.
func styleSheet(root *element) (rules []cssRule) {
	for sheet := range root.all("style") {
		depth := 0
		for block := range strings.SplitSeq(cssNoise().ReplaceAllString(string(sheet.text), ""), "}") {
			opened := strings.Count(block, "{")
			if selectors, body, _ := strings.Cut(block, "{"); depth == 0 && opened == 1 {
				normal, important := parseDeclarations(body)
				for selector := range strings.SplitSeq(selectors, ",") {
					compounds := strings.Fields(strings.ReplaceAll(selector, ">", " > "))
					if len(compounds) > 0 && len(normal)+len(important) > 0 && len(rules) < maxTags {
						rules = append(rules, cssRule{compounds, specificity(compounds), normal, important})
					}
				}
			}
			depth = max(0, depth+opened-1)
		}
	}
	slices.SortStableFunc(rules, func(a, b cssRule) int { return cmp.Compare(a.specificity, b.specificity) })
	return rules
}

func specificity(compounds []string) (total int) {
	for _, compound := range compounds {
		total += strings.Count(compound, "#")<<16 + strings.Count(compound, ".")<<8
		if !strings.ContainsAny(compound[:1], ".#*>") {
			total++
		}
	}
	return total
}

// selects reports whether a selector picks the last element of a lineage, which starts at the root.
func selects(selector []string, lineage []*element) bool {
	mustMatch := true
	for len(selector) > 0 {
		last := selector[len(selector)-1]
		if last == ">" {
			selector, mustMatch = selector[:len(selector)-1], true
			continue
		}
		if len(lineage) == 0 {
			return false
		}
		if lineage[len(lineage)-1].is(last) {
			selector, mustMatch = selector[:len(selector)-1], false
		} else if mustMatch {
			return false
		}
		lineage = lineage[:len(lineage)-1]
	}
	return true
}

func (e *element) is(compound string) bool {
	for len(compound) > 0 {
		end := 1 + strings.IndexAny(compound[1:]+".", ".#")
		switch part := compound[:end]; {
		case part[0] == '.' && slices.Contains(strings.Fields(e.attribute("class")), part[1:]):
		case part[0] == '#' && e.attribute("id") == part[1:]:
		case part == "*" || part == e.name || part == ":root" && e.name == "svg":
		default:
			return false
		}
		compound = compound[end:]
	}
	return true
}

// cascade returns the properties of a lineage's last element: what it inherits, then its attributes, the style
// sheet's rules and its own style, each over the last.
func cascade(rules []cssRule, lineage []*element, parent properties) properties {
	e, style, insisted := lineage[len(lineage)-1], properties{}, properties{}
	for _, attribute := range e.attributes {
		if name := attribute.Name.Local; slices.Contains(inheritedProperties, name) || slices.Contains(ownProperties, name) {
			style[name] = strings.ToLower(strings.TrimSpace(attribute.Value))
		}
	}
	for _, rule := range rules {
		if selects(rule.selector, lineage) {
			maps.Copy(style, rule.normal)
			maps.Copy(insisted, rule.important)
		}
	}
	normal, important := parseDeclarations(e.attribute("style"))
	for _, stronger := range []properties{normal, insisted, important} {
		maps.Copy(style, stronger)
	}
	for _, name := range inheritedProperties {
		if value := style[name]; value == "" || value == "inherit" {
			style[name] = parent[name]
		}
	}
	return style
}

// fraction reads a number or a percentage, such as an opacity. Anything else is 1.
func fraction(text string) float64 {
	value, length := decimal.Scan([]byte(text))
	if length == 0 {
		return 1
	} else if strings.HasSuffix(text, "%") {
		value /= 100
	}
	return max(0, min(1, value))
}

// colour has red, green and blue from 0 to 1.
type colour [3]float64

var white = colour{1, 1, 1}

func (c colour) resembles(other colour) bool {
	const slack = 0.06
	return max(c[0]-other[0], other[0]-c[0], c[1]-other[1], other[1]-c[1], c[2]-other[2], other[2]-c[2]) <= slack
}

// paint returns a property's colour and opacity. Only the paper's colour matters, so most named colours are one grey.
func (p properties) paint(name string) (c colour, opacity float64) {
	text := p[name]
	if text == "currentcolor" {
		text = p["color"]
	}
	opacity = fraction(p[name+"-opacity"])
	function, arguments, _ := strings.Cut(text, "(")
	switch parts := strings.FieldsFunc(arguments, func(r rune) bool { return strings.ContainsRune(", /)", r) }); {
	case text == "none" || text == "transparent":
		return c, 0
	case text == "" || text == "black":
	case text == "white":
		c = white
	case text[0] == '#':
		digits := 1 + len(text)/6 // to a channel
		rgba := [4]float64{3: 1}
		for k := 0; k < len(rgba) && (k+1)*digits < len(text) && digits <= 2; k++ {
			value, _ := strconv.ParseUint(text[1+k*digits:][:digits], 16, 8)
			rgba[k] = float64(value) / float64(int(1)<<(4*digits)-1)
		}
		return colour(rgba[:3]), opacity * rgba[3]
	case len(parts) >= 3:
		for k := range c {
			if value, _ := decimal.Scan([]byte(parts[k])); strings.HasPrefix(function, "hsl") {
				c[k] = fraction(parts[2]) // its lightness
			} else if c[k] = value / 255; strings.HasSuffix(parts[k], "%") {
				c[k] = value / 100
			}
		}
		if len(parts) > 3 {
			opacity *= fraction(parts[3])
		}
	default:
		c = colour{0.5, 0.5, 0.5}
	}
	return c, opacity
}
