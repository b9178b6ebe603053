package guest

import (
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// providerAPIVersion is that of provider-kubernetes's namespaced kinds. The
// types below hold the fields that we set; the provider's own would bring its
// whole module along.
const providerAPIVersion = "kubernetes.m.crossplane.io/v1alpha1"

// objectCRD defines the provider's kind Object.
const objectCRD = "objects.kubernetes.m.crossplane.io"

const roleProvider = "guest"

// A providerConfig points provider-kubernetes at the guest.
type providerConfig struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`

	// Spec has no Go type, because the function never reads it back.
	Spec tree.Map `json:"spec"`
}

// A providerObject is an Object, which makes provider-kubernetes keep one object in the guest.
type providerObject struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`

	Spec   objectSpec `json:"spec"`
	Status struct {
		AtProvider wrapped             `json:"atProvider"`
		Conditions observed.Conditions `json:"conditions"`
	} `json:"status"`
}

type objectSpec struct {
	ManagementPolicies []string    `json:"managementPolicies"`
	ProviderConfigRef  providerRef `json:"providerConfigRef"`
	ForProvider        wrapped     `json:"forProvider"`
	Readiness          readiness   `json:"readiness"`
}

type providerRef struct {
	Kind string `json:"kind"`
	Name string `json:"name"`
}

type wrapped struct {
	Manifest tree.Map `json:"manifest"`
}

type readiness struct {
	Policy   string `json:"policy"`
	CELQuery string `json:"celQuery,omitempty"`
}

// newProviderConfig builds the ProviderConfig. Its kubeconfig uses the Service's name,
// which works whatever the advertised address is.
func newProviderConfig(c *cluster.Cluster) *providerConfig {
	config := &providerConfig{
		TypeMeta:   metav1.TypeMeta{APIVersion: providerAPIVersion, Kind: "ProviderConfig"},
		ObjectMeta: c.Meta(cluster.ComponentControlPlane, roleProvider),
		Spec: tree.Map{"credentials": tree.Map{
			"source":    "Secret",
			"secretRef": tree.Map{"namespace": c.Namespace, "name": c.ObjectName(cluster.RoleKubeconfig), "key": "internal"},
		}},
	}
	config.Name = providerName(c)
	return config
}

// providerName differs between namespaces. The provider counts a config's users
// by its name alone, so the Objects of a cluster with the same name in another namespace
// would block the config's deletion for good.
func providerName(c *cluster.Cluster) string {
	return c.ObjectName(roleProvider + "-" + cluster.Hash(c.Namespace))
}

var objectKind = metav1.TypeMeta{APIVersion: providerAPIVersion, Kind: "Object"}

func objectMeta(c *cluster.Cluster, object manifest.Object) metav1.ObjectMeta {
	return c.Meta(object.GetLabels()[cluster.LabelComponent], cluster.RoleOf(object)+"-"+strings.ToLower(manifest.KindOf(object).Kind))
}

// newObject wraps one of an add-on's objects. Its policies never include Delete, with which
// the Object's finalizer would wait for a guest that is gone.
func newObject(c *cluster.Cluster, object manifest.Object, mayUpdate bool) *providerObject {
	policies := []string{"Observe", "Create"}
	if mayUpdate {
		policies = append(policies, "Update")
	}
	return &providerObject{
		TypeMeta:   objectKind,
		ObjectMeta: objectMeta(c, object),
		Spec: objectSpec{
			ManagementPolicies: policies,
			ProviderConfigRef:  providerRef{Kind: "ProviderConfig", Name: providerName(c)},
			ForProvider:        wrapped{Manifest: manifest.EncodeObject(object)},
			Readiness:          readinessOf(object),
		},
	}
}

// readinessOf only controls how often the provider polls: twice a minute while an object is
// unready, and otherwise every ten minutes. providerTarget works out readiness by itself.
func readinessOf(object manifest.Object) readiness {
	const current = "has(object.status) && has(object.status.observedGeneration) && object.status.observedGeneration >= object.metadata.generation && "
	switch object.(type) {
	case *appsv1.DaemonSet:
		return readiness{Policy: "DeriveFromCelQuery", CELQuery: current + "has(object.status.updatedNumberScheduled) && " +
			"object.status.updatedNumberScheduled == object.status.desiredNumberScheduled && object.status.numberReady == object.status.desiredNumberScheduled"}
	case *appsv1.Deployment:
		return readiness{Policy: "DeriveFromCelQuery", CELQuery: current + "has(object.status.readyReplicas) && has(object.status.updatedReplicas) && " +
			"object.status.updatedReplicas == object.status.replicas && object.status.readyReplicas == object.spec.replicas"}
	}
	return readiness{Policy: "SuccessfulCreate"}
}
