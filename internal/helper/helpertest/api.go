package helpertest

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	jsonpatch "github.com/evanphx/json-patch/v5"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/yaml"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
)

// An API is enough of an API server for unit tests: objects by path, and discovery.
// It tracks no field's owner, so an apply replaces the object.
type API struct {
	Guest  *kube.Guest
	Client *kube.Client

	mu      sync.Mutex
	kinds   map[string][]metav1.APIResource
	objects map[string]*unstructured.Unstructured
	answers map[string]*apierrors.StatusError
	writes  []string
	version int

	// reads counts the requests to read, apart from the watches that were served.
	reads   int
	watches map[chan struct{}]bool
}

// NewAPI serves until the test ends.
func NewAPI(t testing.TB) *API {
	t.Helper()
	a := newAPI()
	server := httptest.NewServer(a)
	t.Cleanup(server.Close)
	a.Guest = &kube.Guest{Kubeconfig: filepath.Join(t.TempDir(), "kubeconfig")}
	Write(t, a.Guest.Kubeconfig, fmt.Sprintf(`{clusters: [{name: a, cluster: {server: %q}}], contexts: [{name: a, context: {cluster: a}}], current-context: a}`, server.URL))
	var err error
	a.Client, err = a.Guest.Client()
	Must(t, err)
	return a
}

// NewAPIInMemory returns an API whose Client reaches it without a socket. It has no Guest.
func NewAPIInMemory() *API {
	a := newAPI()
	client, err := kube.NewClient(&rest.Config{Host: "http://guest.invalid", Transport: a})
	if err != nil {
		panic(err) // the config is a constant
	}
	a.Client = client
	return a
}

func newAPI() *API {
	return &API{watches: map[chan struct{}]bool{}, objects: map[string]*unstructured.Unstructured{}, answers: map[string]*apierrors.StatusError{}, kinds: map[string][]metav1.APIResource{
		"/api/v1": kinds("ConfigMap LimitRange PersistentVolumeClaim Pod ResourceQuota Secret Service ServiceAccount", "Namespace Node PersistentVolume"),

		"/apis/admissionregistration.k8s.io/v1": kinds("", "ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding"),
		"/apis/apiextensions.k8s.io/v1":         kinds("", "CustomResourceDefinition"),
		"/apis/apps/v1":                         kinds("DaemonSet Deployment StatefulSet", ""),
		"/apis/batch/v1":                        kinds("CronJob Job", ""),
		"/apis/networking.k8s.io/v1":            kinds("NetworkPolicy", ""),
		"/apis/policy/v1":                       kinds("PodDisruptionBudget", ""),
		"/apis/rbac.authorization.k8s.io/v1":    kinds("Role RoleBinding", "ClusterRole ClusterRoleBinding"),
	}}
}

func kinds(namespaced, clusterWide string) []metav1.APIResource {
	var resources []metav1.APIResource
	for i, names := range []string{namespaced, clusterWide} {
		for name := range strings.FieldsSeq(names) {
			plural, _ := meta.UnsafeGuessKindToResource(schema.GroupVersionKind{Kind: name})
			resources = append(resources, metav1.APIResource{Name: plural.Resource, Kind: name, Namespaced: i == 0})
		}
	}
	return resources
}

// RoundTrip serves a request of a client in the same process.
func (a *API) RoundTrip(r *http.Request) (*http.Response, error) {
	served := *r
	if served.Body == nil {
		served.Body = http.NoBody
	}
	defer served.Body.Close()
	answer := httptest.NewRecorder()
	a.ServeHTTP(answer, &served)
	return answer.Result(), nil
}

// Version rises whenever an object is stored or deleted.
func (a *API) Version() int {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.version
}

// Put stores an object, given as YAML, at a path.
func (a *API) Put(t testing.TB, at, object string) {
	t.Helper()
	body, err := yaml.YAMLToJSON([]byte(object))
	Must(t, err)
	a.mu.Lock()
	defer a.mu.Unlock()
	_, err = a.store(at, body)
	Must(t, err)
}

// Get returns the object at a path, or nil.
func (a *API) Get(at string) *unstructured.Unstructured {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.objects[at].DeepCopy()
}

// Refuse answers a request, as "METHOD path", with an error until it is given nil. A watch has the method WATCH.
func (a *API) Refuse(request string, answer *apierrors.StatusError) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.answers[request] = answer
}

// Writes returns the writes since the last call that start with a prefix.
func (a *API) Writes(prefix string) []string {
	a.mu.Lock()
	defer a.mu.Unlock()
	writes := slices.DeleteFunc(a.writes, func(w string) bool { return !strings.HasPrefix(w, prefix) })
	a.writes = nil
	return writes
}

// Reads returns the number of reads since the last call.
func (a *API) Reads() int {
	a.mu.Lock()
	defer a.mu.Unlock()
	reads := a.reads
	a.reads = 0
	return reads
}

func (a *API) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if r.URL.Query().Get("watch") == "true" {
		if r.Method = "WATCH"; a.answers["WATCH "+r.URL.Path] == nil {
			a.serveWatch(w, r)
			return
		}
	}
	answer, err := a.serve(r)
	w.Header().Set("Content-Type", "application/json")
	if err != nil {
		status, ok := errors.AsType[*apierrors.StatusError](err)
		if !ok {
			status = apierrors.NewBadRequest(err.Error())
		}
		status.ErrStatus.TypeMeta = metav1.TypeMeta{APIVersion: "v1", Kind: "Status"}
		w.WriteHeader(int(status.ErrStatus.Code))
		answer = status.ErrStatus
	}
	_ = json.NewEncoder(w).Encode(answer) // the client may have disconnected
}

var (
	inNamespace = regexp.MustCompile(`/namespaces/([^/]+)/`)
	collection  = regexp.MustCompile(`^/(api|apis/[^/]+)/v1(/namespaces/[^/]+)?/[^/]+$`)
)

func (a *API) serve(r *http.Request) (any, error) {
	at, request := r.URL.Path, r.Method+" "+r.URL.Path
	if r.Method == http.MethodGet || r.Method == "WATCH" {
		a.reads++
	} else {
		a.writes = append(a.writes, request)
	}
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return nil, err
	}
	switch live := a.objects[at]; {
	case a.answers[request] != nil:
		return nil, a.answers[request]
	case at == "/readyz", strings.HasSuffix(at, "/proxy/healthz"):
		return "ok", nil
	case a.kinds[at] != nil:
		return metav1.APIResourceList{APIResources: a.kinds[at]}, nil
	case a.kinds[at+"/v1"] != nil:
		return metav1.APIGroup{Versions: []metav1.GroupVersionForDiscovery{{Version: "v1"}}}, nil
	case r.Method == http.MethodPost:
		var object metav1.PartialObjectMetadata
		if err := json.Unmarshal(body, &object); err != nil {
			return nil, err
		}
		return a.store(path.Join(at, object.Name), body)
	case r.Header.Get("Content-Type") == string(types.ApplyPatchType):
		if !strings.Contains(string(body), strconv.Quote(path.Base(at))) {
			return nil, errors.New("an applied object must give its name")
		}
		if in := inNamespace.FindStringSubmatch(at); in != nil && a.lacksNamespace(in[1]) {
			return nil, apierrors.NewNotFound(schema.GroupResource{Resource: "namespaces"}, in[1])
		}
		return a.store(at, body)
	case r.Method == http.MethodGet && collection.MatchString(at):
		items, err := a.selected(r.URL)
		return map[string]any{"apiVersion": "v1", "kind": "List", "items": items}, err
	case live == nil:
		return nil, apierrors.NewNotFound(schema.GroupResource{Resource: path.Base(path.Dir(at))}, path.Base(at))
	case r.Method == http.MethodDelete:
		a.noteChange()
		maps.DeleteFunc(a.objects, func(key string, object *unstructured.Unstructured) bool {
			return key == at || live.GetKind() == "Namespace" && object.GetNamespace() == live.GetName()
		})
		return live, nil
	case r.Method == http.MethodPut:
		return a.store(at, body)
	case r.Method == http.MethodPatch:
		return a.patch(at, body)
	default:
		return live, nil
	}
}

func (a *API) lacksNamespace(name string) bool {
	return name != metav1.NamespaceDefault && !strings.HasPrefix(name, "kube-") && a.objects["/api/v1/namespaces/"+name] == nil
}

func (a *API) patch(at string, patch []byte) (any, error) {
	body, err := a.objects[at].MarshalJSON()
	if err != nil {
		return nil, err
	}
	if operations, notList := jsonpatch.DecodePatch(patch); notList == nil {
		body, err = operations.Apply(body)
	} else {
		body, err = jsonpatch.MergePatch(body, patch)
	}
	if err != nil {
		return nil, err
	}
	var patched metav1.PartialObjectMetadata
	if json.Unmarshal(body, &patched) == nil && patched.ResourceVersion != a.objects[at].GetResourceVersion() {
		return nil, apierrors.NewConflict(schema.GroupResource{}, path.Base(at), errors.New("the object has been modified"))
	}
	return a.store(at, body)
}

func (a *API) store(at string, body []byte) (*unstructured.Unstructured, error) {
	object := &unstructured.Unstructured{}
	if err := object.UnmarshalJSON(body); err != nil {
		return nil, err
	}
	a.noteChange()
	object.SetName(path.Base(at))
	object.SetResourceVersion(strconv.Itoa(a.version))
	if match := inNamespace.FindStringSubmatch(at); match != nil {
		object.SetNamespace(match[1])
	}
	if name, found, _ := unstructured.NestedString(object.Object, "spec", "names", "kind"); found {
		_, group, _ := strings.Cut(object.GetName(), ".")
		a.kinds["/apis/"+group+"/v1"] = kinds(name, "")
	}
	a.objects[at] = object
	return object, nil
}

// selected returns the objects of a list or a watch. Of the field selectors, it knows only that for a name.
func (a *API) selected(request *url.URL) ([]*unstructured.Unstructured, error) {
	selector, err := labels.Parse(request.Query().Get("labelSelector"))
	name, isNamed := strings.CutPrefix(request.Query().Get("fieldSelector"), "metadata.name=")
	items := []*unstructured.Unstructured{}
	for _, key := range slices.Sorted(maps.Keys(a.objects)) {
		within := path.Dir(key) == request.Path || path.Dir(inNamespace.ReplaceAllString(key, "/")) == request.Path
		if err == nil && within && selector.Matches(labels.Set(a.objects[key].GetLabels())) && (!isNamed || path.Base(key) == name) {
			items = append(items, a.objects[key])
		}
	}
	return items, err
}
