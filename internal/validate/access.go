package validate

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
)

const maxGeneration = 1_000_000

func (k *Check) access(c *cluster.Cluster, spec v1alpha1.Spec) {
	c.UserKeys = spec.PKI.SecretName
	k.Name(cluster.Spec.Child("pki", "secretName"), c.UserKeys)

	k.kubeconfig(c, spec.Kubeconfig)
	k.authentication(c, spec.Authentication)
	k.audit(c, spec.Audit)
	k.pkiGeneration(c, spec.PKI.Generation)
	k.encryption(c, spec.Encryption)
}

func (k *Check) kubeconfig(c *cluster.Cluster, spec v1alpha1.Kubeconfig) {
	path := cluster.Spec.Child("kubeconfig")
	c.Access.Kubeconfig = cluster.Kubeconfig{
		Generation:  k.generation(c, path.Child("generation"), spec.Generation, k.Recorded.KubeconfigGeneration),
		Labels:      k.everywhere(path.Child("labels"), spec.Labels),
		Annotations: k.everywhere(path.Child("annotations"), spec.Annotations),
	}
	k.Labels(path.Child("labels"), c.Access.Kubeconfig.Labels)
	k.Annotations(path.Child("annotations"), c.Access.Kubeconfig.Annotations)
}

// generation never goes back, or a reverted commit would revive what was revoked.
func (k *Check) generation(c *cluster.Cluster, path *field.Path, wanted, reached int32) int32 {
	wanted = k.Count(path, &wanted, reached, 0, maxGeneration)
	if wanted < reached {
		c.Access.Warnings = append(c.Access.Warnings, fmt.Sprintf("%s has reached %d and does not go back; set it to that, or to %d to replace it again", path, reached, reached+1))
	}
	return max(wanted, reached)
}

const restartLosesData = "it would restart the pod that has the only copy of the data, on an ephemeral volume"

func (k *Check) pkiGeneration(c *cluster.Cluster, generation int32) {
	path, reached := cluster.Spec.Child("pki", "generation"), k.Recorded.Rotation.Goal().PKI
	c.Access.Wanted.PKI = k.generation(c, path, generation, reached)
	switch {
	case c.Access.Wanted.PKI == reached || k.Recorded.CAFingerprint == "":
		return
	case c.UserKeys != "":
		k.cannotChange(c, path, "keys of your own are never replaced. To move to generated ones, first copy them to Secret "+
			c.ObjectName(k.Recorded.Rotation.Goal().Role())+" and remove spec.pki.secretName")
	case c.Datastore.Kind.Ours() && c.Datastore.Volume.Ephemeral:
		k.cannotChange(c, path, restartLosesData+"; create a new ManagedCluster")
	default:
		return
	}
	c.Access.Wanted.PKI = reached
}

func (k *Check) encryption(c *cluster.Cluster, spec *v1alpha1.Encryption) {
	path, reached, wanted := cluster.Spec.Child("encryption"), k.Recorded.Rotation.Goal(), &c.Access.Wanted
	wanted.Encryption = reached.Encryption
	switch {
	case spec != nil && !spec.Off():
		wanted.Encrypted, wanted.Encryption = true, k.generation(c, path.Child("generation"), spec.Generation, reached.Encryption)
		k.Choices.EncryptionSetBy = k.uidHash()
	case k.Written(path.Child("enabled")), k.enforced["encryption"] != nil:
		// Someone has turned encryption off.
	case reached.Encrypted && k.Recorded.EncryptionSetBy != k.uidHash():
		wanted.Encrypted = true
		c.Access.Warnings = append(c.Access.Warnings, fmt.Sprintf("the cluster's Secrets were encrypted before this ManagedCluster had them, and stay encrypted; "+
			"set %[1]s to {} to confirm that, or %[1]s.enabled to false to decrypt them", path))
	}
	changes := wanted.Encrypted != reached.Encrypted || wanted.Encryption != reached.Encryption
	if changes && k.Recorded.CAFingerprint != "" && c.Datastore.Kind == cluster.SQLite && c.Datastore.Volume.Ephemeral {
		k.cannotChange(c, path, restartLosesData+"; create a new ManagedCluster")
		wanted.Encrypted, wanted.Encryption = reached.Encrypted, reached.Encryption
	}
}

func (k *Check) uidHash() string { return cluster.Hash(k.host.Composite().Text("metadata", "uid")) }

// cannotChange refuses a tenant's edit. A change to the Input must not stop the
// clusters that cannot follow it, so those are told and stay as they are.
func (k *Check) cannotChange(c *cluster.Cluster, path *field.Path, why string) {
	if k.Written(path) {
		k.Forbid(path, "cannot change: %s", why)
	} else {
		c.Access.Warnings = append(c.Access.Warnings, fmt.Sprintf("%s stays as it was: %s", path, why))
	}
}
