package nodes

import (
	"context"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

var signingRequests = schema.GroupVersionResource{Group: "certificates.k8s.io", Version: "v1", Resource: "certificatesigningrequests"}

// ApproveKubelets approves each kubelet's request for a serving certificate that names only its own
// Node's addresses. The signer checks the rest. Other requests stay pending and are not denied,
// since a Node may get its addresses later.
func ApproveKubelets(ctx context.Context, client *kube.Client, config *protocol.KubeletCertificates) error {
	if config == nil {
		return nil
	}
	requests := client.Resource(signingRequests)
	list, err := requests.List(ctx, metav1.ListOptions{FieldSelector: "spec.signerName=kubernetes.io/kubelet-serving"})
	if err != nil {
		return err
	}
	var problems []error
	for _, request := range list.Items {
		if decisions, _, _ := unstructured.NestedSlice(request.Object, "status", "conditions"); len(decisions) > 0 {
			continue
		}
		if err := checkRequest(ctx, client, request, config.Reserved); err != nil {
			problems = append(problems, fmt.Errorf("%s is not approved: %w", request.GetName(), err))
			continue
		}
		request.Object["status"] = map[string]any{"conditions": []any{map[string]any{
			"type": "Approved", "status": "True", "reason": "OwnAddresses", "message": "It names only the addresses of the Node that asks.",
		}}}
		_, err := requests.Update(ctx, &request, metav1.UpdateOptions{}, "approval")
		problems = append(problems, err)
	}
	return errors.Join(problems...)
}

func checkRequest(ctx context.Context, client *kube.Client, request unstructured.Unstructured, reserved []string) error {
	user, _, _ := unstructured.NestedString(request.Object, "spec", "username")
	encoded, _, _ := unstructured.NestedString(request.Object, "spec", "request")
	text, _ := base64.StdEncoding.DecodeString(encoded) // the API server has encoded it
	block, _ := pem.Decode(text)
	name, isNode := strings.CutPrefix(user, "system:node:")
	if block == nil || !isNode {
		return errors.New("it is not a node's")
	}
	asked, err := x509.ParseCertificateRequest(block.Bytes)
	if err != nil || asked.Subject.CommonName != user {
		return errors.New("it is for another than the node that asks")
	}
	node, err := client.Resource(kube.Core("nodes")).Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	addresses, _, _ := unstructured.NestedSlice(node.Object, "status", "addresses")

	// A kubelet reports its own addresses, so it could claim the API server's and impersonate it.
	var api x509.Certificate
	for _, name := range reserved {
		if ip := net.ParseIP(name); ip != nil {
			api.IPAddresses = append(api.IPAddresses, ip)
		} else {
			api.DNSNames = append(api.DNSNames, name)
		}
	}
	names := slices.Clone(asked.DNSNames)
	for _, ip := range asked.IPAddresses {
		names = append(names, ip.String())
	}
	for _, name := range names {
		isOwn := slices.ContainsFunc(addresses, func(entry any) bool {
			fields, _ := entry.(map[string]any)
			return fields["address"] == name
		})
		if !isOwn || strings.Contains(name, "*") || api.VerifyHostname(name) == nil {
			return fmt.Errorf("%s is not an address of that Node alone", name)
		}
	}
	return nil
}
