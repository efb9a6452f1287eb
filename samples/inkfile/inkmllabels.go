package inkfile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ductus/ductus/samples"
)

func labelledGroups(groups []*element, parent *element) []*element {
	for _, e := range parent.children {
		switch {
		case e.name != "traceGroup" && e.name != "traceView":
		case isSample(e) || annotate(samples.Ink{}, e).Text != "":
			groups = append(groups, e)
		default:
			groups = labelledGroups(groups, e)
		}
	}
	return groups
}

// isSample recognises the groups that WriteInkML writes.
func isSample(group *element) bool {
	return slices.ContainsFunc(group.children, func(e *element) bool { return e.attribute("type") == "kind" && string(e.text) == "sample" })
}

func annotate(ink samples.Ink, parent *element) samples.Ink {
	exact := isSample(parent)
	normalised := ""
	for _, e := range parent.children {
		if e.name == "annotationXML" { // as in VNOnDB
			ink.Text = cmp.Or(e.child("Tg_Truth").content(), ink.Text)
			ink.Writer = cmp.Or(e.child("Writer_ID").content(), ink.Writer)
		}
		if e.name != "annotation" {
			continue
		}
		value := string(e.text)
		if !exact {
			value = strings.TrimSpace(value)
		}
		switch strings.ToLower(e.attribute("type")) {
		case "truth", "transcription", "transcript", "groundtruth", "label":
			ink.Text = value
		case "normalizedlabel": // MathWriting's one spelling of a formula
			normalised = value
		case "writer", "writerid":
			ink.Writer = value
		case "synthetic":
			ink.Synthetic = value == "true"
		case "locked":
			ink.Locked = value == "true"
		}
	}
	ink.Text = cmp.Or(normalised, ink.Text)
	return ink
}

// appendRecognised appends the best reading of each word that Microsoft's recogniser left in EMMA annotations.
func appendRecognised(text []byte, parent *element) []byte {
	for _, e := range parent.children {
		if e.name != "annotationXML" {
			text = appendRecognised(text, e)
			continue
		}
		midLine := len(text) > 0 && text[len(text)-1] != '\n'
		switch kind, word := e.find("context").attribute("type"), e.find("literal"); {
		case kind == "line" && midLine:
			text = append(text, '\n')
		case kind == "inkWord" && word != nil:
			if midLine {
				text = append(text, ' ')
			}
			text = append(text, word.text...)
		}
	}
	return text
}
