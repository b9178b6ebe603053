package decode

import (
	"maps"
	"strings"
)

// OpenLists returns the objects in a List of any kind, and in the Lists within
// it, or else the object itself. An item that is not an object becomes nil. The
// argument is not changed.
func OpenLists(object map[string]any) []map[string]any {
	kind, _ := object["kind"].(string)
	itemKind, namedList := strings.CutSuffix(kind, "List")
	value, hasItems := object["items"]
	items, isArray := value.([]any)
	// A custom kind such as AllowList is not a List, because it has no items.
	empty := value == nil && (hasItems || kind == "List")
	if !namedList || (!isArray && !empty) {
		return []map[string]any{object}
	}

	var objects []map[string]any
	for _, item := range items {
		fields, _ := item.(map[string]any)
		// The API server leaves the type out of the items of a ConfigMapList.
		if fields != nil && itemKind != "" && fields["kind"] == nil {
			fields = maps.Clone(fields)
			fields["apiVersion"], fields["kind"] = object["apiVersion"], itemKind
		}
		objects = append(objects, OpenLists(fields)...)
	}
	return objects
}
