package endpoint

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
)

// fixedClass returns the class that keepLoadBalancerClass will not let the tenant change. It is nil
// if there is no load balancer, or if the tenant has no say.
func fixedClass(in component.Input) *string {
	e := in.Cluster.Endpoint
	if e.Type != corev1.ServiceTypeLoadBalancer || in.NewValidator().Enforced(cluster.Spec.Child("endpoint", "loadBalancerClass")) {
		return nil
	}
	if observed.As[corev1.Service](in.Host.Own(&corev1.Service{}, cluster.RoleAPI)).Spec.Type != e.Type {
		return nil
	}
	return &e.LoadBalancerClass
}
