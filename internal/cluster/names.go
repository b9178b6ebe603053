package cluster

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
)

// Running clusters depend on every name, label and role in this file. If one changes, Crossplane
// deletes the object that had the old value.

// The labels that every object carries.
const (
	LabelName      = "app.kubernetes.io/name"
	LabelInstance  = "app.kubernetes.io/instance"
	LabelComponent = "app.kubernetes.io/component"
	LabelManagedBy = "app.kubernetes.io/managed-by"

	// LabelRole tells apart a cluster's objects of one kind. With the kind, it
	// makes the key of the composed resource.
	LabelRole = Prefix + "role"

	// ManagedBy is the value of LabelManagedBy.
	ManagedBy = "function-managed-cluster"

	// Prefix starts every label and annotation of our own.
	Prefix = v1alpha1.Group + "/"
)

// FlatcarLabels are on the Nodes that Flatcar's update agent selects by default.
func FlatcarLabels() map[string]string {
	return map[string]string{"x-kubernetes.io/distribution": "flatcar"}
}

// MainContainer is the name of the container that we own, in every pod.
const MainContainer = "main"

// The components that are not add-ons.
const (
	ComponentControlPlane = "control-plane"
	ComponentEtcd         = "etcd"
	ComponentAgent        = "agent"
	ComponentMachines     = "machines"
	ComponentBackup       = "backup"
	ComponentCompanion    = "companion"
	ComponentCharts       = "charts"
)

// The roles of the public objects, which are named <cluster>-<role>.
const (
	RoleKeys       = "pki"
	RoleKubeconfig = "kubeconfig"
	RoleJoin       = "join"
	RoleAPI        = "api"
	RoleConfig     = "config"
	RoleState      = "state"
	RoleMetrics    = "metrics"
	RoleIdentity   = "identity"
)

// RoleReport is the role of the ConfigMap in which the pods' helpers report.
const RoleReport = "report"

// RoleHelper is the role of the ServiceAccount with which the helpers write their reports.
const RoleHelper = "helper"

// RoleBundle is the role of the Secret with the objects that the control plane's helper applies to
// the guest.
const RoleBundle = "bundle"

// RoleFollower is the role of the pod that keeps the continuous backup.
const RoleFollower = "follower"

// RoleKineTLS is the role of the Secret with which the backups and the control plane's kine trust each other.
const RoleKineTLS = "kine-tls"

// RoleAccepted is the role of the Secret with the last good spec.
const RoleAccepted = "accepted"

// LabelMachinePool names the pool of a Node, of a Machine, and of the objects that are composed for a machine pool.
const LabelMachinePool = Prefix + "machine-pool"

// AnnotationVersion on the control plane's StatefulSet says which version its template runs.
const AnnotationVersion = Prefix + "version"

// RoleOf returns the role in an object's labels.
func RoleOf(object metav1.Object) string { return object.GetLabels()[LabelRole] }

// RolePodKeys is the role of the copy of the keys that pods mount. A kubelet stops
// watching an immutable Secret, so while a deleted cluster's pod is still going, a
// new cluster of that name would be given the old <name>-pki.
const RolePodKeys = "pod-keys"

// maxName is a length of name that every kind accepts. StatefulSets and CronJobs have the lowest
// limit, since their controllers add eleven characters to the name to make a label value.
const maxName = 52

// ObjectName names the cluster's objects that have the given role.
func (c *Cluster) ObjectName(role string) string {
	public := c.Name + "-" + role
	switch role {
	case RoleKeys, RoleKubeconfig, RoleJoin, RoleConfig, RoleState, RoleMetrics, RoleIdentity:
		if len(public) <= validation.DNS1123SubdomainMaxLength {
			return public
		}
	case RoleAPI:
		if len(public) <= validation.DNS1035LabelMaxLength && !strings.Contains(public, ".") && startsWithLetter(public) {
			return public
		}
	}

	hash := Hash(c.Name, role)
	prefix := c.Name
	if !startsWithLetter(prefix) {
		prefix = "c" + prefix
	}
	role = cut(role, 28)
	prefix = cut(prefix, maxName-len(role)-len(hash)-2)
	return strings.ReplaceAll(prefix+"-"+role+"-"+hash, ".", "-")
}

// ServiceHost is the name under which the host's pods reach a role's Service.
// It leaves out the host's cluster domain, which we do not know.
func (c *Cluster) ServiceHost(role string) string {
	return c.ObjectName(role) + "." + c.Namespace + ".svc"
}

// Meta returns the metadata of an object on the host.
func (c *Cluster) Meta(component, role string) metav1.ObjectMeta {
	return metav1.ObjectMeta{
		Name:        c.ObjectName(role),
		Namespace:   c.Namespace,
		Labels:      c.ObjectLabels(component, role),
		Annotations: maps.Clone(c.Annotations),
	}
}

// ObjectLabels returns the tenant's labels and ours.
func (c *Cluster) ObjectLabels(component, role string) map[string]string {
	labels := make(map[string]string, len(c.Labels)+5)
	maps.Copy(labels, c.Labels)
	labels[LabelName] = "managed-cluster"
	labels[LabelInstance] = LabelValue(c.Name)
	labels[LabelComponent] = component
	labels[LabelManagedBy] = ManagedBy
	labels[LabelRole] = LabelValue(role)
	return labels
}

// Selector selects the pods of a role.
func (c *Cluster) Selector(role string) map[string]string {
	return map[string]string{LabelInstance: LabelValue(c.Name), LabelRole: LabelValue(role)}
}

// LabelValue returns a name as a label value. A name that is too long is truncated and gets a hash.
func LabelValue(name string) string {
	if len(name) <= validation.LabelValueMaxLength {
		return name
	}
	hash := Hash(name)
	return cut(name, validation.LabelValueMaxLength-len(hash)-1) + "-" + hash
}

// Hash returns eight hex digits that depend on every part.
func Hash(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:4])
}

func cut(s string, length int) string {
	return strings.TrimRight(s[:min(len(s), length)], "-.")
}

func startsWithLetter(s string) bool { return s != "" && s[0] >= 'a' && s[0] <= 'z' }
