package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	kjson "sigs.k8s.io/json"
)

// A Document is one value of a YAML or JSON stream.
type Document struct {
	// Value holds what encoding/json would decode, with whole numbers as int64.
	Value   any
	Line    int
	Respelt []Respelling
}

// A lineError is a fault at a known line. It never quotes a value, which might
// be a password.
type lineError struct {
	line  int
	cause string
}

func (e *lineError) Error() string { return e.cause }

func errorAt(line int, format string, args ...any) error {
	return &lineError{line: line, cause: fmt.Sprintf(format, args...)}
}

// Documents returns the documents, other than empty ones, in the content of the
// named file.
func Documents(name string, data []byte) ([]Document, error) {
	documents, err := decode(data)
	if at, ok := errors.AsType[*lineError](err); ok {
		return nil, fmt.Errorf("%s:%d: %w", name, at.line, err)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return documents, nil
}

func decode(data []byte) ([]Document, error) {
	text, err := plainText(data)
	if err != nil {
		return nil, err
	}
	if !startsAsJSON(text) {
		return decodeYAML(text)
	}
	// A YAML parser takes neither all of JSON's escapes nor one value after another.
	documents, err := decodeJSON(text)
	if errors.Is(err, errNotJSON) {
		// It may be YAML in flow style, or JSON with comments.
		if documents, yamlErr := decodeYAML(text); yamlErr == nil {
			return documents, nil
		}
	}
	return documents, err
}

func startsAsJSON(text []byte) bool {
	const space = " \t\n"
	rest, brace := bytes.CutPrefix(bytes.TrimLeft(text, space+"["), []byte("{"))
	return brace && bytes.HasPrefix(bytes.TrimLeft(rest, space), []byte(`"`))
}

var errNotJSON = errors.New("not valid JSON")

func decodeJSON(text []byte) ([]Document, error) {
	var documents []Document
	stream := json.NewDecoder(bytes.NewReader(text))
	line, counted := 1, 0
	for {
		var raw json.RawMessage
		err := stream.Decode(&raw)
		if errors.Is(err, io.EOF) {
			return documents, nil
		}
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return nil, fmt.Errorf("%w: %w", errNotJSON, errorAt(lineAt(text, int(syntax.Offset)-1), "%v", syntax))
		}
		if err != nil {
			return nil, fmt.Errorf("%w: %w", errNotJSON, errorAt(lineAt(text, len(text)-1), "the file ends before the last bracket is closed"))
		}
		start := int(stream.InputOffset()) - len(raw)
		line, counted = line+bytes.Count(text[counted:start], []byte("\n")), start

		var value any
		repeated, err := kjson.UnmarshalStrict(raw, &value, kjson.DisallowDuplicateFields)
		if err != nil {
			return nil, errorAt(line, "%v", err)
		}
		if len(repeated) > 0 {
			return nil, errorAt(line, "%v; keep one", repeated[0])
		}
		if value != nil {
			documents = append(documents, Document{Value: value, Line: line})
		}
	}
}
