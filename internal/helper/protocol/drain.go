package protocol

import (
	"strconv"
	"strings"
)

// A Drain reaches the helpers as an object of the system stack, so that all replicas
// act on the same one. From their own copies of the bundle, which differ for a
// minute, one would uncordon the Node that another is draining.
const (
	DrainNamespace = "kube-system"
	DrainConfigMap = "managed-cluster-drain"
	DrainKey       = "drain.json"
)

// A Drain says which agents' Nodes are to be cordoned and emptied.
type Drain struct {
	// ID differs whenever the rest does. It is empty if no Node is to be drained.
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
	// ID is that of the Drain. It is empty while there is none, or the API server is down.
	ID string `json:"id,omitempty"`

	// Blocker says what the drain is waiting for. It is empty once the Nodes are drained.
	Blocker string `json:"blocker,omitempty"`

	// Chosen are the Nodes that the helper has picked from Deployments, whose pods have no order.
	Chosen []string `json:"chosen,omitempty"`
}

// Ordinal returns the number of a StatefulSet's pod, and whether the name is that of one.
func Ordinal(statefulSet, pod string) (int32, bool) {
	suffix, named := strings.CutPrefix(pod, statefulSet+"-")
	ordinal, err := strconv.ParseUint(suffix, 10, 31)
	return int32(ordinal), named && err == nil
}
