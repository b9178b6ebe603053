package pki

import (
	"k8s.io/apimachinery/pkg/util/validation/field"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

type encryptionSection struct {
	// SetBy is a hash of the UID of the last ManagedCluster whose spec turned encryption on. Only that
	// ManagedCluster can turn encryption off by omitting the field, so adopting or restoring a cluster
	// never decrypts it by accident.
	SetBy string `json:"encryptionSetBy"`
}

const restartLosesData = "it would restart the pod that has the only copy of the data, on an ephemeral volume; create a new ManagedCluster"

// resolveGenerations resolves the desired generations of the CAs and of the encryption key.
func resolveGenerations(in component.Input) component.Resolved {
	c, v := *in.Cluster, in.NewValidator()
	reached, encryption := state.Read[section](in.Record).rotation().goal(), state.Read[encryptionSection](in.Record)
	c.Access.Wanted.PKI = wantedCAs(in, v, reached)
	c.Access.Wanted.Encrypted, c.Access.Wanted.Encryption = wantedEncryption(in, v, reached, encryption.SetBy == uidHash(in))
	if turn := awaitedEncryption(in, v, c.Access.Wanted, reached); !turn.IsZero() {
		c.Access.Wanted.Encrypted, c.Access.Wanted.Encryption, c.Access.WantedChanges = reached.Encrypted, reached.Encryption, turn
	}
	if given := in.Spec.Encryption; given != nil && !given.Off() {
		encryption.SetBy = uidHash(in)
	}

	// The API server's flags depend on the rotation's progress, which may be far behind the spec.
	in.Cluster = &c
	pods := effectiveRotation(in).Pods
	c.Access.Encrypts, c.Access.Rotated = pods.Encrypts, pods.Rotated
	return component.Resolved{Cluster: c, State: state.Of(encryption), Findings: v.Findings()}
}

func uidHash(in component.Input) string { return cluster.Hash(string(in.Host.Composite.UID)) }

func wantedCAs(in component.Input, v *validate.Validator, reached keySet) int32 {
	c, path := in.Cluster, cluster.Spec.Child("pki", "generation")
	switch wanted := v.Generation(path, in.Spec.PKI.Generation, reached.PKI); {
	case wanted == reached.PKI || !in.Record.HasKeys():
		return wanted
	case c.UserKeys != "":
		cannotChange(v, path, "keys of your own are never replaced. To move to generated ones, first copy them to Secret "+
			c.ObjectName(reached.role())+" and remove spec.pki.secretName")
	case c.Datastore.Volume.Ephemeral:
		cannotChange(v, path, restartLosesData)
	default:
		return wanted
	}
	return reached.PKI
}

func wantedEncryption(in component.Input, v *validate.Validator, reached keySet, setByThisCluster bool) (encrypted bool, generation int32) {
	c, path := in.Cluster, cluster.Spec.Child("encryption")
	generation = reached.Encryption
	switch given := in.Spec.Encryption; {
	case given != nil && !given.Off():
		encrypted, generation = true, v.Generation(path.Child("generation"), given.Generation, reached.Encryption)
	case v.Written(path.Child("enabled")), c.Platform.Enforced["encryption"] != nil:
		// The tenant or the platform has turned encryption off explicitly.
	case reached.Encrypted && !setByThisCluster:
		encrypted = true
		v.Warnf("the cluster's Secrets were encrypted before this ManagedCluster had them, and stay encrypted; "+
			"set %[1]s to {} to confirm that, or %[1]s.enabled to false to decrypt them", path)
	}

	changes := encrypted != reached.Encrypted || generation != reached.Encryption
	if changes && in.Record.HasKeys() && c.Datastore.InControlPlane() && c.Datastore.Volume.Ephemeral {
		cannotChange(v, path, restartLosesData)
		return reached.Encrypted, reached.Encryption
	}
	return encrypted, generation
}

// awaitedEncryption returns when the platform's change of encryption begins, if it waits for the maintenance window.
func awaitedEncryption(in component.Input, v *validate.Validator, wanted cluster.Generations, reached keySet) time.Time {
	c, path := in.Cluster, cluster.Spec.Child("encryption")
	changes := wanted.Encrypted != reached.Encrypted || wanted.Encryption != reached.Encryption
	turn := c.Maintenance.Awaits(in.Now)
	if !changes || turn.IsZero() || c.Written["encryption"] != nil || c.PlatformValue("encryption") == nil || !in.Record.HasStarted() {
		return time.Time{}
	}
	v.Warnf("the platform has changed %s, which restarts the control plane at %s", path, turn.Format(time.RFC3339))
	return turn
}

// cannotChange refuses a change that the tenant made. If the change came from the Input, it only
// warns, because a change to the Input must not block the clusters that cannot adopt it.
func cannotChange(v *validate.Validator, path *field.Path, why string) {
	if v.Written(path) {
		v.Forbid(path, "cannot change: %s", why)
	} else {
		v.Warnf("%s stays as it was: %s", path, why)
	}
}

// effectiveRotation returns the rotation that this call builds its objects for.
func effectiveRotation(in component.Input) rotation {
	c, recorded := in.Cluster, state.Read[section](in.Record).rotation()
	wanted := c.Access.Wanted
	switch {
	case c.Restore.Snapshot != nil:
		return parseRotation(c.Restore.Snapshot.Keys[rotationKey])
	case c.Restore.Active:
		return rotation{}
	case recorded.Step > 0, wanted == cluster.Generations{}, in.Record.HasKeys(), podKeys(in.Host).Exists():
		return recorded
	}

	// No pod has had keys yet, so the cluster starts with the generations that are wanted.
	first := rotation{Step: 1, From: keySet{Generations: wanted}, Pods: podState{Encrypts: wanted.Encrypted}}
	if wanted.Encrypted && c.UserKeys != "" {
		// The user's keys may come with a datastore that has unencrypted Secrets, which must be
		// rewritten.
		first.From, first.To = keySet{Generations: cluster.Generations{PKI: wanted.PKI}}, first.From
		first.Stage, first.Restarting = v1alpha1.RotationMigrating, true
	}
	return first
}
