package controlplane

import (
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/endpoint"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// Access builds the Service and the Secrets with which pods, people and machines
// reach the cluster.
func Access(c *cluster.Cluster, d distro.Distribution, address endpoint.Resolved) workload.Set {
	set := workload.Set{
		Objects: []workload.Object{endpoint.Service(c, address.Record)},
		Secrets: []workload.DerivedSecret{podKeys(c)},
		Guest:   adminBinding(c),
		Waits:   []condition.Wait{address.Wait},
	}
	if address.Known() {
		set.Guest = append(set.Guest, endpointConfigMap(address.Address))
	}
	published := []workload.DerivedSecret{kubeconfig(c, address.Address)}
	if c.Join != nil {
		published = append(published, joinSecret(c, d, address.Address))
	}
	for _, secret := range published {
		if address.Known() {
			set.Secrets = append(set.Secrets, secret)
		} else {
			set.Held = append(set.Held, &corev1.Secret{ObjectMeta: secret.ObjectMeta})
		}
	}
	return set
}

// endpointConfigMap is for what must reach the API server before Services work,
// such as a network plugin that replaces kube-proxy.
func endpointConfigMap(address endpoint.Address) *corev1.ConfigMap {
	return &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Name: "control-plane-endpoint", Namespace: metav1.NamespaceSystem},
		Data:       map[string]string{"apiServerHost": address.Host, "apiServerPort": strconv.Itoa(int(address.APIPort))},
	}
}

func podKeys(c *cluster.Cluster) workload.DerivedSecret {
	return workload.DerivedSecret{
		ObjectMeta: c.Meta(component, cluster.RolePodKeys),
		Derive: func(signer keys.Signer, _ map[string][]byte) workload.Derived {
			return workload.Derived{Data: signer.PodFiles}
		},
	}
}

// joinSecret builds <name>-join.
func joinSecret(c *cluster.Cluster, d distro.Distribution, address endpoint.Address) workload.DerivedSecret {
	derive := func(signer keys.Signer, _ map[string][]byte) workload.Derived {
		tokens := signer.JoinTokens(signer.Now, c.Join.TokenLifetime, c.Join.Revocations)
		encoded, command := d.Join(c, signer.Keys, address, tokens.Published)
		return workload.Derived{
			Data:    map[string][]byte{"token": []byte(encoded), "server": []byte(address.URL()), "command": []byte(command)},
			Guest:   distro.BootstrapSecrets(c, tokens.Accepted),
			RenewAt: tokens.Renewal,
		}
	}
	return workload.DerivedSecret{ObjectMeta: c.Meta(component, cluster.RoleJoin), Derive: derive}
}
