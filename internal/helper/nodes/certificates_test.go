package nodes

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509/pkix"
	"encoding/base64"
	"fmt"
	"net"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	certutil "k8s.io/client-go/util/cert"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

func TestAKubeletGetsACertificateOnlyForItself(t *testing.T) {
	api := ht.NewAPI(t)
	api.Put(t, "/api/v1/nodes/a", `{apiVersion: v1, kind: Node, metadata: {name: a}, status: {addresses: [
  {address: a}, {address: 192.0.2.1}, {address: 10.53.0.1}, {address: kubernetes.default}, {address: x.api.example.com}, {address: "*.default"}]}}`)
	client, err := api.Guest.Client()
	ht.Must(t, err)
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	ht.Must(t, err)

	for _, tc := range []struct {
		user, subject, name, ip string
		approved                bool
	}{
		{"system:node:a", "system:node:a", "a", "192.0.2.1", true},
		{"system:node:a", "system:node:a", "b", "192.0.2.1", false},
		{"system:node:a", "system:node:a", "a", "192.0.2.2", false},
		{"system:node:a", "system:node:b", "a", "192.0.2.1", false},
		{"system:node:b", "system:node:b", "a", "192.0.2.1", false},
		{"a", "a", "a", "192.0.2.1", false},
		{"system:node:a", "system:node:a", "a", "10.53.0.1", false},
		{"system:node:a", "system:node:a", "kubernetes.default", "192.0.2.1", false},
		{"system:node:a", "system:node:a", "x.api.example.com", "192.0.2.1", false},
		{"system:node:a", "system:node:a", "*.default", "192.0.2.1", false},
	} {
		text, err := certutil.MakeCSR(key, &pkix.Name{CommonName: tc.subject}, []string{tc.name}, []net.IP{net.ParseIP(tc.ip)})
		ht.Must(t, err)
		request := unstructured.Unstructured{Object: map[string]any{"spec": map[string]any{"username": tc.user, "request": base64.StdEncoding.EncodeToString(text)}}}
		if err := checkRequest(t.Context(), client, request, []string{"10.53.0.1", "kubernetes.default", "*.api.example.com"}); (err == nil) != tc.approved {
			t.Errorf("%+v: %v", tc, err)
		}
	}
}

// A cloud controller manager gives a Node its addresses some time after the Node has registered.
func TestARequestIsApprovedOnceItsNodeHasAddresses(t *testing.T) {
	const at = "/apis/certificates.k8s.io/v1/certificatesigningrequests/early"
	api := ht.NewAPI(t)
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	ht.Must(t, err)
	text, err := certutil.MakeCSR(key, &pkix.Name{CommonName: "system:node:a"}, nil, []net.IP{net.ParseIP("192.0.2.1")})
	ht.Must(t, err)
	api.Put(t, at, `{apiVersion: certificates.k8s.io/v1, kind: CertificateSigningRequest, metadata: {name: early},
  spec: {signerName: kubernetes.io/kubelet-serving, username: "system:node:a", request: `+base64.StdEncoding.EncodeToString(text)+`}}`)

	api.Put(t, "/api/v1/nodes/a", `{apiVersion: v1, kind: Node, metadata: {name: a}}`)
	api.Put(t, at+"/approval", `{apiVersion: certificates.k8s.io/v1, kind: CertificateSigningRequest}`)
	err = ApproveKubelets(t.Context(), api.Client, &protocol.KubeletCertificates{})
	if writes := api.Writes(""); err == nil || len(writes) > 0 {
		t.Fatalf("a request for a Node without addresses led to %v and the writes %q", err, writes)
	}

	api.Put(t, "/api/v1/nodes/a", `{apiVersion: v1, kind: Node, metadata: {name: a}, status: {addresses: [{address: 192.0.2.1}]}}`)
	ht.Must(t, ApproveKubelets(t.Context(), api.Client, &protocol.KubeletCertificates{}))
	if decided := fmt.Sprint(api.Get(at + "/approval")); !strings.Contains(decided, "type:Approved") {
		t.Errorf("the approval is %s", decided)
	}
}
