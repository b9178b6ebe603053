package delivery

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"go.yaml.in/yaml/v3"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	kubeyaml "sigs.k8s.io/yaml"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

var (
	tooLarge    = fmt.Sprintf("a cluster's manifests may take %d KiB in all", cluster.MaxManifestBytes>>10)
	errTooLarge = errors.New(tooLarge)
)

// ParseManifests reads a YAML or JSON stream that may take up to room bytes as
// JSON. What it says of a problem never quotes the stream, which is secret.
func ParseManifests(stream []byte, room int) (manifests []tree.Map, problem string) {
	const notAnObject = "document %d is not an object in YAML or JSON"
	documents, err := split(bytes.TrimPrefix(stream, []byte("\ufeff")), room)
	if errors.Is(err, errTooLarge) {
		return nil, tooLarge
	}
	if err != nil {
		return nil, fmt.Sprintf(notAnObject, len(documents)+1)
	}

	for i, raw := range documents {
		var document tree.Map
		if utiljson.Unmarshal(raw, &document) != nil {
			return nil, fmt.Sprintf(notAnObject, i+1)
		}
		if len(document) == 0 {
			continue
		}
		items := []any{document}
		if list, ok := document["items"].([]any); ok && document["kind"] == "List" {
			items = list
		}
		for _, item := range items {
			manifest, _ := item.(tree.Map)
			if missing := cluster.MissingFromManifest(manifest); missing != "" {
				return nil, fmt.Sprintf("document %d has no %s", i+1, missing)
			}
			manifests = append(manifests, manifest)
		}
	}
	return manifests, ""
}

// split returns a stream's documents as JSON, up to the first that has an error.
func split(stream []byte, room int) (documents []json.RawMessage, err error) {
	// With a smaller buffer, the reader can lose a last line that has no line break.
	reader := utilyaml.NewYAMLReader(bufio.NewReaderSize(bytes.NewReader(stream), len(stream)+1))
	for {
		text, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return documents, nil
		}
		if err != nil {
			return documents, err
		}
		found, isJSON := jsonValues(text)
		if !isJSON {
			converted, err := fromYAML(text, room)
			if err != nil {
				return documents, err
			}
			found = []json.RawMessage{converted}
		}
		for _, document := range found {
			if room -= len(document); room < 0 {
				return documents, errTooLarge
			}
		}
		documents = append(documents, found...)
	}
}

func jsonValues(text []byte) (values []json.RawMessage, ok bool) {
	for decoder := json.NewDecoder(bytes.NewReader(text)); ; {
		var value json.RawMessage
		if err := decoder.Decode(&value); err != nil {
			return values, errors.Is(err, io.EOF)
		}
		values = append(values, value)
	}
}

// fromYAML measures a document before it converts it, since aliases let a small
// one stand for gigabytes.
func fromYAML(text []byte, room int) ([]byte, error) {
	var node yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	if err := decoder.Decode(&node); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if !errors.Is(decoder.Decode(new(yaml.Node)), io.EOF) {
		return nil, errors.New("more follows the document")
	}
	for pending := []*yaml.Node{&node}; len(pending) > 0; pending = pending[1:] {
		next := pending[0]
		if next.Alias != nil {
			next = next.Alias
		}
		if room -= len(next.Value) + len(next.Content); room < 0 {
			return nil, errTooLarge
		}
		pending = append(pending, next.Content...)
	}
	return kubeyaml.YAMLToJSON(text)
}
