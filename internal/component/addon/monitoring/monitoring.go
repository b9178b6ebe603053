// Package monitoring lets a Prometheus on the host scrape a cluster's control plane and etcd. It runs no
// pod. The distributions make their components listen on the pod's address when it is on.
package monitoring

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/addon"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

const (
	role = "monitoring"

	roleServers = "metrics-control-plane"
	roleEtcd    = "metrics-etcd"

	// user is a scraper's user name in the guest. The user is in no group.
	user = cluster.ManagedBy + ":" + cluster.RoleMetrics

	controllerManagerPort = 10257
	schedulerPort         = 10259
	etcdPort              = 2381
)

var path = cluster.Spec.Child("addons", "monitoring")

// Component builds spec.addons.monitoring.
var Component = component.Component{
	Name:      "monitoring",
	DependsOn: []string{"keys"},
	Condition: v1alpha1.ConditionAddonsReady,
	Resolve: func(in component.Input) component.Resolved {
		c := *in.Cluster
		c.Monitored = in.Spec.Addons.Monitoring != nil && !in.Spec.Addons.Monitoring.Off()
		return component.Resolved{Cluster: c}
	},
	Build: build,
}

func build(in component.Input) component.Result {
	c, v := in.Cluster, in.NewValidator()
	spec := in.Spec.Addons.Monitoring
	if spec == nil || spec.Off() {
		return component.Result{}
	}
	scrapers := cmp.Or(spec.Namespace, c.Namespace)
	if spec.Namespace != "" && len(validation.IsDNS1123Label(spec.Namespace)) > 0 {
		v.Invalid(path.Child("namespace"), spec.Namespace, "must be the name of a namespace, such as monitoring")
	}

	meta := c.Meta(role, cluster.RoleMetrics)
	result := component.Result{
		Findings: v.Findings(),
		// The Services are headless, because each pod has its own counters. They list unready pods too,
		// since the metrics of those matter most.
		Objects: []manifest.Object{addon.Headless(c, role, roleServers, c.Selector(cluster.ComponentControlPlane),
			port("apiserver", cluster.DefaultAPIPort, intstr.FromString(cluster.PortAPI)),
			port("controller-manager", controllerManagerPort, intstr.FromInt32(controllerManagerPort)),
			port("scheduler", schedulerPort, intstr.FromInt32(schedulerPort)),
		)},
		Secrets: []component.Secret{in.Certificate(meta, keys.ClientCA, keys.Subject{CommonName: user})},
		// This grant also covers the controller manager and the scheduler, which ask the API
		// server to authorize their clients.
		GuestObjects: addon.ClusterGrant(meta, rbacv1.Subject{APIGroup: rbacv1.GroupName, Kind: rbacv1.UserKind, Name: user},
			rbacv1.PolicyRule{NonResourceURLs: []string{"/metrics", "/metrics/*"}, Verbs: []string{"get"}}),
	}
	if c.Datastore.HasOwnPods() {
		result.Objects = append(result.Objects, addon.Headless(c, role, roleEtcd, c.Selector(cluster.ComponentEtcd), port("etcd", etcdPort, intstr.FromInt32(etcdPort))))
		if c.Network.Isolate {
			result.Objects = append(result.Objects, etcdPolicy(c, scrapers))
		}
	}
	return result
}

func port(name string, number int32, target intstr.IntOrString) corev1.ServicePort {
	return corev1.ServicePort{Name: name, Protocol: corev1.ProtocolTCP, Port: number, TargetPort: target}
}

// etcdPolicy opens etcd's metrics port to the scrapers' namespace, which the NetworkPolicy
// that isolates etcd would block.
func etcdPolicy(c *cluster.Cluster, scrapers string) *networkingv1.NetworkPolicy {
	return &networkingv1.NetworkPolicy{
		ObjectMeta: c.Meta(role, roleEtcd),
		Spec: networkingv1.NetworkPolicySpec{
			PodSelector: *podspec.Select(c.Selector(cluster.ComponentEtcd)),
			PolicyTypes: []networkingv1.PolicyType{networkingv1.PolicyTypeIngress},
			Ingress: []networkingv1.NetworkPolicyIngressRule{{
				From:  []networkingv1.NetworkPolicyPeer{{NamespaceSelector: podspec.Select(map[string]string{corev1.LabelMetadataName: scrapers})}},
				Ports: []networkingv1.NetworkPolicyPort{{Protocol: new(corev1.ProtocolTCP), Port: new(intstr.FromInt32(etcdPort))}},
			}},
		},
	}
}
