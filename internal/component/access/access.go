// Package access configures who can use a guest's API server, and what it logs of their requests.
// It covers the admin's kubeconfig, sign-in through OIDC, and the audit log.
package access

import (
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/guest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/spec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
)

// Component resolves spec.kubeconfig, authentication and audit, and publishes the kubeconfig.
var Component = component.Component{
	Name:      "access",
	DependsOn: []string{"keys", "version", "network"},
	Condition: v1alpha1.ConditionControlPlaneReady,
	Rules: spec.Rules{
		Unenforceable: map[string]string{"kubeconfig.generation": "each tenant revokes its own kubeconfigs"},
		Features:      []spec.Feature{{Path: "audit", ByControlPlane: true}, {Path: "authentication", ByControlPlane: true}},
		Seal:          sealAudit,
		Overrule: func(e *spec.Editor) {
			// Any field of a Policy can silence its rules, so an enforced policy is never merged with another.
			if e.Enforces("audit.policy") {
				e.Drop("audit.policy")
			}
			overruleAnonymous(e)
		},
	},
	Observe: func(_ *observed.Host, recorded, backup state.Record) state.Record {
		return state.Of(section{max(state.Read[section](recorded).KubeconfigGeneration, state.Read[section](backup).KubeconfigGeneration)})
	},
	Inherit: func(snapshot state.Record) state.Record { return state.Of(state.Read[section](snapshot)) },
	Resolve: resolve,
	Build:   build,
}

type section struct {
	KubeconfigGeneration int32 `json:"kubeconfigGeneration,string"`
}

func resolve(in component.Input) component.Resolved {
	c, v := *in.Cluster, in.NewValidator()
	path, given := cluster.Spec.Child("kubeconfig"), in.Spec.Kubeconfig
	stored, _ := storedGeneration(in.Host)
	c.Access.Kubeconfig = cluster.Kubeconfig{
		Generation:  max(stored, v.Generation(path.Child("generation"), given.Generation, state.Read[section](in.Record).KubeconfigGeneration)),
		Labels:      v.MetadataSize(path.Child("labels"), given.Labels),
		Annotations: v.MetadataSize(path.Child("annotations"), given.Annotations),
	}
	v.Labels(path.Child("labels"), c.Access.Kubeconfig.Labels)
	v.Annotations(path.Child("annotations"), c.Access.Kubeconfig.Annotations)
	resolveAuthentication(v, &c, in.Spec.Authentication)
	resolveAudit(v, &c, in.Spec.Audit)
	return component.Resolved{Cluster: c, State: state.Of(section{c.Access.Kubeconfig.Generation}), Findings: v.Findings()}
}

func build(in component.Input) component.Result {
	wanted, published, blocker := chooseGeneration(in)
	secret := kubeconfig(in, published)
	return component.Result{
		Secrets:      []component.Secret{secret},
		GuestObjects: adminBinding(wanted, published),
		Conditions:   condition.Set{v1alpha1.ConditionManifestsApplied: blocker},
		Status:       v1alpha1.Status{KubeconfigSecretName: in.PublishedName(secret)},
	}
}

// irrevocable is the generation of a stored kubeconfig whose certificate is in the group system:masters,
// as it is in Secrets of format 1. That group bypasses RBAC, so only a rotation of the CAs revokes it.
const irrevocable = -1

func storedGeneration(host *observed.Host) (generation int32, exists bool) {
	return keys.AdminGeneration(host.Own(&corev1.Secret{}, cluster.RoleKubeconfig).SecretData()["tls.crt"])
}

// chooseGeneration returns the generation of the kubeconfig that is wanted, and the one to publish.
// A new kubeconfig is published only once the guest has bound its user, so that no reader of the
// Secret is ever locked out.
func chooseGeneration(in component.Input) (wanted, published int32, blocker condition.Blocker) {
	wanted = in.Cluster.Access.Kubeconfig.Generation
	stored, exists := storedGeneration(in.Host)
	if stored == irrevocable && wanted == 0 && !in.Keys.ReplacesFirstCA {
		wanted = irrevocable // The tenant has asked for neither a new kubeconfig nor new CAs.
	}
	switch {
	case !exists || stored == wanted:
		return wanted, wanted, condition.Blocker{}
	// A new CA must not issue a system:masters certificate, since only another rotation could revoke it.
	// So in that case the new kubeconfig does not wait for its binding.
	case stored == irrevocable && in.Keys.SignsWithLaterCA, guest.HasApplied(in.Host, strconv.Quote(keys.Admin(wanted).CommonName)):
		return wanted, wanted, condition.New(condition.Updating, "a new kubeconfig is being published")
	}
	return wanted, stored, condition.New(condition.Updating, "the guest has yet to accept the new kubeconfig")
}
