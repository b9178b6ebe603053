package pki

import (
	"encoding/json"
	"slices"
	"strconv"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// rotationKey is the key under which the record and the Secret pod-keys store a rotation, as JSON. The
// copy in pod-keys lets a snapshot read the keys and their stage at the same moment.
const rotationKey = "rotation"

// A rotation says which keys a cluster has, and how far it has got in replacing them.
// The zero rotation is that of a cluster with its first keys and no encryption.
//
// Each stage has two halves. First every Secret is stored with what the stage needs,
// and then the pods restart. A pod that starts at any moment is thus at most one stage
// ahead of any other.
type rotation struct {
	// Step increases at the start of each stage, and at the end of the rotation.
	Step int32 `json:"step"`

	// Stage is empty while no rotation is in progress. Restarting is set during the second half of a
	// stage.
	Stage      v1alpha1.RotationStage `json:"stage,omitempty"`
	Restarting bool                   `json:"restarting,omitempty"`

	From keySet `json:"from"`
	To   keySet `json:"to,omitzero"`

	Pods podState `json:"pods,omitzero"`

	// Retired has the fingerprints of the CAs that rotations have replaced.
	Retired []string `json:"retired,omitempty"`
}

// A keySet identifies the content of one key Secret, and the encryption key that is derived from it.
type keySet struct {
	cluster.Generations

	// Serial is the number of key Secrets before this one. Digest is empty until the CAs are first
	// rotated.
	Serial int32  `json:"serial,omitempty"`
	Digest string `json:"digest,omitempty"`
}

// role returns the role of the key set's Secret.
func (s keySet) role() string {
	if s.Serial == 0 {
		return cluster.RoleKeys
	}
	return cluster.RoleKeys + "-" + strconv.Itoa(int(s.Serial))
}

// podState is what a rotation puts into pod templates.
type podState struct {
	component.Restarts

	// Encrypts and Rotated become the fields of the same names in cluster.Access.
	Encrypts bool `json:"encrypts,omitempty"`
	Rotated  bool `json:"rotated,omitempty"`
}

// parseRotation decodes a rotation. It returns the zero rotation for damaged text, so that latest
// prefers any intact copy.
func parseRotation(text []byte) rotation {
	var r rotation
	if json.Unmarshal(text, &r) != nil {
		return rotation{}
	}
	if r.Stage != "" {
		// A stored rotation that turns encryption off may have 0 as its target generation. A generation
		// must never go back.
		r.To.Encryption = max(r.To.Encryption, r.From.Encryption)
	}
	return r
}

func (r rotation) String() string {
	if r.Step == 0 {
		return ""
	}
	return tree.JSON(r)
}

// latest returns whichever of two rotations has progressed further, or r if they are level.
func (r rotation) latest(other rotation) rotation {
	if other.Step > r.Step || (other.Step == r.Step && other.Restarting && !r.Restarting) {
		return other
	}
	return r
}

// goal returns the keys that the cluster will have once no rotation is in progress.
func (r rotation) goal() keySet {
	if r.Stage == "" {
		return r.From
	}
	return r.To
}

// replacesCAs reports whether more than encryption is changing.
func (r rotation) replacesCAs() bool { return r.Stage != "" && r.From.Serial != r.To.Serial }

// signing returns the keys that sign and encrypt.
func (r rotation) signing() keySet {
	if r.Stage == v1alpha1.RotationTrusting {
		return r.From
	}
	return r.goal()
}

// serving returns the keys that issue the API server's own certificates. Pods and snapshots have these
// keys under the usual names, and the other set under names that start with other-.
func (r rotation) serving() keySet {
	if r.Stage == v1alpha1.RotationServing || r.Stage == v1alpha1.RotationDropping {
		return r.To
	}
	return r.From
}

// accepted returns all keys that are accepted, the signing ones first.
func (r rotation) accepted() []keySet {
	switch r.Stage {
	case "", v1alpha1.RotationDropping:
		return []keySet{r.goal()}
	case v1alpha1.RotationTrusting:
		return []keySet{r.From, r.To}
	}
	return []keySet{r.To, r.From}
}

// stages lists the rotation's stages, without those that would change nothing. The API server can
// always read unencrypted Secrets, so that ability never has to be added or dropped.
func (r rotation) stages() []v1alpha1.RotationStage {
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

// begin starts a rotation. No other may be in progress.
func (r rotation) begin(to keySet) rotation {
	r.To = to
	r.Step, r.Stage = r.Step+1, r.stages()[0]
	return r
}

// advance moves on by half a stage.
func (r rotation) advance() rotation {
	if !r.Restarting {
		r.Restarting, r.Pods = true, r.restarted()
		return r
	}
	stages := r.stages()
	r.Step, r.Restarting = r.Step+1, false
	if next := slices.Index(stages, r.Stage) + 1; next < len(stages) {
		r.Stage = stages[next]
	} else {
		r.Stage, r.From, r.To = "", r.To, keySet{}
	}
	return r
}

// restarted returns the podState for the second half of the current stage.
func (r rotation) restarted() podState {
	pods := r.Pods
	pods.Encrypts = slices.ContainsFunc(r.accepted(), func(s keySet) bool { return s.Encrypted })
	pods.Rotated = pods.Rotated || r.replacesCAs()
	if r.Stage != v1alpha1.RotationMigrating {
		pods.Servers = r.Step
	}
	if !r.replacesCAs() {
		return pods
	}
	switch r.Stage {
	case v1alpha1.RotationTrusting, v1alpha1.RotationSwitching:
		pods.Etcd = r.Step
	case v1alpha1.RotationMigrating:
		pods.Agents = r.Step
	case v1alpha1.RotationDropping:
		pods.Etcd, pods.Agents = r.Step, r.Step // A kubelet trusts the CAs that it joined with until it joins again.
	}
	return pods
}
