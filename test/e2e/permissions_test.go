package e2e

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	authorizationv1 "k8s.io/api/authorization/v1"
	rbacv1 "k8s.io/api/rbac/v1"
)

// access returns nil if the user's access is as wanted for each rule. A rule is
// "verb,verb resource[/subresource][.group] [name]" or "verb /url".
func (k *kube) access(want bool, user, namespace string, rules ...string) error {
	var errs []error
	for _, rule := range rules {
		words := append(strings.Fields(rule), "")
		for verb := range strings.SplitSeq(words[0], ",") {
			review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{User: user}}
			if strings.HasPrefix(words[1], "/") {
				review.Spec.NonResourceAttributes = &authorizationv1.NonResourceAttributes{Verb: verb, Path: words[1]}
			} else {
				resource, group, _ := strings.Cut(words[1], ".")
				resource, subresource, _ := strings.Cut(resource, "/")
				review.Spec.ResourceAttributes = &authorizationv1.ResourceAttributes{
					Namespace: namespace, Verb: verb, Group: group, Resource: resource, Subresource: subresource, Name: words[2],
				}
			}
			if err := k.Create(ctx, review); err != nil {
				return err
			}
			if review.Status.Allowed != want {
				errs = append(errs, fmt.Errorf("%s may %s %s in %q: %t; want %t", user, verb, words[1], namespace, !want, want))
			}
		}
	}
	return errors.Join(errs...)
}

func (k *kube) allows(user, namespace string, rules ...string) error {
	return k.access(true, user, namespace, rules...)
}

func (k *kube) denies(user, namespace string, rules ...string) error {
	return k.access(false, user, namespace, rules...)
}

func TestGiveTenantsTheirRoles(t *testing.T) {
	t.Parallel()
	ns := newNamespace(t)
	for user, role := range map[string]string{
		"viewer": "function-managed-cluster:view", "editor": "function-managed-cluster:edit", "developer": "edit",
	} {
		must(t, host.Create(ctx, &rbacv1.RoleBinding{
			ObjectMeta: named(ns.name, user),
			RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: role},
			Subjects:   []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: user}},
		}))
	}
	const (
		read  = "get,list,watch managedclusters.managedcluster.fn.crossplane.io"
		write = "create,update,patch,delete managedclusters.managedcluster.fn.crossplane.io"
	)
	eventually(t, "the roles take effect", func() error {
		return errors.Join(host.allows("viewer", ns.name, read, "list pods", "list events"),
			host.allows("editor", ns.name, read, write, "list pods", "list events", "get pods/log", "get secrets", "get statefulsets.apps"),
			host.allows("developer", ns.name, read, write))
	})
	must(t, errors.Join(
		host.denies("viewer", ns.name, write, "get secrets", "get configmaps"),
		host.denies("editor", ns.name, "list,update,delete configmaps", "list,update,delete statefulsets.apps", "list,update roles.rbac.authorization.k8s.io"),
		host.denies("editor", "", "get compositions.apiextensions.crossplane.io"),
		host.denies("editor", ns.name, "list,update secrets", "create pods/exec", "update,patch managedclusters/status.managedcluster.fn.crossplane.io"),
		host.denies("editor", "default", read, write),
	))
}
