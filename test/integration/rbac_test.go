package integration

import (
	"path/filepath"
	"testing"
	"time"

	authorizationv1 "k8s.io/api/authorization/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/function-managed-cluster/function-managed-cluster/test/integration/rig"
)

// grantCrossplane returns the host as Crossplane sees it, with the role of its
// chart and the one that we ship.
// optional names more files of roles in deploy.
func grantCrossplane(t *testing.T, host *rig.Host, optional ...string) *rig.Host {
	t.Helper()
	const user = "crossplane"
	chart := filepath.Join(rig.ModuleDir(t, "CROSSPLANE_DIR"), "cluster", "charts", "crossplane")
	roles := rig.Parse(t, rig.Output(t, "helm", "template", "crossplane", chart, "--show-only", "templates/clusterrole.yaml"))
	roles = append(roles, rig.Read(t, filepath.Join(rig.Root, "deploy", "rbac", "crossplane.yaml"))...)
	for _, file := range optional {
		roles = append(roles, rig.Read(t, filepath.Join(rig.Root, "deploy", file))...)
	}

	// No controller runs here to aggregate the roles.
	aggregate := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: user}}
	for _, role := range roles {
		if role.GetLabels()["rbac.crossplane.io/aggregate-to-crossplane"] == "true" {
			aggregate.Rules = append(aggregate.Rules, rig.As[rbacv1.ClusterRole](t, role).Rules...)
		}
	}
	rig.Must(t, host.Create(t.Context(), aggregate))
	rig.Must(t, host.Create(t.Context(), &rbacv1.ClusterRoleBinding{
		ObjectMeta: metav1.ObjectMeta{Name: user},
		RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: user},
		Subjects:   []rbacv1.Subject{{APIGroup: rbacv1.GroupName, Kind: rbacv1.UserKind, Name: user}},
	}))

	crossplane := host.As(t, user)
	for deadline := time.Now().Add(time.Minute); !may(t, crossplane, "get", schema.FromAPIVersionAndKind("v1", "Secret")); {
		if time.Now().After(deadline) {
			t.Fatal("Crossplane's role never took effect")
		}
		time.Sleep(50 * time.Millisecond)
	}
	if may(t, crossplane, "delete", schema.FromAPIVersionAndKind("v1", "Node")) {
		t.Fatal("Crossplane may delete Nodes, so its role is too wide or is not enforced")
	}
	return crossplane
}

// checkAccess fails if Crossplane could not manage a kind that the function
// emits, or watch one that it asks for.
func checkAccess(t *testing.T, crossplane *rig.Host, run rig.Run) {
	t.Helper()
	type access struct {
		verb string
		kind schema.GroupVersionKind
	}
	needed := map[access]bool{}
	need := func(kind schema.GroupVersionKind, more ...string) {
		for _, verb := range append(more, "get", "list", "watch") {
			needed[access{verb, kind}] = true
		}
	}
	for _, pass := range run.Passes {
		for _, u := range pass.Composed {
			need(u.GroupVersionKind(), "create", "update", "patch", "delete")
		}
		for _, call := range pass.Calls {
			for _, selector := range call.Response.GetRequirements().GetResources() {
				need(schema.FromAPIVersionAndKind(selector.GetApiVersion(), selector.GetKind()))
			}
		}
	}
	for a := range needed {
		if !may(t, crossplane, a.verb, a.kind) {
			t.Errorf("Crossplane may not %s %s; add it to deploy/rbac/crossplane.yaml", a.verb, a.kind.GroupKind())
		}
	}
}

func may(t *testing.T, user *rig.Host, verb string, kind schema.GroupVersionKind) bool {
	t.Helper()
	mapping, err := user.RESTMapper().RESTMapping(kind.GroupKind(), kind.Version)
	rig.Must(t, err)
	review := &authorizationv1.SelfSubjectAccessReview{Spec: authorizationv1.SelfSubjectAccessReviewSpec{
		ResourceAttributes: &authorizationv1.ResourceAttributes{Verb: verb, Group: kind.Group, Resource: mapping.Resource.Resource},
	}}
	rig.Must(t, user.Create(t.Context(), review))
	return review.Status.Allowed
}
