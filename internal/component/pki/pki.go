// Package pki manages a cluster's keys. They are generated once, when they are known to be absent, and
// replaced only when someone raises a generation. If they are lost or damaged, the function changes
// nothing and says how to recover.
package pki

import (
	"cmp"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/spec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
)

// Keys finds the cluster's keys, or makes them if it never had any. It comes first, since
// most components derive Secrets from the keys.
var Keys = component.Component{
	Name:      "keys",
	Condition: v1alpha1.ConditionControlPlaneReady,
	Rules: spec.Rules{Unenforceable: map[string]string{
		"pki.secretName": "a running cluster would lose its keys; use defaults in a new Composition",
	}},
	Observe: observe,
	Inherit: func(snapshot state.Record) state.Record { return state.Record{rotationKey: snapshot[rotationKey]} },
	Resolve: func(in component.Input) component.Resolved {
		c, v := *in.Cluster, in.NewValidator()
		c.UserKeys = in.Spec.PKI.SecretName
		v.Name(userKeysField, c.UserKeys)
		return component.Resolved{Cluster: c, Findings: v.Findings()}
	},
	Build: buildKeys,
}

var userKeysField = cluster.Spec.Child("pki", "secretName")

type section struct {
	// CAFingerprint is the fingerprint of the cluster's first CA. It names the folder of the cluster's
	// snapshots, so it does not change when the CAs are rotated.
	CAFingerprint string `json:"caFingerprint"`

	// Digest covers every entry of the key Secret that is in use.
	Digest   string `json:"keysDigest"`
	Renewals int32  `json:"renewals,string"`

	// Rotation is a rotation as JSON.
	Rotation string `json:"rotation"`
}

func (s section) rotation() rotation { return parseRotation([]byte(s.Rotation)) }

func observe(host *observed.Host, recorded, backup state.Record) state.Record {
	s, copied := state.Read[section](recorded), state.Read[section](backup)
	s.CAFingerprint, s.Digest = cmp.Or(s.CAFingerprint, copied.CAFingerprint), cmp.Or(s.Digest, copied.Digest)
	s.Rotation = parseRotation(podKeys(host).SecretData()[rotationKey]).latest(s.rotation().latest(copied.rotation())).String()
	return state.Of(s)
}

// podKeys returns the Secret with the copy of the keys that pods mount.
func podKeys(host *observed.Host) observed.Object {
	return host.Own(&corev1.Secret{}, cluster.RolePodKeys)
}

// longestWait is how long a renewal may wait for the maintenance window. The pods' certificates then
// have a month left.
const longestWait = keys.LeafLifetime - keys.RenewAfter - 30*24*time.Hour

// awaitedRenewal returns when the pods restart for a renewal that has been due since some time. It returns
// the zero time if they restart now.
func awaitedRenewal(in component.Input, due time.Time) time.Time {
	turn, latest := in.Cluster.Maintenance.Awaits(in.Now), due.Add(longestWait)
	if turn.IsZero() || in.Cluster.Hibernate || !in.Record.HasKeys() || !in.Now.Before(latest) {
		return time.Time{}
	}
	return component.Earliest(turn, latest)
}

func buildKeys(in component.Input) component.Result {
	c, search := in.Cluster, newSearch(in)
	err := search.run()
	next, found := search.next, search.found
	result := component.Result{Keys: &found, Err: err}
	result.Status.Fixed = fixed(in)
	result.NameConflict, result.Resources = search.conflict, search.secrets

	if current := found.Current; current != nil {
		// The clocks of the function's replicas may differ, so a count of renewals that is up to a day
		// ahead is kept. A count that is further ahead came from a wrong clock. It is recomputed, or
		// certificates would expire before their renewal.
		period, start := current.Period(in.Now, keys.RenewAfter)
		result.RequeueAt = start.Add(keys.RenewAfter)
		if at := awaitedRenewal(in, start); !at.IsZero() && int32(period) == next.Renewals+1 {
			result.RequeueAt = at
		} else if tomorrow, _ := current.Period(in.Now.Add(24*time.Hour), keys.RenewAfter); next.Renewals != int32(tomorrow) {
			next.Renewals = int32(period)
		}
		if expiry := current.Expiry(); expiry.Sub(in.Now) < keys.LeafLifetime {
			search.v.Warnf("a CA in Secret %s expires on %s, and a CA is never renewed by itself; raise spec.pki.generation, or move to a new ManagedCluster, before then",
				c.KeysSecret(), expiry.UTC().Format(time.DateOnly))
		}
	}

	r := search.rotation
	found.RotationStep, found.Restarts, found.Renewals, found.RecordedRenewals = r.Step, r.Pods.Restarts, next.Renewals, search.recorded.Renewals
	found.ReplacesFirstCA, found.SignsWithLaterCA = r.goal().Serial > 0, r.signing().Serial > 0
	in.Keys = found
	result.Secrets = []component.Secret{in.DeriveSecret(c.Meta(cluster.ComponentControlPlane, cluster.RolePodKeys), func(signer keys.Signer, _ map[string][]byte) component.SecretContent {
		return component.SecretContent{Data: signer.PodFiles}
	})}
	result.HelperConfig, result.State, result.Findings = helperConfig(r, found.Current), state.Of(next), search.v.Findings()
	return result
}
