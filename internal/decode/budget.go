package decode

import (
	"bytes"
	"errors"
	"strings"

	"go.yaml.in/yaml/v3"
)

// ErrTooCostly is the error for streams that exceed their Budget.
var ErrTooCostly = errors.New("the documents have too many values, or nest too deeply")

// A Budget is the processor time that reading streams may still take, in estimated
// microseconds. It is charged by what a stream holds, so the same stream always gets
// the same answer. A nil Budget has no limit.
type Budget struct{ Left int }

// The costs come from measurements of parsing a stream, converting it and encoding it again.
const (
	costPerValue    = 4
	costPerDocument = 40
	linesPerUnit    = 4
	bytesPerUnit    = 16

	// maxMarks bounds the syntax tree of one YAML document, which takes 200 bytes for each value.
	maxMarks = 250_000

	maxDepth = 200
)

func (b *Budget) charge(cost int) error {
	if b == nil {
		return nil
	}
	if b.Left -= cost; b.Left < 0 {
		return ErrTooCostly
	}
	return nil
}

func (b *Budget) chargeText(text []byte) error {
	lines := bytes.Count(text, []byte("\n")) + bytes.Count(text, []byte("\r"))
	return b.charge(costPerDocument + len(text)/bytesPerUnit + lines/linesPerUnit)
}

// admitYAML refuses, before it is parsed, a document whose syntax tree could be too large. It
// counts punctuation marks, even those within strings, because every value needs one. A comma
// or a question mark counts twice, since it may stand for both a key and its value.
func (b *Budget) admitYAML(document []byte) error {
	if b == nil {
		return nil
	}
	marks := 0
	for _, mark := range []string{",", ",", "[", "{", ":", "?", "?", "- ", "-\t", "-\n"} {
		marks += bytes.Count(document, []byte(mark))
	}
	if marks > maxMarks {
		return ErrTooCostly
	}
	return b.charge(costPerDocument)
}

// chargeYAML charges for each value of a syntax tree, with its aliases expanded.
func (b *Budget) chargeYAML(n *yaml.Node, depth int) error {
	if b == nil {
		return nil
	}
	if n.Alias != nil {
		n = n.Alias
	}
	if depth > maxDepth {
		return ErrTooCostly
	}
	cost := costPerValue
	if n.Value != "" && strings.ContainsAny(n.Value[:1], "0123456789+-.") {
		cost *= 4 // the parsers try every form of number and date on it
	}
	if err := b.charge(cost); err != nil {
		return err
	}
	for _, child := range n.Content {
		if err := b.chargeYAML(child, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// chargeJSON charges for each value of a valid document.
func (b *Budget) chargeJSON(document []byte) error {
	values, inText := 0, false
	for i := 0; i < len(document); i++ {
		switch c := document[i]; {
		case c == '\\':
			i++
		case c == '"':
			inText = !inText
		case !inText && (c == ',' || c == ':' || c == '[' || c == '{'):
			values++
		}
	}
	return b.charge(costPerDocument + costPerValue*values)
}
