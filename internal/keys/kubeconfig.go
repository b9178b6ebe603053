package keys

import (
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientcmdv1 "k8s.io/client-go/tools/clientcmd/api/v1"
	"sigs.k8s.io/yaml"
)

// A Kubeconfig is one user's access to one cluster.
type Kubeconfig struct {
	Cluster, Server string
	CA              []byte

	User  string
	Pair  Pair   // a client certificate, or
	Token string // a bearer token
}

// YAML renders the kubeconfig, with one context that is named after the cluster.
func (k Kubeconfig) YAML() []byte {
	text, err := yaml.Marshal(clientcmdv1.Config{
		APIVersion:     clientcmdv1.SchemeGroupVersion.Version,
		Kind:           "Config",
		CurrentContext: k.Cluster,
		Clusters: []clientcmdv1.NamedCluster{{
			Name:    k.Cluster,
			Cluster: clientcmdv1.Cluster{Server: k.Server, CertificateAuthorityData: k.CA},
		}},
		Contexts: []clientcmdv1.NamedContext{{
			Name:    k.Cluster,
			Context: clientcmdv1.Context{Cluster: k.Cluster, AuthInfo: k.User},
		}},
		AuthInfos: []clientcmdv1.NamedAuthInfo{{
			Name:     k.User,
			AuthInfo: clientcmdv1.AuthInfo{ClientCertificateData: k.Pair.Cert, ClientKeyData: k.Pair.Key, Token: k.Token},
		}},
	})
	utilruntime.Must(err) // Strings and bytes always marshal.
	return text
}
