package record

import (
	"encoding/json"
	"slices"
	"strconv"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// RotationKey holds a Rotation as JSON: in the record, and among the pods' keys, so
// that a snapshot has the keys and their stage from one moment.
const RotationKey = "rotation"

// A Rotation says which keys a cluster has, and how far it has got in replacing them.
// The zero Rotation is that of a cluster with its first keys and no encryption.
//
// Each stage has two halves. First every Secret is stored with what the stage needs,
// and then the pods restart. A pod that starts at any moment is thus at most one stage
// ahead of any other.
type Rotation struct {
	// Step rises with each stage, and at the end.
	Step int32 `json:"step"`

	// Stage is empty at rest. Restarting is set for its second half.
	Stage      v1alpha1.RotationStage `json:"stage,omitempty"`
	Restarting bool                   `json:"restarting,omitempty"`

	From KeySet `json:"from"`
	To   KeySet `json:"to,omitzero"`

	Pods Pods `json:"pods,omitzero"`

	// Retired has the fingerprints of the CAs that rotations have replaced.
	Retired []string `json:"retired,omitempty"`
}

// A KeySet is the content of one key Secret, and the key for Secrets derived from it.
type KeySet struct {
	cluster.Generations

	// Serial counts the key Secrets before this one. Digest is set from the first
	// rotation of the CAs on.
	Serial int32  `json:"serial,omitempty"`
	Digest string `json:"digest,omitempty"`
}

// Role is that of the key Secret.
func (s KeySet) Role() string {
	if s.Serial == 0 {
		return cluster.RoleKeys
	}
	return cluster.RoleKeys + "-" + strconv.Itoa(int(s.Serial))
}

// Pods is what a rotation puts into pod templates.
type Pods struct {
	// These are the steps at which each kind of pod was last restarted.
	Servers int32 `json:"servers,omitempty"`
	Etcd    int32 `json:"etcd,omitempty"`
	Agents  int32 `json:"agents,omitempty"`

	// These are as in cluster.Access.
	Encrypts bool `json:"encrypts,omitempty"`
	Rotated  bool `json:"rotated,omitempty"`
}

// ParseRotation reads a Rotation. A damaged one is zero, and so loses to its copies.
func ParseRotation(text []byte) Rotation {
	var r Rotation
	if json.Unmarshal(text, &r) != nil {
		return Rotation{}
	}
	if r.Stage != "" {
		// An earlier release recorded the generation 0 when it began to turn encryption off.
		r.To.Encryption = max(r.To.Encryption, r.From.Encryption)
	}
	return r
}

func (r Rotation) String() string {
	if r.Step == 0 {
		return ""
	}
	return tree.JSON(r)
}

// latest returns whichever has got further, and r if neither has.
func (r Rotation) latest(other Rotation) Rotation {
	if other.Step > r.Step || (other.Step == r.Step && other.Restarting && !r.Restarting) {
		return other
	}
	return r
}

// Goal is what the cluster will have when it is at rest.
func (r Rotation) Goal() KeySet {
	if r.Stage == "" {
		return r.From
	}
	return r.To
}

// ReplacesCAs reports whether more than encryption is changing.
func (r Rotation) ReplacesCAs() bool { return r.Stage != "" && r.From.Serial != r.To.Serial }

// Signing returns the keys that sign and encrypt.
func (r Rotation) Signing() KeySet {
	if r.Stage == v1alpha1.RotationTrusting {
		return r.From
	}
	return r.Goal()
}

// Serving returns the keys that the API server's own certificates are from. They are
// the cluster's keys, which pods and snapshots have under the usual names.
func (r Rotation) Serving() KeySet {
	if r.Stage == v1alpha1.RotationServing || r.Stage == v1alpha1.RotationDropping {
		return r.To
	}
	return r.From
}

// Accepted returns all keys that are accepted, the signing ones first.
func (r Rotation) Accepted() []KeySet {
	switch r.Stage {
	case "", v1alpha1.RotationDropping:
		return []KeySet{r.Goal()}
	case v1alpha1.RotationTrusting:
		return []KeySet{r.From, r.To}
	}
	return []KeySet{r.To, r.From}
}

// stages leaves out those that would change nothing. Plain Secrets can always be read.
func (r Rotation) stages() []v1alpha1.RotationStage {
	var stages []v1alpha1.RotationStage
	replacesCAs := r.From.Serial != r.To.Serial
	if replacesCAs || r.To.Encrypted {
		stages = append(stages, v1alpha1.RotationTrusting)
	}
	stages = append(stages, v1alpha1.RotationSwitching, v1alpha1.RotationMigrating)
	if replacesCAs {
		stages = append(stages, v1alpha1.RotationServing)
	}
	if replacesCAs || r.From.Encrypted {
		stages = append(stages, v1alpha1.RotationDropping)
	}
	return stages
}

// Begin starts a rotation of a cluster that is at rest.
func (r Rotation) Begin(to KeySet) Rotation {
	r.To = to
	r.Step, r.Stage = r.Step+1, r.stages()[0]
	return r
}

// Advance moves on by half a stage.
func (r Rotation) Advance() Rotation {
	if !r.Restarting {
		r.Restarting, r.Pods = true, r.restarted()
		return r
	}
	stages := r.stages()
	r.Step, r.Restarting = r.Step+1, false
	if next := slices.Index(stages, r.Stage) + 1; next < len(stages) {
		r.Stage = stages[next]
	} else {
		r.Stage, r.From, r.To = "", r.To, KeySet{}
	}
	return r
}

func (r Rotation) restarted() Pods {
	pods := r.Pods
	pods.Encrypts = slices.ContainsFunc(r.Accepted(), func(s KeySet) bool { return s.Encrypted })
	pods.Rotated = pods.Rotated || r.ReplacesCAs()
	if r.Stage != v1alpha1.RotationMigrating {
		pods.Servers = r.Step
	}
	if !r.ReplacesCAs() {
		return pods
	}
	switch r.Stage {
	case v1alpha1.RotationTrusting, v1alpha1.RotationSwitching:
		pods.Etcd = r.Step
	case v1alpha1.RotationMigrating:
		pods.Agents = r.Step
	case v1alpha1.RotationDropping:
		pods.Etcd, pods.Agents = r.Step, r.Step // a kubelet accepts the CAs that it joined with
	}
	return pods
}
