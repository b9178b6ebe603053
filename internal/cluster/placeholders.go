package cluster

import "strings"

// These placeholders let one Composition give each cluster its own value of a setting.
const (
	namespacePlaceholder = "{namespace}"
	namePlaceholder      = "{name}"
)

// Expand replaces the placeholders in a setting. Other braces stay as they are.
func (c *Cluster) Expand(text string) string {
	return strings.NewReplacer(namespacePlaceholder, c.Namespace, namePlaceholder, c.Name).Replace(text)
}

// HasPlaceholders reports whether a setting has both placeholders.
func HasPlaceholders(text string) bool {
	return strings.Contains(text, namespacePlaceholder) && strings.Contains(text, namePlaceholder)
}
