package prepare

import (
	"crypto/tls"
	"crypto/x509"
	"testing"
	"time"

	"k8s.io/client-go/tools/clientcmd"
	certutil "k8s.io/client-go/util/cert"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
)

func TestLeavesServeOnlyTheirOwnPurpose(t *testing.T) {
	generated, err := keys.Generate(keys.SystemEntropy(), time.Now(), false)
	ht.Must(t, err)
	chain := string(generated["ca.crt"]) + string(generated["etcd-ca.crt"])
	t.Chdir(ht.Dir(t, map[string]string{"ca.crt": chain, "ca.key": string(generated["ca.key"])}))
	ht.Must(t, Pod{}.Run(t.Context(), &protocol.Prepare{
		Files: []protocol.File{{From: "ca.crt", To: "pki/signing.crt", Mode: 0o600, FirstBlock: true}},
		Leaves: []protocol.Leaf{
			{Path: "pki/server", Authority: "ca", CommonName: "server", Names: []string{"api.example.com", "2001:db8::7"}},
			{Path: "admin", Authority: "ca", CommonName: "admin", Groups: []string{"admins"}, Server: "https://127.0.0.1:6443", ServerCA: "ca.crt"},
		},
	}))
	ht.Equal(t, ht.Read(t, "pki/signing.crt"), string(generated["ca.crt"]))

	roots, err := certutil.NewPoolFromBytes(generated["ca.crt"])
	ht.Must(t, err)
	valid := func(certFile, keyFile, name string, usage x509.ExtKeyUsage) bool {
		pair, err := tls.LoadX509KeyPair(certFile, keyFile)
		ht.Must(t, err)
		// The function restarts a pod with a third of this time left.
		_, err = pair.Leaf.Verify(x509.VerifyOptions{Roots: roots, DNSName: name, KeyUsages: []x509.ExtKeyUsage{usage}, CurrentTime: time.Now().Add(keys.LeafLifetime - time.Minute)})
		return err == nil
	}
	admin, err := clientcmd.BuildConfigFromFlags("", "admin.conf")
	ht.Must(t, err)
	ht.Equal(t, []bool{
		valid("pki/server.crt", "pki/server.key", "api.example.com", x509.ExtKeyUsageServerAuth),
		valid("pki/server.crt", "pki/server.key", "2001:db8::7", x509.ExtKeyUsageServerAuth),
		valid(admin.CertFile, admin.KeyFile, "", x509.ExtKeyUsageClientAuth),
		valid("pki/server.crt", "pki/server.key", "", x509.ExtKeyUsageClientAuth),
		valid(admin.CertFile, admin.KeyFile, "", x509.ExtKeyUsageServerAuth),
	}, []bool{true, true, true, false, false})
}
