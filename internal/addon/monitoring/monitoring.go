// Package monitoring lets a Prometheus on the host scrape a cluster's control plane and etcd. It runs no
// pod. The distributions make their components listen on the pod's address for it.
package monitoring

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/delivery"
	"github.com/function-managed-cluster/function-managed-cluster/internal/endpoint"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

const (
	component = "monitoring"

	roleServers = "metrics-control-plane"
	roleEtcd    = "metrics-etcd"

	// user is a scraper's user name in the guest. The user is in no group.
	user = cluster.ManagedBy + ":" + cluster.RoleMetrics

	controllerManagerPort = 10257
	schedulerPort         = 10259
	etcdPort              = 2381
)

var path = cluster.Spec.Child("addons", "monitoring")

// Build implements addon.Builder.
func Build(c *cluster.Cluster, k *validate.Check, _ *observed.World) *workload.Set {
	spec := c.Addons.Monitoring
	if spec == nil {
		return nil
	}
	scrapers := cmp.Or(spec.Namespace, c.Namespace)
	if spec.Namespace != "" && len(validation.IsDNS1123Label(spec.Namespace)) > 0 {
		k.Invalid(path.Child("namespace"), spec.Namespace, "must be the name of a namespace, such as monitoring")
	}

	meta := c.Meta(component, cluster.RoleMetrics)
	set := &workload.Set{
		Objects: []workload.Object{service(c, roleServers, cluster.ComponentControlPlane,
			port("apiserver", cluster.DefaultAPIPort, intstr.FromString(endpoint.PortAPI)),
			port("controller-manager", controllerManagerPort, intstr.FromInt32(controllerManagerPort)),
			port("scheduler", schedulerPort, intstr.FromInt32(schedulerPort)),
		)},
		Credentials: []workload.Credential{{ObjectMeta: meta, Authority: keys.ClientCA, Subject: keys.Subject{CommonName: user}}},
		// This grant also covers the controller manager and the scheduler, which ask the API
		// server to authorize their clients.
		Guest: delivery.ClusterGrant(meta, rbacv1.Subject{APIGroup: rbacv1.GroupName, Kind: rbacv1.UserKind, Name: user},
			rbacv1.PolicyRule{NonResourceURLs: []string{"/metrics", "/metrics/*"}, Verbs: []string{"get"}}),
	}
	if c.Datastore.Kind == cluster.Etcd {
		set.Objects = append(set.Objects, service(c, roleEtcd, cluster.ComponentEtcd, port("etcd", etcdPort, intstr.FromInt32(etcdPort))))
		if c.Network.Isolate {
			set.Objects = append(set.Objects, etcdPolicy(c, scrapers))
		}
	}
	return set
}

// service builds a headless Service, because each pod has its own counters. The Service lists unready pods
// too, since their metrics matter most.
func service(c *cluster.Cluster, role, pods string, ports ...corev1.ServicePort) *corev1.Service {
	return &corev1.Service{
		ObjectMeta: c.Meta(component, role),
		Spec:       corev1.ServiceSpec{ClusterIP: corev1.ClusterIPNone, PublishNotReadyAddresses: true, Selector: c.Selector(pods), Ports: ports},
	}
}

func port(name string, number int32, target intstr.IntOrString) corev1.ServicePort {
	return corev1.ServicePort{Name: name, Protocol: corev1.ProtocolTCP, Port: number, TargetPort: target}
}

// etcdPolicy opens etcd's metrics port to the scrapers' namespace, which the NetworkPolicy
// that isolates etcd would block.
func etcdPolicy(c *cluster.Cluster, scrapers string) *networkingv1.NetworkPolicy {
	return &networkingv1.NetworkPolicy{
		ObjectMeta: c.Meta(component, roleEtcd),
		Spec: networkingv1.NetworkPolicySpec{
			PodSelector: *workload.Select(c.Selector(cluster.ComponentEtcd)),
			PolicyTypes: []networkingv1.PolicyType{networkingv1.PolicyTypeIngress},
			Ingress: []networkingv1.NetworkPolicyIngressRule{{
				From:  []networkingv1.NetworkPolicyPeer{{NamespaceSelector: workload.Select(map[string]string{corev1.LabelMetadataName: scrapers})}},
				Ports: []networkingv1.NetworkPolicyPort{{Protocol: new(corev1.ProtocolTCP), Port: new(intstr.FromInt32(etcdPort))}},
			}},
		},
	}
}
