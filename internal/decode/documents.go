package decode

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"math"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	kubeyaml "sigs.k8s.io/yaml"
)

// ErrTooLarge is the error for a stream that exceeds its limit.
var ErrTooLarge = errors.New("the documents are too large once their aliases are expanded")

// A Document is one document of a YAML or JSON stream.
type Document struct {
	// JSON is what kubectl would send to the API server.
	JSON []byte

	// Line is the line of the stream on which the content starts.
	Line int

	// Syntax is the syntax tree of a YAML document, and nil for a JSON one.
	Syntax *yaml.Node
}

// LineOf returns the line of the stream on which a node of Syntax starts.
func (d Document) LineOf(n *yaml.Node) int { return d.Line + n.Line - d.Syntax.Line }

// Documents yields the documents of a YAML or JSON stream, except empty ones,
// and stops after the first error: a *SyntaxError, or ErrTooLarge if keys and
// values would take more than limit bytes in all.
func Documents(stream []byte, limit int) iter.Seq2[Document, error] {
	return DocumentsWithin(nil, stream, limit)
}

// DocumentsWithin is Documents that also stops with ErrTooCostly once a budget is spent.
func DocumentsWithin(budget *Budget, stream []byte, limit int) iter.Seq2[Document, error] {
	return func(yield func(Document, error) bool) {
		r := streamReader{room: limit, budget: budget, emit: func(d Document) bool { return yield(d, nil) }}
		if err := r.read(stream); err != nil && !errors.Is(err, errStopped) {
			yield(Document{}, err)
		}
	}
}

// errStopped ends a read whose caller has left its loop.
var errStopped = errors.New("stopped")

type streamReader struct {
	room   int
	budget *Budget
	emit   func(Document) bool
}

func (r *streamReader) read(stream []byte) error {
	if err := r.budget.chargeText(stream); err != nil {
		return err
	}
	text, err := plainText(stream)
	if err != nil {
		return err
	}
	// With a smaller buffer, the splitter can lose a last line that has no line break.
	splitter := utilyaml.NewYAMLReader(bufio.NewReaderSize(bytes.NewReader(text), len(text)+1))
	for line := 1; ; {
		part, err := splitter.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return explain(text, line, causeSeparator)
		}
		err = r.readPart(part, line)
		if syntax, ok := errors.AsType[*SyntaxError](err); ok {
			return explain(text, syntax.Line, syntax.Cause)
		}
		if err != nil {
			return err
		}
		// The splitter drops the --- that ends a part.
		line += lineAt(part, len(part))
	}
}

// plainText returns UTF-8 with LF line ends. As in kubectl, a byte-order mark
// selects UTF-16, and no encoding is guessed.
func plainText(stream []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), stream)
	if err != nil {
		return nil, &SyntaxError{Line: 1, Cause: "cannot decode the text; save the file as UTF-8"}
	}
	// Concatenated files keep their byte-order marks, and Windows's copy command appends Ctrl-Z.
	for _, lineEnd := range []string{"\r\n", "\r", "\n\uFEFF"} {
		if bytes.Contains(text, []byte(lineEnd)) { // ReplaceAll would copy the text in any case.
			text = bytes.ReplaceAll(text, []byte(lineEnd), []byte("\n"))
		}
	}
	text = bytes.TrimSuffix(text, []byte("\x1a"))
	return text, checkCharacters(text)
}

// hasContent reports whether a part has more than comments, directives and separators.
// Starting a parser for every part would let a stream of --- take seconds.
func hasContent(part []byte) bool {
	for line := range bytes.Lines(part) {
		trimmed := bytes.TrimLeft(line, " \t\n")
		if len(trimmed) > 0 && trimmed[0] != '#' && !bytes.HasPrefix(line, []byte("---")) && !bytes.HasPrefix(line, []byte("%YAML")) {
			return true
		}
	}
	return false
}

// readPart reads the text between two separators, which starts on the given line.
func (r *streamReader) readPart(part []byte, line int) error {
	if !hasContent(part) {
		return nil
	}
	// A YAML parser takes neither all of JSON's escapes nor one value after another.
	documents, isJSON := jsonDocuments(part, line, r.budget)
	if !isJSON {
		return r.readYAML(part, line)
	}
	for _, d := range documents {
		if err := r.budget.chargeJSON(d.JSON); err != nil {
			return err
		}
		if r.room -= len(d.JSON); r.room < 0 {
			return ErrTooLarge
		}
		if string(d.JSON) != "null" && !r.emit(d) {
			return errStopped
		}
	}
	return nil
}

// jsonDocuments stops early once it has more documents than the budget can pay for.
func jsonDocuments(part []byte, line int, budget *Budget) (documents []Document, ok bool) {
	decoder, counted := json.NewDecoder(bytes.NewReader(part)), 0
	for budget == nil || len(documents)*costPerDocument <= budget.Left {
		var raw json.RawMessage
		if err := decoder.Decode(&raw); err != nil {
			return documents, errors.Is(err, io.EOF)
		}
		start := int(decoder.InputOffset()) - len(raw)
		line, counted = line+bytes.Count(part[counted:start], []byte("\n")), start
		documents = append(documents, Document{JSON: raw, Line: line})
	}
	return documents, true
}

// readYAML takes every value from kubectl's converter. That converter expands
// aliases of any size and ignores what follows a document's end, so both are
// checked on the syntax tree first.
func (r *streamReader) readYAML(part []byte, line int) error {
	if err := r.budget.admitYAML(part); err != nil {
		return err
	}
	var document yaml.Node
	parser := yaml.NewDecoder(bytes.NewReader(part))
	if err := parser.Decode(&document); err != nil {
		return parserError(err, line)
	}
	root := document.Content[0]
	start := line + root.Line - 1
	if !errors.Is(parser.Decode(new(yaml.Node)), io.EOF) {
		return &SyntaxError{Line: start, Cause: "more text follows the document that starts here; check its indentation, or put --- between two objects"}
	}
	if r.room -= expandedSize(root, map[*yaml.Node]int{}); r.room < 0 {
		return ErrTooLarge
	}
	if err := r.budget.chargeYAML(root, 0); err != nil {
		return err
	}
	converted, err := kubeyaml.YAMLToJSON(part)
	if err != nil {
		// The converter's own message quotes the value.
		return &SyntaxError{Line: start, Cause: causeNoJSON}
	}
	if string(converted) != "null" && !r.emit(Document{JSON: converted, Line: start, Syntax: root}) {
		return errStopped
	}
	return nil
}

// expandedSize counts a node's text, and a byte for each child, with aliases
// expanded. anchors holds the sizes of the anchored nodes that it has finished.
func expandedSize(n *yaml.Node, anchors map[*yaml.Node]int) int {
	const endless = math.MaxInt / 4
	if n.Alias != nil {
		if size, finished := anchors[n.Alias]; finished {
			return size
		}
		return endless // The anchor contains itself.
	}
	size := len(n.Value) + len(n.Content)
	for _, child := range n.Content {
		size = min(size+expandedSize(child, anchors), endless)
	}
	if n.Anchor != "" {
		anchors[n] = size
	}
	return size
}
