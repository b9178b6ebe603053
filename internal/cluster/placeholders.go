package cluster

import "strings"

// The placeholders with which one Composition gives each cluster names of its own.
const (
	NamespacePlaceholder = "{namespace}"
	NamePlaceholder      = "{name}"
)

// Expand replaces the placeholders in a setting. Other braces stay as they are.
func (c *Cluster) Expand(text string) string {
	return strings.NewReplacer(NamespacePlaceholder, c.Namespace, NamePlaceholder, c.Name).Replace(text)
}

// HasPlaceholders reports whether a setting has both placeholders.
func HasPlaceholders(text string) bool {
	return strings.Contains(text, NamespacePlaceholder) && strings.Contains(text, NamePlaceholder)
}
