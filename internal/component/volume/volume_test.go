// The tests are in a package of their own, because componenttest imports package volume through package emit.
package volume_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/componenttest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/volume"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
)

const role = "agent-default"

var (
	demo        = &cluster.Cluster{Name: "demo", Namespace: "team-a"}
	agentsField = cluster.Spec.Child("agents")
)

// pool is a StatefulSet whose pods each have one claim.
func pool(replicas int32, size string) component.Workload {
	w := component.Workload{Title: "the pool"}
	w.Volume = cluster.Volume{Role: role, Size: resource.MustParse(size), ClassName: "fast"}
	w.EnabledBy, w.ReplicasField = agentsField, agentsField.Index(0).Child("replicas")
	templates, _ := podspec.Storage(w.Volume, cluster.DataVolume)
	w.Object = &appsv1.StatefulSet{ObjectMeta: demo.Meta("agent", role), Spec: appsv1.StatefulSetSpec{Replicas: &replicas, VolumeClaimTemplates: templates}}
	return w
}

// claimsOf returns a workload's claims as they are composed in a call.
func claimsOf(t *testing.T, call componenttest.Call, w component.Workload) []volume.Claim {
	t.Helper()
	in, _, _ := call.Resolve(t)
	return volume.ClaimsOf(in, w, in.Host.StatefulSet(role))
}

// storedClaims returns a workload's claims as the host has them after a call.
func storedClaims(t *testing.T, call componenttest.Call, w component.Workload, phase corev1.PersistentVolumeClaimPhase) []manifest.Object {
	t.Helper()
	var stored []manifest.Object
	for _, claim := range claimsOf(t, call, w) {
		claim.Object.Status.Phase = phase
		stored = append(stored, claim.Object)
	}
	return stored
}

func wantRefusal(t *testing.T, err error, want string) {
	t.Helper()
	if (err != nil) != (want != "") || !strings.Contains(fmt.Sprint(err), want) {
		t.Errorf("the refusal is %v; want %q", err, want)
	}
}

func TestTheRecordedKindOfVolumeCannotChange(t *testing.T) {
	for name, tc := range map[string]struct {
		recorded, storage string
		byDefault         bool
		want, refusal     string
	}{
		"no storage":             {storage: `null`, want: "ephemeral"},
		"a new claim":            {storage: `{}`, want: "10Gi of "},
		"a size and a class":     {storage: `{size: 1Gi, className: fast}`, want: "1Gi of fast"},
		"a size without a unit":  {storage: `{size: "10"}`, want: "10Gi of ", refusal: "storage.size"},
		"ephemeral with a class": {storage: `{ephemeral: true, className: fast}`, want: "ephemeral", refusal: "has no class"},

		"the tenant turns to a claim":      {recorded: "ephemeral", storage: `{}`, want: "ephemeral", refusal: "cannot change between"},
		"a default turns to a claim":       {recorded: "ephemeral", storage: `{}`, byDefault: true, want: "ephemeral"},
		"the tenant turns to an emptyDir":  {recorded: "claim:fast", storage: `{ephemeral: true}`, want: "10Gi of fast", refusal: "cannot change between"},
		"a default turns to an emptyDir":   {recorded: "claim:fast", storage: `{ephemeral: true}`, byDefault: true, want: "10Gi of fast"},
		"another class, before any claims": {recorded: "claim:fast", storage: `{className: slow}`, want: "10Gi of slow"},
	} {
		t.Run(name, func(t *testing.T) {
			agents := `{agents: [{name: default, storage: ` + tc.storage + `}]}`
			call := componenttest.Call{Spec: componenttest.Parse(t, agents), Record: state.Record{"volume." + role: tc.recorded}}
			if tc.byDefault {
				call.Spec, call.Input = nil, componenttest.Parse(t, "defaults: "+agents)
			}
			in, _, _ := call.Resolve(t)
			v := in.NewValidator()
			resolved := volume.Resolve(in, v, agentsField.Index(0).Child("storage"), role, in.Spec.Agents[0].Storage, "10Gi")

			got := "ephemeral"
			if !resolved.Ephemeral {
				got = resolved.Size.String() + " of " + resolved.ClassName
			}
			if got != tc.want {
				t.Errorf("the volume is %q; want %q", got, tc.want)
			}
			wantRefusal(t, v.Findings().Refusal(), tc.refusal)
		})
	}
}

func TestTheTenantCannotShrinkAVolume(t *testing.T) {
	for name, tc := range map[string]struct {
		claimSize, size string
		written         bool
		refusal         string
	}{
		"a larger size":             {"4Gi", "8Gi", true, ""},
		"a smaller size":            {"4Gi", "2Gi", true, "cannot shrink from 4Gi"},
		"a smaller default":         {"4Gi", "2Gi", false, ""},
		"a claim was grown by hand": {"20Gi", "4Gi", true, ""},
	} {
		t.Run(name, func(t *testing.T) {
			stored := storedClaims(t, componenttest.Call{}, pool(1, "4Gi"), corev1.ClaimBound)
			stored[0].(*corev1.PersistentVolumeClaim).Spec.Resources.Requests[corev1.ResourceStorage] = resource.MustParse(tc.claimSize)
			in, _, _ := componenttest.Call{Observed: stored}.Resolve(t)
			w, v := pool(1, tc.size), in.NewValidator()
			if tc.written {
				w.Volume.SizeField = agentsField.Index(0).Child("storage", "size")
			}
			volume.CheckSize(in.Host, v, w)
			wantRefusal(t, v.Findings().Refusal(), tc.refusal)
		})
	}
}

// The host of a componenttest.Call has no StorageClass, so no claim can grow or be bound.
func TestAnExistingClaimKeepsItsSizeAndSaysWhy(t *testing.T) {
	for phase, want := range map[corev1.PersistentVolumeClaimPhase]string{
		corev1.ClaimBound:   `StorageClass "fast" does not allow expansion`,
		corev1.ClaimPending: "StorageClass fast, which does not exist",
	} {
		stored := storedClaims(t, componenttest.Call{}, pool(1, "4Gi"), phase)
		claim := claimsOf(t, componenttest.Call{Observed: stored}, pool(1, "8Gi"))[0]
		if size := claim.Object.Spec.Resources.Requests.Storage().String(); size != "4Gi" || claim.Pending != (phase == corev1.ClaimPending) {
			t.Errorf("%s: the claim asks for %s, and Pending is %t", phase, size, claim.Pending)
		}
		if got := fmt.Sprint(claim.Warnings, claim.Blocker.Message); !strings.Contains(got, want) {
			t.Errorf("%s: the claim reports %s; want %q", phase, got, want)
		}
	}
}

func TestKeepClaimsKeepsTheClaimsOfAScaleDown(t *testing.T) {
	stored := storedClaims(t, componenttest.Call{}, pool(3, "4Gi"), corev1.ClaimBound)
	for keep, want := range map[bool]int{false: 1, true: 3} {
		w := pool(1, "4Gi")
		w.KeepClaims = keep
		if got := len(claimsOf(t, componenttest.Call{Observed: stored}, w)); got != want {
			t.Errorf("with KeepClaims %t there are %d claims; want %d", keep, got, want)
		}
	}
}

func TestOnlyTheTenantsEditDeletesAnUnusedClaim(t *testing.T) {
	const oneReplica = `agents: [{name: default, replicas: 1}]`
	for name, tc := range map[string]struct {
		spec, input       string
		poolRemains, kept bool
	}{
		"the tenant turns the pools off":     {spec: `agents: []`},
		"the tenant scales down":             {spec: oneReplica, poolRemains: true},
		"the tenant leaves the pools out":    {spec: `{}`, kept: true},
		"the tenant renames the pool":        {spec: `agents: [{name: other, replicas: 1}]`, kept: true},
		"the tenant leaves the replicas out": {spec: `agents: [{name: default}]`, poolRemains: true, kept: true},
		"the Input's defaults have changed":  {spec: oneReplica, input: `defaults: {agents: [{name: fleet}]}`, poolRemains: true, kept: true},
		"the Input turns the pools off":      {spec: `{}`, input: `defaults: {agents: []}`, kept: true},
	} {
		t.Run(name, func(t *testing.T) {
			secondClaim := storedClaims(t, componenttest.Call{}, pool(2, "4Gi"), corev1.ClaimBound)[1:]
			in, _, _ := componenttest.Call{Spec: componenttest.Parse(t, tc.spec), Input: componenttest.Parse(t, tc.input), Observed: secondClaim}.Resolve(t)
			if tc.poolRemains {
				in.Earlier = []component.Result{{Workloads: []component.Workload{pool(1, "4Gi")}}}
			}
			result := volume.Component.Build(in)
			kept, warned := len(result.Resources) > 0, strings.Contains(fmt.Sprint(result.Warnings), secondClaim[0].GetName())
			if kept != tc.kept || warned != tc.kept {
				t.Errorf("the claim is kept: %t, and named in a warning: %t; want %t", kept, warned, tc.kept)
			}
		})
	}
}

func TestTheRecordFollowsTheStatefulSets(t *testing.T) {
	w := pool(1, "4Gi")
	controlPlane := &appsv1.StatefulSet{ObjectMeta: demo.Meta(cluster.ComponentControlPlane, cluster.ComponentControlPlane)}
	recorded := state.Record{"volume." + role: "damaged", "volume.agent-removed": "ephemeral"}
	in, _, _ := componenttest.Call{Record: recorded, Observed: []manifest.Object{w.Object, controlPlane}}.Resolve(t)
	in.Earlier = []component.Result{{Workloads: []component.Workload{w}}}

	want := state.Record{"volume." + role: "claim:fast"}
	if diff := cmp.Diff(want, volume.Component.Observe(in.Host, recorded, nil)); diff != "" {
		t.Errorf("the observed kinds: -want +got:\n%s", diff)
	}
	if diff := cmp.Diff(want, recorded.With(volume.Component.Build(in).State)); diff != "" {
		t.Errorf("the next record: -want +got:\n%s", diff)
	}
}
