package e2e

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"os"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
)

func deliverBesideTheTenantsObjects(t *testing.T, c *cluster) {
	guest := c.guest()
	needProvider(t)
	const name = "flatcar-update-agent"
	namespace, account := &corev1.Namespace{ObjectMeta: named("", name)}, &corev1.ServiceAccount{ObjectMeta: named(name, name)}
	must(t, errors.Join(guest.Create(ctx, namespace), guest.Create(ctx, account)))
	untouched := namespace.ResourceVersion + " " + account.ResourceVersion

	c.edit(`addons: {flatcarUpdates: {}}`)
	c.waitForComplaint("ServiceAccount " + name + " that is not this add-on's")
	if must(t, errors.Join(guest.refresh(namespace), guest.refresh(account))); namespace.ResourceVersion+" "+account.ResourceVersion != untouched {
		t.Errorf("the tenant's objects were changed: %v, %v", namespace.ObjectMeta, account.ObjectMeta)
	}
	must(t, guest.Delete(ctx, account))
	c.waitFor("Ready")
	if must(t, guest.refresh(account)); account.Labels["app.kubernetes.io/component"] != name {
		t.Errorf("the add-on's ServiceAccount has the labels %v", account.Labels)
	}
}

// registerWithArgoCD applies deploy/argocd, and signs in with the copy as Argo CD would.
func registerWithArgoCD(t *testing.T, c *cluster) {
	needProvider(t)
	argo := newNamespace(t)
	names := strings.NewReplacer("namespace: argocd", "namespace: "+argo.name, "namespace: team-a", "namespace: "+c.namespace.name)
	manifest := func(file string) string {
		text, err := os.ReadFile(repository + "/deploy/argocd/" + file)
		must(t, err)
		return names.Replace(string(text))
	}
	provider := manifest("provider.yaml")
	if onPrivateHost() { // where the provider is a process, and has no pod's identity
		kubeconfig, err := os.ReadFile(os.Getenv("KUBECONFIG"))
		must(t, err)
		ca, err := os.ReadFile(host.config.CAFile)
		must(t, err)
		inline := strings.Replace(string(kubeconfig), "certificate-authority: "+host.config.CAFile, "certificate-authority-data: "+base64.StdEncoding.EncodeToString(ca), 1)
		argo.createSecret("host", map[string]string{"kubeconfig": inline})
		provider = strings.Replace(provider, "source: InjectedIdentity", "source: Secret, secretRef: {namespace: "+argo.name+", name: host, key: kubeconfig}", 1)
	}
	must(t, errors.Join(kubectlApply(provider), kubectlApply(manifest("cluster.yaml"))))
	defer func() {
		_, err := run(manifest("cluster.yaml"), "kubectl", "delete", "--timeout="+patience.String(), "--filename=-")
		must(t, err)
	}()

	copied := &corev1.Secret{ObjectMeta: named(argo.name, "team-a-demo")}
	eventually(t, "the Secret is in Argo CD's namespace", func() error { return host.refresh(copied) })
	if copied.Labels["argocd.argoproj.io/secret-type"] != "cluster" || len(copied.Data["name"]) == 0 {
		t.Errorf("it has the labels %v and the name %q", copied.Labels, copied.Data["name"])
	}
	var config struct {
		TLSClientConfig struct{ CAData, CertData, KeyData []byte }
	}
	must(t, json.Unmarshal(copied.Data["config"], &config))
	tls := config.TLSClientConfig
	guest, err := connect(&rest.Config{
		Host: string(copied.Data["server"]), Dial: dial,
		TLSClientConfig: rest.TLSClientConfig{CAData: tls.CAData, CertData: tls.CertData, KeyData: tls.KeyData},
	})
	must(t, err)
	must(t, guest.Create(ctx, &corev1.ConfigMap{ObjectMeta: named("default", "by-argo-cd")}))
}
