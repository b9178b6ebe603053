package scenario

import (
	"maps"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

// A hostRestore brings a cluster back on a new host, as Velero does.
type hostRestore struct {
	*scenario

	original *scenario
}

// newHostRestore starts with a ManagedCluster that was applied afresh, and nothing else of the cluster.
func newHostRestore(original *scenario) *hostRestore {
	r := &hostRestore{scenario: newScenario(original.t).withPrerequisites(), original: original}
	r.host.Now = original.host.Now.Add(oneDay)
	r.Composite = r.host.Create(original.Name, original.Spec)
	return r
}

func (r *hostRestore) restoreComposite() *hostRestore {
	r.Composite = r.host.Restore(r.original.Composite)
	return r
}

// restore creates the objects whose keys hold some text, with no owner and no status. It skips those that exist.
func (r *hostRestore) restore(text string) {
	for _, key := range r.original.keys(text) {
		if o := r.original.get(key); r.host.Get(o.Kind(), o.Name()) == nil {
			labels := o.Map("metadata.labels").Patched(simhost.Object{"velero.io/restore-name": "after-the-fire"})
			r.host.Put(o.With("metadata.ownerReferences", nil).With("status", nil).With("metadata.labels", labels))
		}
	}
}

// createsNothing reconciles, and requires that the function asks for no object.
func (r *hostRestore) createsNothing() {
	r.t.Helper()
	for range 2 {
		if pass := r.reconcile(simhost.Faults{}); len(pass.Written) > 0 || pass.Fatal == "" {
			r.t.Fatalf("the function went on, and wrote %v", pass.Written)
		}
	}
}

// isWhole requires that the cluster is ready, with the keys and the claims of the backup.
func (r *hostRestore) isWhole() {
	r.t.Helper()
	restored := map[string]string{}
	for _, claim := range r.host.All("PersistentVolumeClaim") {
		restored[claim.Name()] = claim.Text("metadata.labels", "velero.io/restore-name")
	}
	r.becomesReady()
	wantSame(r.t, "the keys", r.original.get(keysKey).Data(), r.get(keysKey).Data())
	for _, key := range r.original.keys("persistentvolumeclaim") {
		wantSame(r.t, "the restore that made "+key, "after-the-fire", restored[r.get(key).Name()])
	}
}

var ordersOfArrival = map[string][]string{
	"Velero's order":   {"persistentvolumeclaim", "secret", "configmap", "statefulset"},
	"claims last":      {"secret", "configmap", "statefulset", "data-0", "persistentvolumeclaim"},
	"keys last":        {"persistentvolumeclaim", "configmap", "statefulset", "secret"},
	"the record last":  {"secret", "persistentvolumeclaim", "statefulset", "configmap"},
	"the record first": {"configmap", "secret", "statefulset", "persistentvolumeclaim"},
}

func TestAClusterWaitsForTheRestOfAHostsRestore(t *testing.T) {
	t.Parallel()
	original := runningScenario(t, withThreeReplicas, onUpstream)
	for name, order := range ordersOfArrival {
		t.Run("restored first, then "+name, func(t *testing.T) {
			original.t = t
			r := newHostRestore(original).restoreComposite()
			for _, next := range order {
				r.createsNothing()
				r.awaits(controlPlaneReady, "WaitingForRestore", "backup of the host")
				r.restore(next)
			}
			r.isWhole()
		})
		t.Run("applied afresh amid "+name, func(t *testing.T) {
			original.t = t
			r := newHostRestore(original)
			r.restore(order[0])
			for _, next := range order[1:] {
				r.createsNothing()
				r.restore(next)
			}
			r.isWhole()
		})
	}
}

func TestARestoredClusterOfEveryShapeIsAdopted(t *testing.T) {
	t.Parallel()
	for _, shape := range []string{"k0s on SQLite", "k3s on PostgreSQL", "k0s with no volumes"} {
		r := newHostRestore(newScenario(t, clusterShapes[shape]...).withPrerequisites().becomesReady()).restoreComposite()
		r.createsNothing()
		r.restore("")
		r.isWhole()

		// From here on it is like any other cluster, whose objects come back by themselves.
		r.host.Delete(r.get(serversKey))
		r.becomesReady()
	}
}

func TestObjectsThatARestoreGaveTheirOldOwnerAreNotReplaced(t *testing.T) {
	t.Parallel()
	r := newHostRestore(runningScenario(t)).restoreComposite()
	for _, o := range r.original.Resources() {
		r.host.Put(o)
	}
	r.createsNothing()
	for _, o := range r.original.Resources() {
		r.host.Delete(o) // The garbage collector finds no owner with that UID.
	}
	r.createsNothing()
	r.awaits(controlPlaneReady, "WaitingForRestore", "ownerReferences", "Secret demo-pki", "ConfigMap demo-state")
	r.restore("")
	r.isWhole()
}

func TestATenantCanEndTheWaitForOneRestore(t *testing.T) {
	t.Parallel()
	r := newHostRestore(runningScenario(t)).restoreComposite()
	r.createsNothing()
	command := regexp.MustCompile(`kubectl -n team-a annotate --overwrite managedcluster/demo (\S+)$`).FindStringSubmatch(r.Conditions[controlPlaneReady].Message)
	key, value, _ := strings.Cut(command[1], "=")
	r.Annotations = map[string]string{key: value}
	r.becomesReady()

	// The annotation is in the next backup too.
	again := newHostRestore(r.scenario)
	again.host.Create("another", nil) // Each simulated host numbers its UIDs from the start.
	again.restoreComposite().createsNothing()
}

func TestNoKeysAreMadeForARestoredClaimThatHasYetToBind(t *testing.T) {
	t.Parallel()
	original := runningScenario(t)
	for field, value := range map[string]any{"volumeName": "pv-1", "dataSource": simhost.Object{"kind": "VolumeSnapshot", "name": "nightly"}} {
		r := newHostRestore(original)
		r.host.Put(original.get(etcdClaimKey).With("metadata.ownerReferences", nil).With("status", nil).With("spec."+field, value))
		r.createsNothing()
	}
}

func TestOnlyARestoredClusterWaitsForItsReferences(t *testing.T) {
	t.Parallel()
	// Crossplane records its references before it applies anything, and here the host refuses it all.
	s := newScenario(t)
	s.reconcile(simhost.Faults{Failing: func(string) bool { return true }})
	s.host.Now = s.host.Now.Add(time.Minute)
	s.becomesReady()

	copied := newHostRestore(s).restoreComposite()
	copied.Name = "copy"
	copied.becomesReady()
}

func TestAClusterThatGitOpsMadeBeforeARestoreCanGiveWay(t *testing.T) {
	t.Parallel()
	r := newHostRestore(runningScenario(t))
	r.becomesReady().get(keysKey)
	r.restore("")
	if maps.Equal(r.get(keysKey).Data(), r.original.get(keysKey).Data()) {
		t.Fatal("the restore replaced the keys, so this test shows nothing")
	}

	// GitOps applies the manifest again while the second restore is under way.
	r.CascadeDelete()
	r.restore("persistentvolumeclaim")
	r.Composite = r.host.Create("demo", r.Spec)
	r.createsNothing()
	r.restore("")
	r.isWhole()
}
