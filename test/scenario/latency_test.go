package scenario

import (
	"encoding/json"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

func TestAClusterIsPolledOnlyWhileCrossplaneMayDropAnEdit(t *testing.T) {
	t.Parallel()
	const composite = ""
	for state, s := range map[string]*scenario{"running": runningScenario(t), "hibernated": runningScenario(t).edit(`hibernate: true`)} {
		s.settle()
		settled := s.step().Request
		ago := func(d time.Duration) string { return s.host.Now.Add(-d).UTC().Format(time.RFC3339) }
		change := func(resource *fnv1.Resource, path string, value any) {
			var err error
			if resource.Resource, err = structpb.NewStruct(simhost.Object(resource.GetResource().AsMap()).With(path, value)); err != nil {
				t.Fatal(err)
			}
		}
		for name, tc := range map[string]struct {
			responsive string
			since      time.Duration
			written    string
			writtenAgo time.Duration
			want       time.Duration
		}{
			"the breaker is closed":            {"True", 0, composite, 0, 10 * time.Minute},
			"the breaker has just opened":      {"False", 0, composite, time.Hour, 2 * time.Second},
			"the composite was just written":   {"False", time.Hour, composite, 30 * time.Second, 2 * time.Second},
			"one of its objects was written":   {"False", time.Minute, bundleKey, 30 * time.Second, 2 * time.Second},
			"the next event would pass anyway": {"False", time.Minute, bundleKey, 40 * time.Second, 30 * time.Second},
		} {
			req := proto.CloneOf(settled)
			written := req.GetObserved().GetComposite()
			change(written, "status.conditions", []any{map[string]any{"type": "Responsive", "status": tc.responsive, "lastTransitionTime": ago(tc.since)}})
			if tc.written != composite {
				change(written, "metadata.managedFields", nil)
				written = req.GetObserved().GetResources()[tc.written]
			}
			change(written, "metadata.managedFields", []any{map[string]any{"time": ago(tc.writtenAgo)}, map[string]any{"time": ago(oneDay)}})
			wantSame(t, "the time to a "+state+" cluster's next call when "+name, tc.want, s.call(req).GetMeta().GetTtl().AsDuration())
		}
	}
}

// The helper goes by this revision when the mounted and the watched bundle differ.
func TestTheBundlesRevisionRisesWithEveryChangeAndOnlyThen(t *testing.T) {
	t.Parallel()
	s := runningScenario(t)
	revision := func() int32 {
		var config protocol.Guest
		if err := json.Unmarshal([]byte(s.get(bundleKey).Data()[protocol.GuestFile]), &config); err != nil {
			t.Fatal(err)
		}
		return config.Revision
	}
	for _, step := range []struct {
		what  string
		do    func()
		rises bool
	}{
		{"a manifest", func() { s.edit(manifestsOf(webDeployment)) }, true},
		{"a pool", func() { s.edit(`agents: [{name: default, replicas: 1}]`) }, true},
		{"a pool's size, which is in no stack", func() { s.edit(`agents: [{name: default, replicas: 2}]`) }, true},
		{"an edit that the guest does not see", func() { s.edit(`endpoint: {annotations: {a: b}}`) }, false},
		{"the loss of the bundle", func() { s.host.Delete(s.get(bundleKey)) }, true},
	} {
		before := revision()
		step.do()
		s.settle()
		if after := revision(); after < before || (after > before) != step.rises {
			t.Errorf("%s takes the revision from %d to %d", step.what, before, after)
		}
	}
}

func TestTheHelperMayWatchTheBundleThatItMountsAndNoOtherSecret(t *testing.T) {
	t.Parallel()
	s := runningScenario(t)
	bundle := s.get(bundleKey).Name()
	var config protocol.PodConfig
	if err := json.Unmarshal([]byte(s.get(serversKey).Text("spec.template.metadata.annotations", "managedcluster.fn.crossplane.io/orders")), &config); err != nil {
		t.Fatal(err)
	}
	wantSame(t, "the Secret that the helper watches", bundle, config.Server.Bundle)
	wantSame(t, "the helper's rights", parseObject(t, `rules:
- {apiGroups: [""], resources: [configmaps], resourceNames: [`+config.ReportTo+`], verbs: [get, patch]}
- {apiGroups: [""], resources: [secrets], resourceNames: [`+bundle+`], verbs: [watch]}`)["rules"], s.get("helper-role")["rules"])
}

// After a conflict Crossplane backs off for up to 30 seconds, and no TTL shortens that.
func TestWhatAnEditSetsInMotionCausesNoConflict(t *testing.T) {
	t.Parallel()
	touch := func(s *scenario, keys ...string) simhost.Faults {
		return simhost.Faults{BeforeApply: func() {
			for _, key := range keys {
				s.host.Put(s.get(key).With("metadata.annotations", s.get(key).Map("metadata.annotations").With("touched", s.get(key).Text("metadata.resourceVersion")+"x")))
			}
		}}
	}
	const reportKey, budgetKey = "report-configmap", "control-plane-poddisruptionbudget"

	s := runningScenario(t)
	for _, key := range []string{reportKey, budgetKey, serversKey} {
		wantSame(t, "the conflict that protects a settled cluster from orphaning", key, s.reconcile(touch(s, key)).Conflict)
	}
	s.edit(manifestsOf(webDeployment))
	wantSame(t, "the conflict when a helper reports a manifest at once", "", s.reconcile(touch(s, reportKey)).Conflict)

	s.becomesReady().edit(`hibernate: true`).step()
	wantSame(t, "the conflict while pods stop", "", s.reconcile(touch(s, reportKey, budgetKey, serversKey, etcdKey)).Conflict)
	s.settle()

	s.edit(`hibernate: false`).step()
	wantSame(t, "the conflict while pods start", "", s.reconcile(touch(s, reportKey, budgetKey)).Conflict)
	wantSame(t, "the conflict that protects starting pods from orphaning", serversKey, s.reconcile(touch(s, serversKey)).Conflict)
}

func TestAStartChangesItsMessagesOnlyIfItLasts(t *testing.T) {
	t.Parallel()
	s := newScenario(t, onSQLite)
	after := func(wait time.Duration) string {
		s.host.Now = s.host.Now.Add(wait)
		s.step()
		return s.Conditions["ControlPlaneReady"].Message
	}
	first := after(0)
	s.host.Tick()
	wantSame(t, "the message a second later", first, after(time.Second))
	if later := after(10 * time.Second); later == first {
		t.Errorf("the message is still %q", later)
	}
}

func TestAClusterThatIsCreatedAsleepSettlesInTwoReconcilesWithoutAVolume(t *testing.T) {
	t.Parallel()
	for _, datastore := range []string{onSQLite, `{}`} {
		s := newScenario(t, datastore, `hibernate: true`)
		tenantsOwn := s.claimUIDs()
		s.step()
		generation := s.Generation()
		s.step()
		wantSame(t, "the generation", generation, s.Generation())
		wantSame(t, "whether a third reconcile changes anything", false, s.step().Changed)
		wantSame(t, "the claims", tenantsOwn, s.claimUIDs())
		for _, account := range s.host.All("ServiceAccount") {
			wantSame(t, "the ServiceAccount", "default", account.Text("metadata.name"))
		}
		for _, service := range s.host.All("Service") {
			wantNotIn(t, "the Service's address", service.Text("spec.clusterIP"), "None")
		}
		wantSame(t, "the ConfigMaps", 1, len(s.host.All("ConfigMap")))

		claims := s.edit(`hibernate: false`).becomesReady().claimUIDs()
		s.edit(`hibernate: true`).settle()
		wantSame(t, "the claims of a cluster that has run", claims, s.claimUIDs())
	}
}

func TestAStaleReconcileCannotWriteOldConditionsBack(t *testing.T) {
	t.Parallel()
	precondition := func(s *scenario) string {
		req := proto.CloneOf(s.step().Request)
		composite := req.GetObserved().GetComposite().GetResource()
		composite.GetFields()["metadata"].GetStructValue().Fields["resourceVersion"] = structpb.NewStringValue("7")
		return simhost.Object(s.call(req).GetDesired().GetComposite().GetResource().AsMap()).Text("metadata.resourceVersion")
	}
	s := runningScenario(t)
	wantSame(t, "the resourceVersion that the status needs", "7", precondition(s))
	wantSame(t, "the same when Crossplane first writes new references", "", precondition(s.edit(`join: {}`)))
}
