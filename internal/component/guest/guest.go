// Package guest gets objects into the guest: the tenant's manifests, the add-ons, and what the
// other components need there. They go through provider-kubernetes, or into the bundle, a
// Secret that the control plane's helper applies.
package guest

import (
	"cmp"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/reports"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/emit"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/spec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// Component builds the bundle, delivers the add-ons that run in the guest, and reports on both.
var Component = component.Component{
	Name:      "guest",
	DependsOn: []string{"keys", component.AllEarlier},
	Condition: v1alpha1.ConditionControlPlaneReady,
	Rules:     spec.Rules{Unenforceable: map[string]string{"manifestsFrom": "its Secrets are in the tenant's namespace, so use manifests"}},
	Inherit:   inherit,
	Build:     build,
}

type section struct {
	inventory

	// BundleRevision is the highest revision of the bundle or any stack. Revisions are comparable only
	// within one Lineage, and a restore or a new ManagedCluster starts another.
	BundleRevision int32  `json:"bundleRevision,string"`
	Lineage        string `json:"lineage"`
}

func build(in component.Input) component.Result {
	c, v, s := in.Cluster, in.NewValidator(), state.Read[section](in.Record)
	s.Lineage = cmp.Or(s.Lineage, cluster.Hash(string(in.Host.Composite.UID)))
	stored := readBundle(in.Host)

	var config protocol.Guest
	var addons []component.Result
	system := newStack()
	for _, earlier := range in.Earlier {
		tree.Overlay(&config, earlier.HelperConfig)
		for _, secret := range earlier.Secrets {
			system = system.withObjects(secret.GuestObjects...)
		}
		if system = system.withObjects(earlier.GuestObjects...); !earlier.OnHost() {
			addons = append(addons, earlier.Copy())
		}
	}

	manifests := readManifests(in, v, stored, addons)
	config.Addons, s.inventory = label(addons, s.inventory)
	config.Lineage, config.ManifestsIncomplete = s.Lineage, manifests.problem != ""
	unusable, frozen := condition.New(condition.WaitingForSecret, manifests.problem), frozenBy(in)
	result := component.Result{Conditions: condition.Set{v1alpha1.ConditionAddonsReady: unusable, v1alpha1.ConditionManifestsApplied: frozen.Or(unusable)}}
	bundled := deliver(in, addons, stored, &result).stack(s.Namespaces)
	if len(bundled) > maxAddonBytes {
		v.Forbid(cluster.Spec.Child("addons"), "those with Bundle delivery take %d KiB, and the limit is %d KiB; use Provider delivery", len(bundled)>>10, maxAddonBytes>>10)
	}

	// The system stack holds tokens, so there is no bundle until there are keys.
	next := stored
	if in.Keys.Current != nil && (!frozen.Exists() || stored == nil) {
		files := map[string]file{stackSystem: {content: system}, stackAddons: {content: bundled}, stackManifests: manifests.inline, stackManifestsFrom: manifests.fromSecrets}
		config, s.BundleRevision = stored.revise(config, files, s.BundleRevision)
		next = newBundle(config, files, manifests.sourcesDigest)
	}
	result.Secrets = []component.Secret{in.DeriveSecret(c.Meta(cluster.ComponentControlPlane, cluster.RoleBundle), func(keys.Signer, map[string][]byte) component.SecretContent {
		return component.SecretContent{Data: next}
	})}

	pods := reports.OfControlPlane(in.Host)
	hasBundledAddons := slices.ContainsFunc(addons, func(addon component.Result) bool { return addon.Delivery == v1alpha1.DeliveryBundle })
	result.Conditions.Merge(stackConditions(in.Host, pods, config.Stacks, hasBundledAddons))
	result.Findings = v.Findings().With(validate.Findings{Warnings: slices.Concat(result.Warnings, pruningWarnings(pods))})
	result.State = state.Of(s)
	return result
}

// maxAddonBytes is what the bundle's 1 MiB leaves beside the manifests, the tokens and the helper's
// config. The host would refuse a larger Secret, and no token would be renewed any more.
const maxAddonBytes = corev1.MaxSecretSize - maxStoredManifestBytes - 32<<10

// deliver emits each add-on to its target, and adds its resources and conditions to the result.
// It returns the target that has collected the objects for the bundle.
func deliver(in component.Input, addons []component.Result, stored bundle, result *component.Result) *bundleTarget {
	inBundle := &bundleTarget{host: in.Host, stored: stored.file(stackAddons).content}
	result.Resources = map[string]component.Resource{}
	for _, addon := range addons {
		if addon.Delivery == v1alpha1.DeliveryProvider {
			addon = throughProvider(in, addon)
		} else if addon = emit.To(inBundle, in, addon); !apiIsUp(in.Host) {
			addon.Conditions.Add(addon.Condition, condition.New(condition.Starting, "the control plane, which applies the bundle, is not up"))
		}
		maps.Copy(result.Resources, addon.Resources)
		result.Conditions.Merge(addon.Conditions)
		result.Warnings, result.RequeueAt = append(result.Warnings, addon.Warnings...), component.Earliest(result.RequeueAt, addon.RequeueAt)
		result.Status.RolloutPending = result.Status.RolloutPending || addon.Status.RolloutPending
	}
	return inBundle
}

// frozenBy returns the Blocker of a control plane that needs a restart. Its pods cannot read a
// bundle of this release, so the stored bundle must not change.
func frozenBy(in component.Input) condition.Blocker {
	for _, w := range in.Workloads() {
		if w.Blocker.Reason == condition.RestartNeeded {
			return w.Blocker
		}
	}
	return condition.Blocker{}
}

func apiIsUp(host *observed.Host) bool {
	return host.StatefulSet(cluster.ComponentControlPlane).Ready > 0
}
