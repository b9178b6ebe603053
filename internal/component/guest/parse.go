package guest

import (
	"errors"
	"fmt"

	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/function-managed-cluster/function-managed-cluster/internal/decode"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

var tooLarge = fmt.Sprintf("a cluster's manifests may take %d KiB in all", maxManifestBytes>>10)

const tooCostly = "the manifests up to here have too many values to read in one call, or nest too deeply; install large sets of them from within the cluster, such as with Helm"

// parseManifests reads a YAML or JSON stream that may take up to room bytes as
// JSON. The problem never quotes the stream, which comes from a Secret.
func parseManifests(budget *decode.Budget, stream []byte, room int) (manifests []tree.Map, problem string) {
	number := 0
	for document, err := range decode.DocumentsWithin(budget, stream, room) {
		number++
		if errors.Is(err, decode.ErrTooCostly) {
			return nil, tooCostly
		}
		if room -= len(document.JSON); room < 0 || errors.Is(err, decode.ErrTooLarge) {
			return nil, tooLarge
		}
		var object tree.Map
		if err != nil || utiljson.Unmarshal(document.JSON, &object) != nil {
			problem = fmt.Sprintf("document %d is not an object in YAML or JSON", number)
			if fault, ok := errors.AsType[*decode.SyntaxError](err); ok {
				problem += fmt.Sprintf(": line %d: %s", fault.Line, fault.Cause)
			}
			return nil, problem
		}
		if len(object) == 0 {
			continue
		}
		for _, manifest := range decode.OpenLists(object) {
			if missing := validate.MissingFromManifest(manifest); missing != "" {
				return nil, fmt.Sprintf("document %d has no %s", number, missing)
			}
			if !validate.HasValidPruneAnnotation(manifest) {
				return nil, fmt.Sprintf("document %d: the annotation %s %s", number, validate.AnnotationPrune, validate.PruneValues)
			}
			manifests = append(manifests, manifest)
		}
	}
	return manifests, ""
}
