package stacks

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/yaml"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/configfile"
	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

const (
	configMaps    = "/api/v1/namespaces/default/configmaps/"
	inventoryPath = "/api/v1/namespaces/kube-system/configmaps/" + InventoryName

	shop       = `{apiVersion: v1, kind: Namespace, metadata: {name: shop}}`
	definition = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgets.example.com}, spec: {group: example.com, names: {kind: Widget}}}`
	widget     = `{apiVersion: example.com/v1, kind: Widget, metadata: {name: w, namespace: shop}}`
)

func configMap(name string) string {
	return `{apiVersion: v1, kind: ConfigMap, metadata: {name: ` + name + `}}`
}

func withPrune(manifest, value string) string {
	return strings.Replace(manifest, "metadata: {", fmt.Sprintf("metadata: {annotations: {%s: %q}, ", protocol.AnnotationPrune, value), 1)
}

// A replica applies bundles of stacks, each a list of manifests in YAML.
type replica struct {
	t        *testing.T
	api      *ht.API
	applier  Applier
	lineage  string
	revision int32

	// pruning is from the last pass.
	pruning protocol.Pruning
}

func newReplica(t *testing.T) *replica { return &replica{t: t, api: ht.NewAPI(t)} }

func (r *replica) bundle(stacks ...[]string) *configfile.Bundle {
	r.revision++
	files := fstest.MapFS{}
	bundle := &configfile.Bundle{Files: files, Guest: protocol.Guest{Lineage: r.lineage}}
	for i, manifests := range stacks {
		var file bytes.Buffer
		stream := gzip.NewWriter(&file)
		fmt.Fprintln(stream, "# A comment.")
		for _, manifest := range manifests {
			document, err := yaml.YAMLToJSON([]byte(manifest))
			ht.Must(r.t, err)
			fmt.Fprintf(stream, "---\n%s\n", document)
		}
		ht.Must(r.t, stream.Close())
		name := fmt.Sprint("stack", i)
		files[name+".gz"] = &fstest.MapFile{Data: file.Bytes()}
		bundle.Stacks = append(bundle.Stacks, protocol.Stack{Name: name, File: name + ".gz", Revision: r.revision})
	}
	return bundle
}

// apply returns the errors of all stacks.
func (r *replica) apply(stacks ...[]string) string { return r.applyBundle(r.bundle(stacks...)) }

func (r *replica) applyBundle(bundle *configfile.Bundle) string {
	r.t.Helper()
	result, err := r.applier.Apply(r.t.Context(), r.api.Client, bundle)
	ht.Must(r.t, err)
	var all []string
	r.pruning = result.Pruning
	for i, report := range result.Stacks {
		ht.Equal(r.t, report.Revision, bundle.Stacks[i].Revision)
		ht.Equal(r.t, len(report.Errors), min(report.Failed, maxErrors))
		all = append(all, report.Errors...)
	}
	return strings.Join(all, "\n")
}

func TestDefinitionsAndNamespacesGoFirstAndAreRemovedLast(t *testing.T) {
	r := newReplica(t)
	ht.Equal(t, r.apply([]string{widget}, []string{withPrune(definition, "true"), withPrune(shop, "true")}), "")
	writes := r.api.Writes("PATCH")
	ht.Equal(t, writes[2:], []string{"PATCH /apis/example.com/v1/namespaces/shop/widgets/w"})

	ht.Contains(t, r.apply([]string{widget}, nil), "Namespace shop cannot be removed: it holds Widget w", "widgets.example.com cannot be removed: it holds Widget w")
	ht.Equal(t, r.api.Writes("DELETE"), nil)

	ht.Equal(t, r.apply(nil, nil), "")
	ht.Equal(t, r.api.Writes("DELETE"), []string{
		"DELETE /apis/example.com/v1/namespaces/shop/widgets/w", "DELETE /api/v1/namespaces/shop", "DELETE /apis/apiextensions.k8s.io/v1/customresourcedefinitions/widgets.example.com",
	})
}

func TestAnExportedManifestIsCleanedAndItsNamespaceSettled(t *testing.T) {
	r := newReplica(t)
	ht.Equal(t, r.apply([]string{
		`{apiVersion: v1, kind: ConfigMap, metadata: {name: a, uid: theirs, labels: null}}`,
		`{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: b, namespace: ignored}}`,
	}), "")
	ht.Equal(t, slices.Sorted(slices.Values(r.api.Writes("PATCH"))), []string{"PATCH " + configMaps + "a", "PATCH /apis/rbac.authorization.k8s.io/v1/clusterroles/b"})
	ht.Equal(t, string(r.api.Get(configMaps+"a").GetUID()), "")

	// It is the same object without the namespace that its kind ignores.
	r.apply([]string{configMap("a"), `{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: b}}`})
	ht.Equal(t, r.api.Writes("DELETE"), nil)
}

func TestABadObjectHoldsBackNoOtherAndIsTriedAgain(t *testing.T) {
	r := newReplica(t)
	r.apply([]string{configMap("bad")})
	r.applier.Forget()
	r.api.Refuse("PATCH "+configMaps+"bad", apierrors.NewBadRequest("the guest's answer"))
	bundle := r.bundle([]string{configMap("bad"), widget, `{kind: ConfigMap}`, configMap("good")})
	ht.Contains(t, r.applyBundle(bundle), "ConfigMap bad: the guest's answer", `Widget shop/w: no matches for kind "Widget"`, "it needs an apiVersion")
	ht.Equal(t, []bool{r.api.Get(configMaps+"good") != nil, r.api.Get(configMaps+"bad") != nil}, []bool{true, true})

	r.api.Refuse("PATCH "+configMaps+"bad", nil)
	r.api.Writes("")
	r.applyBundle(bundle)
	ht.Equal(t, r.api.Writes(""), []string{"PATCH " + configMaps + "bad"})
	ht.Equal(t, r.apply(nil), "")
}

func TestAPruneThatFailsIsReportedAndTriedAgain(t *testing.T) {
	r := newReplica(t)
	r.apply([]string{configMap("a"), configMap("b")})
	r.api.Refuse("DELETE "+configMaps+"a", apierrors.NewBadRequest("protected"))
	ht.Equal(t, r.apply(nil), "ConfigMap a cannot be removed: protected")
	r.api.Refuse("DELETE "+configMaps+"a", nil)
	ht.Equal(t, r.apply(nil), "")
	ht.Equal(t, r.api.Writes("DELETE"), []string{"DELETE " + configMaps + "a", "DELETE " + configMaps + "b", "DELETE " + configMaps + "a"})
}

func TestWhatIsNeverPruned(t *testing.T) {
	both := []string{configMap("a"), withPrune(shop, "true")}
	for name, next := range map[string]func(*replica){
		"an object that moves between stacks": func(r *replica) { r.apply(both, nil) },
		"a stack that is not listed":          func(r *replica) { r.apply(nil) },
		"what such a stack has too":           func(r *replica) { r.apply(both, both); r.apply(nil) },
		"what a restore brought back":         func(r *replica) { r.lineage, r.revision = "restored", 0; r.apply(nil, nil); r.apply(nil, nil) },
		"what the inventory has lost":         func(r *replica) { r.api.Put(r.t, inventoryPath, `{kind: ConfigMap}`); r.apply(nil, nil) },
		"a built-in namespace": func(r *replica) {
			r.apply([]string{strings.Replace(both[1], "shop", "default", 1)}, both)
			r.apply(nil, both)
		},
		"what someone has recreated": func(r *replica) {
			r.api.Put(r.t, configMaps+"a", `{kind: ConfigMap}`)
			r.apply(nil, []string{shop})
		},
		"what may be in a stack that cannot be read": func(r *replica) {
			bundle := r.bundle(nil, nil)
			bundle.Files.(fstest.MapFS)["stack0.gz"].Data = []byte("damaged")
			ht.Contains(r.t, r.applyBundle(bundle), "stack0.gz cannot be read")
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newReplica(t)
			r.apply(nil, both)
			next(r)
			ht.Equal(t, r.api.Writes("DELETE"), nil)
		})
	}
}

func TestAReplicaWithAnOlderBundleUndoesNothing(t *testing.T) {
	r := newReplica(t)
	old := r.bundle([]string{configMap("old")})
	r.apply([]string{configMap("new")})
	r.api.Writes("")
	_, err := new(Applier).Apply(t.Context(), r.api.Client, old)
	ht.Equal(t, errors.Is(err, ErrBehind), true)
	ht.Equal(t, r.api.Writes(""), nil)
}

func TestAGuestThatRefusesTheInventoryStillGetsItsManifests(t *testing.T) {
	r := newReplica(t)
	r.apply([]string{configMap("culprit")})
	r.api.Refuse("PUT "+inventoryPath, apierrors.NewBadRequest("denied"))
	_, err := r.applier.Apply(t.Context(), r.api.Client, r.bundle([]string{configMap("cure")}))
	ht.Contains(t, fmt.Sprint(err), InventoryName, "denied")
	ht.Equal(t, []bool{r.api.Get(configMaps+"cure") != nil, r.api.Get(configMaps+"culprit") != nil}, []bool{true, false})
}

func TestAPassFailsIfReadingTheInventoryTimesOut(t *testing.T) {
	r := newReplica(t)
	expired, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	if _, err := r.applier.Apply(expired, r.api.Client, r.bundle(nil)); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v; want the timeout", err)
	}
}

func TestTheGuestsAnswerAboutASecretIsNotQuoted(t *testing.T) {
	for want, refusal := range map[string]*apierrors.StatusError{
		"data[key] (FieldValueInvalid)": apierrors.NewInvalid(kindSecret, "s", field.ErrorList{field.Invalid(field.NewPath("data").Key("key"), "s3cret", "bad")}),
		"base64":                        apierrors.NewInternalError(errors.New("expected string, got s3cret")),
		"forbidden":                     apierrors.NewForbidden(schema.GroupResource{}, "s", errors.New("s3cret is weak")),
		`namespaces "shop" not found`:   apierrors.NewNotFound(schema.GroupResource{Resource: "namespaces"}, "shop"),
	} {
		r := newReplica(t)
		r.api.Refuse("PATCH /api/v1/namespaces/shop/secrets/s", refusal)
		got := r.apply([]string{`{apiVersion: v1, kind: Secret, metadata: {name: s, namespace: shop}}`})
		ht.Contains(t, got, "Secret shop/s", want)
		ht.Equal(t, strings.Contains(got, "s3cret"), false)
	}
}
