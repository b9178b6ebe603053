package plan

import (
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
)

// The data in an outside datastore outlives the ManagedCluster, and can be read only with the
// cluster's keys and its record. Those get the Namespace as a second owner, so the garbage
// collector leaves them, and the next ManagedCluster of the name adopts them like any orphan.

// retainKeys gives the Namespace a share in the keys and the record, once pods may use the datastore.
func (e *emitter) retainKeys(keysOnRecord bool) {
	if e.cluster.Datastore.Kind.Ours() {
		return
	}
	namespace := e.host.ClusterWide("v1", "Namespace", e.cluster.Namespace)
	if !keysOnRecord || namespace.Text("metadata", "uid") == "" {
		return
	}
	retained := []observed.Ref{
		observed.RefTo(e.cluster, "v1", "ConfigMap", cluster.RoleState),
		observed.RefTo(e.cluster, "v1", "Secret", cluster.RolePodKeys),
	}
	for role := range e.held.secrets {
		retained = append(retained, observed.RefTo(e.cluster, "v1", "Secret", role))
	}
	for _, ref := range retained {
		shareWithNamespace(e.resources, ref.Key(), e.cluster.Namespace, namespace.Text("metadata", "uid"))
	}
}

// keepRetained keeps the Namespace's share in the resources that are emitted as they were observed.
func keepRetained(host *observed.World, out wire.Outcome) wire.Outcome {
	for key, stored := range host.Ours("") {
		if owner := namespaceOwner(stored); owner.Exists() && !namespaceOwner(out.Resources[key].Object).Exists() {
			shareWithNamespace(out.Resources, key, owner.Text("name"), owner.Text("uid"))
		}
	}
	return out
}

func shareWithNamespace(resources map[string]wire.Resource, key, name, uid string) {
	if resource, wanted := resources[key]; wanted {
		owners := []metav1.OwnerReference{{APIVersion: "v1", Kind: "Namespace", Name: name, UID: types.UID(uid)}}
		resource.Object = resource.Object.WithMetadata("ownerReferences", owners)
		resources[key] = resource
	}
}

func namespaceOwner(object wire.Doc) wire.Doc {
	for owner := range object.Items("metadata", "ownerReferences") {
		if owner.Text("kind") == "Namespace" {
			return owner
		}
	}
	return wire.Doc{}
}

// explainRetained adds to a new ManagedCluster's refusal that it is being held to an earlier one's record.
func explainRetained(host *observed.World, err error) error {
	c := host.Identity()
	state := host.Find(observed.RefTo(c, "v1", "ConfigMap", cluster.RoleState))
	if host.Controls(state) || !namespaceOwner(state).Exists() {
		return err
	}
	return fmt.Errorf("%w\nAn earlier ManagedCluster of this name left its keys and settings here, because its data is in an outside datastore. "+
		"If that data is never to be read again, remove them: kubectl -n %s delete secret,configmap -l %s=%s,%s=%s",
		err, c.Namespace, cluster.LabelInstance, cluster.LabelValue(c.Name), cluster.LabelManagedBy, cluster.ManagedBy)
}
