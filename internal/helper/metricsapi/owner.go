package metricsapi

import (
	"cmp"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// An apiService has the fields of an APIService that say whose it is, and whether it works.
type apiService struct {
	Metadata metav1.ObjectMeta
	Spec     struct {
		Service struct{ Namespace, Name string }
	}
	Status struct{ Conditions []metav1.Condition }
}

func (a *apiService) isAvailable() bool {
	return slices.ContainsFunc(a.Status.Conditions, func(c metav1.Condition) bool { return c.Type == "Available" && c.Status == metav1.ConditionTrue })
}

// belongsTo reports whether the APIService is that of the configured metrics-server.
func (a *apiService) belongsTo(config protocol.MetricsAPI) bool {
	if service := a.Spec.Service; service.Namespace != metav1.NamespaceSystem || service.Name != config.Service {
		return false
	}
	// k0s and k3s use the same names as upstream's manifests, so a tenant's own may lead to the same Service.
	labels, annotations := a.Metadata.Labels, a.Metadata.Annotations
	byDistribution := config.Mark != "" && cmp.Or(labels[config.Mark], annotations[config.Mark]) == config.MarkValue
	return (labels[label] != "" || byDistribution) && !a.isAppliedByTenant()
}

// isAppliedByTenant recognizes kubectl apply, Helm and server-side apply, which spec.manifests
// and GitOps tools use. Each leaves in place the labels of an object that it takes over.
func (a *apiService) isAppliedByTenant() bool {
	annotations := a.Metadata.Annotations
	return annotations["kubectl.kubernetes.io/last-applied-configuration"] != "" || annotations["meta.helm.sh/release-name"] != "" ||
		slices.ContainsFunc(a.Metadata.ManagedFields, func(e metav1.ManagedFieldsEntry) bool { return e.Operation == metav1.ManagedFieldsOperationApply })
}
