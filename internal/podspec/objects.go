package podspec

import (
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
)

// PDB lets one of a role's pods be evicted at a time. A single replica or an unhealthy pod can
// always be evicted, so that no tenant can block a drain of the host.
func PDB(c *cluster.Cluster, component, role string) *policyv1.PodDisruptionBudget {
	return &policyv1.PodDisruptionBudget{
		ObjectMeta: c.Meta(component, role),
		Spec: policyv1.PodDisruptionBudgetSpec{
			Selector:                   Select(c.Selector(role)),
			MaxUnavailable:             new(intstr.FromInt32(1)),
			UnhealthyPodEvictionPolicy: new(policyv1.AlwaysAllow),
		},
	}
}

// Headless gives each of a role's pods a DNS name, ready or not.
func Headless(c *cluster.Cluster, component, role string, ports ...corev1.ServicePort) *corev1.Service {
	return &corev1.Service{
		ObjectMeta: c.Meta(component, role),
		Spec: corev1.ServiceSpec{
			ClusterIP:                corev1.ClusterIPNone,
			PublishNotReadyAddresses: true,
			Selector:                 c.Selector(role),
			Ports:                    ports,
		},
	}
}

// ServicePort exposes the container port of the same name.
func ServicePort(name string, port int32) corev1.ServicePort {
	return corev1.ServicePort{Name: name, Protocol: corev1.ProtocolTCP, Port: port, TargetPort: intstr.FromString(name)}
}

// IngressRule is an ingress rule for TCP ports, from the pods of this namespace that
// a selector matches.
func IngressRule(from *metav1.LabelSelector, ports ...int32) networkingv1.NetworkPolicyIngressRule {
	rule := networkingv1.NetworkPolicyIngressRule{From: []networkingv1.NetworkPolicyPeer{{PodSelector: from}}}
	for _, port := range ports {
		rule.Ports = append(rule.Ports, networkingv1.NetworkPolicyPort{Protocol: new(corev1.ProtocolTCP), Port: new(intstr.FromInt32(port))})
	}
	return rule
}

// Roles selects the cluster's pods that have one of the given roles.
func Roles(c *cluster.Cluster, roles ...string) *metav1.LabelSelector {
	return &metav1.LabelSelector{
		MatchLabels:      map[string]string{cluster.LabelInstance: cluster.LabelValue(c.Name)},
		MatchExpressions: []metav1.LabelSelectorRequirement{{Key: cluster.LabelRole, Operator: metav1.LabelSelectorOpIn, Values: roles}},
	}
}

// Grant returns a Role with the rules, and a RoleBinding of it to a ServiceAccount. All three have
// the same metadata, by which package emit finds the binding's Role.
func Grant(account metav1.ObjectMeta, rules ...rbacv1.PolicyRule) (*rbacv1.Role, *rbacv1.RoleBinding) {
	return &rbacv1.Role{ObjectMeta: account, Rules: rules}, &rbacv1.RoleBinding{
		ObjectMeta: account,
		RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "Role", Name: account.Name},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Name: account.Name, Namespace: account.Namespace}},
	}
}
