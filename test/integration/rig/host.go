package rig

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/crossplane/crossplane-runtime/v2/pkg/xcrd"
	xpv1 "github.com/crossplane/crossplane/apis/v2/apiextensions/v1"
	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/yaml"
)

// XRD is the definition that the Configuration package ships.
var XRD = filepath.Join(Root, "deploy", "configuration", "definition.yaml")

// A Host is a real API server that serves ManagedClusters and the kinds of
// provider-kubernetes. No controller runs on it.
type Host struct {
	client.Client

	config *rest.Config
}

// StartHost starts a Host for the length of the test.
func StartHost(tb testing.TB) *Host {
	tb.Helper()
	log.SetLogger(logr.Discard())
	env := &envtest.Environment{
		// Otherwise an environment variable could point the tests at a real cluster.
		UseExistingCluster:    new(false),
		CRDs:                  []*extv1.CustomResourceDefinition{compositeCRD(tb)},
		CRDDirectoryPaths:     []string{filepath.Join(ModuleDir(tb, "PROVIDER_KUBERNETES_DIR"), "package", "crds")},
		ErrorIfCRDPathMissing: true,
		ControlPlane: envtest.ControlPlane{
			Etcd:      &envtest.Etcd{Path: Program(tb, "etcd")},
			APIServer: &envtest.APIServer{Path: Program(tb, "kube-apiserver")},
		},
		ControlPlaneStartTimeout: startTimeout,
		CRDInstallOptions:        envtest.CRDInstallOptions{MaxTime: startTimeout},
	}
	// It also judges what goes into a guest, where the Service of DNS has a fixed address.
	env.ControlPlane.APIServer.Configure().Set("service-cluster-ip-range", "10.53.0.0/16")
	tb.Cleanup(func() { Must(tb, env.Stop()) })
	config, err := env.Start()
	Must(tb, err)
	return connect(tb, config)
}

// As returns the same Host, as another user sees it.
func (h *Host) As(tb testing.TB, user string) *Host {
	tb.Helper()
	config := rest.CopyConfig(h.config)
	config.Impersonate.UserName = user
	return connect(tb, config)
}

func connect(tb testing.TB, config *rest.Config) *Host {
	tb.Helper()
	c, err := client.New(config, client.Options{})
	Must(tb, err)
	return &Host{Client: client.WithFieldValidation(c, metav1.FieldValidationStrict), config: config}
}

// compositeCRD makes the CRD from our XRD with Crossplane's own code.
func compositeCRD(tb testing.TB) *extv1.CustomResourceDefinition {
	tb.Helper()
	data, err := os.ReadFile(XRD)
	Must(tb, err)
	// Crossplane stores and reads every XRD as v1.
	var xrd xpv1.CompositeResourceDefinition
	Must(tb, yaml.UnmarshalStrict(data, &xrd))
	crd, err := xcrd.ForCompositeResource(&xrd)
	Must(tb, err)
	crd.OwnerReferences = nil
	return crd
}

// Put applies u by server-side apply, with strict field validation, and returns
// it as the API server holds it.
func (h *Host) Put(tb testing.TB, manager string, u *unstructured.Unstructured, options ...client.PatchOption) (*unstructured.Unstructured, error) {
	tb.Helper()
	live := u.DeepCopy()
	return live, h.Patch(tb.Context(), live, applyPatch(tb, u.Object), append(options, client.FieldOwner(manager), client.ForceOwnership)...)
}

// putStatus applies a status to live, and reads live back.
func (h *Host) putStatus(tb testing.TB, manager string, live *unstructured.Unstructured, status any) {
	tb.Helper()
	u := identity(live)
	u.Object["status"] = status
	Must(tb, h.Status().Patch(tb.Context(), live, applyPatch(tb, u.Object), client.FieldOwner(manager), client.ForceOwnership))
}

// applyPatch is used in place of the client's Apply, which cannot ask for field validation.
func applyPatch(tb testing.TB, object map[string]any) client.Patch {
	tb.Helper()
	data, err := json.Marshal(object)
	Must(tb, err)
	return client.RawPatch(types.ApplyPatchType, data)
}

func identity(of *unstructured.Unstructured) *unstructured.Unstructured {
	u := &unstructured.Unstructured{}
	u.SetGroupVersionKind(of.GroupVersionKind())
	u.SetNamespace(of.GetNamespace())
	u.SetName(of.GetName())
	return u
}

// Namespace makes a namespace, unless it exists.
func (h *Host) Namespace(tb testing.TB, name string, labels map[string]string) {
	tb.Helper()
	Must(tb, client.IgnoreAlreadyExists(h.Create(tb.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: labels}})))
}
