package machines

import (
	"maps"
	"net/netip"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/function-managed-cluster/function-managed-cluster/input/v1beta1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// The roles of the objects that all pools share. deploy/cluster-api.yaml names roleInfrastructure.
const (
	roleCluster        = "machines"
	roleInfrastructure = "machine-infrastructure"
	roleCA             = "ca"
)

// controlPlaneKind is defined in deploy/cluster-api.yaml, whose defaults give it its whole status.
var controlPlaneKind = schema.GroupVersionKind{Group: "controlplane.cluster.x-k8s.io", Version: "v1alpha1", Kind: "ManagedClusterControlPlane"}

func coreKind(kind string) metav1.TypeMeta {
	return metav1.TypeMeta{APIVersion: clusterv1.GroupVersion.String(), Kind: kind}
}

// objectMeta leaves out those of spec.labels and spec.annotations that Cluster API, a provider or the
// autoscaler would obey. With those a tenant could lift the platform's limit, or make a machine leak.
func objectMeta(c *cluster.Cluster, role string) metav1.ObjectMeta {
	meta := c.Meta(cluster.ComponentMachines, role)
	obeyed := func(key, _ string) bool {
		domain, _, _ := strings.Cut(key, "/")
		return strings.HasSuffix(domain, "k8s.io") || strings.HasSuffix(domain, "cluster-autoscaler.kubernetes.io")
	}
	maps.DeleteFunc(meta.Labels, obeyed)
	maps.DeleteFunc(meta.Annotations, obeyed)
	meta.Labels[clusterv1.ClusterNameLabel] = c.Name
	return meta
}

// sharedMeta is for an object that has the cluster's own name. Cluster API finds the kubeconfig and the CA by that name.
func sharedMeta(c *cluster.Cluster, role string) metav1.ObjectMeta {
	meta := objectMeta(c, role)
	meta.Name = c.Name
	return meta
}

func clusterRef(c *cluster.Cluster) observed.Ref {
	return observed.Ref{GroupVersionKind: clusterv1.GroupVersion.WithKind(clusterv1.ClusterKind), Name: c.Name, Role: roleCluster}
}

func newCluster(c *cluster.Cluster) *clusterv1.Cluster {
	return &clusterv1.Cluster{
		TypeMeta:   coreKind(clusterv1.ClusterKind),
		ObjectMeta: sharedMeta(c, roleCluster),
		Spec: clusterv1.ClusterSpec{
			ControlPlaneEndpoint: *endpoint(c),
			ControlPlaneRef:      referenceTo(controlPlane(c)),
			InfrastructureRef:    infrastructureRef(c),
			ClusterNetwork: clusterv1.ClusterNetwork{
				Pods:          ranges(c.Network.PodCIDRs()),
				Services:      ranges(c.Network.ServiceCIDRs()),
				ServiceDomain: c.Network.ClusterDomain,
			},
		},
	}
}

func endpoint(c *cluster.Cluster) *clusterv1.APIEndpoint {
	return &clusterv1.APIEndpoint{Host: c.Endpoint.Advertised.Host, Port: c.Endpoint.Advertised.APIPort}
}

func ranges(prefixes []netip.Prefix) clusterv1.NetworkRanges {
	return clusterv1.NetworkRanges{CIDRBlocks: strings.Split(cluster.JoinCIDRs(prefixes), ",")}
}

// controlPlane stands for the control plane in Cluster API, which deletes it with the Cluster. If the
// Cluster named the ManagedCluster instead, deleting it would delete the keys and the data.
func controlPlane(c *cluster.Cluster) manifest.Object {
	object := &metav1.PartialObjectMetadata{ObjectMeta: sharedMeta(c, roleCluster)}
	object.SetGroupVersionKind(controlPlaneKind)
	return object
}

// A providerObject is of a kind that the Input names.
type providerObject struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`

	Spec tree.Map `json:"spec"`
}

func newProviderObject(meta metav1.ObjectMeta, given v1beta1.ProviderObject, placeholders cluster.Placeholders) *providerObject {
	object := &providerObject{TypeMeta: metav1.TypeMeta{APIVersion: given.APIVersion, Kind: given.Kind}, ObjectMeta: meta, Spec: placeholders.In(given.Spec)}
	for key, value := range given.Annotations {
		manifest.Annotate(object, key, placeholders.Replace(value))
	}
	return object
}

// infrastructure returns the provider's cluster, or nil if its machines need none.
func infrastructure(c *cluster.Cluster) *providerObject {
	given := c.Platform.Machines.Infrastructure
	if given == nil {
		return nil
	}
	object := newProviderObject(sharedMeta(c, roleInfrastructure), *given, c.Placeholders())
	object.Spec["controlPlaneEndpoint"] = manifest.Encode(endpoint(c))
	return object
}

func infrastructureRef(c *cluster.Cluster) clusterv1.ContractVersionedObjectReference {
	if object := infrastructure(c); object != nil {
		return referenceTo(object)
	}
	return clusterv1.ContractVersionedObjectReference{}
}

func referenceTo(object manifest.Object) clusterv1.ContractVersionedObjectReference {
	kind := object.(schema.ObjectKind).GroupVersionKind()
	return clusterv1.ContractVersionedObjectReference{APIGroup: kind.Group, Kind: kind.Kind, Name: object.GetName()}
}

// caSecret builds <name>-ca, from which the kubeadm bootstrap provider learns which CAs a machine may trust.
// That provider requires a key, and reads it only for a control-plane machine, so the real one stays out.
func caSecret(in component.Input) component.Secret {
	meta := objectMeta(in.Cluster, roleCA)
	meta.Name = in.Cluster.Name + "-" + roleCA
	secret := in.DeriveSecret(meta, func(signer keys.Signer, _ map[string][]byte) component.SecretContent {
		return component.SecretContent{Data: map[string][]byte{"tls.crt": signer.Server.Trusted, "tls.key": []byte("withheld")}}
	})
	secret.Type = clusterv1.ClusterSecretType
	return secret
}
