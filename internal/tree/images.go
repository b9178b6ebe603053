package tree

// imagePaths gives, for each list in a pod's spec, where its items name an image.
var imagePaths = map[string]string{"initContainers": "image", "containers": "image", "volumes": "image.reference"}

// VisitImages calls visit for every image of every pod spec within a value, in
// no fixed order. Pod specs are found by their shape, so that those of custom
// workloads count too. Calling replace changes the image in value itself.
func VisitImages(value any, visit func(image string, replace func(string))) {
	Walk(value, func(pod Map) {
		for list, path := range imagePaths {
			items, _ := pod[list].([]any)
			for _, item := range items {
				fields, _ := item.(Map)
				if image, _ := Get(fields, path).(string); image != "" {
					visit(image, func(other string) { Set(fields, path, other) })
				}
			}
		}
	})
}
