package simhost

import (
	"context"
	"encoding/json"
	"log/slog"
	"reflect"
	"testing/fstest"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/configfile"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/stacks"
)

// The applier logs each deletion, which would bury the output of a test that fails.
func init() { slog.SetLogLoggerLevel(slog.LevelWarn) }

// A Guest is a cluster's API server in memory, to which the helper's real applier applies
// the bundle. It serves the common built-in kinds, and those of the CRDs that it is given.
type Guest struct {
	api     *helpertest.API
	kinds   kube.Kinds
	applier stacks.Applier

	// These are the inputs of the applier's last pass. The applier runs again only when one of them changes.
	bundle  Object
	version int
	now     time.Time

	report protocol.Report

	// provided is what provider-kubernetes last applied, by the UID of its Object.
	provided map[string]Object
}

func newGuest() *Guest {
	api := helpertest.NewAPIInMemory()
	return &Guest{api: api, kinds: kube.Kinds{Client: api.Client}, provided: map[string]Object{}}
}

// Get returns the guest's object with a manifest's kind and name, or nil.
func (g *Guest) Get(manifest Object) Object {
	client := g.clientFor(manifest)
	if client == nil {
		return nil
	}
	live, err := client.Get(context.Background(), manifest.Name(), metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil
	} else if err != nil {
		panic(err)
	}
	return live.Object
}

// Put creates or replaces an object.
func (g *Guest) Put(o Object) error {
	_, err := g.clientFor(o).Apply(context.Background(), o.Name(), &unstructured.Unstructured{Object: o}, metav1.ApplyOptions{FieldManager: "test"})
	return err
}

// clientFor returns nil for a kind that is not served.
func (g *Guest) clientFor(o Object) dynamic.ResourceInterface {
	resource, err := g.kinds.Find(context.Background(), schema.FromAPIVersionAndKind(o.Text("apiVersion"), o.Kind()))
	if meta.IsNoMatchError(err) {
		return nil
	} else if err != nil {
		panic(err)
	}
	return g.api.Client.In(resource, o.Text("metadata.namespace"))
}

// applyAsProvider applies an Object's manifest only when the manifest changes. The real provider polls
// a ready Object every ten minutes, so it does not restore a deleted object in between. The labels
// that the helper has set stay, as they do under server-side apply.
func (g *Guest) applyAsProvider(uid string, manifest Object) error {
	if reflect.DeepEqual(g.provided[uid], manifest) {
		return nil
	}
	err := g.Put(g.Get(manifest).Patched(manifest))
	if err == nil {
		g.provided[uid] = manifest
	}
	return err
}

// applyBundle runs the helper's real applier on the bundle's Secret, and returns its part of the report.
func (g *Guest) applyBundle(secret Object, now time.Time) protocol.Report {
	if reflect.DeepEqual(g.bundle, secret.Map("data")) && g.version == g.api.Version() && g.now.Equal(now) {
		return g.report
	}
	files := fstest.MapFS{}
	for name, content := range secret.Data() {
		files[name] = &fstest.MapFile{Data: []byte(content)}
	}
	bundle := &configfile.Bundle{Files: files}
	if err := json.Unmarshal(files[protocol.GuestFile].Data, &bundle.Guest); err != nil {
		panic(err)
	}
	if !g.now.Equal(now) {
		g.applier.Forget()
	}

	g.applier.Now, g.report = func() time.Time { return now }, protocol.Report{}
	if result, err := g.applier.Apply(context.Background(), g.api.Client, bundle); err != nil {
		g.report.Warnings = []string{err.Error()}
	} else {
		g.report.Stacks, g.report.Pruning = result.Stacks, result.Pruning
	}
	g.bundle, g.version, g.now = secret.Map("data"), g.api.Version(), now
	return g.report
}
