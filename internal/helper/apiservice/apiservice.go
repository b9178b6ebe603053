// Package apiservice points the guest's Service `kubernetes` at the cluster's advertised address,
// which an API server can do only for an IP address of its own.
package apiservice

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/netip"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

const name = "kubernetes"

var endpointSlices = schema.GroupVersionResource{Group: "discovery.k8s.io", Version: "v1", Resource: "endpointslices"}

// These select the objects that this package writes.
var (
	Endpoints     = kube.Named("/api/v1/namespaces/default/endpoints", name)
	EndpointSlice = kube.Named("/apis/discovery.k8s.io/v1/namespaces/default/endpointslices", name)
)

// These manifests are formatted with the IP family, the entries as JSON, and the port. The types of
// k8s.io/api would add megabytes to every pod's memory.
const (
	sliceManifest = `{"apiVersion": "discovery.k8s.io/v1", "kind": "EndpointSlice",
		"metadata": {"name": "kubernetes", "labels": {"kubernetes.io/service-name": "kubernetes"}},
		"addressType": %q, "endpoints": %s, "ports": [{"name": "https", "protocol": "TCP", "port": %d}]}`
	endpointsManifest = `{"apiVersion": "v1", "kind": "Endpoints",
		"metadata": {"name": "kubernetes", "labels": {"endpointslice.kubernetes.io/skip-mirror": "true"}},
		"subsets": [{"addresses": %s, "ports": [{"name": "https", "protocol": "TCP", "port": %d}]}]}`
)

// A Lookup returns the addresses of a host, which may itself be an IP address.
type Lookup func(ctx context.Context, network, host string) ([]netip.Addr, error)

// Resolve returns the addresses that the Service can have, in order.
func Resolve(ctx context.Context, lookup Lookup, api protocol.API) ([]netip.Addr, error) {
	found, err := lookup(ctx, "ip", api.Host)
	if err != nil {
		return nil, fmt.Errorf("the host's DNS does not know %s", api.Host)
	}
	var addresses []netip.Addr
	for _, address := range found {
		if address = address.Unmap(); address.Is6() == api.IPv6 && address.IsGlobalUnicast() {
			addresses = append(addresses, address)
		}
	}
	if len(addresses) == 0 {
		return nil, fmt.Errorf("%s has no %s address, as the Services' range needs, that another machine could reach", api.Host, family(api.IPv6))
	}
	slices.SortFunc(addresses, netip.Addr.Compare)
	return slices.Compact(addresses), nil
}

// Point writes the Service's EndpointSlice, and the Endpoints that older programs read. The API
// server stores nothing if they are unchanged.
func Point(ctx context.Context, client *kube.Client, addresses []netip.Addr, port int32) error {
	type endpoint struct {
		Addresses  []netip.Addr    `json:"addresses"`
		Conditions map[string]bool `json:"conditions"`
	}
	var endpoints []endpoint
	var subset []map[string]netip.Addr
	for _, address := range addresses {
		endpoints = append(endpoints, endpoint{[]netip.Addr{address}, map[string]bool{"ready": true}})
		subset = append(subset, map[string]netip.Addr{"ip": address})
	}
	endpointsJSON, _ := json.Marshal(endpoints) // addresses always marshal
	subsetJSON, _ := json.Marshal(subset)

	apply := func(resource schema.GroupVersionResource, manifest []byte) error {
		_, err := client.Resource(resource).Namespace(metav1.NamespaceDefault).
			Patch(ctx, name, types.ApplyPatchType, manifest, metav1.PatchOptions{FieldManager: kube.Manager, Force: new(true)})
		return err
	}
	return errors.Join(
		apply(endpointSlices, fmt.Appendf(nil, sliceManifest, family(addresses[0].Is6()), endpointsJSON, port)),
		apply(kube.Core("endpoints"), fmt.Appendf(nil, endpointsManifest, subsetJSON, port)),
	)
}

func family(ipv6 bool) string {
	if ipv6 {
		return "IPv6"
	}
	return "IPv4"
}

// SetPort corrects the port of the Service's Endpoints. k0s rewrites them when the address changes,
// but not when only the port does.
func SetPort(ctx context.Context, client *kube.Client, port int32) error {
	if port == 0 {
		return nil
	}
	endpoints := client.Resource(kube.Core("endpoints")).Namespace(metav1.NamespaceDefault)
	object, err := endpoints.Get(ctx, name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil
	} else if err != nil {
		return err
	}
	if actual := first(first(object.Object, "subsets"), "ports")["port"]; actual == nil || actual == int64(port) {
		return nil
	}
	patch := fmt.Appendf(nil, `[{"op": "replace", "path": "/subsets/0/ports/0/port", "value": %d}]`, port)
	_, err = endpoints.Patch(ctx, name, types.JSONPatchType, patch, metav1.PatchOptions{})
	return err
}

func first(object map[string]any, list string) map[string]any {
	items, _, _ := unstructured.NestedSlice(object, list)
	if len(items) == 0 {
		return nil
	}
	item, _ := items[0].(map[string]any)
	return item
}
