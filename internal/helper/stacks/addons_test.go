package stacks

import (
	"fmt"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/configfile"
	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

func daemonSetIn(namespace string) string {
	return "/apis/apps/v1/namespaces/" + namespace + "/daemonsets/agent"
}

func (r *replica) withAddons(addons protocol.Addons, manifests ...string) *configfile.Bundle {
	bundle := r.bundle(nil, manifests)
	addons.Label, addons.Kinds = "generation", []string{"daemonsets", "clusterroles", "configmaps"}
	bundle.Stacks[0].Name, bundle.Addons = protocol.StackAddons, &addons
	return bundle
}

// A cluster may have objects of provider-kubernetes that were never in its inventory, or may have
// had no inventory at all.
func TestAddonObjectsOutsideTheInventoryAreFoundByTheirGeneration(t *testing.T) {
	r := newReplica(t)
	for at, generation := range map[string]string{
		daemonSetIn("listed"): "5", daemonSetIn("off"): "6", daemonSetIn("unheard-of"): "7", daemonSetIn("restored"): "2",
		"/apis/rbac.authorization.k8s.io/v1/clusterroles/ours:agent": "5", "/apis/rbac.authorization.k8s.io/v1/clusterroles/ours:old": "3",
	} {
		r.api.Put(t, at, fmt.Sprintf(`{kind: Any, metadata: {labels: {generation: %q}}}`, generation))
	}
	r.api.Put(t, daemonSetIn("tenant"), `{kind: DaemonSet}`)
	r.api.Put(t, daemonSetIn("annotated"), withPrune(`{kind: DaemonSet, metadata: {labels: {generation: "5"}}}`, "false"))
	bundle := r.withAddons(protocol.Addons{Oldest: 3, Generation: 7, Objects: []string{"DaemonSet/agent/listed", "ClusterRole/ours:agent/"}},
		`{apiVersion: v1, kind: ConfigMap, metadata: {name: exported, labels: {generation: "5"}}}`)

	r.api.Refuse("DELETE "+daemonSetIn("off"), apierrors.NewBadRequest("not now"))
	ht.Equal(t, r.applyBundle(bundle), "DaemonSet agent cannot be removed: not now")
	ht.Equal(t, r.api.Writes("DELETE"), []string{"DELETE " + daemonSetIn("off"), "DELETE /apis/rbac.authorization.k8s.io/v1/clusterroles/ours:old"})

	r.api.Refuse("DELETE "+daemonSetIn("off"), nil)
	ht.Equal(t, r.applyBundle(bundle), "")
	ht.Equal(t, r.pruning.Deleted.Names, []string{"DaemonSet off/agent", "ClusterRole ours:old"})
	r.api.Writes("")
	r.applyBundle(bundle)
	ht.Equal(t, r.api.Writes(""), nil)
}

func TestAnAddonThatIsTurnedOnAgainOutlastsAReplicaThatHasNotHeard(t *testing.T) {
	r := newReplica(t)
	r.applyBundle(r.withAddons(protocol.Addons{Generation: 1, Objects: []string{"DaemonSet/agent/a"}}))
	r.api.Put(t, daemonSetIn("a"), `{kind: DaemonSet, metadata: {labels: {generation: "3"}}}`)
	r.applyBundle(r.withAddons(protocol.Addons{Generation: 2}))
	ht.Equal(t, r.api.Writes("DELETE"), nil)

	r.applyBundle(r.withAddons(protocol.Addons{Generation: 4}))
	ht.Equal(t, r.api.Writes("DELETE"), []string{"DELETE " + daemonSetIn("a")})
}

func TestTheInventoryOfTheSecondReleaseIsRead(t *testing.T) {
	r := newReplica(t)
	r.api.Put(t, inventoryPath, `{kind: ConfigMap, data: {inventory.json: '{"lineage":"","stacks":{"addons":{"revision":1,"objects":null},`+
		`"stack1":{"revision":1,"objects":["ConfigMap/default/a","Namespace/default/shop"]}}}'}}`)
	for _, at := range []string{configMaps + "a", "/api/v1/namespaces/shop"} {
		r.api.Put(t, at, `{kind: Any, metadata: {labels: {`+LabelApplied+`: "true"}}}`)
	}
	r.applyBundle(r.withAddons(protocol.Addons{}))
	ht.Equal(t, r.pruning, protocol.Pruning{
		Deleted: protocol.ObjectList{Names: []string{"ConfigMap default/a"}}, Retained: protocol.ObjectList{Names: []string{"Namespace shop"}},
	})
}
