package delivery

import (
	"fmt"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
)

// maxSourceBytes leaves room for YAML's indentation and comments, which JSON lacks.
const maxSourceBytes = cluster.MaxManifestBytes * 3 / 2

const tooCostly = "the manifests up to here have too many values to read in one call, or nest too deeply; install large sets of them from within the cluster, such as with Helm"

// readSources returns the data of the Secrets of spec.manifestsFrom, or says that they are too large to decode.
func readSources(c *cluster.Cluster, host *observed.World) (sources []map[string][]byte, problem string) {
	// Every source is asked for before the first is judged, to take one round.
	for _, name := range c.ManifestsFrom {
		host.Named("v1", "Secret", name)
	}
	size := 0
	sources = make([]map[string][]byte, len(c.ManifestsFrom))
	for i, name := range c.ManifestsFrom {
		sources[i] = host.Secret(name)
		for _, content := range sources[i] {
			size += len(content)
		}
		if size > maxSourceBytes {
			return nil, fmt.Sprintf("the Secrets of spec.manifestsFrom may hold %d KiB in all, and Secret %s exceeds that", maxSourceBytes>>10, name)
		}
	}
	return sources, ""
}
