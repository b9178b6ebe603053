package pki

import (
	"encoding/base64"
	"fmt"
)

// A Kubeconfig is one user's access to one cluster.
type Kubeconfig struct {
	Cluster, Server string
	CA              []byte

	User  string
	Pair  Pair   // a client certificate, or
	Token string // a bearer token
}

// YAML renders the kubeconfig. Every value is ASCII, for which Go's quoting is
// also YAML's; client-go's writer would cost a tenth of a whole call.
func (k Kubeconfig) YAML() []byte {
	encode := base64.StdEncoding.EncodeToString
	credentials := fmt.Sprintf("token: %q", k.Token)
	if k.Token == "" {
		credentials = "client-certificate-data: " + encode(k.Pair.Cert) + "\n    client-key-data: " + encode(k.Pair.Key)
	}
	return fmt.Appendf(nil, `apiVersion: v1
kind: Config
current-context: %[1]q
clusters:
- name: %[1]q
  cluster:
    server: %[2]q
    certificate-authority-data: %[3]s
contexts:
- name: %[1]q
  context:
    cluster: %[1]q
    user: %[4]q
users:
- name: %[4]q
  user:
    %[5]s
`, k.Cluster, k.Server, encode(k.CA), k.User, credentials)
}
