package watch

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"sync"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/guard"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/health"
	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/history"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

func TestAReplicaFromItsFailedStartToASettledGuest(t *testing.T) {
	api, dir := ht.NewAPI(t), ht.Dir(t, map[string]string{"manifests.json": `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"}}`})
	bundle := func(revision int, file string) {
		ht.Write(t, filepath.Join(dir, protocol.GuestFile), fmt.Sprintf(`{"version": 1, "poolLabel": "pool", "stacks": [{"name": "m", "file": %q, "revision": %d}]}`, file, revision))
	}
	bundle(1, "manifests.json")
	helm := protocol.Guard{Dir: filepath.Join(dir, "helm"), Files: 1}
	ht.Must(t, guard.Place(helm))
	ht.Must(t, (&history.History{Exits: []history.Exit{{Program: history.APIServer, At: time.Now(), Message: "unknown flag"}}}).Write(history.File(dir)))
	api.Refuse("GET /readyz", apierrors.NewServiceUnavailable("no"))
	api.Put(t, "/api/v1/nodes/stale", `{kind: Node, metadata: {labels: {pool: gone}}, status: {conditions: [{type: Ready, status: Unknown}]}}`)

	var mu sync.Mutex
	var report protocol.Report
	server := &Server{
		Guest: api.Guest, Judge: &health.Judge{}, Datastore: &health.Datastore{}, Guards: []protocol.Guard{helm}, SharedDir: dir, Bundles: &Bundles{Dir: dir},
		Update: func(change func(*protocol.Report)) { mu.Lock(); defer mu.Unlock(); change(&report) },
	}
	reports := func(what string, holds func() bool) {
		t.Helper()
		ht.Eventually(t, "it reports "+what, func() bool { mu.Lock(); defer mu.Unlock(); return holds() })
	}
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { server.Run(ctx) })
	defer running.Wait()
	defer cancel()

	reports("the exit", func() bool {
		return len(report.Problems) == 1 && report.Problems[0].Reason == protocol.ReasonServerFailing
	})
	ht.Equal(t, api.Writes(""), nil)

	api.Refuse("GET /readyz", nil)
	settled := func(revision int32) func() bool {
		return func() bool {
			return len(report.Problems) == 0 && report.Nodes != nil && reflect.DeepEqual(report.Stacks, []protocol.StackReport{{Name: "m", Revision: revision}})
		}
	}
	reports("all is well", settled(1))
	const applied = "/api/v1/namespaces/default/configmaps/a"
	ht.Equal(t, api.Get(applied) != nil, true)

	ht.Write(t, filepath.Join(helm.Dir, "crd.yaml"), "")
	ht.Write(t, filepath.Join(dir, "empty.json"), "")
	bundle(2, "empty.json")
	reports("the next revision", settled(2))
	ht.Equal(t, api.Get(applied), nil)
	ht.Eventually(t, "the guard and the stale Node are gone", func() bool {
		files, _ := filepath.Glob(filepath.Join(helm.Dir, "*"))
		return len(files) == 1 && api.Get("/api/v1/nodes/stale") == nil
	})
}

func TestChartsAreAwaitedOnlyInAGuestThatHasTheirCRD(t *testing.T) {
	for _, hasCRD := range []bool{true, false} {
		guest, helm := ht.NewAPI(t), protocol.Guard{Dir: filepath.Join(t.TempDir(), "helm"), Files: 2}
		if hasCRD {
			guest.Put(t, "/apis/apiextensions.k8s.io/v1/customresourcedefinitions/charts.helm.k0sproject.io", `{kind: CustomResourceDefinition}`)
		}
		ht.Must(t, guard.Place(helm))
		crd, earlier := filepath.Join(helm.Dir, "crd.yaml"), time.Now().Add(-time.Hour)
		ht.Write(t, crd, "")
		ht.Must(t, os.Chtimes(crd, earlier, earlier))

		server := &Server{Guards: []protocol.Guard{helm}}
		server.liftGuards(t.Context())
		ht.Equal(t, len(server.Guards), 1)
		server.session.Store(&session{client: guest.Client, since: time.Now()})
		server.liftGuards(t.Context())
		ht.Equal(t, len(server.Guards) == 1, hasCRD)
	}
}
