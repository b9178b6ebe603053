package manifest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Aliases may add as much as a function's whole request can hold, counting each
// node as nodeCost bytes and its text.
const (
	aliasBudget = 4 << 20
	nodeCost    = 8
)

// A Respelling is an unquoted scalar such as 1.30, 0755 or yes, whose value
// prints differently from what was written.
type Respelling struct {
	Line    int
	Key     string
	Written string
	Read    string
}

// A converter turns one stream's nodes into values. It works on nodes, rather
// than calling kubectl's own converter, because only they know their line and
// their spelling.
type converter struct {
	expanding map[*yaml.Node]bool
	spent     int
	respelt   []Respelling
}

func decodeYAML(text []byte) ([]Document, error) {
	var documents []Document
	stream := yaml.NewDecoder(bytes.NewReader(text))
	c := converter{expanding: map[*yaml.Node]bool{}}
	for {
		var node yaml.Node
		if err := stream.Decode(&node); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, explainSyntax(text, err)
		}
		for _, root := range node.Content {
			c.respelt = nil
			value, err := c.value(root, "")
			if err != nil {
				return nil, err
			}
			if value != nil {
				documents = append(documents, Document{Value: value, Line: root.Line, Respelt: c.respelt})
			}
		}
	}
}

var (
	syntaxError = regexp.MustCompile(`^yaml: (?:line (\d+): )?(.*)`)
	tabIndent   = regexp.MustCompile(`^[- ]*\t`)

	// What text pasted from a web page or a chat brings with it.
	pasted = []struct {
		line  *regexp.Regexp
		cause string
	}{
		{regexp.MustCompile("^```"), "the line is a Markdown fence; remove it, and the one that closes it"},
		{regexp.MustCompile(`^[- ]*[\w./-]+:\x{A0}`), "a no-break space follows the colon; type a plain space"},
	}
)

func explainSyntax(text []byte, err error) error {
	parts := syntaxError.FindStringSubmatch(err.Error())
	if parts == nil {
		return err
	}
	cause := parts[2]
	if strings.HasPrefix(cause, "unknown anchor") {
		// The parser's message quotes the name, which may be an unquoted password.
		return errors.New("a value starts with * but names no anchor above it; if it is text, quote it")
	}
	line, _ := strconv.Atoi(parts[1])
	line = max(line, 1)
	// The parser names the line of the fault, or one beside it.
	for i, content := range bytes.Split(text, []byte("\n")) {
		for _, p := range pasted {
			if at := i + 1; at >= line-1 && at <= line+1 && p.line.Match(content) {
				return errorAt(at, "%s", p.cause)
			}
		}
	}
	// The parser may name the line where the enclosing value began.
	if strings.Contains(cause, "tab character") || strings.Contains(cause, "cannot start any token") {
		for i, content := range bytes.Split(text, []byte("\n")) {
			if i+1 >= line && tabIndent.Match(content) {
				return errorAt(i+1, "the line is indented with a tab; YAML needs spaces")
			}
		}
	}
	return errorAt(line, "not valid YAML: %s", cause)
}

func (c *converter) value(n *yaml.Node, key string) (any, error) {
	if len(c.expanding) > 0 {
		c.spent += nodeCost + len(n.Value)
	}
	switch n.Kind {
	case yaml.AliasNode:
		return c.alias(n, key)
	case yaml.MappingNode:
		return c.mapping(n)
	case yaml.SequenceNode:
		items := make([]any, len(n.Content))
		for i, item := range n.Content {
			var err error
			if items[i], err = c.value(item, key); err != nil {
				return nil, err
			}
		}
		return items, nil
	default:
		return c.scalar(n, key)
	}
}

func (c *converter) alias(n *yaml.Node, key string) (any, error) {
	if c.expanding[n.Alias] {
		return nil, errorAt(n.Line, "the anchor &%s contains itself", n.Value)
	}
	if c.spent > aliasBudget {
		return nil, errorAt(n.Line, "aliases expand to more than %d MiB", aliasBudget>>20)
	}
	c.expanding[n.Alias] = true
	defer delete(c.expanding, n.Alias)
	return c.value(n.Alias, key)
}

func (c *converter) mapping(n *yaml.Node) (map[string]any, error) {
	fields := make(map[string]any, len(n.Content)/2)
	lines := make(map[string]int, len(n.Content)/2)
	for pair := range slices.Chunk(n.Content, 2) {
		keyNode, valueNode := pair[0], pair[1]
		if keyNode.Kind == yaml.ScalarNode && keyNode.Tag == "!!merge" && keyNode.Value == "<<" {
			if err := c.merge(fields, valueNode); err != nil {
				return nil, err
			}
			continue
		}
		key, err := c.key(keyNode)
		if err != nil {
			return nil, err
		}
		if first, repeated := lines[key]; repeated {
			return nil, errorAt(keyNode.Line, "the key %q is already set on line %d; keep one, or put --- between two objects", key, first)
		}
		lines[key] = keyNode.Line
		if fields[key], err = c.value(valueNode, key); err != nil {
			return nil, err
		}
	}
	return fields, nil
}

// merge applies a << key. As in kubectl, and unlike in the YAML specification,
// it replaces keys that were written above it.
func (c *converter) merge(fields map[string]any, n *yaml.Node) error {
	value, err := c.value(n, "")
	if err != nil {
		return err
	}
	sources, ok := value.([]any)
	if !ok {
		sources = []any{value}
	}
	for _, source := range slices.Backward(sources) {
		more, ok := source.(map[string]any)
		if !ok {
			return errorAt(n.Line, "<< takes a map or a list of maps")
		}
		maps.Copy(fields, more)
	}
	return nil
}

func (c *converter) key(n *yaml.Node) (string, error) {
	value, err := c.value(n, "")
	if err != nil {
		return "", err
	}
	switch key := value.(type) {
	case string:
		if n.Style == 0 && strings.HasPrefix(key, "\u00A0") {
			return "", errorAt(n.Line, "the line is indented with no-break spaces, as text copied from a web page can be; YAML needs plain spaces")
		}
		return key, nil
	case bool, int64:
		return fmt.Sprint(key), nil
	case float64:
		return strconv.FormatFloat(key, 'g', -1, 32), nil
	case map[string]any:
		return "", errorAt(n.Line, "a key is itself a map; if this is a {{ template }}, expand it first")
	default:
		return "", errorAt(n.Line, "a key must be text")
	}
}

func (c *converter) scalar(n *yaml.Node, key string) (any, error) {
	value, err := resolve(n)
	if err != nil {
		return nil, err
	}
	switch value.(type) {
	case bool, int64, float64:
		if read := fmt.Sprint(value); read != n.Value && key != "" {
			c.respelt = append(c.respelt, Respelling{Line: n.Line, Key: key, Written: n.Value, Read: read})
		}
	}
	return value, nil
}

// resolve reads a scalar by the rules of YAML 1.1, as kubectl does.
func resolve(n *yaml.Node) (any, error) {
	// The parser follows YAML 1.2, and reads yes and off as booleans only on request.
	var flag bool
	if len(n.Value) <= len("yes") && n.Style == 0 && n.Tag == "!!str" && n.Decode(&flag) == nil {
		return flag, nil
	}
	if n.Tag == "!!str" || n.Tag == "!!timestamp" {
		return n.Value, nil
	}
	var value any
	if err := n.Decode(&value); err != nil {
		return nil, errorAt(n.Line, "the value is not a valid %s", n.Tag)
	}
	switch v := value.(type) {
	case int:
		return int64(v), nil
	case uint64:
		return float64(v), nil
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return nil, errorAt(n.Line, "Kubernetes has no number %s; if it is text, quote it", n.Value)
		}
	case string:
		// !!binary can hold any bytes. JSON replaces each bad one, as this does.
		return string([]rune(v)), nil
	}
	return value, nil
}
