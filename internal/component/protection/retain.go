package protection

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// The data in an external datastore outlives the ManagedCluster, and can be read only with the
// cluster's keys and its record. So the Secrets and the ConfigMap that hold those get the Namespace as
// a second owner. The garbage collector then keeps them, and the next ManagedCluster of the same name
// adopts them like any orphan.

// Retain marks the desired resources that hold keys or data, so that they can outlive the
// ManagedCluster. record is the one that is about to be stored.
func Retain(in component.Input, desired map[string]component.Resource, record state.Record) {
	var namespace observed.Object
	if in.Cluster.Datastore.External() {
		namespace = in.Host.ClusterScoped(&corev1.Namespace{}, in.Cluster.Namespace)
	}
	for _, resource := range desired {
		role := tree.At(resource.Object, "metadata", "labels", cluster.LabelRole)
		holdsKeys := role == cluster.RoleState || role == cluster.RolePodKeys || keySecretRole.MatchString(fmt.Sprint(role))
		if holdsKeys || resource.Object["kind"] == "PersistentVolumeClaim" {
			hideFromArgoCD(metadataOf(resource))
		}
		if holdsKeys && record.HasKeys() && namespace.UID != "" {
			metadataOf(resource).SetOwnerReferences([]metav1.OwnerReference{{APIVersion: "v1", Kind: "Namespace", Name: namespace.Name, UID: namespace.UID}})
		}
	}
}

var keySecretRole = regexp.MustCompile(`^` + cluster.RoleKeys + `(-\d+)?$`)

// KeepRetained copies the Namespace's owner reference from each observed resource to the desired one.
// A resource that is desired unchanged has no owner references, and would otherwise lose that owner.
func KeepRetained(host *observed.Host, desired map[string]component.Resource) {
	for key, stored := range host.AllComposed("") {
		if resource, wanted := desired[key]; wanted && namespaceOwner(stored) != nil && metadataOf(resource).GetOwnerReferences() == nil {
			metadataOf(resource).SetOwnerReferences(namespaceOwner(stored))
		}
	}
}

func namespaceOwner(object observed.Object) []metav1.OwnerReference {
	if i := slices.IndexFunc(object.OwnerReferences, func(owner metav1.OwnerReference) bool { return owner.Kind == "Namespace" }); i >= 0 {
		return object.OwnerReferences[i : i+1]
	}
	return nil
}

// ExplainRetained extends the error for a refused spec if the spec was checked against a record that
// an earlier ManagedCluster left. The message says how to remove that record.
func ExplainRetained(host *observed.Host, err error) error {
	if record := host.Own(&corev1.ConfigMap{}, cluster.RoleState); host.Controls(record) || namespaceOwner(record) == nil {
		return err
	}
	return fmt.Errorf("%w\nAn earlier ManagedCluster of this name left its keys and settings here, because its data is in an outside datastore. "+
		"If that data is never to be read again, remove them: kubectl -n %s delete secret,configmap -l %s=%s,%s=%s",
		err, host.Composite.Namespace, cluster.LabelInstance, cluster.LabelValue(host.Composite.Name), cluster.LabelManagedBy, cluster.ManagedBy)
}

// hideFromArgoCD tells Argo CD not to prune or delete an object, and keeps any other options in the
// annotations. If Argo CD tracks resources by the label app.kubernetes.io/instance, an Application
// with the cluster's name claims the object as soon as the object has no owner. That is exactly when
// the object is being kept for a later ManagedCluster.
func hideFromArgoCD(object metav1.Object) {
	for annotation, ours := range map[string][]string{
		"argocd.argoproj.io/sync-options":    {"Prune=false", "Delete=false"},
		"argocd.argoproj.io/compare-options": {"IgnoreExtraneous"},
	} {
		options := strings.FieldsFunc(object.GetAnnotations()[annotation], func(r rune) bool { return r == ',' || r == ' ' })
		options = slices.DeleteFunc(options, func(option string) bool { return slices.Contains(ours, option) })
		manifest.Annotate(object, annotation, strings.Join(append(options, ours...), ","))
	}
}
