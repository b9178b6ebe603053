package scenario

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const claimSize = "spec.resources.requests.storage"

func TestEveryClaimIsComposedUnderTheNameThatItsPodUses(t *testing.T) {
	t.Parallel()
	forEachShape(t, func(t *testing.T, s *scenario) {
		s.becomesReady().CascadeDelete()
		wantSame(t, "the claims that outlive the cluster", []string{"PersistentVolumeClaim/snapshots/team-a"}, identities(s.host.All("PersistentVolumeClaim")))
	})
}

func TestVolumesGrowWithTheirSize(t *testing.T) {
	t.Parallel()
	for prefix, spec := range map[string]string{
		"etcd.":          `datastore: {etcd: {members: 3, storage: {size: %s}}}`,
		"control-plane.": `datastore: {kine: {storage: {size: %s}}}`,
		"agent-default.": `agents: [{name: default, replicas: 2, storage: {size: %s}}]`,
	} {
		t.Run(prefix, func(t *testing.T) {
			s := runningScenario(t, fmt.Sprintf(spec, "1024Mi"))
			wantSame(t, "the written claims", s.keys(prefix),
				slices.DeleteFunc(s.edit(fmt.Sprintf(spec, "2Gi")).staysUndisturbed().written, func(key string) bool { return strings.HasSuffix(key, "-statefulset") || key == acceptedKey }))
			wantSame(t, "the size", "2Gi", s.get(s.keys(prefix)[0]).Text(claimSize))
			s.edit(fmt.Sprintf(spec, "1Gi")).isRefused("storage.size", "cannot shrink from 2Gi")
		})
	}
}

func TestAMemberThatJoinsLaterGetsTheGrownSize(t *testing.T) {
	t.Parallel()
	s := runningScenario(t).edit(`datastore: {etcd: {members: 3, storage: {size: 8Gi}}}`).becomesReady()
	wantSame(t, "the size", "8Gi", s.get("etcd.data-2-persistentvolumeclaim").Text(claimSize))
}

func TestAResizeThatTheHostWouldRefuseIsNotAskedFor(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, `datastore: {etcd: {storage: {className: fixed}}}`)
	s.edit(`datastore: {etcd: {storage: {size: 8Gi}}}`).becomesReady()
	wantSame(t, "the size", "4Gi", s.get(etcdClaimKey).Text(claimSize))
	wantIn(t, "the warnings", s.warnings(), "stay at 4Gi", `"fixed"`)

	s.host.Put(s.host.Get("StorageClass", "fixed").With("allowVolumeExpansion", true))
	wantSame(t, "the size", "8Gi", s.becomesReady().get(etcdClaimKey).Text(claimSize))
}

func TestAClaimWithNoVolumeIsNamedAndGrowsOnceItIsBound(t *testing.T) {
	t.Parallel()
	s := newScenario(t, `datastore: {etcd: {storage: {className: later}}}`)
	s.settle()
	s.edit(`datastore: {etcd: {storage: {size: 8Gi}}}`).settle()
	s.awaits(datastoreReady, "StorageClassMissing", s.get(etcdClaimKey).Name(), "StorageClass later")

	s.host.Put(s.host.Get("StorageClass", "standard").With("metadata.name", "later"))
	wantSame(t, "the size", "8Gi", s.becomesReady().get(etcdClaimKey).Text(claimSize))
}

func TestKeptClaimsOutlastAScaleDownAndAreAllAdopted(t *testing.T) {
	t.Parallel()
	const ingesters = `addons: {cortex: {components: {ingester: {replicas: %d}}}}`
	s := runningScenario(t, withMicroservices, fmt.Sprintf(ingesters, 12))
	claims := s.keys("cortex-ingester.")
	wantSame(t, "the deleted resources", nil, s.edit(fmt.Sprintf(ingesters, 3)).settle().deleted)
	wantSame(t, "the ingesters and their claims", []int{3, 12}, []int{s.readyPods("cortex-ingester-statefulset", ""), len(claims)})

	s.Orphan()
	wantSame(t, "the adopted claims", claims, s.another("demo").becomesReady().keys("cortex-ingester."))
}

func TestMembersThatServeTogetherLeaveOneAtATime(t *testing.T) {
	t.Parallel()
	const key = "cortex-ingester-statefulset"
	s := runningScenario(t, withMicroservices, `addons: {cortex: {components: {ingester: {replicas: 6}}}}`)
	s.edit(`addons: {cortex: {components: {ingester: {replicas: 3}}}}`).step()
	s.step() // The controller has not acted on the first step, so this one must remove no more replicas.
	sizes := []int{s.get(key).Int("spec.replicas")}
	s.becomesReady(func() { sizes = append(sizes, s.get(key).Int("spec.replicas")) })
	wantSame(t, "the sizes", []int{5, 4, 3}, slices.Compact(sizes))
}

func TestAClaimThatItsStatefulSetMadeIsAdopted(t *testing.T) {
	t.Parallel()
	s := newScenario(t)
	s.step()
	s.host.Delete(s.get(etcdClaimKey))
	s.host.Tick()
	s.host.Tick() // The new pod lacks its claim, so the StatefulSet creates one.
	claim := s.get(etcdClaimKey).Text("metadata.uid")

	wantSame(t, "the claim", claim, s.becomesReady().get(etcdClaimKey).Text("metadata.uid"))
	s.CascadeDelete()
	wantSame(t, "the claims that outlive the cluster", []string{"PersistentVolumeClaim/snapshots/team-a"}, identities(s.host.All("PersistentVolumeClaim")))
}

func TestOnlyAskingForItDeletesAClaim(t *testing.T) {
	t.Parallel()
	const pool, cortex = `agents: [{name: default, storage: {}}]`, `addons: {cortex: {}}`
	const toMicroservices = `addons: {cortex: {mode: Microservices, storage: {s3: {bucket: metrics, region: eu-west-1, secretName: s3}}}}`
	for name, c := range map[string]struct{ spec, prefix, mistake, undo, ask string }{
		"a renamed pool":      {pool, "agent-default.", `agents: [{name: defalt, storage: {}}]`, pool, `agents: []`},
		"agents left out":     {pool, "agent-default.", `agents: null`, pool, `agents: [{name: default, replicas: 0, storage: {}}]`},
		"replicas left out":   {`agents: [{name: default, replicas: 2, storage: {}}]`, "agent-default.data-1", pool, `agents: [{name: default, replicas: 2, storage: {}}]`, `agents: [{name: default, replicas: 1, storage: {}}]`},
		"Cortex left out":     {cortex, "cortex-all.", `addons: null`, cortex, `addons: {cortex: {enabled: false}}`},
		"another Cortex mode": {cortex, "cortex-all.", toMicroservices, `addons: {cortex: {mode: null, storage: null}}`, `addons: {cortex: {enabled: false}}`},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScenario(t, c.spec)
			s.host.Put(s3Secret)
			claims := s.becomesReady().keys(c.prefix)
			claim := s.get(claims[0])

			wantSame(t, "the claims", claims, s.edit(c.mistake).becomesReady().keys(c.prefix))
			wantIn(t, "the warnings", s.warnings(), claim.Name(), "kubectl delete pvc")
			wantSame(t, "the claim", claim.Text("metadata.uid"), s.edit(c.undo).becomesReady().get(claims[0]).Text("metadata.uid"))
			wantNotIn(t, "the warnings", s.warnings(), claim.Name())

			s.edit(c.ask).settle()
			wantSame(t, "the claims", nil, s.keys(c.prefix))
		})
	}
}
