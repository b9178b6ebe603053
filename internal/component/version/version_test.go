package version_test

import (
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/componenttest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/version"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

func TestWhichVersionsAClusterMayMoveTo(t *testing.T) {
	settled := state.Record{"distribution": "k0s", "wantedVersion": "v1.33.5", "startedVersion": "v1.33.5", "version": "v1.33.5"}
	asked := settled.With(state.Record{"wantedVersion": "v1.34.3"})
	halfway := asked.With(state.Record{"startedVersion": "v1.34.3"})
	for name, tc := range map[string]struct {
		record                    state.Record
		version, policy           string
		wanted, ofAgents, refusal string
	}{
		"a new cluster":                       {version: "1.34.3", wanted: "v1.34.3", ofAgents: "v1.34.3"},
		"a minor version that is not offered": {version: "1.34", refusal: "write a full release, such as 1.34.1, or ask the platform team to list one"},
		"too old":                             {version: "1.29.1", refusal: "must be 1.30 or later"},
		"outside the policy":                  {version: "1.34.3", policy: "<1.34", refusal: "the platform allows versions <1.34"},
		"the next minor version":              {record: settled, version: "1.34.3", wanted: "v1.34.3", ofAgents: "v1.33.5"},
		"an earlier patch":                    {record: settled, version: "1.33.1", wanted: "v1.33.1", ofAgents: "v1.33.5"},
		"skipping a minor version":            {record: settled, version: "1.35.0", refusal: "cannot skip a minor version; upgrade to 1.34"},
		"the previous minor version":          {record: settled, version: "1.32.9", refusal: "has run v1.33.5 and cannot go back"},
		"undoing an upgrade that never began": {record: asked, version: "1.33.5", policy: ">=1.34", wanted: "v1.33.5", ofAgents: "v1.33.5"},
		"undoing an upgrade that has begun":   {record: halfway, version: "1.33.5", refusal: "has run v1.34.3 and cannot go back"},
		"going on before all have upgraded":   {record: halfway, version: "1.35.0", refusal: "runs v1.33.5 and cannot skip"},
	} {
		t.Run(name, func(t *testing.T) {
			call := componenttest.Call{Spec: tree.Map{"version": tc.version}, Input: tree.Map{"policy": tree.Map{"versions": tc.policy}}, Record: tc.record}
			in, next, findings := call.Resolve(t)
			if err := findings.Refusal(); err != nil || tc.refusal != "" {
				if err == nil || tc.refusal == "" || !strings.Contains(err.Error(), tc.refusal) {
					t.Fatalf("got the error %v, want %q", err, tc.refusal)
				}
				return
			}
			if got := in.Cluster.AgentVersion.String(); next["wantedVersion"] != tc.wanted || got != tc.ofAgents {
				t.Errorf("records %s and gives agents %s, want %s and %s", next["wantedVersion"], got, tc.wanted, tc.ofAgents)
			}
		})
	}
}

func TestTheRecordFollowsAnUpgrade(t *testing.T) {
	for name, tc := range map[string]struct {
		observedGeneration int64
		ready, updated     int32
		started, running   string
	}{
		"the controller has not seen it": {1, 3, 3, "v1.33.5", "v1.33.5"},
		"only old replicas may be ready": {2, 2, 1, "v1.33.5", "v1.33.5"},
		"a new replica is ready":         {2, 3, 1, "v1.34.3", "v1.33.5"},
		"every replica is new and ready": {2, 3, 3, "v1.34.3", "v1.34.3"},
	} {
		t.Run(name, func(t *testing.T) {
			servers := &appsv1.StatefulSet{
				ObjectMeta: (&cluster.Cluster{Name: "demo", Namespace: "team-a"}).Meta("control-plane", "control-plane"),
				Spec:       appsv1.StatefulSetSpec{Replicas: new(int32(3))},
				Status:     appsv1.StatefulSetStatus{ObservedGeneration: tc.observedGeneration, Replicas: 3, ReadyReplicas: tc.ready, UpdatedReplicas: tc.updated},
			}
			servers.Generation = 2
			manifest.Annotate(servers, cluster.AnnotationVersion, "v1.34.3")
			in, _, _ := componenttest.Call{Observed: []manifest.Object{servers}}.Resolve(t)

			got := version.Component.Observe(in.Host, state.Record{"startedVersion": "v1.33.5", "version": "v1.33.5"}, nil)
			if got["startedVersion"] != tc.started || got["version"] != tc.running {
				t.Errorf("got %v, want %s started and %s running", got, tc.started, tc.running)
			}
		})
	}
}

func TestACustomImageObeysTheRulesForVersions(t *testing.T) {
	for name, tc := range map[string]struct{ image, policy, refusal string }{
		"the same version":         {"example.com/k0s:v1.34.3", ">=1.33", ""},
		"another version":          {"example.com/k0s:v1.35.0", "", "is of version v1.35.0, while spec.version is v1.34.3"},
		"any tag without a policy": {"example.com/k0s:patched", "", ""},
		"any tag under a policy":   {"example.com/k0s:patched", ">=1.33", "must have the tag v1.34.3 and no digest"},
		"a digest under a policy":  {"example.com/k0s:v1.34.3@sha256:" + strings.Repeat("a", 64), ">=1.33", "must have the tag v1.34.3 and no digest"},
	} {
		t.Run(name, func(t *testing.T) {
			in, _, _ := componenttest.Call{Input: tree.Map{"policy": tree.Map{"versions": tc.policy}}}.Resolve(t)
			v := in.NewValidator()
			version.CheckImage(v, in.Cluster, cluster.Overrides{Field: cluster.Spec.Child("controlPlane")}, tc.image)
			if err := v.Findings().Refusal(); (err == nil) != (tc.refusal == "") || (err != nil && !strings.Contains(err.Error(), tc.refusal)) {
				t.Errorf("got the error %v, want %q", err, tc.refusal)
			}
		})
	}
}
