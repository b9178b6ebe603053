package cluster

import (
	"strconv"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// These placeholders let one Composition give each cluster its own value of a setting.
const (
	namespacePlaceholder = "{namespace}"
	namePlaceholder      = "{name}"
)

// Expand replaces the placeholders for the cluster's namespace and name. Other braces stay as they are.
func (c *Cluster) Expand(text string) string {
	return strings.NewReplacer(namespacePlaceholder, c.Namespace, namePlaceholder, c.Name).Replace(text)
}

// HasPlaceholders reports whether a setting has both of those placeholders.
func HasPlaceholders(text string) bool {
	return strings.Contains(text, namespacePlaceholder) && strings.Contains(text, namePlaceholder)
}

// Placeholders replaces every placeholder in another program's settings.
type Placeholders struct{ *strings.Replacer }

// Placeholders returns the cluster's placeholders, and more in pairs of placeholder and value.
// What is made with them must wait until the cluster has an address.
func (c *Cluster) Placeholders(more ...string) Placeholders {
	address := c.Endpoint.Advertised
	return Placeholders{strings.NewReplacer(append([]string{
		namespacePlaceholder, c.Namespace, namePlaceholder, c.Name,
		"{apiServerHost}", address.Host, "{apiServerPort}", strconv.Itoa(int(address.APIPort)),
		"{podCIDR}", c.Network.PodCIDR.String(), "{serviceCIDR}", c.Network.ServiceCIDR.String(),
	}, more...)...)}
}

// In returns a copy of an object with the placeholders replaced in its keys and strings.
func (p Placeholders) In(object tree.Map) tree.Map {
	replaced := make(tree.Map, len(object))
	for key, value := range object {
		replaced[p.Replace(key)] = p.inValue(value)
	}
	return replaced
}

func (p Placeholders) inValue(value any) any {
	switch value := value.(type) {
	case string:
		return p.Replace(value)
	case tree.Map:
		return p.In(value)
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = p.inValue(item)
		}
		return items
	}
	return value
}
