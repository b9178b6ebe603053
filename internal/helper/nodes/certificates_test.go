package nodes

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509/pkix"
	"encoding/base64"
	"net"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	certutil "k8s.io/client-go/util/cert"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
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
