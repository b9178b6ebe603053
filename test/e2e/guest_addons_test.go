package e2e

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

const flatcarLock = "flatcar-linux-update-operator-lock"

// startStrictAPIServer starts a plain API server that, like a hardened guest, admits
// only restricted pods unless their namespace says otherwise.
func startStrictAPIServer(t *testing.T) *kube {
	t.Helper()
	admission := filepath.Join(t.TempDir(), "admission.yaml")
	must(t, os.WriteFile(admission, []byte(`
apiVersion: apiserver.config.k8s.io/v1
kind: AdmissionConfiguration
plugins:
- name: PodSecurity
  configuration:
    apiVersion: pod-security.admission.config.k8s.io/v1
    kind: PodSecurityConfiguration
    defaults: {enforce: restricted}`), 0o600))
	etcd, err := exec.LookPath("etcd")
	must(t, err)
	apiServer, err := exec.LookPath("kube-apiserver")
	must(t, err)
	plane := envtest.ControlPlane{Etcd: &envtest.Etcd{Path: etcd}, APIServer: &envtest.APIServer{Path: apiServer}}
	plane.APIServer.Configure().Set("admission-control-config-file", admission).Disable("disable-admission-plugins")
	environment := &envtest.Environment{
		ControlPlane: plane, UseExistingCluster: new(false), ControlPlaneStartTimeout: *patience, ControlPlaneStopTimeout: time.Minute,
	}
	config, err := environment.Start()
	must(t, err)
	t.Cleanup(func() { must(t, environment.Stop()) })
	server, err := connect(config)
	must(t, err)
	return server
}

// addonsOnAPlainServer composes both guest add-ons, and creates what their bundle holds on a plain API server.
func addonsOnAPlainServer(t *testing.T) *kube {
	t.Helper()
	c := newNamespace(t).apply("demo", `
addons:
  flatcarUpdates: {delivery: Bundle, rebootWindow: {start: "`+time.Now().UTC().Add(-time.Hour).Format("Mon 15:04")+`", length: 3h}}
  aperture: {delivery: Bundle, config: `+apertureConfig+`}`)
	var manifests []*unstructured.Unstructured
	var bundles corev1.SecretList
	c.waitFor()
	must(t, host.List(ctx, &bundles, client.InNamespace(c.namespace.name), client.MatchingLabels{"managedcluster.fn.crossplane.io/role": "bundle"}))
	for _, document := range strings.Split(string(bundles.Items[0].Data["addons.yaml"]), "\n---\n")[1:] {
		manifest := &unstructured.Unstructured{}
		must(t, manifest.UnmarshalJSON([]byte(document)))
		manifests = append(manifests, manifest)
	}
	c.edit(`{hibernate: true}`) // its pods aren't needed

	// Cluster-wide objects, the namespaces among them, go first.
	slices.SortFunc(manifests, func(a, b *unstructured.Unstructured) int { return cmp.Compare(a.GetNamespace(), b.GetNamespace()) })
	server := startStrictAPIServer(t)
	for _, manifest := range manifests {
		must(t, server.Create(ctx, manifest, client.FieldValidation("Strict")))
	}
	return server
}

// addonPod returns the pod that a component's DaemonSet or Deployment would make.
func addonPod(t *testing.T, server *kube, component string) *corev1.Pod {
	t.Helper()
	var daemonSets appsv1.DaemonSetList
	var deployments appsv1.DeploymentList
	labels := client.MatchingLabels{"app.kubernetes.io/component": component}
	must(t, errors.Join(server.List(ctx, &daemonSets, labels), server.List(ctx, &deployments, labels)))
	for _, d := range daemonSets.Items {
		return &corev1.Pod{ObjectMeta: named(d.Namespace, component), Spec: d.Spec.Template.Spec}
	}
	for _, d := range deployments.Items {
		return &corev1.Pod{ObjectMeta: named(d.Namespace, component), Spec: d.Spec.Template.Spec}
	}
	t.Fatalf("%s has no workload", component)
	return nil
}

func TestRunAddonsInAHardenedGuest(t *testing.T) {
	t.Parallel()
	server := addonsOnAPlainServer(t)
	for component, needs := range map[string]struct{ everywhere, inNamespace []string }{
		"flatcar-update-agent": {
			everywhere: []string{"get,list,watch,update nodes", "get,list,delete pods", "create pods/eviction", "get daemonsets.apps"},
		},
		"flatcar-update-operator": {
			everywhere: []string{"get,list,watch,update nodes"},
			inNamespace: []string{
				"create configmaps", "get,update configmaps " + flatcarLock, "create,watch events",
				"create leases.coordination.k8s.io", "get,update leases.coordination.k8s.io " + flatcarLock,
			},
		},
		"aperture-agent": {
			everywhere: []string{
				"get,list,watch pods", "get,list,watch nodes", "get,list,watch services", "get,list,watch events",
				"get,list,watch endpoints", "get,list,watch namespaces", "get,list,watch componentstatuses",
				"get nodes/metrics", "get nodes/spec", "get nodes/stats", "get /version", "get /healthz", "get /metrics",
			},
		},
	} {
		t.Run(component, func(t *testing.T) {
			pod := addonPod(t, server, component)
			must(t, server.Create(ctx, pod))
			account := "system:serviceaccount:" + pod.Namespace + ":" + pod.Spec.ServiceAccountName
			must(t, errors.Join(
				server.allows(account, "", needs.everywhere...),
				server.allows(account, pod.Namespace, needs.inNamespace...),
				server.denies(account, "", "get,list,watch secrets", "get,create nodes/proxy"),
				server.denies(account, pod.Namespace, "get,list,watch secrets"),
			))
		})
	}
	t.Run("RealOperatorApprovesAReboot", func(t *testing.T) { approveAReboot(t, server) })
}

func approveAReboot(t *testing.T, server *kube) {
	binary := needEnv(t, "FLATCAR_OPERATOR_BINARY")
	pod := addonPod(t, server, "flatcar-update-operator")
	const prefix = "flatcar-linux-update.v1.flatcar-linux.net/"
	node := &corev1.Node{ObjectMeta: named("", "flatcar-1")}
	node.Labels = map[string]string{"x-kubernetes.io/distribution": "flatcar"}
	node.Annotations = map[string]string{prefix + "reboot-needed": "true", prefix + "reboot-in-progress": "false"}
	must(t, server.Create(ctx, node))

	container := pod.Spec.Containers[0]
	args := slices.Concat(container.Command, container.Args)[1:]
	operator := exec.CommandContext(t.Context(), binary, append(args, "--kubeconfig="+accountKubeconfig(t, server, pod))...)
	operator.Env = []string{"TZ=UTC"}
	for _, env := range container.Env {
		if from := env.ValueFrom; from != nil && from.FieldRef != nil && from.FieldRef.FieldPath == "metadata.namespace" {
			env.Value = pod.Namespace
		}
		operator.Env = append(operator.Env, env.Name+"="+env.Value)
	}
	var log bytes.Buffer
	operator.Stdout, operator.Stderr = &log, &log
	must(t, operator.Start())
	t.Cleanup(func() {
		if err := operator.Wait(); t.Failed() {
			t.Logf("the operator, run with %q, ended with %v:\n%s", args, err, &log)
		}
	})

	eventually(t, "the operator takes its lock and approves the node", func() error {
		lock := &coordinationv1.Lease{ObjectMeta: named(pod.Namespace, flatcarLock)}
		if err := errors.Join(server.refresh(lock), server.refresh(node)); err != nil {
			return err
		}
		if lock.Spec.HolderIdentity == nil || node.Annotations[prefix+"reboot-ok"] != "true" {
			return fmt.Errorf("the lock is %+v and the node has %v", lock.Spec, node.Annotations)
		}
		return nil
	})
}

// accountKubeconfig writes a kubeconfig for the pod's service account, and returns its path.
func accountKubeconfig(t *testing.T, server *kube, pod *corev1.Pod) string {
	t.Helper()
	token := &authenticationv1.TokenRequest{}
	account := &corev1.ServiceAccount{ObjectMeta: named(pod.Namespace, pod.Spec.ServiceAccountName)}
	must(t, server.SubResource("token").Create(ctx, account, token))
	path := filepath.Join(t.TempDir(), "kubeconfig")
	must(t, clientcmd.WriteToFile(clientcmdapi.Config{
		CurrentContext: "guest",
		Contexts:       map[string]*clientcmdapi.Context{"guest": {Cluster: "guest", AuthInfo: "account"}},
		Clusters:       map[string]*clientcmdapi.Cluster{"guest": {Server: server.config.Host, CertificateAuthorityData: server.config.CAData}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{"account": {Token: token.Status.Token}},
	}, path))
	return path
}
