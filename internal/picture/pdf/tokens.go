package pdf

import (
	"bytes"
	"iter"
	"strconv"
)

// operation is an operator of a content stream, with the numbers and the last name that came before it.
type operation struct {
	operator string
	numbers  []float64
	name     string
}

const (
	spaces     = " \t\r\n\f\x00"
	delimiters = spaces + "/[]<>(){}%"
)

// operations yields a content stream's operations. Each is valid until the next.
func operations(content []byte) iter.Seq[operation] {
	return func(yield func(operation) bool) {
		var op operation
		for len(content) > 0 {
			var token []byte
			if token, content = nextToken(content); len(token) == 0 {
				continue
			}
			if token[0] == '/' {
				op.name = string(token[1:])
				continue
			}
			if token[0] <= '9' {
				if number, err := strconv.ParseFloat(string(token), 32); err == nil {
					op.numbers = append(op.numbers, number)
					continue
				}
			}
			if op.operator = string(token); op.operator == "ID" {
				content = afterInlineImage(content)
			}
			if !yield(op) {
				return
			}
			op = operation{numbers: op.numbers[:0]}
		}
	}
}

// nextToken returns a name, number or operator; or nothing, having passed over anything else.
func nextToken(content []byte) (token, rest []byte) {
	upTo := func(stops string) int {
		if i := bytes.IndexAny(content[1:], stops); i >= 0 {
			return i + 1
		}
		return len(content)
	}
	switch first := content[0]; {
	case first == '%':
		return nil, content[upTo("\r\n"):]
	case first == '(':
		return nil, afterString(content)
	case bytes.HasPrefix(content, []byte("<<")):
		return nil, content[2:]
	case first == '<':
		return nil, content[upTo(">"):]
	case first != '/' && bytes.IndexByte([]byte(delimiters), first) >= 0:
		return nil, content[1:]
	}
	end := upTo(delimiters)
	return content[:end], content[end:]
}

func afterString(content []byte) []byte {
	depth := 0
	for i := 0; i < len(content); i++ {
		switch content[i] {
		case '\\':
			i++
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return content[i+1:]
			}
		}
	}
	return nil
}

func afterInlineImage(content []byte) []byte {
	for {
		_, rest, found := bytes.Cut(content, []byte("EI"))
		if !found || len(rest) == 0 || bytes.IndexByte([]byte(spaces), rest[0]) >= 0 {
			return rest
		}
		content = rest
	}
}
