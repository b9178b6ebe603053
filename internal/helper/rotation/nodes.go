package rotation

import (
	"context"
	"crypto/sha256"
	"crypto/x509"
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	certutil "k8s.io/client-go/util/cert"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
)

// AnnotationJoinedCA on a Node is the SHA-256, in hex, of the CA under which it last joined. It
// outlasts the CertificateSigningRequest, which is deleted after an hour.
const AnnotationJoinedCA = "managedcluster.fn.crossplane.io/joined-ca"

// NodesLeft names the Nodes that have yet to join under a CA.
func NodesLeft(ctx context.Context, client *kube.Client, caPEM string) ([]string, error) {
	chain, err := certutil.ParseCertsPEM([]byte(caPEM))
	if err != nil {
		return nil, err
	}
	fingerprint := fmt.Sprintf("%x", sha256.Sum256(chain[0].Raw))
	var unmarked []string
	err = kube.Each(ctx, client, kube.Query{Path: "/api/v1/nodes", PageSize: 250, MetadataOnly: true}, func(node metav1.PartialObjectMetadata) {
		if node.Annotations[AnnotationJoinedCA] != fingerprint {
			unmarked = append(unmarked, node.Name)
		}
	})
	if err != nil || len(unmarked) == 0 {
		return nil, err
	}
	joined, err := joinedUnder(ctx, client, chain[0])
	if err != nil {
		return nil, err
	}

	var left []string
	patch := fmt.Appendf(nil, `{"metadata": {"annotations": {%q: %q}}}`, AnnotationJoinedCA, fingerprint)
	for _, name := range unmarked {
		if !joined[name] {
			left = append(left, name)
		} else if _, err := client.Resource(kube.Core("nodes")).Patch(ctx, name, types.MergePatchType, patch, metav1.PatchOptions{}); err != nil {
			return nil, err
		}
	}
	return left, nil
}

// joinedUnder returns the nodes that got a certificate from a CA with a bootstrap token. A kubelet
// that renews its certificate also gets one from the new CA, but still trusts only the old CA.
func joinedUnder(ctx context.Context, client *kube.Client, ca *x509.Certificate) (map[string]bool, error) {
	type signingRequest struct {
		Spec   struct{ Username string }
		Status struct{ Certificate []byte }
	}
	joined := map[string]bool{}
	err := kube.Each(ctx, client, kube.Query{Path: "/apis/certificates.k8s.io/v1/certificatesigningrequests"}, func(request signingRequest) {
		issued, err := certutil.ParseCertsPEM(request.Status.Certificate)
		if err != nil || !strings.HasPrefix(request.Spec.Username, "system:bootstrap:") || issued[0].CheckSignatureFrom(ca) != nil {
			return
		}
		if node, isNode := strings.CutPrefix(issued[0].Subject.CommonName, "system:node:"); isNode {
			joined[node] = true
		}
	})
	return joined, err
}
