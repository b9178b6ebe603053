// Package identity makes the guest's ServiceAccount tokens verifiable by a cloud. It signs them with a
// key of their own, and publishes that key under the issuer's URL.
//
// The key is not among the cluster's keys. It can therefore be replaced without a new CA, it is in no
// snapshot, and its loss costs nothing but a rotation.
package identity

import (
	"cmp"
	"slices"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/spec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
)

// Component resolves and builds spec.workloadIdentity.
var Component = component.Component{
	Name:      "identity",
	DependsOn: []string{"keys", "version", "access", "restore"},
	Condition: v1alpha1.ConditionControlPlaneReady,
	Rules: spec.Rules{
		Features: []spec.Feature{{Path: rootPath, ByControlPlane: true}},
		Unenforceable: map[string]string{
			rootPath + ".generation": "each tenant rotates its own key", rootPath + ".takeOver": confirmEach,
		},
		NoDefault: map[string]string{rootPath + ".takeOver": confirmEach},
		Replaces:  map[string][]string{rootPath + ".bucket.url": {rootPath + ".bucket.secretName"}},
	},
	Observe: func(_ *observed.Host, recorded, backup state.Record) state.Record {
		return state.Of(cmp.Or(state.Read[section](recorded), state.Read[section](backup)))
	},
	Inherit: inherit,
	Resolve: resolve,
	Build:   build,
}

const confirmEach = "each restored cluster must ask for it"

// roleDocuments is the role of the ConfigMap, the start of the other roles, and the component label.
const roleDocuments = cluster.RoleIdentity

// tokenLifetime is how long a retired key stays accepted. A kubelet replaces a token within a day.
const tokenLifetime = 25 * time.Hour

func resolve(in component.Input) component.Resolved {
	c, v := *in.Cluster, in.NewValidator()
	c.Access.Identity = presentKeyring(in, readSettings(in, v)).forPods(&c)
	for _, issuer := range c.Access.Identity.OtherIssuers {
		if slices.Contains(c.Access.Issuers, issuer) {
			v.Forbid(cluster.Spec.Child("authentication", "jwt"), "%s was this cluster's own issuer, and the API server does not start with both; wait a day, until its tokens have expired", issuer)
		}
	}
	return component.Resolved{Cluster: c, Findings: v.Findings()}
}

// presentKeyring returns the keyring that this call builds the pods for. A new cluster has no tokens or
// verifiers to wait for, so it signs with its first key from the start.
func presentKeyring(in component.Input, wanted *settings) keyring {
	r := readKeyring(in.Record)
	isNew := !in.Record.HasStarted() && !in.Cluster.Restore.Active && !in.Host.StatefulSet(cluster.ComponentControlPlane).Exists()
	if wanted != nil && isNew && r.String() == "" {
		r.Signing = r.add(wanted.purpose)
	}
	return r
}
