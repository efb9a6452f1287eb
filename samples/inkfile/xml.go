package inkfile

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"sync"

	"github.com/ductus/ductus/internal/decimal"
	"github.com/ductus/ductus/samples"
)

const (
	maxXMLBytes   = 64 << 20
	maxNesting    = 100
	maxTags       = 1_000_000
	maxAttributes = 2_000_000
)

var errTooDeep = fmt.Errorf("nested more than %d deep, which is the limit; ungroup the ink", maxNesting)

// element is an XML element without its name space. A nil element is empty.
type element struct {
	name       string
	attributes []xml.Attr
	text       []byte
	children   []*element
}

func (o Options) decodeXML(text []byte, near neighbours) ([]samples.Ink, error) {
	root, err := parseXML(text)
	if err != nil {
		return nil, err
	}
	switch root.name {
	case "WhiteboardCaptureSession":
		return decodeIAM(root, near)
	case "xournal":
		return o.decodeXournal(root)
	case "svg":
		return decodeSVG(root)
	}
	if ink := root.find("ink"); ink != nil {
		return o.decodeInkML(ink)
	}
	return nil, fmt.Errorf("XML that starts with <%.40s> is %w", root.name, errUnknownFormat)
}

func parseXML(text []byte) (*element, error) {
	if len(text) > maxXMLBytes || bytes.Count(text, []byte("<")) > maxTags || bytes.Count(text, []byte("=")) > maxAttributes {
		return nil, fmt.Errorf("more than %d MB of XML, %d tags or %d attributes, which is the limit; split the ink into smaller files", maxXMLBytes>>20, maxTags, maxAttributes)
	}
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.Strict = false // research corpora leave & unescaped
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	open := []*element{{}}
	for {
		token, err := decoder.Token()
		top := open[len(open)-1]
		if errors.Is(err, io.EOF) {
			if len(top.children) != 1 {
				return nil, errors.New("not one XML document; give each its own file")
			}
			return top.children[0], nil
		} else if err != nil {
			return nil, fmt.Errorf("%w; the file is damaged, so save it again", err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			child := &element{name: token.Name.Local, attributes: token.Attr}
			top.children = append(top.children, child)
			if open = append(open, child); len(open) > maxNesting {
				return nil, errTooDeep
			}
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.Directive:
			if decoder.Entity == nil {
				if decoder.Entity, err = declaredEntities(token, bytes.Count(text, []byte("&"))); err != nil {
					return nil, err
				}
			}
		case xml.CharData:
			top.text = append(top.text, token...)
		}
	}
}

var entityDeclaration = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`<!ENTITY\s+([\w.:-]+)\s+("[^"]*"|'[^']*')`)
})

// declaredEntities reads the abbreviations that Illustrator declares. They are plain text: none names a file or another.
func declaredEntities(doctype []byte, uses int) (map[string]string, error) {
	entities := map[string]string{}
	for _, match := range entityDeclaration().FindAllSubmatch(doctype, maxTags) {
		value := match[2][1 : len(match[2])-1]
		if len(value) > maxXMLBytes/max(1, uses) {
			return nil, fmt.Errorf("its entities could expand to more than %d MB, which is the limit; save it again without them", maxXMLBytes>>20)
		}
		entities[string(match[1])] = string(value)
	}
	return entities, nil
}

// child returns the first element of that name directly within e.
func (e *element) child(name string) *element {
	if e != nil {
		for _, child := range e.children {
			if child.name == name {
				return child
			}
		}
	}
	return nil
}

// content returns an element's text, less the space around it.
func (e *element) content() string {
	if e == nil {
		return ""
	}
	return string(bytes.TrimSpace(e.text))
}

func (e *element) attribute(name string) string {
	if e != nil {
		for _, attribute := range e.attributes {
			if attribute.Name.Local == name {
				return attribute.Value
			}
		}
	}
	return ""
}

func (e *element) number(name string) (float64, bool) {
	return decimal.Parse(bytes.TrimSpace([]byte(e.attribute(name))))
}

// all yields the outermost elements of that name, from e down.
func (e *element) all(name string) iter.Seq[*element] {
	return func(yield func(*element) bool) { e.visit(name, yield) }
}

func (e *element) visit(name string, yield func(*element) bool) bool {
	if e == nil {
		return true
	}
	if e.name == name {
		return yield(e)
	}
	for _, child := range e.children {
		if !child.visit(name, yield) {
			return false
		}
	}
	return true
}

func (e *element) find(name string) *element {
	for found := range e.all(name) {
		return found
	}
	return nil
}
