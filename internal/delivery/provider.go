package delivery

import (
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// ProviderAPIVersion is that of provider-kubernetes's namespaced kinds. The
// types below hold the fields that we set; the provider's own would bring its
// whole module along.
const ProviderAPIVersion = "kubernetes.m.crossplane.io/v1alpha1"

// ObjectCRD defines the provider's kind Object.
const ObjectCRD = "objects.kubernetes.m.crossplane.io"

const roleProvider = "guest"

// A ProviderConfig points provider-kubernetes at the guest.
type ProviderConfig struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`

	Spec struct {
		Credentials credentials `json:"credentials"`
	} `json:"spec"`
}

type credentials struct {
	Source    string    `json:"source"`
	SecretRef secretRef `json:"secretRef"`
}

type secretRef struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	Key       string `json:"key"`
}

// An Object makes provider-kubernetes keep one object in the guest.
type Object struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`

	Spec objectSpec `json:"spec"`
}

type objectSpec struct {
	ManagementPolicies []string    `json:"managementPolicies"`
	ProviderConfigRef  providerRef `json:"providerConfigRef"`
	ForProvider        forProvider `json:"forProvider"`
	Readiness          readiness   `json:"readiness"`
}

type providerRef struct {
	Kind string `json:"kind"`
	Name string `json:"name"`
}

type forProvider struct {
	Manifest workload.Object `json:"manifest"`
}

type readiness struct {
	Policy   string `json:"policy"`
	CELQuery string `json:"celQuery,omitempty"`
}

// NewProviderConfig builds the ProviderConfig. It goes by the Service's name,
// which works whatever the advertised address.
func NewProviderConfig(c *cluster.Cluster) *ProviderConfig {
	config := &ProviderConfig{
		TypeMeta:   metav1.TypeMeta{APIVersion: ProviderAPIVersion, Kind: "ProviderConfig"},
		ObjectMeta: c.Meta(cluster.ComponentControlPlane, roleProvider),
	}
	config.Name = providerName(c)
	config.Spec.Credentials = credentials{
		Source:    "Secret",
		SecretRef: secretRef{Namespace: c.Namespace, Name: c.ObjectName(cluster.RoleKubeconfig), Key: "internal"},
	}
	return config
}

// providerName differs between namespaces. The provider counts a config's users
// by its name alone, so a namesake's Objects would block its deletion for good.
func providerName(c *cluster.Cluster) string {
	return c.ObjectName(roleProvider + "-" + cluster.Hash(c.Namespace))
}

// NewObject wraps one of an add-on's objects.
func NewObject(c *cluster.Cluster, manifest workload.Object) *Object {
	role := workload.Role(manifest) + "-" + strings.ToLower(workload.Typed(manifest).Kind)
	return &Object{
		TypeMeta:   metav1.TypeMeta{APIVersion: ProviderAPIVersion, Kind: "Object"},
		ObjectMeta: c.Meta(manifest.GetLabels()[cluster.LabelComponent], role),
		Spec: objectSpec{
			// With Delete, the Object's finalizer would wait for a guest that is gone.
			ManagementPolicies: []string{"Observe", "Create", "Update"},
			ProviderConfigRef:  providerRef{Kind: "ProviderConfig", Name: providerName(c)},
			ForProvider:        forProvider{Manifest: manifest},
			Readiness:          readinessOf(manifest),
		},
	}
}

// CreateOnly keeps the provider from changing an object that the guest already has.
func (o *Object) CreateOnly() { o.Spec.ManagementPolicies = []string{"Observe", "Create"} }

// readinessOf sets the pace more than the verdict, which the plan reaches from
// the mirrored status: the provider looks at an unready object twice a minute,
// and at a ready one every ten.
func readinessOf(manifest workload.Object) readiness {
	const current = "has(object.status) && has(object.status.observedGeneration) && object.status.observedGeneration >= object.metadata.generation && "
	switch manifest.(type) {
	case *appsv1.DaemonSet:
		return readiness{Policy: "DeriveFromCelQuery", CELQuery: current + "has(object.status.updatedNumberScheduled) && " +
			"object.status.updatedNumberScheduled == object.status.desiredNumberScheduled && object.status.numberReady == object.status.desiredNumberScheduled"}
	case *appsv1.Deployment:
		return readiness{Policy: "DeriveFromCelQuery", CELQuery: current + "has(object.status.readyReplicas) && has(object.status.updatedReplicas) && " +
			"object.status.updatedReplicas == object.status.replicas && object.status.readyReplicas == object.spec.replicas"}
	}
	return readiness{Policy: "SuccessfulCreate"}
}
