package e2e

import (
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const (
	configurationName = "configuration-managed-cluster"
	firstRelease      = "v0.0.1" // as hack/released-function builds it
)

// movePackages runs the commands of "Upgrade the function" in docs/platform/upgrade.md.
func movePackages(t *testing.T, version string) {
	t.Helper()
	for _, step := range [][2]string{{"function/" + functionName, "function-managed-cluster"}, {"configuration/" + configurationName, configurationName}} {
		_, err := kubectl("patch", step[0], "--type=merge", fmt.Sprintf(`--patch={"spec": {"package": "%s/%s:%s"}}`, os.Getenv("REGISTRY"), step[1], version))
		must(t, err)
	}
}

// privateRegistry puts a password before the host's registry, and returns its address.
func privateRegistry(t *testing.T, password string) string {
	open, _, _ := strings.Cut(os.Getenv("REGISTRY"), "/")
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: open})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, given, _ := r.BasicAuth(); given != password {
			w.Header().Set("WWW-Authenticate", `Basic realm="private"`)
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		proxy.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return server.Listener.Addr().String()
}

// usePrivateRegistry applies the ImageConfig of docs/platform/install.md, and returns the prefix of what is pulled now.
func usePrivateRegistry(t *testing.T) (prefix string) {
	address := privateRegistry(t, "password")
	_, path, _ := strings.Cut(os.Getenv("REGISTRY"), "/")
	prefix = address + "/" + path
	secret := &corev1.Secret{
		ObjectMeta: named("crossplane-system", "private-registry"),
		Type:       corev1.SecretTypeDockerConfigJson,
		StringData: map[string]string{corev1.DockerConfigJsonKey: fmt.Sprintf(`{"auths": {%q: {"auth": %q}}}`, address, base64.StdEncoding.EncodeToString([]byte("user:password")))},
	}
	must(t, host.Create(ctx, secret))
	t.Cleanup(func() { must(t, host.Delete(ctx, secret)) })

	file, err := os.ReadFile(repository + "/deploy/private-registry.yaml")
	must(t, err)
	configs := strings.NewReplacer("ghcr.io/acme", os.Getenv("REGISTRY"), "registry.example.com/acme", prefix).Replace(string(file))
	must(t, kubectlApply(configs))
	t.Cleanup(func() {
		_, err := run(configs, "kubectl", "delete", "--filename=-")
		must(t, err)
		movePackages(t, os.Getenv("VERSION"))
		eventually(t, "the packages are as the other tests need them", func() error {
			return installed(os.Getenv("REGISTRY") + "/function-managed-cluster:" + os.Getenv("VERSION"))
		})
	})
	return prefix
}

// This test replaces the packages that every test uses, so it runs while no other does.
func TestUpgradeThePackagesFromAPrivateRegistry(t *testing.T) {
	function := needEnv(t, "RELEASED_FUNCTION")
	for name, file := range map[string]string{"function-managed-cluster": function, configurationName: filepath.Join(filepath.Dir(function), "configuration.xpkg")} {
		_, err := run("", "crossplane", "xpkg", "push", "--package-files="+file, os.Getenv("REGISTRY")+"/"+name+":"+firstRelease)
		must(t, err)
	}
	prefix := usePrivateRegistry(t)
	definition := object("apiextensions.crossplane.io/v2", "CompositeResourceDefinition", "", clusterDefinition)
	install := func(version, defaultComposition string) {
		t.Helper()
		movePackages(t, version)
		eventually(t, version+" is installed", func() error {
			if err := host.refresh(definition); err != nil || text(definition, "spec", "defaultCompositionRef", "name") != defaultComposition {
				return errors.Join(errors.New("the XRD is of the other release"), err)
			}
			return installed(prefix + "/function-managed-cluster:" + version)
		})
	}
	install(firstRelease, "")

	// The cluster's control plane is never scheduled, which leaves the processors to the rest of the test.
	c := newNamespaceFor(t, k0s).apply("demo", `{controlPlane: {podTemplate: {spec: {nodeSelector: {example.com/absent: "true"}}}}}`)
	c.waitFor("DatastoreReady")
	keys, pods := c.secret("pki"), c.lastingPods()

	install(os.Getenv("VERSION"), packagedComposition)
	c.edit(`deletionProtection: false`) // a field of the new XRD
	eventually(t, "etcd, which had no helper, is restarted", func() error {
		if etcd := c.pods("etcd"); len(etcd) == 0 || pods["Pod/"+etcd[0].Name] == string(etcd[0].UID) || !podReady(etcd[0]) {
			return errors.New("it has no new pod that is ready")
		}
		return nil
	})
	c.waitFor("DatastoreReady")
	if c.secret("pki").UID != keys.UID {
		t.Error("the keys were replaced")
	}
	c.delete(metav1.DeletePropagationBackground)

	lock, err := kubectl("get", "locks.pkg.crossplane.io/lock", `--output=jsonpath={.packages[?(@.kind=="Configuration")].dependencies}`)
	must(t, errors.Join(err, holdsAll(lock, `"constraints":"^`+os.Getenv("VERSION")+`"`)))
	if strings.Contains(lock, "provider-kubernetes") {
		t.Errorf("the Configuration depends on the provider: %s", lock)
	}
}

// This test removes the provider's kinds, so it runs while no other does.
func TestRunWithoutTheProvider(t *testing.T) {
	needPrivateHost(t, "has no Objects but the tests'")
	provider := "--filename=" + repository + "/deploy/provider-kubernetes.yaml"
	restore := func() {
		_, err := kubectl("apply", provider)
		must(t, err)
		eventually(t, "the provider is installed", func() error {
			return installed(os.Getenv("REGISTRY") + "/function-managed-cluster:" + os.Getenv("VERSION"))
		})
	}
	ns := newNamespace(t)
	t.Cleanup(restore)
	_, err := kubectl("delete", provider)
	must(t, err)
	for _, kind := range []string{"objects", "providerconfigs"} {
		eventually(t, "the provider's "+kind+" are gone", func() error {
			return host.lacks(object("apiextensions.k8s.io/v1", "CustomResourceDefinition", "", kind+".kubernetes.m.crossplane.io"))
		})
	}

	c := ns.apply("demo", `{addons: {flatcarUpdates: {}}}`)
	c.waitForComplaint("ProviderMissing")
	c.waitFor("DatastoreReady", "ControlPlaneReady", "ManifestsApplied")
	restore()
	c.providerObjects()
	c.delete(metav1.DeletePropagationBackground)
}
