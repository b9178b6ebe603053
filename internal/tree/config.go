package tree

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"

	"go.yaml.in/yaml/v3"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/sets"
)

// A Config is another program's config file. The tenant's settings override our
// defaults, and the values that the function manages override both.
type Config struct {
	// Values is the merged content.
	Values Map

	// Warnings name the tenant's keys that were overridden. They never hold a
	// value, which might be a password.
	Warnings []string

	field string
	given Map
}

// NewConfig merges the tenant's settings, found at field, over defaults.
func NewConfig(field string, defaults, given Map) *Config {
	return &Config{Values: Merge(defaults, given), field: field, given: given}
}

// Own sets a key that the function manages, with a warning if the tenant wrote
// another value. A nil value removes the key.
func (c *Config) Own(path string, value any) {
	if given := Get(c.given, path); given != nil && !Equal(given, value) {
		c.Warnings = append(c.Warnings, fmt.Sprintf("%s.%s is overridden: the function manages it", c.field, path))
	}
	Set(c.Values, path, value)
}

// Union adds items to the list of strings at path. The result is sorted, so
// that reordering the input restarts nothing.
func (c *Config) Union(path string, items ...string) {
	Set(c.Values, path, sets.List(sets.New(items...).Insert(Strings(Get(c.Values, path))...)))
}

// YAML renders the config.
func (c *Config) YAML() string { return YAML(c.Values) }

// YAML renders a JSON value with sorted keys. Like JSON, it panics on an error, which is a bug
// because every value came from JSON or from our own literals.
func YAML(value any) string {
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	utilruntime.Must(encoder.Encode(value))
	utilruntime.Must(encoder.Close())
	return out.String()
}

// JSON renders a JSON value with sorted keys.
func JSON(value any) string {
	out, err := json.Marshal(value)
	utilruntime.Must(err)
	return string(out)
}

// Equal reports whether two values are the same as JSON.
func Equal(a, b any) bool { return JSON(a) == JSON(b) }

// Overlay copies into a struct each field of over that is set, whether or not its tag has omitempty.
func Overlay[T any](into *T, over T) {
	var empty T
	text, emptyText := JSON(over), JSON(empty)
	if text == emptyText {
		return
	}
	var fields, unset map[string]json.RawMessage
	utilruntime.Must(errors.Join(json.Unmarshal([]byte(text), &fields), json.Unmarshal([]byte(emptyText), &unset)))
	maps.DeleteFunc(fields, func(name string, value json.RawMessage) bool { return bytes.Equal(value, unset[name]) })
	utilruntime.Must(json.Unmarshal([]byte(JSON(fields)), into))
}
