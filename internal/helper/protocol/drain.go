package protocol

import (
	"strconv"
	"strings"
)

// A Drain reaches the helpers in this ConfigMap of the system stack, so that all replicas act on
// the same Drain. Their copies of the bundle can differ for a minute, and one replica would then
// uncordon the Node that another is draining.
const (
	DrainNamespace = "kube-system"
	DrainConfigMap = "managed-cluster-drain"
	DrainKey       = "drain.json"
)

// A Drain says which agents' Nodes are to be cordoned and emptied.
type Drain struct {
	// ID changes whenever the other fields do. It is empty if no Node is to be drained.
	ID string `json:"id,omitempty"`

	ScaleDowns []ScaleDown `json:"scaleDowns,omitempty"`

	// NoAgentsLeft is set if the cluster is to have no agent pod at all.
	NoAgentsLeft bool `json:"noAgentsLeft,omitempty"`
}

// A ScaleDown is a StatefulSet or Deployment of agent pods that is to shrink to Replicas.
type ScaleDown struct {
	Name        string `json:"name"`
	StatefulSet bool   `json:"statefulSet,omitempty"`
	Replicas    int32  `json:"replicas"`
}

// A DrainReport says how far a Drain has got.
type DrainReport struct {
	// ID is the Drain's. It is empty while there is no Drain, or the API server is down.
	ID string `json:"id,omitempty"`

	// Blocker says what the drain is waiting for. It is empty once the Nodes are drained.
	Blocker string `json:"blocker,omitempty"`

	// Chosen are the Nodes that the helper has picked from Deployments, whose pods have no
	// ordinals.
	Chosen []string `json:"chosen,omitempty"`
}

// Ordinal returns the ordinal of a StatefulSet's pod, and false if the name is not that of such a
// pod.
func Ordinal(statefulSet, pod string) (int32, bool) {
	suffix, named := strings.CutPrefix(pod, statefulSet+"-")
	ordinal, err := strconv.ParseUint(suffix, 10, 31)
	return int32(ordinal), named && err == nil
}
