package scenario

import (
	"fmt"
	"slices"
	"testing"

	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

var emptyResult = simhost.Faults{EmptyResult: true}

// uids returns the UID of each composed resource that exists, by key.
func (s *scenario) uids() map[string]string {
	uids := map[string]string{}
	for key, object := range s.Resources() {
		uids[key] = object.Text("metadata.uid")
	}
	return uids
}

func TestACompositionWithoutOurStepDeletesNothing(t *testing.T) {
	t.Parallel()
	forEachShape(t, func(t *testing.T, s *scenario) {
		before := s.becomesReady().uids()
		wantSame(t, "the deleted resources", nil, s.reconcile(emptyResult).Deleted)
		s.staysUndisturbed()
		s.isReady()
		wantSame(t, "the resources", before, s.uids())
	})
}

func TestAResourceIsReleasedBeforeItIsDropped(t *testing.T) {
	t.Parallel()
	const claim, released = "cortex-all.data-0-persistentvolumeclaim", "managedcluster.fn.crossplane.io/released"
	s := runningScenario(t, `addons: {cortex: {}}`)
	before := s.uids()
	wantSame(t, "the resources deleted at once", nil, s.edit(`addons: {cortex: {enabled: false}}`).step().Deleted)
	wantSame(t, "the claim's annotation", "true", s.get(claim).Text("metadata.annotations", released))

	s.edit(`addons: {cortex: {enabled: true}}`).becomesReady()
	wantSame(t, "the resources that were wanted again", before, s.uids())
	wantNotIn(t, "those resources", fmt.Sprint(s.Resources()), released)

	s.edit(`addons: {cortex: {enabled: false}}`).step()
	wantIn(t, "the resources deleted next", fmt.Sprint(s.step().Deleted), claim)
}

func TestARoleBindingIsDroppedEvenIfItsRoleWentFirst(t *testing.T) {
	t.Parallel()
	const role, binding = "backup-report-role", "backup-report-rolebinding"
	for name, loseRole := range map[string]func(*scenario){
		"someone deletes the Role": func(s *scenario) { s.host.Delete(s.get(role)) },
		"a reconcile ends after it has released only the Role": func(s *scenario) {
			s.host.Put(s.get(role).With("metadata.annotations", map[string]any{
				"crossplane.io/composition-resource-name": role, "managedcluster.fn.crossplane.io/released": "true",
			}))
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := runningScenario(t, `datastore: {backup: {claimName: snapshots}}`)
			wantSame(t, "the backup's RBAC objects", []string{role, binding}, s.keys(role))
			loseRole(s.edit(`datastore: {backup: null}`))
			for range 10 {
				s.reconcile(simhost.Faults{}) // Crossplane may try the binding first, and be refused.
			}
			wantSame(t, "the RBAC objects that are left", nil, s.keys(role))
			s.becomesReady()
		})
	}
}

func TestACompositeThatHasHadKeysNeverGetsNewOnes(t *testing.T) {
	t.Parallel()
	s := runningScenario(t)
	keyData := s.get(keysKey).Data()
	s.removePolicies()
	s.reconcile(emptyResult)
	wantSame(t, "what is left without the policies", []any{[]string(nil), nil}, []any{s.keys(""), s.Status["recorded"]})

	s.isRefused("demo-pki is missing")
	s.isRefused("demo-pki is missing") // The refusal must hold even though the first one has made every condition Unknown.
	s.host.Put(simhost.Secret("demo-pki", keyData))
	s.becomesReady().usesCA(keyData["ca.crt"])
}

func TestAReconcileThatOverlapsAnOrphanDeleteLosesNothing(t *testing.T) {
	t.Parallel()
	for name, overlap := range map[string]func(*scenario){
		"orphaned before it is read": func(s *scenario) {
			s.Orphan()
			s.step()
		},
		"orphaned before it is applied": func(s *scenario) { s.reconcile(simhost.Faults{BeforeApply: s.Orphan}) },
	} {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(5) {
				s := onHost(t, simhost.New(seed), `agents: [{name: default, storage: {}}]`).becomesReady()
				before := s.uids()
				overlap(s.edit(`labels: {team: a}`))
				s.CascadeDelete()
				after := s.another("demo").becomesReady().uids()
				for key, uid := range before {
					if after[key] != uid {
						t.Errorf("%s went with the ManagedCluster", key)
					}
				}
			}
		})
	}
}

func TestAResourceThatLostItsOwnerByHandIsAdoptedAgain(t *testing.T) {
	t.Parallel()
	s := runningScenario(t)
	owned := s.get(etcdClaimKey)
	s.host.Put(owned.With("metadata.ownerReferences", nil))
	s.staysUndisturbed()
	wantSame(t, "the claim", owned, s.get(etcdClaimKey))
}

func TestKeysOutliveTheManagedClusterWhereItsDataDoes(t *testing.T) {
	t.Parallel()
	for name, edits := range map[string][]string{
		"SQL":                {onPostgres},
		"external etcd":      {onOtherEtcd},
		"encrypted":          {onPostgres, `encryption: {}`, `encryption: {generation: 2}`},
		"after a rotation":   {onPostgres, `encryption: {}`, `pki: {generation: 1}`},
		"with fixed choices": {`{datastore: {kine: {dataSource: "postgres://db/demo"}}, network: {serviceCIDR: 10.99.0.0/16}}`},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScenario(t, edits[0]).withPrerequisites().becomesReady()
			for _, edit := range edits[1:] {
				s.edit(edit).becomesReady()
			}
			podKeys, serviceCIDR := s.get("pod-keys-secret").Data(), s.get(stateKey).Text("data.serviceCIDR")
			s.CascadeDelete()
			left := slices.DeleteFunc(s.keys(""), func(key string) bool { return key == "pki-1-secret" })
			wantSame(t, "what outlives the ManagedCluster", []string{keysKey, "pod-keys-secret", stateKey}, left)

			recreated := s.another("demo").edit(`{network: null, encryption: null}`).becomesReady()
			wantSame(t, "the pods' keys", podKeys, recreated.get("pod-keys-secret").Data())
			wantSame(t, "the range of Services", serviceCIDR, recreated.get(stateKey).Text("data.serviceCIDR"))
		})
	}
}

func TestKeysStayRetainedWhileNothingIsChanged(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, onPostgres)
	s.host.Delete(s.get(keysKey))
	s.dropsLostKeySecret()
	s.CascadeDelete()
	wantSame(t, "what outlives the ManagedCluster", []string{"pod-keys-secret", stateKey}, s.keys(""))
}

func TestANewClusterIsToldHowToRemoveRetainedKeys(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, onPostgres)
	ca := s.get(keysKey).Data()["ca.crt"]
	s.CascadeDelete()
	recreated := s.another("demo").edit(onK3s)
	recreated.isRefused("spec.distribution", "kubectl -n team-a delete secret,configmap -l app.kubernetes.io/instance=demo,app.kubernetes.io/managed-by=function-managed-cluster")

	for _, object := range s.Resources() {
		wantSame(t, "the labels of "+object.Name(), []string{"demo", "function-managed-cluster"},
			[]string{object.Text("metadata.labels", "app.kubernetes.io/instance"), object.Text("metadata.labels", "app.kubernetes.io/managed-by")})
		s.host.Delete(object)
	}
	wantNotIn(t, "the new CA", recreated.becomesReady().get(keysKey).Data()["ca.crt"], ca)
}

func TestANewClusterOnAnotherDatabaseWaitsForItsTenant(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, onPostgres)
	s.CascadeDelete()
	recreated := s.another("demo").edit(`datastore: {kine: {dataSource: "postgres://elsewhere/demo"}}`)
	wantSame(t, "the pods that started", nil, recreated.settle().started)
	recreated.confirmMove().becomesReady()
}
