package rig

import (
	"os/exec"
	"testing"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
)

// Config returns the admin's way to the API server.
func (h *Host) Config() *rest.Config { return rest.CopyConfig(h.config) }

// Helm runs the real helm command against the API server, and returns its output.
func (h *Host) Helm(tb testing.TB, args ...string) string {
	tb.Helper()
	kubeconfig, err := clientcmd.Write(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{"test": {Server: h.config.Host, CertificateAuthorityData: h.config.CAData}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{"test": {ClientCertificateData: h.config.CertData, ClientKeyData: h.config.KeyData}},
		Contexts:       map[string]*clientcmdapi.Context{"test": {Cluster: "test", AuthInfo: "test"}},
		CurrentContext: "test",
	})
	Must(tb, err)
	return string(Output(tb, "helm", append(args, "--kubeconfig", WriteFile(tb, kubeconfig))...))
}

// StartRegistry starts an OCI registry without TLS or passwords, and returns its address.
func StartRegistry(tb testing.TB) string {
	tb.Helper()
	address := FreeAddress(tb)
	serve(tb, exec.Command(Program(tb, "crane"), "registry", "serve", "--address="+address), address)
	return address
}
